"""An Iceberg commit as the createTable, alterTable and commitData steps that it amounts to."""

from collections.abc import Sequence

from pyiceberg.exceptions import CommitFailedException
from pyiceberg.table.metadata import TableMetadata
from pyiceberg.table.refs import MAIN_BRANCH

from catspec_bridge.json_lines import Json
from catspec_bridge.masking import masked
from catspec_bridge.recorder.outcome import Outcome, forget, reported_table, requested_table
from catspec_bridge.recorder.schema_changes import InexpressibleError, schema_changes
from catspec_bridge.recorder.updates import (
    AddSchemaUpdate,
    AddSnapshotUpdate,
    AssertCreate,
    RemovePropertiesUpdate,
    SetCurrentSchemaUpdate,
    SetPropertiesUpdate,
    SetSnapshotRefUpdate,
    TableRequirement,
    TableUpdate,
)


def commit_steps(
    ident: list[str],
    base: TableMetadata,
    requirements: Sequence[TableRequirement],
    updates: Sequence[TableUpdate],
    outcome: Outcome,
) -> list[Json]:
    """`base` is the table as the committer knew it, or the staged table of a creation."""
    creation = []
    if any(isinstance(requirement, AssertCreate) for requirement in requirements):
        table = requested_table(base.schema(), base.spec(), base.properties)
        creation = [{"op": "createTable", "ident": ident, "table": table}]
        updates = _after_creation(updates)
    try:
        calls = creation + [{"op": c["op"], "ident": ident} | c for c in _calls(base, updates)]
        complete = True
    except InexpressibleError:
        calls, complete = creation, False
    if outcome.error is not None:
        return _failed(ident, calls, outcome, updates)
    steps = [call | {"ok": None} for call in calls]
    if not complete:
        return [*steps, forget(ident)]
    if steps:
        steps[-1]["ok"] = reported_table(outcome.result.metadata)
    return steps


def _failed(
    ident: list[str], calls: list[Json], outcome: Outcome, updates: Sequence[TableUpdate]
) -> list[Json]:
    given = {
        k: v for u in updates if isinstance(u, SetPropertiesUpdate) for k, v in u.updates.items()
    }
    reply = outcome.reply(given=given)
    unmet_requirement = isinstance(outcome.error, CommitFailedException)
    if calls and calls[0]["op"] == "createTable":
        if unmet_requirement:  # the only requirement is that the table is absent
            reply = {"error": "TableAlreadyExists", "message": reply["message"]}
        return [calls[0] | reply, *([forget(ident)] if reply["error"] == "Unknown" else [])]
    # The protocol has no call that fails because the caller's copy of the table is stale.
    if len(calls) != 1 or unmet_requirement:
        return [forget(ident)]
    return [calls[0] | reply]


def _after_creation(updates: Sequence[TableUpdate]) -> Sequence[TableUpdate]:
    """PyIceberg spells out the staged table first, and ends that with its properties."""
    for index, update in enumerate(updates):
        if isinstance(update, SetPropertiesUpdate):
            return updates[index + 1 :]
    return updates


def _calls(base: TableMetadata, updates: Sequence[TableUpdate]) -> list[Json]:
    calls: list[Json] = []
    schemas = {schema.schema_id: schema for schema in base.schemas}
    current = base.schema()
    new_snapshots = set()
    for update in updates:
        match update:
            case SetPropertiesUpdate():
                pairs = masked(update.updates).items()
                _alter(calls, [{"change": "setProperty", "key": k, "value": v} for k, v in pairs])
            case RemovePropertiesUpdate():
                _alter(calls, [{"change": "removeProperty", "key": key} for key in update.removals])
            case AddSchemaUpdate():
                schemas[update.schema_.schema_id] = schemas[-1] = update.schema_  # -1: last added
            case SetCurrentSchemaUpdate() if update.schema_id in schemas:
                _alter(calls, schema_changes(current, schemas[update.schema_id]))
                current = schemas[update.schema_id]
            case AddSnapshotUpdate():
                new_snapshots.add(update.snapshot.snapshot_id)
            case SetSnapshotRefUpdate(ref_name=ref, snapshot_id=snapshot) if (
                ref == MAIN_BRANCH and snapshot in new_snapshots
            ):
                calls.append({"op": "commitData"})
            case _:
                raise InexpressibleError
    return calls


def _alter(calls: list[Json], changes: list[Json]) -> None:
    """Adds changes to the last call if it is an alterTable, and else as a new one."""
    if changes and calls and calls[-1]["op"] == "alterTable":
        calls[-1]["changes"] += changes
    elif changes:
        calls.append({"op": "alterTable", "changes": changes})
