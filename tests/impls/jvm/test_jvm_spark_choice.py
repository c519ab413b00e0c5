"""Which Spark the launcher takes. Nothing is fetched or started."""

import os
import subprocess

import pytest
from jvm_bridge import ENVIRONMENT, LAUNCHER

CHOOSE = """
set -euo pipefail
for part in cache classpath spark; do source "$1/launcher/$part.sh"; done
resolve() { resolved=$2; }
find_jars "$2"
find_spark "$3"
echo "$spark_classpath"
"""
ICEBERG = "org.apache.iceberg:iceberg-spark-runtime-{}:1.12.0"


@pytest.fixture
def choose(tmp_path):
    """Runs the choice, with a Spark such as `2.12-3.5.1` in SPARK_HOME or in pyspark."""

    def install(folder, build):
        (folder / "jars").mkdir(parents=True)
        (folder / f"jars/spark-catalyst_{build}.jar").touch()
        return str(folder)

    def run(wanted="", jars="", home=None, pyspark=None):
        environment = ENVIRONMENT | {"PYTHONPATH": str(tmp_path / "site packages")}
        package = tmp_path / "site packages/pyspark"
        package.mkdir(parents=True)
        (package / "__init__.py").write_text("raise SystemExit('it is not to be imported')")
        if pyspark:
            install(package, pyspark)
        if home:
            environment["SPARK_HOME"] = install(tmp_path / "home", home)
        return subprocess.run(
            ["bash", "-c", CHOOSE, "-", LAUNCHER.parent, jars, wanted],
            env=environment,
            cwd=tmp_path,
            capture_output=True,
            encoding="utf-8",
            check=False,
        )

    return run


@pytest.mark.parametrize(
    ("given", "chosen"),
    [
        ({}, "2.13:4.2.1"),
        ({"wanted": "3.5"}, "2.12:3.5.10"),
        ({"wanted": "3.5_2.13"}, "2.13:3.5.10"),
        ({"wanted": "3.5.1"}, "2.12:3.5.1"),
        ({"wanted": "4.0"}, "2.13:4.0.5"),
        ({"wanted": "4.3_2.13"}, "2.13:4.3.0"),
        ({"wanted": "3.5", "jars": "a:catalog_2.13:1"}, "2.13:3.5.10"),
        ({"jars": "io.delta:delta-spark_2.12:3.3.2"}, "2.12:3.5.10"),
        ({"jars": "io.delta:delta-spark_2.13:4.0.0"}, "2.13:4.2.1"),
        ({"jars": "io.delta:delta-spark_4.1_2.13:4.4.1"}, "2.13:4.1.2"),
        ({"jars": "a:hudi-spark3.5-bundle_2.13:1"}, "2.13:3.5.10"),
        ({"jars": "a:my-spark-catalog:3.5"}, "2.13:4.2.1"),
        ({"jars": ICEBERG.format("4.0_2.13")}, "2.13:4.0.5"),
        ({"home": "2.13-3.5.1"}, "home/jars/*"),
        ({"home": "2.12-3.5.1", "wanted": "3.5"}, "home/jars/*"),
        ({"home": "2.12-3.5.1", "wanted": "3.5_2.13"}, "2.13:3.5.10"),
        ({"home": "2.12-3.5.10", "wanted": "3.5.1"}, "2.12:3.5.1"),
        ({"home": "2.12-3.4.4", "wanted": "4.1"}, "2.13:4.1.2"),
        ({"home": "2.13-4.1.0", "pyspark": "2.13-4.0.0"}, "home/jars/*"),
        ({"home": "2.13-4.1.0", "pyspark": "2.13-4.0.0", "wanted": "4.0"}, "pyspark/jars/*"),
        ({"pyspark": "2.12-3.5.1"}, "site packages/pyspark/jars/*"),
        ({"pyspark": "2.12-3.4.4"}, "2.13:4.2.1"),
        ({"pyspark": "2.12-3.5.1", "jars": ICEBERG.format("3.5_2.12")}, "pyspark/jars/*"),
        ({"pyspark": "2.12-3.5.1", "jars": ICEBERG.format("4.1_2.13")}, "2.13:4.1.2"),
    ],
)
def test_the_choice(choose, given, chosen):
    done = choose(**given)
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.endswith(chosen + "\n")


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"wanted": "3.4"}, "Spark 3.4.0 (--spark-version) is not supported"),
        ({"wanted": "four"}, "--spark-version takes a release or a version"),
        ({"wanted": "4.1_2.12"}, "Spark 4.1.2 has no build for Scala 2.12"),
        ({"home": "2.12-3.4.4"}, "Spark 3.4.4 (in SPARK_HOME) is not supported"),
        (
            {"wanted": "4.1", "jars": ICEBERG.format("3.5_2.12")},
            "is built for Spark 3.5, and cannot run on Spark 4.1.2",
        ),
        (
            {"wanted": "4.0", "jars": ICEBERG.format("4.1_2.13")},
            "or --spark-version 4.1_2.13",
        ),
        (
            {"home": "2.13-3.5.1", "jars": ICEBERG.format("3.5_2.12")},
            "is built for Scala 2.12, and cannot run on Spark 3.5.1 with Scala 2.13",
        ),
    ],
)
def test_what_cannot_run_is_refused(choose, given, message):
    done = choose(**given)
    assert (done.returncode, done.stdout) == (2, "")
    assert message in done.stderr


def test_files_and_folders_count_by_their_names(choose, tmp_path):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib/kafka_2.12-3.9.0.jar").touch()
    (tmp_path / "lib/paimon-spark-4.0_2.13-2.1.0.jar").touch()
    (tmp_path / "mine_2.13-1.jar").touch()
    assert choose(jars=f"lib,{os.curdir}/mine_2.13-1.jar").stdout.endswith("2.13:4.0.5\n")


@pytest.mark.parametrize("given", [{"wanted": "4.1"}, {"home": "2.13-4.2.0"}])
def test_a_jar_for_an_earlier_release_runs_with_a_warning(choose, given):
    done = choose(jars=ICEBERG.format("4.0_2.13"), **given)
    assert done.returncode == 0
    assert "is built for Spark 4.0, and may run only in part" in done.stderr


@pytest.mark.parametrize("given", [{"wanted": "4.4"}, {"home": "2.13-5.0.0-preview1"}])
def test_a_later_spark_says_what_it_is_treated_as(choose, given):
    done = choose(**given)
    assert done.returncode == 0
    assert "is treated as 4.3" in done.stderr
