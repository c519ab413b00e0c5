# Repeats a finding, seen with pyiceberg 0.12.0. The calls are at the end.
# Needs: pip install 'pyiceberg[sql-sqlite,pyarrow]'
# Prints "reproduced" and exits 1 if the last call ends as recorded; else exits 0.
# Rule: 'alter.update-column-position'
# Statement: 'updateColumnPosition moves the field among its siblings and does nothing else.'
# Allowed: 'ok or IllegalArgument or Unsupported or Other; but column x.key has (y: integer, z: integer, w: integer), expected (y: integer, w: integer, z: integer) (all of x is map<struct<y: integer, z: integer, w: integer>, integer>)'

import sys

# Exit with 2 if the program itself fails, since 1 means "reproduced".
sys.excepthook = lambda *error: (sys.__excepthook__(*error), sys.exit(2))

import atexit
import json
import shutil
import sys
import tempfile
from collections.abc import Callable
from typing import Any
from pyiceberg import types
from pyiceberg.catalog.sql import SqlCatalog
from pyiceberg.partitioning import PartitionSpec
from pyiceberg.schema import Schema
from pyiceberg.table import StagedTable
from pyiceberg.table import Table
from pyiceberg.table.metadata import TableMetadata
from pyiceberg.table.snapshots import Snapshot
from pyiceberg.types import NestedField


class NotSentError(ValueError):
    """The bridge has no way to put these arguments to the library."""


outcomes: list[dict[str, Any]] = []


def temporary_folder() -> str:
    folder = tempfile.mkdtemp()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def report_result(call: Callable[[], Any], result: Any) -> None:
    outcomes.append({"ok": result})
    plain = isinstance(result, bool | str | list | dict)
    print(f"{call.__name__}: {repr(result) if plain else 'done'}")


def step(call: Callable[[], Any]) -> None:
    """Makes the call at once, and prints and keeps its outcome."""
    try:
        result = call()
    except ImportError:
        raise
    except Exception as error:
        outcomes.append({"raised": type(error).__name__})
        print(f"{call.__name__}: raised {type(error).__name__}({str(error)!r})")
    else:
        report_result(call, result)


def without_defaults(value: Any) -> Any:
    """Drops what a trace may leave out: empty values, true nullability and other false flags."""
    if isinstance(value, list):
        return [without_defaults(item) for item in value]
    if not isinstance(value, dict):
        return value
    items = {key: without_defaults(item) for key, item in value.items()}
    return {
        key: item
        for key, item in items.items()
        if item not in ([], {}, None) and item is not key.lower().endswith(("null", "nullable"))
    }


def comparable_table(history: list[dict[str, Any]]) -> dict[str, Any]:
    """The last outcome, with its id and version named after the step that first gave them."""
    tables = [outcome.get("ok") for outcome in history]
    if not isinstance(tables[-1], dict):
        return history[-1]
    table = without_defaults(tables[-1] | {"timestamp": None, "metadata": None})
    for key in table.keys() & {"id", "version"}:
        values = [other.get(key) if isinstance(other, dict) else None for other in tables]
        table[key] = f"as in step {values.index(table[key]) + 1}"
    return {"ok": table}


def verdict(outcome: Any, recorded: Any, ignore: str = "") -> int:
    """1 if the outcome is the recorded one, apart from the text `ignore`; 2 if nobody can tell."""
    if json.loads(json.dumps(outcome).replace(json.dumps(ignore)[1:-1], "")) == recorded:
        print("reproduced")
        return 1
    for number, other in enumerate(outcomes, 1):
        if "attribution" in other:
            print(f"cannot tell: step {number} failed for another cause ({other['attribution']})")
            return 2
    print(f"the catalog now behaves otherwise; the recorded outcome was {recorded!r}")
    return 0


SAME_IN_EVERY_RUN = """format-version schemas current-schema-id last-column-id partition-specs
    default-spec-id last-partition-id sort-orders default-sort-order-id last-sequence-number
    next-row-id"""


def comparable_metadata(history: list[dict[str, Any]]) -> dict[str, Any]:
    """As `comparable_table`, with the metadata. Snapshots go by their place, and times are out."""
    tables = [outcome.get("ok") for outcome in history]
    every: list[Any] = [
        table.get("metadata", {}) if isinstance(table, dict) else {} for table in tables
    ]
    outcome, metadata = comparable_table(history), every[-1]
    if not metadata or not isinstance(metadata, dict):
        return outcome
    snapshots = metadata.get("snapshots", [])
    places = {snapshot["snapshot-id"]: place for place, snapshot in enumerate(snapshots, 1)}

    def entry(whole: dict[str, Any], *keys: str) -> dict[str, Any]:
        ids = {key: places.get(whole[key]) for key in whole if key.endswith("snapshot-id")}
        return ids | {key: whole.get(key) for key in keys}

    shown = entry(metadata, *SAME_IN_EVERY_RUN.split())
    shown["schemas"] = [
        schema | {"identifier-field-ids": sorted(schema.get("identifier-field-ids", []))}
        for schema in json.loads(json.dumps(shown["schemas"] or []).replace(", ", ","))
    ]
    shown["snapshots"] = [entry(it, "sequence-number", "schema-id") for it in snapshots]
    limits = ("max-ref-age-ms", "max-snapshot-age-ms", "min-snapshots-to-keep")
    refs = metadata.get("refs", {})
    if shown.get("current-snapshot-id"):
        refs = {"main": {"type": "branch", "snapshot-id": metadata["current-snapshot-id"]}} | refs
    shown["refs"] = {name: entry(ref, "type", *limits) for name, ref in refs.items()}
    for key in ("statistics", "partition-statistics", "snapshot-log"):
        shown[key] = [entry(it, "file-size-in-bytes") for it in metadata.get(key, [])]
    shown["metadata-log"] = len(metadata.get("metadata-log", []))
    for key in metadata.keys() & {"location", "metadata-location"}:
        values = [other.get(key) if isinstance(other, dict) else None for other in every]
        shown[key] = f"as in step {values.index(metadata[key]) + 1}"
    return {"ok": outcome["ok"] | {"metadata": without_defaults(shown)}}


SPARK_TYPES = {
    "int": "integer",
    "time": "time(6)",
    "timestamp": "timestamp_ntz",
    "timestamptz": "timestamp",
    "uuid": "string",
    "fixed": "binary",
    "unknown": "void",
}


def describe_type(kind: types.IcebergType) -> Any:
    if isinstance(kind, types.StructType):
        fields = [
            {
                "name": field.name,
                "type": describe_type(field.field_type),
                "nullable": field.optional,
                "metadata": {} if field.doc is None else {"comment": field.doc},
            }
            for field in kind.fields
        ]
        return {"type": "struct", "fields": fields}
    if isinstance(kind, types.ListType):
        element = describe_type(kind.element_type)
        return {"type": "array", "elementType": element, "containsNull": not kind.element_required}
    if isinstance(kind, types.MapType):
        return {
            "type": "map",
            "keyType": describe_type(kind.key_type),
            "valueType": describe_type(kind.value_type),
            "valueContainsNull": not kind.value_required,
        }
    name = str(kind).replace(" ", "").partition("[")[0]
    return SPARK_TYPES.get(name, name)


def sql_literal(value: object) -> str:
    if isinstance(value, bool | int | float):
        return str(value).lower()
    return "'" + str(value).replace("\\", "\\\\").replace("'", "\\'") + "'"


def describe_column(field: NestedField) -> dict[str, Any]:
    column = {"name": field.name, "type": describe_type(field.field_type)}
    column["nullable"] = field.optional
    if field.doc is not None:
        column["comment"] = field.doc
    if field.write_default is not None:
        column["defaultValue"] = sql_literal(field.write_default)
    return column


def inner_fields(kind: types.IcebergType) -> tuple[NestedField, ...]:
    if isinstance(kind, types.ListType):
        return (kind.element_field,)
    if isinstance(kind, types.MapType):
        return (kind.key_field, kind.value_field)
    return kind.fields if isinstance(kind, types.StructType) else ()


def column_paths(fields: tuple[NestedField, ...]) -> dict[int, list[str]]:
    paths = {}
    for field in fields:
        paths[field.field_id] = [field.name]
        inner = column_paths(inner_fields(field.field_type))
        paths.update({key: [field.name, *path] for key, path in inner.items()})
    return paths


def describe_partitioning(spec: PartitionSpec, schemas: list[Schema]) -> list[dict[str, Any]]:
    """A source column goes by its name in the last of `schemas` that has it."""
    paths = {key: path for schema in schemas for key, path in column_paths(schema.fields).items()}
    partitioning = []
    for field in spec.fields:
        name, _, argument = str(field.transform).rstrip("]").partition("[")
        if name != "void":
            plural = name + "s" if name in ("year", "month", "day", "hour") else name
            transform: dict[str, Any] = {"transform": plural, "columns": [paths[field.source_id]]}
            partitioning.append(transform | ({"arguments": [int(argument)]} if argument else {}))
    return partitioning


def describe_table(metadata: TableMetadata, snapshot: Snapshot | None = None) -> dict[str, Any]:
    """The table now or at `snapshot`. It has a version while its columns are a snapshot's."""
    schema = metadata.schema()
    if snapshot and snapshot.schema_id is not None:
        schema = metadata.schema_by_id(snapshot.schema_id) or schema
    table: dict[str, Any] = {
        "columns": [describe_column(f) | {"id": str(f.field_id)} for f in schema.fields],
        "partitioning": describe_partitioning(metadata.spec(), [*metadata.schemas, schema]),
        "properties": dict(metadata.properties),
        "id": str(metadata.table_uuid),
    }
    snapshot = snapshot or metadata.current_snapshot()
    if snapshot and snapshot.schema_id == schema.schema_id:
        table["version"] = str(snapshot.snapshot_id)
        for entry in metadata.snapshot_log:
            if entry.snapshot_id == snapshot.snapshot_id:
                table.setdefault("timestamp", entry.timestamp_ms * 1000)
    return table


def describe(table: Table, snapshot: Snapshot | None = None) -> dict[str, Any]:
    """The table with its metadata. That of a staged table is in no file yet."""
    metadata = table.metadata.model_dump(mode="json", warnings=False)
    metadata.pop("properties", None)
    if not isinstance(table, StagedTable):
        metadata["metadata-location"] = table.metadata_location
    return describe_table(table.metadata, snapshot) | {"metadata": metadata}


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


folder = temporary_folder()
options = {
    'uri': f'sqlite:///{folder}/catalog.db',
    'warehouse': f'file://{folder}/warehouse',
}


def open_catalog():
    return SqlCatalog('sql', **options)


catalog, held = open_catalog(), None


@step
def step_1_create_namespace():
    catalog.create_namespace(('a',), {})


@step
def step_2_create_table():
    schema = Schema(
        NestedField(1, 'x', types.MapType(2, types.StructType(NestedField(3, 'y', types.IntegerType()), NestedField(4, 'z', types.IntegerType()), NestedField(5, 'w', types.IntegerType())), 6, types.IntegerType(), value_required=False)),
    )
    table = catalog.create_table(('a', 't'), schema)
    return describe(table)


@step
def step_3_alter_table():
    table = catalog.load_table(('a', 't'))
    transaction = table.transaction()
    transaction.update_schema().move_after(spelled_out(transaction.table_metadata.schema(), ('x', 'key', 'w')), ('x', 'key', 'y')).commit()
    transaction.commit_transaction()
    return describe(table)


recorded = {'ok': {'columns': [{'name': 'x',
                                'type': {'type': 'map',
                                         'keyType': {'type': 'struct',
                                                     'fields': [{'name': 'y', 'type': 'integer'},
                                                                {'name': 'z', 'type': 'integer'},
                                                                {'name': 'w', 'type': 'integer'}]},
                                         'valueType': 'integer'},
                                'id': '1'}],
                   'id': 'as in step 2',
                   'metadata': {'format-version': 2,
                                'schemas': [{'type': 'struct',
                                             'schema-id': 0,
                                             'fields': [{'id': 1,
                                                         'name': 'x',
                                                         'type': {'type': 'map',
                                                                  'key-id': 2,
                                                                  'key': {'type': 'struct',
                                                                          'fields': [{'id': 4,
                                                                                      'name': 'y',
                                                                                      'type': 'int'},
                                                                                     {'id': 5,
                                                                                      'name': 'z',
                                                                                      'type': 'int'},
                                                                                     {'id': 6,
                                                                                      'name': 'w',
                                                                                      'type': 'int'}]},
                                                                  'value-id': 3,
                                                                  'value': 'int'}}]}],
                                'current-schema-id': 0,
                                'last-column-id': 6,
                                'partition-specs': [{'spec-id': 0}],
                                'default-spec-id': 0,
                                'last-partition-id': 999,
                                'sort-orders': [{'order-id': 0}],
                                'default-sort-order-id': 0,
                                'last-sequence-number': 0,
                                'metadata-log': 0,
                                'metadata-location': 'as in step 2',
                                'location': 'as in step 2'}}}
sys.exit(verdict(comparable_metadata(outcomes), recorded))
