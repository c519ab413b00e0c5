"""Which findings on Iceberg's SparkCatalog a user of SQL can meet."""

import json

import pytest
from real_catalogs import SCOREBOARD

CATALOG = "iceberg-jdbc"
EXTENSIONS = (
    "spark.sql.extensions=org.apache.iceberg.spark.extensions.IcebergSparkSessionExtensions"
)
X = {"name": "x", "type": "integer"}
CREATE = {"op": "createTable", "ident": ["a", "t"], "table": {"columns": [X]}}
VIEW = {"queryText": "SELECT NULL AS x", "columns": [X]}
ADD = {"change": "addColumn", "field": ["y"], "type": "string"}
DELETE = {"change": "deleteColumn", "field": ["y"]}


def alter(*changes):
    return {"op": "alterTable", "ident": ["a", "t"], "changes": changes}


# By the rule that each breaks.
TRACES = {
    "namespace.drop-cascade": [
        {"op": "createNamespace", "namespace": ["a"]},
        {**CREATE, "table": {"columns": [{**X, "comment": "';\nDROP TABLE a.t;\n"}]}},
        {**CREATE, "op": "stageCreate", "ident": ["a", "u"], "row": {"x": "1"}},
        {"op": "commitStagedChanges", "ident": ["a", "u"]},
        {"op": "dropNamespace", "namespace": ["a"], "cascade": True},
    ],
    "table.rename-missing": [{"op": "renameTable", "ident": ["a", "t"], "to": ["a", "t"]}],
    "alter.batch-refused": [CREATE, alter(ADD, DELETE), alter(ADD), alter(DELETE)],
    "namespace.drop-non-empty": [
        {"op": "createView", "ident": ["a", "v"], "view": VIEW},
        {"op": "renameView", "ident": ["a", "v"], "to": ["a", "w"]},
        {"op": "dropNamespace", "namespace": ["a"]},
    ],
}


@pytest.fixture(scope="module")
def out(running, tmp_path_factory):
    folder = tmp_path_factory.mktemp("sql")
    traces = [folder / f"{rule}.jsonl" for rule in TRACES]
    for trace, calls in zip(traces, TRACES.values(), strict=True):
        lines = [{"catspec": 1, "dialect": "spark", "empty": True}, *calls]
        trace.write_text("".join(json.dumps(line) + "\n" for line in lines), encoding="utf-8")
    done = running.catspec("replay", *traces, *running.target, "--out", folder / "out")
    assert done.returncode == 1, done.stdout + done.stderr
    return folder / "out"


@pytest.fixture(scope="module")
def findings(out):
    report = json.loads((out / "report.json").read_text(encoding="utf-8"))
    return {finding["rule"]: finding for finding in report["findings"]}


def test_sql_reaches_the_ignored_cascade_and_its_script_fails_that_way(
    running, out, findings, tmp_path
):
    finding = findings["namespace.drop-cascade"]
    assert finding["reach"] == "sql"
    catalog, trace = running.catalog, tmp_path / "calls.jsonl"
    done = running.run(
        SCOREBOARD.parent / "impls/jvm/catspec-jvm",
        *(catalog.plugin, *catalog.classpath_flags, "--store", tmp_path / "store"),
        *(word for pair in catalog.options.items() for word in ("--conf", "=".join(pair))),
        *("--record-sql", out / finding["sql"], "--trace", trace),
    )
    assert done.returncode == 0, done.stderr
    last = json.loads(trace.read_text(encoding="utf-8").splitlines()[-1])
    assert (last["op"], last["namespace"], last["cascade"]) == ("dropNamespace", ["a"], True)
    assert "NamespaceNotEmptyException" in last["message"]


def test_a_staged_table_and_its_commit_are_one_statement(out, findings):
    script = (out / findings["namespace.drop-cascade"]["sql"]).read_text(encoding="utf-8")
    assert "\nCREATE TABLE `a`.`u` AS SELECT CAST('1' AS INT) AS `x`;\n" in script


@pytest.mark.parametrize("rule", ["table.rename-missing", "alter.batch-refused"])
def test_what_no_statement_sends_is_api_only(findings, rule):
    assert findings[rule]["reach"] == "api-only"
    assert not findings[rule].get("sql")


def test_statements_run_with_the_targets_extensions(out, findings):
    script = (out / findings["namespace.drop-non-empty"]["sql"]).read_text(encoding="utf-8")
    assert EXTENSIONS in script
    assert "ALTER VIEW `a`.`v` RENAME TO `a`.`w`;" in script
