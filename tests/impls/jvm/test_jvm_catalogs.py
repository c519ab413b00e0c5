"""Entries of the scoreboard, on their real catalogs."""

import json
import sys
from pathlib import Path

import pytest
from jvm_bridge import ROOT, Bridge, as_lines, launch
from jvm_samples import column, struct

sys.path.insert(0, str(ROOT / "scoreboard"))

from scoring.catalogs import all_catalogs


def entry_of(name):
    """The launcher's arguments for it, and its options."""
    catalog = all_catalogs()[name]
    return [catalog.plugin, *catalog.classpath_flags], catalog.options


def start(name, folder):
    return Bridge(folder, *entry_of(name))


@pytest.fixture(scope="module")
def iceberg(tmp_path_factory):
    with start("iceberg-jdbc", tmp_path_factory.mktemp("iceberg")) as bridge:
        bridge.ok("createNamespace", namespace=["a"])
        yield bridge


def test_spark_4_1_offers_its_own_contract(iceberg):
    assert iceberg.info["contract"] == "4.1"
    assert "iceberg-spark-runtime-4.1_2.13-1.12.0.jar" in iceberg.info["product"]
    assert {"commits", "rows", "files", "durable", "concurrent"} <= set(iceberg.info["features"])
    assert {"StagingTableCatalog", "FunctionCatalog"} <= set(iceberg.info["interfaces"])
    assert "viewDetails" not in iceberg.info["features"]
    assert iceberg.call("loadRelation", ident=["a", "t"])["error"] == "Unsupported"


def test_a_commit_moves_the_version_and_outlives_reopen(iceberg):
    columns = [column("x y", "decimal(5,2)", False), column("s", "string")]
    before = iceberg.ok("createTable", ident=["a", "t`"], table={"columns": columns})
    iceberg.ok("commitData", ident=["a", "t`"])
    iceberg.ok("reopen")
    after = iceberg.ok("loadTable", ident=["a", "t`"])
    assert after["id"] == before["id"]
    assert after["version"] != before["version"]
    assert iceberg.call("commitData", ident=["a", "absent"])["error"] == "NoSuchTable"


ROW_TABLE = {"columns": [column("x", "integer", False), column("s", struct(column("'", "string")))]}


def rows_of(bridge, ident, **arguments):
    return sorted(bridge.ok("readRows", ident=ident, **arguments), key=lambda row: row["x"])


def test_rows_are_read_as_written_and_at_a_version(iceberg):
    ident = ["a", "rows`'"]
    first, second = {"x": "1", "s": {"'": "\\'); --"}}, {"x": "2"}
    iceberg.ok("createTable", ident=ident, table=ROW_TABLE)
    iceberg.ok("commitData", ident=ident, row=first)
    snapshot = iceberg.ok("loadTable", ident=ident)["metadata"]["current-snapshot-id"]
    iceberg.ok("commitData", ident=ident, row=second)
    assert rows_of(iceberg, ident) == [first, second]
    assert rows_of(iceberg, ident, version=str(snapshot)) == [first]
    projection = {"columns": ["x"], "metadataColumns": [{"name": "f", "column": "_file"}]}
    files = {row["f"] for row in rows_of(iceberg, ident, projection=projection)}
    assert files == iceberg.ok("listFiles", ident=ident).keys()

    lost, kept = sorted(files)
    Path(lost).unlink()
    digests = iceberg.ok("listFiles", ident=ident)
    assert (digests[lost], bool(digests[kept])) == ("", True)
    assert iceberg.ok("remainingFiles") == [kept]
    reply = iceberg.call("readRows", ident=ident)
    assert (reply["error"], reply.get("attribution")) == ("Other", None)


@pytest.mark.parametrize("row", [{"x": "one"}, {"s": {"'": "1"}}, {"x": "1", "y": "2"}, {"x": {}}])
def test_a_row_that_does_not_fit_is_not_sent(iceberg, row):
    reply = iceberg.call("stageCreate", ident=["a", "misfit"], table=ROW_TABLE, row=row)
    assert (reply["error"], reply["attribution"]) == ("IllegalArgument", "not-sent")


def test_a_staged_table_is_kept_until_its_commit_succeeds_or_it_is_aborted(iceberg):
    ident = ["a", "staged"]
    assert iceberg.ok("stageCreate", ident=ident, table=ROW_TABLE) is True
    iceberg.ok("createTable", ident=ident, table=ROW_TABLE)
    assert iceberg.call("commitStagedChanges", ident=ident)["attribution"] == "refusal"
    iceberg.ok("abortStagedChanges", ident=ident)
    assert iceberg.call("abortStagedChanges", ident=ident)["attribution"] == "not-sent"
    iceberg.ok("stageReplace", ident=ident, table=ROW_TABLE)
    iceberg.ok("reopen")
    assert iceberg.call("commitStagedChanges", ident=ident)["attribution"] == "not-sent"


def test_a_reproduction_stages_reads_and_lists(tmp_path, iceberg):
    ident = ["data", "t"]
    steps = [
        iceberg.step("createNamespace", namespace=["data"]),
        iceberg.step("createTable", ident=ident, table=ROW_TABLE),
        iceberg.step("commitData", ident=ident, row={"x": "1"}, client=1),
        iceberg.step("stageReplace", ident=ident, table=ROW_TABLE, row={"x": "2", "s": {"'": "3"}}),
        iceberg.step("commitStagedChanges", ident=ident),
        iceberg.step("listFiles", ident=ident),
        iceberg.step("remainingFiles"),
        iceberg.step("loadFunction", ident=["system", "bucket"]),
        iceberg.step("loadFunction", ident=ident),
        iceberg.step("readRows", ident=ident),
    ]
    assert steps[-1]["ok"] == [steps[3]["row"]]
    arguments, options = entry_of("iceberg-jdbc")
    trace = as_lines([{"catspec": 1, "options": options}, *steps])
    (tmp_path / "data.java").write_text(launch(*arguments, "--reproduce", stdin=trace).stdout)
    result = launch(*arguments, "--run", tmp_path / "data.java")
    assert result.returncode == 1, result.stdout + result.stderr
    outcomes = [line.split(" -> ")[-1].split(" (")[0] for line in result.stdout.splitlines()]
    assert outcomes[2:9] == [
        *("ok", "true", "ok", "1 files, 0 missing, 0 overwritten", "1 files"),
        *("bucket", "error NoSuchFunction"),
    ]


def say(bridge, op, **arguments):
    """The statements for that call, which must reach the catalog."""
    call = json.dumps({"op": op, **arguments})
    account = json.loads(bridge.ok("option", name="catspec.sql:" + call))
    assert account["course"] == "reached", account
    return [statement["sql"] for statement in account["statements"]]


def test_one_statement_stages_a_table_and_commits_it(iceberg):
    ident, table = ["a", "said"], {"columns": [column("x", "long")]}
    say(iceberg, "stageCreate", ident=ident, table=table)
    assert rows_of(iceberg, ident) == []
    assert say(iceberg, "stageReplace", ident=ident, table=table, row={"x": "1"}) == [
        "REPLACE TABLE `a`.`said` AS SELECT CAST('1' AS BIGINT) AS `x`"
    ]
    say(iceberg, "commitData", ident=ident, row={"x": "2"})
    assert say(iceberg, "readRows", ident=ident) == ["SELECT * FROM `a`.`said`"]
    assert rows_of(iceberg, ident) == [{"x": "1"}, {"x": "2"}]


def test_a_statement_whose_query_fails_stages_a_table_and_aborts_it(iceberg):
    ident = ["a", "aborted"]
    iceberg.ok("createTable", ident=ident, table=ROW_TABLE)
    call = {"op": "stageReplace", "ident": ident, "table": {"columns": [column("y", "long")]}}
    account = json.loads(iceberg.ok("option", name="catspec.sql-abort:" + json.dumps(call)))
    assert (account["course"], account.get("reply")) == ("reached", None), account
    assert "this query fails on purpose" in account["statements"][0]["failure"]
    assert iceberg.ok("loadTable", ident=ident)["columns"][0]["name"] == "x"


def test_a_scan_that_cannot_be_pruned_is_a_select_that_fails(iceberg):
    ident = ["a", "pruned"]
    iceberg.ok("createTable", ident=ident, table={"columns": [column("_spec_id", "integer")]})
    deleted = {"name": "_deleted", "column": "_deleted"}
    projection = {"columns": ["_spec_id"], "metadataColumns": [deleted]}
    assert say(iceberg, "pruneColumns", ident=ident, projection=projection) == [
        "SELECT `_spec_id`, `_deleted` FROM `a`.`pruned`"
    ]


def test_a_view_of_nulls_has_its_columns_types_in_sql(iceberg):
    ident = ["a", "nulls"]
    view = {"queryText": "SELECT NULL AS x", "columns": [column("x", "integer")]}
    assert say(iceberg, "createView", ident=ident, view=view) == [
        "CREATE VIEW `a`.`nulls` (`x`) AS SELECT CAST(NULL AS INT) AS x"
    ]
    call = json.dumps({"op": "loadView", "ident": ident})
    loaded = json.loads(iceberg.ok("option", name="catspec.sql:" + call))["reply"]["ok"]
    assert {key: loaded[key] for key in view} == view


def test_every_set_up_of_iceberg_on_spark_has_its_extensions():
    for name, catalog in all_catalogs().items():
        if any("iceberg-spark-runtime" in jar for jar in catalog.settings.get("jars", [])):
            assert "IcebergSparkSessionExtensions" in catalog.options["spark.sql.extensions"], name


def test_the_older_view_catalog_creates_and_replaces(iceberg):
    view = {"queryText": "SELECT 1", "columns": [column("x", "integer", comment="one")]}
    iceberg.ok("createOrReplaceView", ident=["a", "v"], view=view)
    iceberg.ok("createOrReplaceView", ident=["a", "v"], view={**view, "queryText": "SELECT 2"})
    loaded = iceberg.ok("loadView", ident=["a", "v"])
    assert (loaded["queryText"], loaded["columns"]) == ("SELECT 2", view["columns"])


def test_the_default_replace_that_nobody_calls_is_not_run(iceberg):
    view = {"queryText": "SELECT 1", "columns": [column("x", "integer")]}
    iceberg.ok("createView", ident=["a", "plain"], view=view)
    reply = iceberg.call("replaceView", ident=["a", "plain"], view=view)
    assert (reply["error"], reply["attribution"]) == ("Unsupported", "not-sent")


def test_a_failed_replace_keeps_icebergs_view_also_in_a_reproduction(tmp_path, iceberg):
    view = {"queryText": "SELECT 1", "columns": [column("x", "integer")]}
    refused = {**view, "columns": [column("x", "interval year")]}
    steps = [
        iceberg.step("createNamespace", namespace=["kept"]),
        iceberg.step("createOrReplaceView", ident=["kept", "v"], view=view),
        iceberg.step("createOrReplaceView", ident=["kept", "v"], view=refused),
        iceberg.step("loadView", ident=["kept", "v"]),
    ]
    assert not steps[2]["message"].startswith("catspec"), "it is Iceberg that refuses"
    assert steps[3]["ok"]["columns"] == view["columns"]
    arguments, options = entry_of("iceberg-jdbc")
    trace = as_lines([{"catspec": 1, "options": options}, *steps])
    program = launch(*arguments, "--reproduce", stdin=trace).stdout
    # On one store, the second run gets past its createNamespace only if the first has cleaned up.
    store = 'Files.createTempDirectory("catalog").toString();'
    assert program.count(store) == 1
    program = program.replace(store, json.dumps(str(tmp_path)) + ";")
    for name in ("first", "second"):
        (tmp_path / f"{name}.java").write_text(program.replace("Directory(", "Directories("))
    result = launch(*arguments, "--run-each", tmp_path)
    assert result.stdout.splitlines() == ["1 first.java", "1 second.java"], result.stderr


def test_icebergs_own_table_summaries_are_asked_for(iceberg):
    iceberg.ok("createNamespace", namespace=["empty"])
    assert iceberg.ok("listTableSummaries", namespace=["empty"]) == []


def test_a_hadoop_catalog_on_a_local_disk_offers_no_races(tmp_path):
    arguments, _ = entry_of("iceberg-jdbc")
    with Bridge(tmp_path, arguments, entry_of("iceberg-hadoop")[1]) as bridge:
        assert "concurrent" not in bridge.info["features"]
        assert "durable" in bridge.info["features"]


def test_a_default_is_kept_from_a_catalog_without_the_capability(iceberg):
    table = {"columns": [column("x", "long", defaultValue="1")]}
    reply = iceberg.call("createTable", ident=["a", "defaults"], table=table)
    assert reply["error"] == "Unsupported"
    assert "SUPPORT_COLUMN_DEFAULT_VALUE" in reply["message"]


def test_sparks_own_session_catalog_loads(tmp_path):
    with start("spark-session", tmp_path) as bridge:
        table = {"columns": [column("s", "varchar(8)")], "properties": {"provider": "parquet"}}
        bridge.ok("createTable", ident=["default", "t"], table=table)
        bridge.ok("reopen")
        assert bridge.ok("loadTable", ident=["default", "t"])["columns"] == table["columns"]
        assert (bridge.store / "warehouse/t").is_dir()
        assert bridge.call("name")["error"] == "Unsupported"

        function = ["default", "f"]
        bridge.ok("createFunction", ident=function)
        assert bridge.ok("listFunctions", namespace=["default"]) == [function]
        assert say(bridge, "listFunctions", namespace=["default"])
        assert bridge.ok("loadFunction", ident=function).endswith("f")
        assert bridge.ok("dropFunction", ident=function) is True
        assert bridge.ok("functionExists", ident=function) is False


def definition(*updates):
    field = {"id": 1, "name": "x", "required": False, "type": "long"}
    schema = {"type": "struct", "schema-id": 0, "fields": [field]}
    return [{"action": "add-schema", "schema": schema}, *updates]


def test_icebergs_commits_go_through_the_cache(iceberg):
    assert "icebergMetadata" in iceberg.info["features"]
    ident = ["a", "committed"]
    created = iceberg.ok("createIcebergTable", ident=ident, updates=definition())
    assert iceberg.ok("loadTable", ident=ident) == created
    updates = [{"action": "set-properties", "updates": {"k": "v"}}]
    updated = iceberg.ok("updateTable", ident=ident, requirements=[], updates=updates)
    assert updated["properties"]["k"] == "v"
    assert "properties" not in updated["metadata"]
    assert iceberg.ok("loadTable", ident=ident) == updated
    assert "metadata" not in iceberg.ok("holdTable", ident=ident)
    assert "metadata" not in iceberg.ok("loadTable", ident=[*ident, "snapshots"])

    def refusal(**commit):
        reply = iceberg.call("updateTable", ident=ident, **commit)
        return reply["error"], reply.get("attribution")

    stale = {"type": "assert-current-schema-id", "current-schema-id": 7}
    assert refusal(requirements=[stale], updates=updates) == ("Other", "refusal")
    assert refusal(updates=[{"action": "unheard-of"}]) == ("IllegalArgument", "not-sent")
    ref = {"action": "set-snapshot-ref", "ref-name": "b", "type": "branch", "snapshot-id": 7}
    assert refusal(updates=[ref]) == ("IllegalArgument", None)
    call = json.dumps({"op": "updateTable", "ident": ident, "updates": updates})
    account = json.loads(iceberg.ok("option", name="catspec.sql:" + call))
    assert account["why"] == "catspec writes no statement for updateTable"


def test_a_reproduction_has_its_own_uuids_and_locations(tmp_path, iceberg):
    ident = ["own", "t"]
    sql = {"type": "sql", "sql": "SELECT 1", "dialect": "spark"}
    version = {"version-id": 1, "schema-id": 0, "summary": {}, "default-namespace": []}
    view = {"action": "add-view-version", "view-version": {**version, "representations": [sql]}}
    steps = [
        iceberg.step("createNamespace", namespace=["own"]),
        iceberg.step("createIcebergView", ident=["own", "v"], updates=definition(view)),
        iceberg.step("createIcebergTable", ident=ident, updates=definition()),
    ]
    first = steps[-1]["ok"]["metadata"]
    same = [{"type": "assert-table-uuid", "uuid": first["table-uuid"]}]
    move = [{"action": "set-location", "location": first["location"] + "/moved"}]
    steps.append(iceberg.step("updateTable", ident=ident, requirements=same, updates=move))
    file = steps[-1]["ok"]["metadata"]["metadata-location"]
    steps.append(iceberg.step("dropTable", ident=ident))
    steps.append(iceberg.step("registerTable", ident=ident, metadataLocation=file))
    assert all("ok" in step for step in steps), steps
    arguments, options = entry_of("iceberg-jdbc")
    trace = as_lines([{"catspec": 1, "options": options}, *steps])
    program = launch(*arguments, "--reproduce", stdin=trace).stdout
    assert first["location"] not in program
    (tmp_path / "own.java").write_text(program)
    result = launch(*arguments, "--run", tmp_path / "own.java")
    assert result.returncode == 1, result.stdout + result.stderr
