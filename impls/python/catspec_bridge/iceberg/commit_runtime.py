"""What the snippets of Iceberg's commit protocol use. A reproduction carries a copy."""

import inspect
from collections.abc import Iterator
from typing import Any

from pyiceberg.catalog import Catalog, MetastoreCatalog
from pyiceberg.table import CommitTableRequest, StagedTable, Table
from pyiceberg.table.sorting import SortOrder

from catspec_bridge.errors import NotSentError
from catspec_bridge.iceberg.spec_runtime import evolve_spec

__all__ = ["SortOrder"]

# The specification has deprecated these, and they repeat what the update says anyway.
REDUNDANT_MEMBERS = (".updates.last-column-id",)


def lost_members(given: Any, kept: Any, path: str = "") -> Iterator[str]:
    if isinstance(given, list) and isinstance(kept, list):
        for item, kept_item in zip(given, kept, strict=False):
            yield from lost_members(item, kept_item, path)
    elif isinstance(given, dict) and isinstance(kept, dict):
        for key, value in given.items():
            if key in kept:
                yield from lost_members(value, kept[key], f"{path}.{key}")
            elif value not in (None, [], {}) and f"{path}.{key}" not in REDUNDANT_MEMBERS:
                yield key


def parsed(model: Any, value: dict[str, Any]) -> Any:
    """Refuses what this release cannot parse, or would parse only by leaving a part out."""
    try:
        result = model.model_validate(value)
        kept = result.model_dump(mode="json", warnings=False)
    except Exception as error:
        raise NotSentError(f"PyIceberg cannot parse it: {error}") from None
    if lost := [key for key in lost_members(value, kept) if key != "initial_change"]:
        raise NotSentError(f"PyIceberg would leave out {lost[0]!r}")
    return result


def request_for(ident: tuple[str, ...], requirements: list[Any], updates: list[Any]) -> Any:
    if not ident:
        raise NotSentError("an identifier needs a name")
    identifier = {"namespace": list(ident[:-1]), "name": ident[-1]}
    request = {"identifier": identifier, "requirements": requirements, "updates": updates}
    return parsed(CommitTableRequest, request)


def send_commit(catalog: Any, table: Any, request: Any) -> Table:
    """The table as the catalog's answer has it."""
    if hasattr(catalog, "commit_table"):
        response = catalog.commit_table(table, request.requirements, request.updates)
    else:
        # In 0.7 a table's identifier starts with the name of its catalog.
        identifier = request_for(table.identifier, [], []).identifier
        response = catalog._commit_table(request.model_copy(update={"identifier": identifier}))
    return Table(table.name(), response.metadata, response.metadata_location, table.io, catalog)


def update_table(
    catalog: Catalog, ident: tuple[str, ...], requirements: list[Any], updates: list[Any]
) -> Table:
    request = request_for(ident, requirements, updates)
    table = catalog.load_table(ident)
    return table if evolve_spec(table, request) else send_commit(catalog, table, request)


def staged_table(catalog: Catalog, transaction: Any) -> Table:
    """Metadata that PyIceberg has built itself, and refuses to write, never reaches a reader."""
    table: Table = transaction._table
    if isinstance(catalog, MetastoreCatalog):
        table.metadata.model_dump_json()
    return table


def commit_staged_table(
    catalog: Catalog, ident: tuple[str, ...], requirements: list[Any], updates: list[Any]
) -> Table:
    name = ident
    if not hasattr(catalog, "commit_table"):
        # 0.7 starts from placeholders, and its transactions flag the updates that replace them.
        name, actions = (catalog.name, *ident), [update.get("action") for update in updates]
        for action in ("add-schema", "add-spec", "add-sort-order"):
            if action in actions:
                updates[actions.index(action)]["initial_change"] = True
    # A catalog takes only the name from a staged table. The updates say all the rest.
    unused: Any = None
    staged = StagedTable(name, unused, "", unused, catalog)
    return send_commit(catalog, staged, request_for(ident, requirements, updates))


def register_over(catalog: Any, ident: tuple[str, ...], metadata_location: str) -> Any:
    if "overwrite" not in inspect.signature(catalog.register_table).parameters:
        raise NotImplementedError("register_table has no way to take 'overwrite'")
    return catalog.register_table(ident, metadata_location, overwrite=True)
