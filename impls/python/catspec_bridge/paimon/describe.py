"""A pypaimon table in the protocol's terms. A reproduction carries a copy where it needs one."""

# pypaimon ships no type information.
# mypy: disable-error-code="import-untyped"

from typing import Any

from pypaimon.schema import data_types as types
from pypaimon.table.file_store_table import FileStoreTable

SPARK_TYPES = {
    "tinyint": "byte",
    "smallint": "short",
    "int": "integer",
    "bigint": "long",
    "bytes": "binary",
    "binary": "binary",
    "varbinary": "binary",
    "blob": "binary",
    "timestamp": "timestamp_ntz",
    "timestamp_ltz": "timestamp",
}


def is_a(value: Any, name: str) -> bool:
    """`isinstance` for a class that pypaimon 1.4 lacks."""
    return any(kind.__name__ == name for kind in type(value).__mro__)


def describe_type(kind: Any) -> Any:
    if isinstance(kind, types.RowType):
        fields = [describe_column(field) for field in kind.fields]
        for field in fields:
            field["metadata"] = {"comment": field.pop("comment")} if "comment" in field else {}
        return {"type": "struct", "fields": fields}
    if isinstance(kind, types.ArrayType) or is_a(kind, "VectorType"):
        element = describe_type(kind.element)
        return {"type": "array", "elementType": element, "containsNull": kind.element.nullable}
    if isinstance(kind, types.MultisetType):
        kind = types.MapType(kind.nullable, kind.element, types.AtomicType("INT", False))
    if isinstance(kind, types.MapType):
        return {
            "type": "map",
            "keyType": describe_type(kind.key),
            "valueType": describe_type(kind.value),
            "valueContainsNull": kind.value.nullable,
        }
    name = kind.type.lower().replace(" ", "")
    if name.endswith("withlocaltimezone"):
        return "timestamp"
    return SPARK_TYPES.get(name.partition("(")[0], name)


def describe_column(field: Any) -> dict[str, Any]:
    column = {"name": field.name, "type": describe_type(field.type)}
    column["nullable"] = field.type.nullable
    return column if field.description is None else column | {"comment": field.description}


def describe(table: Any) -> dict[str, Any]:
    if is_a(table, "SystemTable"):
        columns = [describe_column(field) for field in table.row_type().fields]
        return {"columns": columns, "partitioning": [], "properties": {}}
    if not isinstance(table, FileStoreTable):
        raise NotImplementedError(f"the bridge does not read a {type(table).__name__}")
    schema = table.table_schema
    return {
        "columns": [describe_column(field) for field in schema.fields],
        "partitioning": [
            {"transform": "identity", "columns": [[key]]} for key in schema.partition_keys
        ],
        "primaryKeys": schema.primary_keys,
        "properties": schema.options,
    }
