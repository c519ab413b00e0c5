"""What every reproduction carries a copy of: running a step, and comparing the last outcome."""

import atexit
import json
import os
import shutil
import tempfile
import uuid
from collections.abc import Callable
from typing import Any

from catspec_bridge.errors import CIRCUMSTANCES, error_keys, failure_of

__all__ = ["os", "uuid"]

outcomes: list[dict[str, Any]] = []
staged: dict[tuple[str, ...], Any] = {}
listed: dict[str, Any] = {}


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
    except Exception as error:
        failure = failure_of(error, globals().get("catalog"))
        outcomes.append(error_keys(failure) if failure in CIRCUMSTANCES else {"error": failure[0]})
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


def comparable_files(history: list[dict[str, Any]]) -> dict[str, Any]:
    """The last outcome, with what became of each file in place of its path and its digest."""
    *earlier, files = [outcome.get("ok") for outcome in history]
    if isinstance(files, list):
        return {"ok": ["still there" for _ in files]}
    if not isinstance(files, dict):
        return history[-1]
    states = []
    for path, digest in files.items():
        before = [other[path] for other in earlier if isinstance(other, dict) and path in other]
        state = "there" if before[-1:] in ([], [digest]) else "overwritten"
        states.append(state if digest else "missing")
    return {"ok": sorted(states)}


def in_row_order(rows: list[Any]) -> list[Any]:
    return sorted(rows, key=lambda row: json.dumps(row, sort_keys=True))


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
