"""The agent on a connector that it does not know, and when recording is not possible."""

import json
import os
import resource
import subprocess
import zipfile
from pathlib import Path
from types import SimpleNamespace

import pytest
from jvm_bridge import ROOT, as_lines, launch, read_lines

PROGRAM = Path(os.environ.get("CATSPEC_BIN", ROOT / "build/bin/catspec")).resolve()


@pytest.fixture(scope="module")
def agent():
    built = launch("--agent-jar")
    assert built.returncode == 0, built.stderr
    return built.stdout.strip()


@pytest.fixture(scope="module")
def job(agent, class_path, probes):
    """Runs AgentJob, which must come to its end."""

    def run(folder, options="", mode="calls", jar=agent, more="", **how):
        log = f"-Dlog4j2.configurationFile={ROOT}/impls/jvm/launcher/log4j2.properties"
        java = ["java", "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData", log]
        java += [f"-javaagent:{jar}{options}", "-cp", f"{more}{probes}:{class_path}"]
        done = subprocess.run(
            [*java, "job.AgentJob", mode],
            cwd=folder,
            env=os.environ | {"SPARK_LOCAL_IP": "127.0.0.1"},
            capture_output=True,
            text=True,
            check=False,
            **how,
        )
        assert done.returncode == 0, done.stderr
        said = dict(line.split(": ", 1) for line in done.stdout.splitlines())
        assert said.pop("job") == "done"
        return SimpleNamespace(said=said, warnings=done.stderr.splitlines(), folder=folder)

    return run


@pytest.fixture(scope="module")
def called(job, tmp_path_factory):
    """The job has a Byte Buddy of its own, which would not even load."""
    folder = tmp_path_factory.mktemp("called")
    (folder / "own/net/bytebuddy").mkdir(parents=True)
    (folder / "own/net/bytebuddy/ByteBuddy.class").write_text("another release")
    (folder / "catspec-other.jsonl").write_text("another JVM's")
    done = job(folder, more=f"{folder}/own:")
    done.steps = read_lines(folder / "catspec-lake.jsonl")[1:]
    return done


def findings(lines, folder):
    """The lines at which `catspec replay` finds something."""
    (folder / "judged.jsonl").write_text(as_lines(lines))
    command = [PROGRAM, "replay", folder / "judged.jsonl", "--out", folder / "out"]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode in (0, 1), done.stdout + done.stderr
    report = json.loads((folder / "out/report.json").read_text())
    return [finding["sighting"]["line"] for finding in report["findings"]]


def marks(steps):
    named = [(it.get("ident"), it["changed"], it["reason"]) for it in steps if it["op"] == "mark"]
    return [mark for n, mark in enumerate(named) if mark not in named[:n]]


def test_the_job_sees_its_own_catalog(called):
    assert called.said == {
        "class": "probe.ConnectorCatalog$Transactional",
        "leak": "refused option-secret at loadTable at makeCalls",
        "interrupted": "true",
    }


def test_the_class_path_gains_only_the_entry(agent):
    with zipfile.ZipFile(agent) as jar:
        visible = [it for it in jar.namelist() if not it.startswith("isolated/")]
    classes = [name for name in visible if name.endswith(".class")]
    assert all(name.startswith("catspec/agent/entry/") for name in classes)
    with zipfile.ZipFile(agent) as jar:
        assert {jar.read(name)[7] for name in classes} == {52}, "Java 8 must be able to load them"


def test_each_catalog_has_a_trace_that_is_whole_after_a_kill(called):
    assert (called.folder / "catspec-other.jsonl").read_text() == "another JVM's"
    assert called.steps[-1]["ident"] == ["a", "last"]
    # tableExists is a default method, which calls loadTable.
    other = read_lines(called.folder / "catspec-other.1.jsonl")[1:]
    assert [(step["op"], step["ok"]) for step in other] == [("tableExists", False)]


def test_threads_are_not_held_up_by_each_other(called):
    one, other = [it for it in called.steps if it["op"] == "loadTable" and "meet" in it["ident"]]
    assert one["client"] != other["client"]
    assert max(one["start"], other["start"]) < min(one["end"], other["end"])


def test_a_secret_of_the_options_is_masked(called):
    assert "refused ***" in json.dumps(called.steps)
    assert "option-secret" not in json.dumps(called.steps)


def test_what_no_call_expresses_is_marked(called, tmp_path):
    assert marks(called.steps) == [
        (["a", "t"], "content", "alterTable that the protocol cannot express"),
        (["a", "copy"], "anything", "the catalog's own createCopy"),
        (["a", "t"], "content", "alterTable in a transaction"),
    ]
    assert findings(read_lines(called.folder / "catspec-lake.jsonl"), tmp_path) == []


def test_a_connectors_writes_commands_and_procedures_are_marked(job, class_path, tmp_path):
    sparks = next(jar for jar in class_path.split(":") if "/spark-sql_" in jar)
    with zipfile.ZipFile(sparks) as jar:
        jar.extract("org/apache/spark/sql/execution/datasources/RefreshResource.class", tmp_path)
    assert job(tmp_path, mode="sql", more=f"{tmp_path}:").warnings == []
    assert [path.name for path in tmp_path.glob("*.jsonl")] == ["catspec-lake.jsonl"]
    lines = read_lines(tmp_path / "catspec-lake.jsonl")
    assert marks(lines[1:]) == [
        (["a", "t"], "content", "a write that may change the schema"),
        (["a", "t"], "anything", "the command RefreshResource"),
        (None, "anything", "CALL a.make"),
    ]
    assert findings(lines, tmp_path) == []
    quiet = max(n for n, line in enumerate(lines) if line.get("ident") == ["a", "quiet"])
    lines[quiet]["ok"]["columns"][0]["name"] = "altered"
    assert findings(lines, tmp_path) == [quiet + 1]


def test_only_the_named_catalogs_are_recorded(job, tmp_path):
    job(tmp_path, "=catalogs=absent,Other,trace=my logs/{catalog}.jsonl")
    assert [path.name for path in tmp_path.rglob("*.jsonl")] == ["other.jsonl"]
    assert (tmp_path / "my logs").is_dir()


@pytest.mark.parametrize(
    ("options", "warning"),
    [
        ("=catalogs=other,trace=file/t.jsonl", "cannot start the trace file/t.jsonl"),
        ("=catalog=lake", "the options are catalogs=NAME,... and trace=PATH, not catalog"),
    ],
)
def test_a_bad_option_gives_one_warning(job, called, tmp_path, options, warning):
    (tmp_path / "file").touch()
    done = job(tmp_path, options)
    assert done.said == called.said
    assert [warning in line for line in done.warnings] == [True]


def test_another_spark_gives_one_warning(job, agent, called, tmp_path):
    with zipfile.ZipFile(agent) as jar, zipfile.ZipFile(tmp_path / "old.jar", "w") as old:
        for name in jar.namelist():
            old.writestr(
                name, "Spark 3.4 with Scala 2.12" if "built-for" in name else jar.read(name)
            )
    done = job(tmp_path, jar=tmp_path / "old.jar")
    assert done.said == called.said
    (warning,) = done.warnings
    assert "runs on Spark 4.2 with Scala 2.13, and this jar is for Spark 3.4" in warning
    assert list(tmp_path.glob("*.jsonl")) == []


def test_a_full_disk_ends_the_trace_and_not_the_job(job, called, tmp_path):
    def fill_the_disk():
        resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))

    done = job(tmp_path, "=catalogs=lake", preexec_fn=fill_the_disk)
    assert done.said == called.said
    assert sum("has stopped" in line for line in done.warnings) == 1
    trace = tmp_path / "catspec-lake.jsonl"
    assert trace.stat().st_size == 1000
    assert (
        subprocess.run([PROGRAM, "replay", trace], capture_output=True, check=False).returncode == 0
    )
