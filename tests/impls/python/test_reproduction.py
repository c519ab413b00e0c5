"""Reproductions are made from what a real bridge answered, and run without catspec."""

import json
from pathlib import Path

import pytest

from bridge_process import (
    LocalBridge,
    array,
    change,
    column,
    odd_options,
    run_bridge,
    struct,
    transform,
)
from programs import AWKWARD, SQL, assert_reproduces, program_for, reproduce, run


@pytest.fixture(autouse=True)
def _fresh_traces(iceberg, paimon):
    iceberg.steps.clear()
    paimon.steps.clear()


def test_exit_status_tells_whether_the_deviation_is_still_there(iceberg):
    namespace = iceberg.new_namespace(k="v")
    iceberg.ok("alterNamespace", namespace=namespace, changes=[change("removeProperty", key="k")])
    iceberg.error("loadNamespaceMetadata", namespace=namespace)
    finding = {"rule": "namespace.load", "statement": "It loads.", "allowed": "{}"}
    program = program_for(SQL, iceberg.steps, finding=finding)
    assert "# Rule: 'namespace.load'" in program
    assert "raised NoSuchNamespaceError" in assert_reproduces(program)

    last = {"op": "loadNamespaceMetadata", "namespace": namespace, "ok": {}}
    result = run(program_for(SQL, [*iceberg.steps[:-1], last]))
    assert result.returncode == 0
    assert "behaves otherwise" in result.stdout


def test_a_program_with_its_own_store_goes_by_the_exceptions_class(iceberg):
    namespace = iceberg.new_namespace()
    iceberg.error("loadTable", ident=[*namespace, "t"])
    program = program_for(SQL, iceberg.steps)
    assert "failure_of" not in program
    assert_reproduces(program)
    iceberg.steps[-1]["message"] = "KeyError: 't'"
    assert run(program_for(SQL, iceberg.steps)).returncode == 0


def test_a_call_that_was_not_sent_is_not_made(iceberg):
    parent = iceberg.new_namespace()
    iceberg.error("createNamespace", namespace=[f"{parent[0]}.b"])
    assert iceberg.ok("listNamespaces", namespace=parent) == []
    assert_reproduces(program_for(SQL, iceberg.steps))


def test_a_stored_finding_of_format_version_1_reproduces():
    trace = (Path(__file__).parent / "finding-v1.jsonl").read_text()
    assert_reproduces(run_bridge(*SQL, "--reproduce", stdin=trace).stdout, alone=True)


def test_a_program_that_cannot_open_its_catalog_does_not_pass_for_reproduced():
    result = run(program_for(("pyiceberg", "nowhere"), [{"op": "listNamespaces", "ok": []}]))
    assert result.returncode == 2
    assert "URI missing" in result.stderr


def test_a_program_whose_catalog_lacks_a_method_does_not_pass_for_reproduced(tmp_path):
    step = {"op": "purgeTable", "ident": ["a", "t"], "error": "Unknown"}
    options = odd_options("PartialCatalog", tmp_path)
    program = program_for(("pyiceberg", "own"), [step], options=options)
    result = run(f"import sys; sys.path.append({str(Path(__file__).parent)!r})\n{program}")
    assert result.returncode == 2
    assert "step 1 failed for another cause (set-up)" in result.stdout


def test_text_stays_text(iceberg):
    ident = iceberg.new_table(
        column(AWKWARD, array(struct(column(AWKWARD))), comment=AWKWARD),
        column("day", "date", False),
        partitioning=[transform("days", "day")],
        properties={AWKWARD: AWKWARD},
    )
    added = change("addColumn", AWKWARD, "element", "y", type="long", position={"after": AWKWARD})
    iceberg.ok("alterTable", ident=ident, changes=[added])
    finding = {"rule": "coding: utf-7", "statement": AWKWARD, "allowed": [AWKWARD]}
    assert_reproduces(program_for(SQL, iceberg.steps, finding=finding))


@pytest.mark.parametrize("by", ["version", "timestamp"])
def test_time_travel_follows_the_versions_of_the_new_run(iceberg, by):
    ident = iceberg.new_table()
    first, second = (iceberg.ok("commitData", ident=ident) for _ in range(2))
    iceberg.ok("loadTable", ident=ident, **{by: first[by]})
    assert_reproduces(program_for(SQL, iceberg.steps))
    iceberg.steps[-1]["ok"] = second
    assert run(program_for(SQL, iceberg.steps)).returncode == 0


def test_spelling_of_defaults_and_listing_order_do_not_matter(iceberg):
    ident = iceberg.new_table()
    iceberg.error("dropNamespace", namespace=ident[:1], cascade=True)
    table = iceberg.ok("createTable", ident=[ident[0], "s"], table={"columns": [column("x")]})
    del table["properties"], table["columns"][0]["nullable"]
    table.update(capabilities=[], canRenameConflictingMetadataColumns=False)
    assert_reproduces(program_for(SQL, iceberg.steps))
    iceberg.ok("listTableSummaries", namespace=ident[:1]).reverse()
    assert_reproduces(program_for(SQL, iceberg.steps))


def test_each_client_has_its_own_catalog(iceberg):
    ident = iceberg.new_table()
    iceberg.ok("holdTable", ident=ident, client=7)
    iceberg.ok("commitData", ident=ident)
    iceberg.ok("reopen")
    iceberg.ok("holdTable", ident=ident)
    assert "version" not in iceberg.ok("heldTable", client=7)
    assert_reproduces(program_for(SQL, iceberg.steps))


def test_a_named_catalog_gets_fresh_names_and_its_secrets_from_outside(tmp_path):
    uri = f"sqlite:///{tmp_path}/catalog.db"
    options = {"uri": uri, "warehouse": str(tmp_path), "token": "hunter2", "x": "a://u:hunter3@h"}
    with LocalBridge("pyiceberg", "own") as bridge:
        bridge.initialize(**options)
        ident = bridge.new_table()
        bridge.ok("listNamespaces")
        program = program_for(bridge.args, bridge.steps[1:], options=options)
        assert "hunter" not in program
        assert "# Left out as secrets: 'token', 'x'" in program
        assert_reproduces(program)
        assert_reproduces(program, CATALOG_OPTIONS=json.dumps({"uri": uri + "2"}))
        assert (tmp_path / "catalog.db2").exists()
        assert bridge.ok("listTables", namespace=ident[:1]) == [ident]


@pytest.mark.parametrize("op", ["loadTable", "listSnapshots", "getTableLocation", "getOptions"])
def test_paimon_runs_in_a_temporary_warehouse(paimon, op):
    ident = paimon.new_table(column("k"), column("v", array("string")), primaryKeys=["k"])
    paimon.ok("commitData", ident=ident)
    paimon.ok(op, ident=ident)
    program = program_for(paimon.args, paimon.steps, options={"s3.secret-key": "hunter2"})
    assert str(paimon.args[1]) not in program
    assert "hunter2" not in program
    assert_reproduces(program, CATALOG_OPTIONS='{"s3.secret-key": "hunter2"}')


LISTING = {"op": "listNamespaces", "ok": []}


@pytest.mark.parametrize(
    ("header", "steps", "cause"),
    [
        ({"catspec": 2}, [LISTING], "format version 2"),
        ({"dialect": "paimon"}, [LISTING], "dialect is 'paimon'"),
        ({"finding": "x"}, [LISTING], "header: 'finding' has str"),
        ({}, [], "no calls"),
        ({}, [{"op": "listNamespaces"}], "line 2: the last call has no recorded reply"),
        ({}, [{"op": "listNamspaces", "ok": []}, LISTING], "line 2: pyiceberg has no operation"),
        ({}, [{"op": "tableExists", "ident": [1], "ok": True}], "line 2: 'ident' has int"),
    ],
)
def test_a_bad_trace_is_refused_with_its_cause(header, steps, cause):
    result = reproduce(SQL, steps, **header)
    assert (result.returncode, result.stdout) == (2, "")
    assert cause in result.stderr


def test_tags_are_reproduced_in_any_order(paimon, tmp_path):
    ident = paimon.new_table()
    paimon.ok("commitData", ident=ident)
    for name in ("a", "b", "c"):
        paimon.ok("createTag", ident=ident, name=name)
    paimon.ok("deleteTag", ident=ident, name="b")
    paimon.ok("listTags", ident=ident).reverse()
    assert_reproduces(program_for(("pypaimon", tmp_path), paimon.steps))
