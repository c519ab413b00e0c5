"""A job gives the same results under the agent as without it, and its trace is judged alone."""

import copy
import json
import os
from types import SimpleNamespace

import pytest
from spark_jobs import Spark, Statement, read_trace, replayed, workload

FULL = bool(os.environ.get("CATSPEC_FULL"))
LAKE = "spark.sql.catalog.lake"
ICEBERG = {
    "spark.sql.extensions": "org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions",
    LAKE: "org.apache.iceberg.spark.SparkCatalog",
    f"{LAKE}.type": "jdbc",
    f"{LAKE}.uri": "jdbc:sqlite:{store}/catalog.db?busy_timeout=60000",
    f"{LAKE}.jdbc.schema-version": "V1",
    f"{LAKE}.warehouse": "{store}/lake",
}
PAIMON = {
    "spark.sql.extensions": "org.apache.paimon.spark.extensions.PaimonSparkSessionExtensions",
    LAKE: "org.apache.paimon.spark.SparkCatalog",
    f"{LAKE}.warehouse": "file:{store}/lake",
}


def iceberg(folder, release, *jobs):
    runtime = f"org.apache.iceberg:iceberg-spark-runtime-{release}:1.12.0"
    return Spark(folder, release, [runtime, "org.xerial:sqlite-jdbc:3.54.1.0"], "SqlJob", *jobs)


@pytest.fixture(scope="module")
def spark(tmp_path_factory):
    return iceberg(tmp_path_factory.mktemp("spark"), "4.1_2.13", "IcebergJob")


LONG = ["iceberg-3.5_2.12", "iceberg-4.0_2.13", "paimon-4.0_2.13"]


@pytest.fixture(scope="module", params=["iceberg-4.1_2.13", *(LONG if FULL else [])])
def script(request, tmp_path_factory):
    """A connector's workload, run without the agent and with it."""
    connector, release = request.param.split("-")
    built, plain, recorded = (tmp_path_factory.mktemp(name) for name in ("built", "one", "two"))
    if connector == "paimon":
        jar = f"org.apache.paimon:paimon-spark-{release}:2.1.0"
        spark, conf, name = Spark(built, release, [jar], "SqlJob"), PAIMON, "paimon"
    else:
        usual = release == "4.1_2.13"
        spark = request.getfixturevalue("spark") if usual else iceberg(built, release)
        conf, name = ICEBERG, "iceberg-extensions"
    statements = workload(name)
    without, _ = spark.run_script(plain, conf, statements)
    under, log = spark.run_script(recorded, conf, statements, agent=True)
    trace = recorded / "catspec-lake.jsonl"
    return SimpleNamespace(
        connector=connector,
        release=release,
        statements=statements,
        without=without,
        under=under,
        log=log,
        trace=trace,
        lines=read_trace(trace),
    )


def assert_no_alarm(trace, out, *flags):
    done, report = replayed(trace, out, *flags)
    assert (done.returncode, report["findings"], report["inconclusive"]) == (0, [], 0), done.stdout


def surprises(statements, results):
    return [
        result[:300]
        for statement, result in zip(statements, results, strict=False)
        if statement.fails != (result.splitlines()[1] == "fails")
    ]


def test_the_script_does_what_it_says(script):
    assert len(script.statements) >= 100
    wrong = surprises(script.statements, script.without)
    # Spark 3.5 has no variables, which a few statements need.
    assert len(wrong) <= (9 if script.release.startswith("3.5") else 0), "\n".join(wrong)


def test_results_and_final_catalog_are_the_same(script):
    assert script.under == script.without
    loader, *catalog = script.under[len(script.statements) :]
    assert loader.endswith("SparkCatalog from MutableURLClassLoader")
    assert sum(read.startswith("SHOW CREATE TABLE") and "\nok\n" in read for read in catalog) >= 3
    assert "WARN" not in script.log


@pytest.mark.parametrize("flags", [[], ["--against", "sqlite"]], ids=["recorded", "sqlite"])
def test_the_trace_raises_no_alarm(script, tmp_path, flags):
    assert_no_alarm(script.trace, tmp_path, *flags)


def test_without_its_marks_it_would(script, tmp_path):
    bare = tmp_path / "bare.jsonl"
    bare.write_text("".join(json.dumps(it) + "\n" for it in script.lines if it.get("op") != "mark"))
    assert replayed(bare, tmp_path / "out")[0].returncode == 1


def test_a_load_after_a_write_is_kept(script):
    """Only an answer that may come from an outdated cache is left out."""
    about = [line for line in script.lines if line.get("ident") == ["shop", "orders"]]
    plain = [it for it in about if it["op"] == "loadTable" and "writePrivileges" not in it]
    reads = ("SELECT * FROM shop.orders", "DESCRIBE shop.orders", "ALTER TABLE shop.orders")
    assert len(plain) >= sum(statement.sql.startswith(reads) for statement in script.statements)


def test_only_what_no_call_expresses_is_marked(script):
    marks = [line for line in script.lines if line.get("op") == "mark"]
    unknown = {
        ".".join(it.get("ident") or it["namespace"]) for it in marks if it["changed"] == "anything"
    }
    assert all("ident" in mark for mark in marks if mark["changed"] != "anything")
    made_around = {"iceberg": {"archive.added"}, "paimon": {"archive", "archive.copy", "shop.big"}}
    assert unknown <= made_around[script.connector]
    assert sum(line.get("op") == "commitData" for line in script.lines) >= 8
    if script.connector == "iceberg":
        changes = [change for line in script.lines for change in line.get("changes", [])]
        added = [change["field"] for change in changes if change["change"] == "addColumn"]
        assert added == [["note"], ["address", "city"], ["tier"]]


@pytest.mark.parametrize("changed", ["history", "content"])
def test_an_altered_line_is_caught_soon_after_a_mark(script, tmp_path, changed):
    lines = copy.deepcopy(script.lines)
    mark = next(n for n, line in enumerate(lines) if line.get("changed") == changed)
    about = lines[mark]["ident"]
    later = [n for n in range(mark, len(lines)) if lines[n].get("ident") == about]
    loads = [n for n in later if lines[n]["op"] == "loadTable" and "version" not in lines[n]]
    # After a change of content, the first load is what tells the judge the columns.
    index = loads[0 if changed == "history" else 1]
    lines[index]["ok"]["columns"][0]["name"] = "altered"
    altered = tmp_path / "altered.jsonl"
    altered.write_text("".join(json.dumps(line) + "\n" for line in lines))
    done, report = replayed(altered, tmp_path / "out")
    assert done.returncode == 1
    assert index + 1 in [finding["sighting"]["line"] for finding in report["findings"]]


@pytest.fixture(scope="module")
def program(spark, tmp_path_factory):
    folder = tmp_path_factory.mktemp("program")
    session = "spark.sql.catalog.spark_catalog"
    conf = ICEBERG | {
        session: "org.apache.iceberg.spark.SparkSessionCatalog",
        f"{session}.type": "hadoop",
        f"{session}.warehouse": "{store}/session",
    }
    done = spark.submit(folder, "IcebergJob", conf, agent=True)
    assert "WARN" not in done.stderr
    return SimpleNamespace(folder=folder, output=done.stdout)


@pytest.mark.parametrize("catalog", ["lake", "spark_catalog"])
def test_a_program_that_goes_around_the_plugin_raises_no_alarm(program, tmp_path, catalog):
    assert_no_alarm(program.folder / f"catspec-{catalog}.jsonl", tmp_path)


def test_its_commits_are_recorded_without_secrets(program):
    steps = read_trace(program.folder / "catspec-lake.jsonl")[1:]
    assert next(step["changes"] for step in steps if step["op"] == "alterTable") == [
        {"change": "setProperty", "key": "s3.secret-access-key", "value": "***"},
        {"change": "setProperty", "key": "steward", "value": "two"},
    ]
    assert "commit-secret" not in json.dumps(steps)
    busy = [step for step in steps if step["op"] == "commitData" and step["ident"][1] == "busy"]
    assert (len(busy), len({step["client"] for step in busy})) == (6, 3)


def test_a_sessions_cache_answers_as_it_would_without_the_agent(program):
    assert "columns before the refresh: 1\ncolumns after the refresh: 2\n" in program.output


def test_a_delegating_catalog_has_each_call_once(program):
    steps = read_trace(program.folder / "catspec-spark_catalog.jsonl")[1:]
    writes = [(it["op"], it["ident"][1]) for it in steps if it["op"].startswith(("create", "mark"))]
    assert writes == [("createTable", "ice"), *[("mark", "plain")] * 3, ("mark", "moved")]


@pytest.mark.skipif(not FULL, reason="needs CATSPEC_FULL")
def test_a_connector_that_the_agent_does_not_know(tmp_path_factory, tmp_path):
    jars = [f"io.delta:delta-{part}:4.0.1" for part in ("spark_2.13", "storage")]
    built, plain, recorded = (tmp_path_factory.mktemp(name) for name in ("built", "one", "two"))
    spark, statements = Spark(built, "4.0", jars, "SqlJob"), workload("delta")
    conf = {
        "spark.sql.extensions": "io.delta.sql.DeltaSparkSessionExtension",
        "spark.sql.catalog.spark_catalog": "org.apache.spark.sql.delta.catalog.DeltaCatalog",
        "spark.sql.defaultCatalog": "spark_catalog",
        "spark.databricks.delta.snapshotPartitions": "1",
    }
    without, _ = spark.run_script(plain, conf, statements)
    assert surprises(statements, without) == []
    assert spark.run_script(recorded, conf, statements, agent=True)[0] == without
    assert_no_alarm(recorded / "catspec-spark_catalog.jsonl", tmp_path)


def test_a_wrapper_keeps_the_view_and_warns(spark, tmp_path):
    wrapper = "catspec.recorder.StagingTablesViewsNamespacesFunctionsProceduresRecorder"
    conf = ICEBERG | {LAKE: wrapper, f"{LAKE}.catspec.delegate": ICEBERG[LAKE]}
    script = [
        "CREATE NAMESPACE a",
        "CREATE OR REPLACE VIEW a.v AS SELECT 1 AS x",
        "CREATE OR REPLACE VIEW a.v AS SELECT 2 AS x",
        "CREATE OR REPLACE VIEW a.v AS SELECT INTERVAL '1' DAY AS y",
        "SELECT * FROM a.v",
        "CREATE VIEW a.v AS SELECT 3 AS x",
        "CREATE TABLE a.t AS SELECT 1 AS x",
        "CALL lake.system.ancestors_of('lake.a.t')",
    ]
    statements = [Statement(sql) for sql in script]
    results, log = spark.run_script(tmp_path, conf, statements, jars=[spark.jar("recorder")])
    outcomes = [result.splitlines()[1] for result in results[: len(script)]]
    assert outcomes == ["ok", "ok", "ok", "fails", "ok", "fails", "ok", "ok"]
    assert results[4].endswith("[2]")
    for lost in ("SupportsReplaceView", "SupportsRead", "extensions see a wrapper"):
        assert log.count(lost) == 1
    trace = tmp_path / "catspec-lake.jsonl"
    writes = [it["op"] for it in read_trace(trace)[1:] if it["op"].startswith(("create", "drop"))]
    assert writes[1:5] == [*["createOrReplaceView"] * 3, "createView"]
    assert_no_alarm(trace, tmp_path / "out")
