"""catspec migrate to an Iceberg REST server: Spark's types, and traces of raw commits."""

import pytest
from migrations import (
    HOME,
    NO_VIEWS,
    VIEW,
    assert_open,
    assert_served,
    blockers,
    change,
    column,
    migrate,
    recorded,
    recorder,
)
from rest_server import RestServer
from trace_steps import CORPUS, at, create, on, read_lines, replay, table


@pytest.fixture
def rest():
    with RestServer() as server:
        yield f"iceberg-rest:{server.url}"


def test_types_are_mapped_as_icebergs_plugin_does(catspec, rest):
    pair = {"type": "map", "keyType": "char(2)", "valueType": "byte", "valueContainsNull": True}
    pairs = {"type": "array", "elementType": pair, "containsNull": True}
    columns = [
        column("x", "short"),
        column("v", "varchar(8)"),
        column("s", {"type": "struct", "fields": [column("l", pairs)]}),
    ]
    calls = [
        HOME,
        at("createTable", "a.t", table=table(columns=columns)),
        at("alterTable", "a.t", changes=[change("addColumn", "s.b", type="byte")]),
        at("alterTable", "a.t", changes=[change("updateColumnType", "s.b", type="short")]),
        at("loadTable", "a.t"),
        at("createView", "a.v", view={**VIEW, "columns": columns}),
        at("replaceView", "a.v", view={**VIEW, "columns": columns[:1]}),
        at("loadView", "a.v"),
    ]
    trace = recorded(catspec, calls)
    assert not any("error" in step for step in trace)
    assert_served(migrate(catspec, trace, rest))
    assert "nowFailing" not in replay(catspec, trace, "--against", rest).report


def test_icebergs_own_types_are_mapped_for_spark(catspec):
    found = table(columns=[column("u", "uuid"), column("f", "fixed[4]")])
    steps = [{"catspec": 1, "dialect": "iceberg-rest"}, at("loadTable", "a.t", ok=found)]
    assert_served(migrate(catspec, steps, "warehouse"))


def test_a_type_that_iceberg_lacks_leaves_it_open(catspec, rest):
    odd = table(columns=[column("x", "interval day")])
    steps = [HOME, at("createTable", "a.t", table=odd, ok=None)]
    assert_open(migrate(catspec, steps, rest), "createTable could not be put to the target")


def test_a_spark_job_on_iceberg_is_served(catspec, rest):
    job = CORPUS / "spark-iceberg.jsonl"
    assert_served(catspec("migrate", job, rest, "--out", "out"))
    with RestServer("no-views") as server:
        done = catspec("migrate", job, f"iceberg-rest:{server.url}", "--out", "out")
    assert list(blockers(done)) == [NO_VIEWS]


def test_cascade_is_left_out_as_icebergs_plugin_does(catspec, rest):
    drop = on("dropNamespace", "a", cascade=True, ok=True)
    assert_served(migrate(catspec, [HOME, drop], rest))
    done = migrate(catspec, [HOME, create("a.t", ok=None), drop], rest)
    assert list(blockers(done)) == ["dropNamespace with cascade fails with NonEmptyNamespace"]


def schema(*names):
    fields = [
        {"id": number, "name": name, "type": "long", "required": False}
        for number, name in enumerate(names, 1)
    ]
    return {"type": "struct", "schema-id": len(names) - 1, "fields": fields}


def append(metadata, snapshot, parent):
    added = {
        "snapshot-id": snapshot,
        "sequence-number": snapshot,
        "manifest-list": f"{metadata['location']}/metadata/snap-{snapshot}.avro",
        "summary": {"operation": "append"},
        "schema-id": 0,
    }
    return at(
        "updateTable",
        "a.t",
        requirements=[
            {"type": "assert-table-uuid", "uuid": metadata["table-uuid"]},
            {"type": "assert-ref-snapshot-id", "ref": "main", "snapshot-id": parent},
            {"type": "assert-last-assigned-field-id", "last-assigned-field-id": 1},
        ],
        updates=[
            {"action": "add-snapshot", "snapshot": added},
            {
                "action": "set-snapshot-ref",
                "ref-name": "main",
                "type": "branch",
                "snapshot-id": snapshot,
            },
        ],
    )


@pytest.fixture
def commits(catspec, rest):
    """Two traces of one client: it makes a table and appends; then it appends and adds a column."""
    definition = [
        {"action": "add-schema", "schema": schema("x")},
        {"action": "set-location", "location": "/theirs/t"},
        {"action": "set-properties", "updates": {"write.data.path": "/theirs/data"}},
    ]
    load = at("loadTable", "a.t")
    first = recorded(catspec, [HOME, at("createIcebergTable", "a.t", updates=definition)], rest)
    metadata = first[-1]["ok"]["metadata"]
    stale = append(metadata, 9, None)
    first += recorded(catspec, [append(metadata, 1, None), stale, load], rest)[1:]
    assert [step.get("attribution") for step in first[-3:]] == [None, "refusal", None]
    widen = [
        {"action": "add-schema", "schema": schema("x", "y")},
        {"action": "set-current-schema", "schema-id": 1},
    ]
    calls = [load, append(metadata, 2, 1), at("updateTable", "a.t", updates=widen), load]
    return first, recorded(catspec, calls, rest)


def test_raw_commits_are_rebound_to_another_server(catspec, commits):
    first, second = commits
    with RestServer() as server:
        spy = "exec:" + recorder(catspec, f"iceberg-rest:{server.url}")
        assert_served(migrate(catspec, first + second[1:], spy))
        sent = read_lines(catspec.folder / "recorded.jsonl")
        assert "/theirs" not in str(sent)
        assert_served(migrate(catspec, second, f"iceberg-rest:{server.url}"))


def test_ids_are_rebound_where_they_can_be_and_else_it_is_open(catspec, commits):
    first, second = commits
    with RestServer("sparse-ids") as server:
        assert_served(migrate(catspec, first, f"iceberg-rest:{server.url}"))
        done = migrate(catspec, first + second[1:], f"iceberg-rest:{server.url}")
    assert_open(done, "numbered for the recorded server")


def test_a_commit_that_lost_to_one_which_the_trace_lacks_leaves_it_open(catspec, rest, commits):
    *creation, _winner, loser, _load = commits[0]
    assert_open(migrate(catspec, [*creation, loser], rest), "another writer")


def test_raw_commits_go_to_another_dialect_as_plain_calls_where_there_are_any(catspec, commits):
    first, second = commits
    assert_served(migrate(catspec, first, "memory"))
    assert_open(migrate(catspec, first + second[1:], "memory"), "updateTable is skipped")


def test_raw_views_and_properties_go_to_another_dialect(catspec, rest):
    def version(sql):
        query = {"type": "sql", "sql": sql, "dialect": "spark"}
        body = {"version-id": 1, "schema-id": 0, "representations": [query]}
        return {
            "action": "add-view-version",
            "view-version": body | {"summary": {}, "default-namespace": []},
        }

    columns = {"action": "add-schema", "schema": schema("x")}
    labels = {"action": "set-properties", "updates": {"k": "1", "l": "2"}}
    current = {"action": "set-current-view-version", "view-version-id": -1}
    calls = [
        HOME,
        *[at("createIcebergTable", "a.t", updates=[columns, labels])] * 2,
        at("updateTable", "a.t", updates=[{"action": "remove-properties", "removals": ["k"]}]),
        at("reloadTable", "a.t"),
        at("createIcebergView", "a.v", updates=[columns, version("SELECT 1")]),
        at("updateView", "a.v", updates=[version("SELECT 2"), current]),
        at("loadView", "a.v"),
    ]
    trace = recorded(catspec, calls, rest)
    assert [step["error"] for step in trace if "error" in step] == ["TableAlreadyExists"]
    assert_served(migrate(catspec, trace, "sqlite"))
    assert blockers(migrate(catspec, trace, "faulty:tables-only")) == {NO_VIEWS: (3, 2, 1)}


def test_a_file_outside_the_runs_tables_is_never_named(catspec, rest):
    register = at("registerTable", "a.t", metadataLocation="/theirs/v1.json", ok=table())
    steps = [{"catspec": 1, "dialect": "iceberg-rest"}, HOME, register]
    assert_open(migrate(catspec, steps, rest), "outside the run's own tables")
