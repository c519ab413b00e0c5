"""Each release of Spark, on real catalogs. Without CATSPEC_FULL, only the oldest and the newest."""

import json
import os
import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

import pytest
from real_catalogs import SCOREBOARD, assert_confirmed, deviations, statuses, steps_of
from scoring.catalogs import all_catalogs
from scoring.running import started

sys.path.insert(0, str(SCOREBOARD.parent / "tests/impls/jvm"))

from jvm_bridge import ENVIRONMENT, Bridge, as_lines, launch

FULL = bool(os.environ.get("CATSPEC_FULL"))
LONG = pytest.mark.skipif(not FULL, reason="needs CATSPEC_FULL=1")
SESSION = "org.apache.spark.sql.execution.datasources.v2.V2SessionCatalog"
# The first call that starts a Spark job is slow on a busy machine.
PATIENT = ["--timeout", "3m"]
X = {"name": "x", "type": "integer"}
T = ["a", "t"]


def long(*values):
    return pytest.param(*values, marks=LONG)


@contextmanager
def running_with(folder, plugin, version, jars, conf):
    config = folder / "catalog.toml"
    settings = {"catspec": 1, "target": f"spark:{plugin}", "spark-version": version, "jars": jars}
    lines = [f"{key} = {json.dumps(value)}" for key, value in settings.items()]
    lines += ["[conf]", *(f"{json.dumps(key)} = {json.dumps(it)}" for key, it in conf.items())]
    config.write_text("\n".join(lines), encoding="utf-8")
    with started(replace(all_catalogs()["iceberg-in-memory"], config=config)) as running:
        yield running


def repeat_in_a_program(folder, arguments, options, steps):
    """Writes and runs the program for those steps, and gives its outcomes."""
    written = launch(
        *arguments, "--reproduce", stdin=as_lines([{"catspec": 1, "options": options}, *steps])
    )
    assert written.returncode == 0, written.stderr
    (folder / "program.java").write_text(written.stdout)
    done = launch(*arguments, "--run", folder / "program.java")
    assert done.returncode == 1, done.stdout + done.stderr
    return [line.split(" -> ", 1)[1] for line in done.stdout.splitlines() if " -> " in line]


# What Iceberg 1.12 does on Spark 4.1 too.
ICEBERG_FINDINGS = {
    *("namespace.list", "namespace.drop-cascade", "namespace.drop-non-empty"),
    *("table.rename-missing", "table.list-missing-namespace"),
    *("view.rename-missing", "view.list-missing-namespace"),
    *("relation.rename-table-from-view", "relation.rename-view-from-table"),
    *("metadata.projection", "alter.rejection-class"),
}


@pytest.mark.parametrize(
    ("version", "build"),
    [
        ("3.5", "3.5_2.12:1.12.0"),
        long("3.5", "3.5_2.13:1.11.0"),
        long("3.5.1", "3.5_2.12:1.12.0"),
        long("4.0", "4.0_2.13:1.12.0"),
    ],
)
def test_iceberg_is_held_to_the_contract_of_its_spark(tmp_path, version, build):
    entry = all_catalogs()["iceberg-jdbc"]
    jars = [jar.replace(f"4.1_2.13:{entry.version}", build) for jar in entry.settings["jars"]]
    with running_with(tmp_path, entry.plugin, version, jars, entry.options) as running:
        check = running.check(tmp_path / "out", ["--calls", "1500" if FULL else "200", *PATIENT])
        assert check.report["catalog"]["contract"] == version[:3]
        found = {finding["rule"]: finding for finding in deviations(check)}
        assert found.keys() <= ICEBERG_FINDINGS, check.text
        assert found["namespace.drop-cascade"]["reach"] == "sql"
        status = statuses(check)
        held = ["view.create", *(["rows.kept", "staging.commit"] if FULL else [])]
        assert {status[rule] for rule in held} == {"held"}
        assert {status[rule] for rule in ("table.id-unique", "table.summaries")} == {"unsupported"}
        assert (status["view.create-or-replace"] == "unsupported") == (version != "4.0")
        assert_confirmed(running, check)


@LONG
def test_paimon_reorders_columns_for_a_nested_move_and_sql_shows_it(tmp_path):
    with started(all_catalogs()["paimon-filesystem"]) as running:
        check = running.check(tmp_path, ["--calls", "1000", *PATIENT])
        assert_confirmed(running, check)
    (finding,) = (one for one in deviations(check) if one["rule"] == "alter.update-column-position")
    assert len(steps_of(check, finding)[-1]["changes"][0]["field"]) > 1
    assert finding["reach"] == "sql"
    assert "ALTER COLUMN" in (tmp_path / finding["sql"]).read_text(encoding="utf-8")
    # On Spark 4.0 its defaults are only in the columns' metadata.
    assert {statuses(check)[rule] for rule in ("files.kept", "table.keeps-column-details")} == {
        "held"
    }


def findings_of_replay(name, folder, *traces):
    """Each trace's calls follow the creation of the namespace."""
    start = [
        {"catspec": 1, "dialect": "spark", "empty": True},
        {"op": "createNamespace", "namespace": ["a"]},
    ]
    files = [folder / f"{number}.jsonl" for number in range(len(traces))]
    for file, calls in zip(files, traces, strict=True):
        file.write_text(as_lines([*start, *calls]), encoding="utf-8")
    with started(all_catalogs()[name]) as running:
        done = running.catspec("replay", *files, *running.target, "--out", folder / "out")
    assert done.returncode in (0, 1), done.stdout + done.stderr
    return json.loads((folder / "out/report.json").read_text(encoding="utf-8"))


@LONG
def test_sql_shows_that_paimon_replaces_a_table_before_the_commit(tmp_path):
    calls = [
        {"op": "createTable", "ident": T, "table": {"columns": [X]}},
        {"op": "stageReplace", "ident": T, "table": {"columns": [{**X, "name": "y"}]}},
        {"op": "loadTable", "ident": T},
    ]
    (finding,) = findings_of_replay("paimon-filesystem", tmp_path, calls)["findings"]
    assert (finding["rule"], finding["reach"]) == ("staging.invisible", "sql")
    assert "raise_error" in (tmp_path / "out" / finding["sql"]).read_text(encoding="utf-8")


@LONG
def test_a_file_that_was_purged_from_an_object_store_is_gone(tmp_path):
    calls = [
        {"op": "createTable", "ident": T, "table": {"columns": [X]}},
        {"op": "commitData", "ident": T, "row": {"x": "1"}},
        {"op": "listFiles", "ident": T},
        {"op": "purgeTable", "ident": T},
        {"op": "remainingFiles"},
    ]
    report = findings_of_replay("iceberg-glue", tmp_path, calls)
    assert {rule["id"]: rule["status"] for rule in report["rules"]}["files.purged"] == "held"


@pytest.mark.parametrize("version", [*map(long, ["3.5", "3.5.1", "3.5_2.13", "4.0", "4.1", "4.3"])])
def test_a_release_is_sent_what_it_has_and_its_program_sends_the_same(tmp_path, version):
    arguments, options = [SESSION, "--spark-version", version], {"catspec.commits": "true"}
    default = {"change": "updateColumnDefaultValue", "field": ["x"]}
    table = {"columns": [{**X, "defaultValue": "1"}], "properties": {"provider": "parquet"}}
    with Bridge(tmp_path, arguments, options) as bridge:
        steps = [
            bridge.step("loadNamespaceMetadata", namespace=["a"]),
            bridge.step("createNamespace", namespace=["a"]),
            bridge.step("createTable", ident=T, table=table),
            bridge.step("alterTable", ident=T, changes=[{**default, "defaultValue": "2"}]),
            bridge.step("loadTable", ident=T),
            bridge.step("alterTable", ident=T, changes=[default]),
            bridge.step("loadTable", ident=T),
            bridge.step("commitData", ident=T, row={"x": "3"}),
            bridge.step("readRows", ident=T),
        ]
        for_write = bridge.call("loadTable", ident=T, writePrivileges=["INSERT"])
        cluster = {"change": "clusterBy", "columns": [["x"]]}
        clustered = bridge.call("alterTable", ident=T, changes=[cluster])
    assert [step.get("error") for step in steps] == ["NoSuchNamespace"] + [None] * 8
    assert [steps[at]["ok"]["columns"][0].get("defaultValue") for at in (4, 6)] == ["2", None]
    assert steps[-1]["ok"] == [{"x": "3"}]
    assert ("ok" in for_write) == (version != "3.5.1")
    assert ("has no clustering" in clustered.get("message", "")) == version.startswith("3.5")
    outcomes = repeat_in_a_program(tmp_path, arguments, options, steps)
    assert outcomes[0].startswith("error NoSuchNamespace")
    assert ["default 2" in outcomes[4], "default" in outcomes[6]] == [True, False]


@pytest.fixture(scope="module")
def classes_for_4_3(tmp_path_factory):
    folder = tmp_path_factory.mktemp("classes")
    program = folder / "path.java"
    program.write_text(
        "class Path { public static void main(String[] args) {"
        ' System.out.print(System.getProperty("java.class.path")); } }'
    )
    class_path = launch("--run", program, "--spark-version", "4.3").stdout
    options = ["-J-XX:TieredStopAtLevel=1", "-Xlint:all,-path", "-Werror", "-proc:none"]
    source = Path(__file__).parent / "java/probe/ContextCatalog.java"
    subprocess.run(["javac", *options, "-cp", class_path, "-d", folder, source], check=True)
    return str(folder)


@pytest.mark.parametrize(
    ("fault", "shown_by"),
    [
        ("context", "loadTable"),
        long("name", "holdTable"),
        long("keys", "loadTable"),
        long("", None),
    ],
)
def test_each_way_that_spark_4_3_loads_is_checked(tmp_path, classes_for_4_3, fault, shown_by):
    with running_with(
        tmp_path, "probe.ContextCatalog", "4.3", [classes_for_4_3], {"fault": fault}
    ) as running:
        check = running.check(tmp_path / "out", ["--calls", "3000"])
        assert check.report["catalog"]["contract"] == "4.3"
        if not fault:
            assert check.report["findings"] == [], check.text
            return
        first = deviations(check)[0]
        assert steps_of(check, first)[-1]["op"] == shown_by, check.text
        assert_confirmed(running, check)
    # A statement loads with a context, and asks for the keys on its way.
    assert (first["reach"] == "sql") == (fault != "name"), check.text


@LONG
def test_a_later_spark_says_what_it_is_treated_as(tmp_path, classes_for_4_3, monkeypatch):
    (tmp_path / "spark-version-info.properties").write_text("version=4.10.0-preview1")
    monkeypatch.setitem(ENVIRONMENT, "CATSPEC_JAVA_OPTS", f"-Xbootclasspath/a:{tmp_path}")
    arguments = ["probe.ContextCatalog", "--spark-version", "4.3", "--jars", classes_for_4_3]
    with Bridge(tmp_path, arguments, {}) as bridge:
        assert bridge.info["contract"] == "4.3"
        assert bridge.info["product"].endswith("on Spark 4.10.0-preview1, treated as 4.3")


@LONG
def test_spark_4_3_writes_a_row_to_a_staged_table(tmp_path, classes_for_4_3):
    arguments = ["probe.ContextCatalog", "--spark-version", "4.3", "--jars", classes_for_4_3]
    with Bridge(tmp_path, arguments, {}) as bridge:
        steps = [
            bridge.step("stageCreateOrReplace", ident=T, table={"columns": [X]}, row={"x": "1"}),
            bridge.step("commitStagedChanges", ident=T),
            bridge.step("loadTable", ident=T, writePrivileges=["INSERT", "DELETE"]),
            bridge.step("loadTable", ident=T, timestamp=1),
        ]
    assert [step.get("error") for step in steps] == [None, None, None, "NoSuchTable"]
    assert repeat_in_a_program(tmp_path, arguments, {}, steps)[:2] == ["true", "ok"]
