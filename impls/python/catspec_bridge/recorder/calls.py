"""Each method of a PyIceberg catalog as the steps of a trace.

A function here takes the method's arguments before the call, which may consume them, and returns
a function from the call's outcome to its steps.
"""

import traceback
from collections.abc import Callable, Mapping
from typing import Any

from pyiceberg.catalog import Catalog
from pyiceberg.exceptions import NoSuchNamespaceError, NoSuchTableError
from pyiceberg.partitioning import PartitionSpec
from pyiceberg.schema import Schema
from pyiceberg.table import Table

from catspec_bridge.json_lines import Json
from catspec_bridge.masking import masked
from catspec_bridge.recorder.commits import commit_steps
from catspec_bridge.recorder.outcome import Outcome, forget, reported_table, requested_table
from catspec_bridge.recorder.updates import TableRequirement, TableUpdate

Steps = Callable[[Outcome], list[Json]]
Name = str | tuple[str, ...]


def _path(name: Name) -> list[str]:
    return name.split(".") if isinstance(name, str) else [str(level) for level in name]


def _paths(names: list[Name]) -> list[list[str]]:
    return [_path(name) for name in names]


def _table(table: Table) -> Json:
    return reported_table(table.metadata)


def _plain(op: str, key: str, value: Callable[[Any], Any]) -> Callable[..., Steps]:
    """A method that takes a name, and whose result `value` translates."""

    def steps(name: Name, *_: Any) -> Steps:
        return lambda outcome: [{"op": op, key: _path(name)} | outcome.reply(value)]

    return steps


def _create_namespace(name: Name, properties: Mapping[str, Any] | None, *_: Any) -> Steps:
    given = dict(properties or {})
    call = {"op": "createNamespace", "namespace": _path(name), "properties": masked(given)}
    return lambda outcome: [call | outcome.reply(given=given)]


def _alter_namespace(
    name: Name, removals: set[str] | None, updates: Mapping[str, Any] | None, *_: Any
) -> Steps:
    given, removed = dict(updates or {}), sorted(removals or ())
    changes = [{"change": "removeProperty", "key": key} for key in removed]
    changes += [{"change": "setProperty", "key": k, "value": v} for k, v in masked(given).items()]
    call = {"op": "alterNamespace", "namespace": _path(name), "changes": changes}

    def steps(outcome: Outcome) -> list[Json]:
        # Setting and removing one key is a usage error here, but legal in the protocol's list.
        if outcome.error and given.keys() & removed:
            return []
        return [call | outcome.reply(given=given)]

    return steps


def _create_table(
    name: Name,
    schema: Any,
    location: str | None,
    spec: PartitionSpec,
    sort_order: Any,
    properties: Mapping[str, Any],
    *_: Any,
) -> Steps:
    call, given = {"op": "createTable", "ident": _path(name)}, dict(properties)

    def steps(outcome: Outcome) -> list[Json]:
        try:
            # The types of a pyarrow schema are whatever PyIceberg makes of them.
            native = isinstance(schema, Schema)
            columns = schema if native else Catalog._convert_schema_if_needed(schema)
            table = requested_table(columns, spec, given)
        except Exception:
            return _appeared(name, outcome, given)
        return [call | {"table": table} | outcome.reply(_table, given)]

    return steps


def _appeared(name: Name, outcome: Outcome, given: Mapping[str, Any]) -> list[Json]:
    """A table came into being, if the call succeeded, from no definition that the trace holds."""
    reply = outcome.reply(given=given)
    if outcome.error is None:
        metadata = outcome.result.metadata
        table = requested_table(metadata.schema(), metadata.spec(), metadata.properties)
    elif reply["error"] == "Unknown":
        table = {"columns": []}
    else:
        return []
    ident = _path(name)
    return [{"op": "createTable", "ident": ident, "table": table} | reply, forget(ident)]


def _register_table(name: Name, *_: Any) -> Steps:
    return lambda outcome: _appeared(name, outcome, {})


def _drop(op: str, name: Name) -> Steps:
    def steps(outcome: Outcome) -> list[Json]:
        absent = isinstance(outcome.error, NoSuchTableError | NoSuchNamespaceError)
        reply = {"ok": False} if absent else outcome.reply(lambda _: True)
        return [{"op": op, "ident": _path(name)} | reply]

    return steps


def _drop_table(name: Name, purge_requested: bool = False, *_: Any) -> Steps:
    return _drop("purgeTable" if purge_requested else "dropTable", name)


def _rename_table(name: Name, to: Name, *_: Any) -> Steps:
    call = {"op": "renameTable", "ident": _path(name), "to": _path(to)}
    return lambda outcome: [call | outcome.reply()]


def _commit_table(
    table: Table,
    requirements: tuple[TableRequirement, ...],
    updates: tuple[TableUpdate, ...],
    *_: Any,
) -> Steps:
    ident, base = _path(table.name()), table.metadata
    return lambda outcome: commit_steps(ident, base, requirements, updates, outcome)


def _commit_request(request: Any, *_: Any) -> Steps:
    """PyIceberg 0.7 does not pass the committing table on, so it is taken from the caller."""
    for frame, _line in traceback.walk_stack(None):
        if isinstance(table := frame.f_locals.get("self"), Table):
            return _commit_table(table, request.requirements, request.updates)
    ident = [*request.identifier.namespace.root, request.identifier.name]
    return lambda outcome: [forget(ident)]


RECORDED_METHODS: dict[str, Callable[..., Steps]] = {
    "list_namespaces": _plain("listNamespaces", "namespace", _paths),
    "namespace_exists": _plain("namespaceExists", "namespace", bool),
    "load_namespace_properties": _plain("loadNamespaceMetadata", "namespace", masked),
    "create_namespace": _create_namespace,
    "update_namespace_properties": _alter_namespace,
    "drop_namespace": _plain("dropNamespace", "namespace", lambda _: True),
    "list_tables": _plain("listTables", "namespace", _paths),
    "table_exists": _plain("tableExists", "ident", bool),
    "load_table": _plain("loadTable", "ident", _table),
    "create_table": _create_table,
    "register_table": _register_table,
    "drop_table": _drop_table,
    "purge_table": lambda name, *_: _drop("purgeTable", name),
    "rename_table": _rename_table,
    "commit_table": _commit_table,
    "_commit_table": _commit_request,
}
