"""What PyIceberg snippets use. A reproduction carries a copy of the parts that it needs."""

from pyiceberg import transforms, types
from pyiceberg.catalog import Catalog, load_catalog
from pyiceberg.exceptions import NoSuchNamespaceError, NoSuchTableError
from pyiceberg.partitioning import PartitionField, PartitionSpec
from pyiceberg.schema import Schema
from pyiceberg.table import Table, Transaction
from pyiceberg.table.snapshots import Snapshot
from pyiceberg.types import NestedField

from catspec_bridge.errors import NotSentError

__all__ = [
    "NestedField",
    "NoSuchNamespaceError",
    "NoSuchTableError",
    "PartitionField",
    "PartitionSpec",
    "load_catalog",
    "transforms",
]


class NoSuchSnapshotError(ValueError):
    """PyIceberg gave None for a snapshot."""


def namespace_exists(catalog: Catalog, namespace: tuple[str, ...]) -> bool:
    """Before 0.11 most catalogs have no such method, and their callers load the properties."""
    if hasattr(catalog, "namespace_exists"):
        return catalog.namespace_exists(namespace)
    try:
        catalog.load_namespace_properties(namespace)
    except NoSuchNamespaceError:
        return False
    return True


def snapshot_named(table: Table, version: str) -> Snapshot:
    """A version is a snapshot's id, a tag or a branch."""
    by_id = next((s for s in table.snapshots() if str(s.snapshot_id) == version), None)
    if snapshot := by_id or table.snapshot_by_name(version):
        return snapshot
    raise NoSuchSnapshotError(f"the table has no snapshot {version!r}")


def snapshot_at(table: Table, micros: int) -> Snapshot:
    if snapshot := table.snapshot_as_of_timestamp(micros // 1000):
        return snapshot
    raise NoSuchSnapshotError(f"the table has no snapshot as old as {micros}")


def has_column(schema: Schema, path: tuple[str, ...]) -> bool:
    try:
        schema.find_field(".".join(path))
    except ValueError:
        return False
    return True


def spelled_out(schema: Schema, path: tuple[str, ...]) -> tuple[str, ...]:
    """Refuses (list, x), which PyIceberg would read as short for (list, 'element', x)."""
    for depth in range(1, len(path)):
        if has_column(schema, path[:depth]):
            parent, step = schema.find_type(".".join(path[:depth])), path[depth]
            if (isinstance(parent, types.ListType) and step != "element") or (
                isinstance(parent, types.MapType) and step not in ("key", "value")
            ):
                raise NotSentError(f"{path[:depth]} is no struct, so it has no field {step!r}")
    return path


def set_default(transaction: Transaction, path: tuple[str, ...], value: bool | int | str) -> None:
    """Refuses a value that PyIceberg would convert, since it would not read back as given."""
    kept = {"boolean": bool, "int": int, "long": int, "string": str}
    column = transaction.table_metadata.schema().find_field(".".join(path))
    if kept.get(str(column.field_type)) is not type(value):
        raise NotImplementedError(f"{value!r} is no literal of type {column.field_type}")
    transaction.update_schema().set_default_value(path, value).commit()  # type: ignore[type-var]
