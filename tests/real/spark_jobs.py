"""Runs jobs as users do: through spark-submit, with the connector in `--jars`."""

import json
import os
import re
import subprocess
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAUNCHER = ROOT / "impls/jvm/catspec-jvm"
PROGRAM = Path(os.environ.get("CATSPEC_BIN", ROOT / "build/bin/catspec")).resolve()
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "SPARK_HOME"}
ENVIRONMENT["SPARK_LOCAL_IP"] = "127.0.0.1"

PRINT_JVM = """class Jvm {
  public static void main(String[] args) {
    System.out.println(System.getProperty("java.class.path"));
    java.lang.management.ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(it -> !it.contains("tmpdir")).forEach(System.out::println);
  }
}
"""
SESSION = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.artifact.isolation.enabled": "false",
    "spark.sql.defaultCatalog": "lake",
}


def run(*command, **more):
    done = subprocess.run(
        command, capture_output=True, text=True, env=ENVIRONMENT, timeout=1800, check=False, **more
    )
    assert done.returncode == 0, re.sub(r"\n\s+at .*", "", done.stderr)[-4000:]
    return done


class Spark:
    """A Spark with a connector's jars, and the named jobs of `java/job` built for it."""

    def __init__(self, folder, version, coordinates, *jobs):
        self.version = version
        (folder / "Jvm.java").write_text(PRINT_JVM)
        printing = [LAUNCHER, "--run", folder / "Jvm.java", "--spark-version", version]
        class_path, *self.options = run(*printing).stdout.splitlines()
        self.class_path = class_path.split(":")[1:]
        entries = run(*printing, "--jars", ",".join(coordinates)).stdout.splitlines()[0].split(":")
        own = tuple(f"/{coordinate.split(':')[1]}/" for coordinate in coordinates)
        self.jars = [entry for entry in entries if any(name in entry for name in own)]
        sources = [Path(__file__).parent / f"java/job/{job}.java" for job in jobs]
        flags = [
            "-J-XX:TieredStopAtLevel=1",
            "-proc:none",
            "-Xlint:all,-path,-classfile",
            "-Werror",
        ]
        run(
            "javac",
            *flags,
            "-cp",
            ":".join(self.class_path + self.jars),
            "-d",
            folder / "classes",
            *sources,
        )
        self.job_jar = folder / "job.jar"
        run("jar", "--create", "--file", self.job_jar, "-C", folder / "classes", ".")

    def jar(self, kind):
        return run(LAUNCHER, f"--{kind}-jar", "--spark-version", self.version).stdout.strip()

    def submit(self, folder, job, conf, *arguments, agent=False, jars=()):
        """Runs the job in that folder, for which `{store}` stands in the settings."""
        command = ["java", *self.options]
        command += [f"-javaagent:{self.jar('agent')}"] if agent else []
        command += ["-cp", ":".join(self.class_path), "org.apache.spark.deploy.SparkSubmit"]
        command += ["--master", "local[1]", "--class", f"job.{job}"]
        command += ["--jars", ",".join([*self.jars, *jars])]
        for key, value in (SESSION | conf).items():
            command += ["--conf", f"{key}={value.replace('{store}', str(folder))}"]
        return run(*command, self.job_jar, *arguments, cwd=folder)

    def run_script(self, folder, conf, statements, **how):
        """The outcome of each statement and of the reads of the final catalog, and the log."""
        (folder / "script").write_text("\0".join(statement.sql for statement in statements))
        done = self.submit(folder, "SqlJob", conf, "script", "results", **how)
        results = (folder / "results").read_text().replace(str(folder), "{store}")
        return [_steady(result) for result in results.split("\0")], done.stderr


def _steady(result):
    """Without what differs between any two runs: ids, times, and the names of generated classes."""
    for varying in (
        r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}",
        r"-?\d{13,19}|(?<=Created Time: ).*",
        r"20[2-9]\d-\d\d-\d\d[ T]\d\d:\d\d(:\d\d(\.\d+)?)?(?<!:00\.0)",
        r"(?<=#)\d+|(?<=@)[0-9a-f]{5,8}\b|(?<=MethodAccessor)\d+",
    ):
        result = re.sub(varying, "_", result)
    return result


@dataclass
class Statement:
    sql: str
    fails: bool = False


def workload(name):
    text = (ROOT / f"impls/jvm/workloads/{name}.sql").read_text()
    return [
        Statement(re.sub(r"(?m)^--.*\n", "", part).strip(), "\n-- fails\n" in f"\n{part}")
        for part in text.split(";\n")[:-1]
    ]


def read_trace(path):
    return [json.loads(line) for line in path.read_text().splitlines()]


def replayed(trace, out, *flags):
    command = [PROGRAM, "replay", trace, "--out", out, *flags]
    done = subprocess.run(command, capture_output=True, text=True, timeout=300, check=False)
    return done, json.loads((out / "report.json").read_text())
