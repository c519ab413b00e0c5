"""The operations of Iceberg's commit protocol as PyIceberg snippets."""

import math
from typing import Any

from catspec_bridge.arguments import Arguments, MalformedCallError, check_type_depth
from catspec_bridge.snippet import Snippet, Spelling, Translator, indented

# For each update of a definition, the argument of `create_table` and the member that gives it.
_DEFINITION = {
    "add-schema": ("schema", "schema"),
    "add-spec": ("partition_spec", "spec"),
    "add-sort-order": ("sort_order", "sort-order"),
    "set-location": ("location", "location"),
    "set-properties": ("properties", "updates"),
}
_MODELS = {"schema": "Schema", "spec": "PartitionSpec", "sort-order": "SortOrder"}
# The members whose text the catalog chose, or which start with such a text.
_CHOSEN = ("uuid", "location", "manifest-list", "statistics-path")
# The members whose keys are the caller's own.
_FREE_FORM = ("updates", "summary", "properties", "initial-default", "write-default")


def _source(value: Any, spell: Spelling, key: str = "", depth: int = 0) -> str:
    """An expression for a JSON value that stands under `key`."""
    check_type_depth(depth)
    if key in _FREE_FORM:
        spell = Spelling()
    if isinstance(value, dict):
        members = (f"{k!r}: {_source(v, spell, k, depth + 1)}" for k, v in value.items())
        return f"{{{', '.join(members)}}}"
    if isinstance(value, list):
        return f"[{', '.join(_source(item, spell, depth=depth + 1) for item in value)}]"
    if isinstance(value, str) and key in _CHOSEN:
        return spell.chosen_text(value)
    if type(value) is int and key == "timestamp-ms":
        return spell.commit_time(value)
    if isinstance(value, float) and not math.isfinite(value):
        raise MalformedCallError(f"{value} is no JSON number")
    return repr(value)


def _definition(call: Arguments, spell: Spelling, method: str) -> Snippet:
    call.refuse("a definition", "requirements")
    arguments: dict[str, str] = {}
    for update in call.children("updates"):
        action = update.text("action")
        if action not in _DEFINITION:
            raise MalformedCallError(f"a definition takes no {action!r}")
        name, member = _DEFINITION[action]
        if name in arguments:
            raise MalformedCallError(f"a definition takes only one {action!r}")
        if member in _MODELS:
            value = _source(update.child(member).unchecked(), spell)
            arguments[name] = f"parsed({_MODELS[member]}, {value})"
        elif member == "location":
            arguments[name] = spell.chosen_text(update.text(member))
        else:
            arguments[name] = repr(update.properties(member))
    if "schema" not in arguments:
        raise MalformedCallError("a definition needs an 'add-schema'")
    lines = [spell.path(call.names("ident")), *(f"{k}={v}" for k, v in arguments.items())]
    return [f"{method}(", *indented([f"{line}," for line in lines]), ")"]


def _create(call: Arguments, spell: Spelling) -> Snippet:
    creation = _definition(call, spell, "table = catalog.create_table")
    return [*creation, f"return {spell.table('table')}"]


def _stage(call: Arguments, spell: Spelling) -> Snippet:
    staging = _definition(call, spell, "transaction = catalog.create_table_transaction")
    return [*staging, f"return {spell.table('staged_table(catalog, transaction)')}"]


def _commit(call: Arguments, spell: Spelling) -> Snippet:
    """As in Iceberg REST, `assert-create` tells the creation of a table from a change."""
    lines = []
    for key in ("requirements", "updates"):
        items = [f"{_source(item.unchecked(), spell)}," for item in call.children(key)]
        lines += [f"{key} = [", *indented(items), "]"] if items else [f"{key} = []"]
    creates = any(one.text("type") == "assert-create" for one in call.children("requirements"))
    function = "commit_staged_table" if creates else "update_table"
    ident = spell.path(call.names("ident"))
    lines.append(f"table = {function}(catalog, {ident}, requirements, updates)")
    return [*lines, f"return {spell.table('table')}"]


def _register(call: Arguments, spell: Spelling) -> Snippet:
    arguments = f"{spell.path(call.names('ident'))}, "
    arguments += spell.chosen_text(call.text("metadataLocation"))
    if call.flag("overwrite"):
        registration = f"table = register_over(catalog, {arguments})"
    else:
        registration = f"table = catalog.register_table({arguments})"
    return [registration, f"return {spell.table('table')}"]


COMMIT_OPERATIONS: dict[str, Translator] = {
    "createIcebergTable": _create,
    "stageIcebergTable": _stage,
    "commitStagedTable": _commit,
    "updateTable": _commit,
    "registerTable": _register,
}
