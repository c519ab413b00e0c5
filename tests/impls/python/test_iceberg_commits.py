"""Iceberg's commit protocol on PyIceberg's SqlCatalog, and the programs that repeat it."""

import time

import pytest
from pyiceberg.table.update.spec import UpdateSpec

from bridge_process import LocalBridge
from programs import AWKWARD, SQL, assert_reproduces, program_for, run

X = {"id": 1, "name": "x", "type": "int", "required": False}
SCHEMA = {"action": "add-schema", "schema": {"type": "struct", "schema-id": 0, "fields": [X]}}
BY_X = {"source-id": 1, "field-id": 1000, "name": "x", "transform": "identity"}
NOT_SENT = ("IllegalArgument", "not-sent")


def sets(**properties):
    return {"action": "set-properties", "updates": properties}


def uses_spec(number, *fields):
    return [
        {"action": "add-spec", "spec": {"spec-id": number, "fields": list(fields)}},
        {"action": "set-default-spec", "spec-id": -1},
    ]


def adds_snapshot(metadata, **more):
    snapshot = {
        "snapshot-id": 7,
        "sequence-number": 1,
        "manifest-list": f"{metadata['location']}/list.avro",
        "summary": {"operation": "append"},
    }
    return [
        {"action": "add-snapshot", "snapshot": snapshot | more},
        {"action": "set-snapshot-ref", "ref-name": "main", "type": "branch", "snapshot-id": 7},
    ]


def has_uuid(metadata):
    return {"type": "assert-table-uuid", "uuid": metadata["table-uuid"]}


def create(bridge, *updates):
    ident = [*bridge.new_namespace(), "t"]
    table = bridge.ok("createIcebergTable", ident=ident, updates=[SCHEMA, *updates])
    return ident, table["metadata"]


def test_every_table_has_its_metadata_without_the_properties(iceberg):
    assert "icebergMetadata" in iceberg.info["features"]
    ident, metadata = create(iceberg, uses_spec(0, BY_X)[0], sets(k="v"))
    table = iceberg.ok("loadTable", ident=ident)
    assert (table["metadata"], table["properties"]) == (metadata, {"k": "v"})
    assert metadata["partition-specs"] == [{"spec-id": 0, "fields": [BY_X]}]
    assert metadata["metadata-location"].startswith(metadata["location"])
    assert "properties" not in metadata


def test_metadata_that_the_library_cannot_write_is_not_staged(iceberg):
    ident, updates = [*iceberg.new_namespace(), "t"], [SCHEMA, sets(**{"format-version": "3"})]
    assert iceberg.error("createIcebergTable", ident=ident, updates=updates) == "Unsupported"
    assert iceberg.error("stageIcebergTable", ident=ident, updates=updates) == "Unsupported"


def test_a_staged_table_is_made_by_its_commit(iceberg):
    ident = [*iceberg.new_namespace(), "t"]
    staged = iceberg.ok("stageIcebergTable", ident=ident, updates=[SCHEMA])["metadata"]
    assert "metadata-location" not in staged
    assert not iceberg.ok("tableExists", ident=ident)
    updates = [
        {"action": "assign-uuid", "uuid": staged["table-uuid"]},
        {"action": "upgrade-format-version", "format-version": 2},
        SCHEMA,
        {"action": "set-current-schema", "schema-id": -1},
        *uses_spec(0),
        {"action": "add-sort-order", "sort-order": {"order-id": 0, "fields": []}},
        {"action": "set-default-sort-order", "sort-order-id": -1},
        {"action": "set-location", "location": staged["location"]},
    ]
    commit = {"ident": ident, "requirements": [{"type": "assert-create"}], "updates": updates}
    table = iceberg.ok("commitStagedTable", **commit)
    assert table == iceberg.ok("loadTable", ident=ident)
    assert table["id"] == staged["table-uuid"]
    assert iceberg.failure("commitStagedTable", **commit) == ("Other", "refusal")


def test_a_snapshot_without_a_time_gets_that_of_now(iceberg):
    ident, metadata = create(iceberg)
    table = iceberg.ok("updateTable", ident=ident, updates=adds_snapshot(metadata))
    assert abs(table["metadata"]["snapshots"][0]["timestamp-ms"] / 1000 - time.time()) < 60


@pytest.mark.parametrize(
    ("requirements", "update", "expected"),
    [
        ([{"type": "assert-default-spec-id", "default-spec-id": 9}], sets(), ("Other", "refusal")),
        ([{"type": "assert-nothing"}], sets(), NOT_SENT),
        ([], {"action": "do-nothing"}, NOT_SENT),
        ([], sets() | {"unheard-of": 1}, NOT_SENT),
        ([], {"action": "set-current-schema", "schema-id": float("nan")}, NOT_SENT),
        ([], {"action": "set-current-schema", "schema-id": 9}, ("IllegalArgument", "")),
    ],
)
def test_a_commit_that_fails_changes_nothing(iceberg, requirements, update, expected):
    ident, metadata = create(iceberg)
    commit = {"requirements": requirements, "updates": [sets(k="v"), update]}
    assert iceberg.failure("updateTable", ident=ident, **commit) == expected
    assert iceberg.ok("loadTable", ident=ident)["metadata"] == metadata


@pytest.mark.parametrize("updates", [[], [SCHEMA, SCHEMA], [SCHEMA, {"action": "assign-uuid"}]])
def test_a_malformed_definition_is_not_sent(iceberg, updates):
    assert iceberg.failure("createIcebergTable", ident=["a", "t"], updates=updates) == NOT_SENT


@pytest.mark.parametrize("op", ["commitTransaction", "createIcebergView", "updateView"])
def test_what_pyiceberg_lacks_is_unsupported(iceberg, op):
    assert iceberg.error(op, ident=["a", "t"]) == "Unsupported"


def test_a_dropped_table_is_registered_again(iceberg):
    ident, metadata = create(iceberg)
    file = {"ident": ident, "metadataLocation": metadata["metadata-location"]}
    assert iceberg.error("registerTable", **file, overwrite=True) == "Unsupported"
    iceberg.ok("dropTable", ident=ident)
    assert iceberg.ok("registerTable", **file)["metadata"] == metadata


@pytest.mark.parametrize(
    ("version", "field", "more", "evolves"),
    [
        ("2", BY_X, [], True),
        ("2", BY_X | {"name": "own", "transform": "bucket[4]"}, [], True),
        ("2", BY_X | {"field-id": 1005}, [], False),
        ("2", BY_X, [sets(k="v")], False),
        ("1", BY_X, [], False),
    ],
)
def test_update_spec_commits_only_what_was_asked(
    tmp_path, monkeypatch, version, field, more, evolves
):
    bridge = LocalBridge("pyiceberg", "sql", "--store", tmp_path)
    bridge.initialize()
    ident, _ = create(bridge, sets(**{"format-version": version}))
    made, commit = [], UpdateSpec.commit
    monkeypatch.setattr(UpdateSpec, "commit", lambda it: (made.append(it._apply()), commit(it)))
    table = bridge.ok("updateTable", ident=ident, updates=[*uses_spec(1, field), *more])
    assert table["metadata"]["partition-specs"][1:] == [{"spec-id": 1, "fields": [field]}]
    assert ([spec.model_dump()["fields"] for spec in made] == [(field,)]) == evolves


def test_a_program_uses_the_uuids_and_locations_of_its_own_run(iceberg):
    iceberg.steps.clear()
    ident, first = create(iceberg, sets(location=AWKWARD))
    moves = {"action": "set-location", "location": f"{first['location']}/moved"}
    updates = [moves, *adds_snapshot(first, **{"timestamp-ms": first["last-updated-ms"] + 1})]
    table = iceberg.ok("updateTable", ident=ident, requirements=[has_uuid(first)], updates=updates)
    iceberg.ok("dropTable", ident=ident)
    file = table["metadata"]["metadata-location"]
    iceberg.ok("registerTable", ident=ident, metadataLocation=file)
    program = program_for(SQL, iceberg.steps)
    for key in ("location", "table-uuid", "last-updated-ms"):
        assert str(first[key])[:-1] not in program
    assert_reproduces(program)

    iceberg.steps[-1]["ok"]["metadata"]["last-sequence-number"] = 5
    assert run(program_for(SQL, iceberg.steps)).returncode == 0


def test_so_does_the_program_of_a_race(iceberg):
    iceberg.steps.clear()
    ident, metadata = create(iceberg)
    iceberg.ok("updateTable", ident=ident, requirements=[has_uuid(metadata)], updates=[sets(k="v")])
    iceberg.ok("tableExists", ident=ident)
    for client, step in enumerate(iceberg.steps[2:]):
        step.update(client=client, start=1, end=2)
    assert_reproduces(program_for(SQL, iceberg.steps))
