"""The trace of a long job on a correct catalog, with the mix of calls of replay_benchmark.cpp."""

import itertools
import json
import random
from collections.abc import Iterator
from pathlib import Path

from uniform_calls import Json

TABLES = 1_000
TABLES_IN_A_NAMESPACE = 100
TEAM = {"team": "x"}
DEFINITION = {
    "columns": [
        {"name": "id", "type": "long", "nullable": False},
        {"name": "customer", "type": "string", "comment": "who paid"},
        {"name": "total", "type": "decimal(10,2)"},
        {"name": "day", "type": "date"},
    ],
    "partitioning": [{"transform": "identity", "columns": [["day"]]}],
}


def namespace_of(table: int) -> list[str]:
    return [f"sales_{table // TABLES_IN_A_NAMESPACE}"]


def ident_of(table: int, stem: str = "orders") -> list[str]:
    return [*namespace_of(table), f"{stem}_{table}"]


def creation(ident: list[str]) -> Json:
    table = {**DEFINITION, "properties": {"batch": "0"}}
    return {"op": "createTable", "ident": ident, "table": table, "ok": None}


def creations() -> Iterator[Json]:
    for table in range(TABLES):
        if table % TABLES_IN_A_NAMESPACE == 0:
            namespace = namespace_of(table)
            yield {"op": "createNamespace", "namespace": namespace, "properties": TEAM, "ok": None}
        yield creation(ident_of(table))


def mixed_calls() -> Iterator[Json]:
    dice = random.Random(1)
    versions = [0] * TABLES
    while True:
        table, percentile = dice.randrange(TABLES), dice.randrange(100)
        ident, namespace, version = ident_of(table), namespace_of(table), str(versions[table])
        if percentile < 40:
            properties = {"batch": version, "owner": "etl"}
            loaded = {**DEFINITION, "properties": properties, "id": str(table), "version": version}
            yield {"op": "loadTable", "ident": ident, "ok": loaded}
        elif percentile < 60:
            yield {"op": "tableExists", "ident": ident, "ok": True}
        elif percentile < 65:
            yield {"op": "tableExists", "ident": ident_of(table, "missing"), "ok": False}
        elif percentile < 85:
            yield {"op": "loadNamespaceMetadata", "namespace": namespace, "ok": TEAM}
        elif percentile < 91:
            yield {"op": "namespaceExists", "namespace": namespace, "ok": True}
        elif percentile < 97:
            versions[table] += 1
            change = {"change": "setProperty", "key": "batch", "value": str(versions[table])}
            yield {"op": "alterTable", "ident": ident, "changes": [change], "ok": None}
        elif percentile < 99:
            staged, daily = ident_of(table, "staged"), ident_of(table, "daily")
            yield creation(staged)
            yield {"op": "renameTable", "ident": staged, "to": daily, "ok": None}
            yield {"op": "dropTable", "ident": daily, "ok": True}
        else:
            first = table - table % TABLES_IN_A_NAMESPACE
            listed = [ident_of(first + offset) for offset in range(TABLES_IN_A_NAMESPACE)]
            yield {"op": "listTables", "namespace": namespace, "ok": listed}


def write_long_job(path: Path, calls: int) -> None:
    with path.open("w", encoding="utf-8") as trace:
        steps = itertools.chain(creations(), mixed_calls())
        for number, step in enumerate(itertools.islice(steps, calls)):
            timing = {"client": 0, "start": number * 100, "end": number * 100 + 60}
            trace.write(json.dumps(step | timing, separators=(",", ":")) + "\n")
