"""What both kinds of program need to know about a recorded step."""

import re
from collections.abc import Callable
from typing import Any

from catspec_bridge.json_lines import Json
from catspec_bridge.reproduction.metadata_runtime import comparable_metadata
from catspec_bridge.reproduction.runtime import comparable_files, comparable_table, in_row_order

_UNORDERED_LISTINGS = ("listNamespaces", "listTables", "listTableSummaries", "listTags")
_FILE_LISTINGS = ("listFiles", "remainingFiles")


def function_name(number: int, step: Json) -> str:
    """For a step whose operation the target has translated."""
    return f"step_{number}_" + re.sub("(?=[A-Z])", "_", step["op"]).lower()


def raised_class(step: Json) -> str | None:
    """The class of the exception that a step's message starts with, if it does."""
    raised = re.match(r"\w+(?=:)", str(step.get("message")))
    return raised.group() if raised else None


def gives_table(step: Json) -> bool:
    return isinstance(step.get("ok"), dict) and step.get("op") not in (
        "loadNamespaceMetadata",
        "getOptions",
        "listFiles",
    )


def comparison_for(history: list[Json]) -> Callable[[list[Json]], Json] | None:
    """What makes the last step's result the same in every run, if it is not so already.

    A table's metadata is compared only if the trace has some.
    """
    if history[-1]["op"] in _FILE_LISTINGS:
        return comparable_files
    if not gives_table(history[-1]):
        return None
    has_metadata = any(gives_table(step) and "metadata" in step["ok"] for step in history)
    return comparable_metadata if has_metadata else comparable_table


def in_listing_order(step: Json) -> Any:
    """The step's result, sorted as a program sorts it if it is a listing."""
    result = step.get("ok")
    if step["op"] in _UNORDERED_LISTINGS and isinstance(result, list):
        return sorted(result, key=_listing_order)
    if step["op"] == "readRows" and isinstance(result, list):
        return in_row_order(result)
    return result


def _listing_order(entry: Any) -> list[str]:
    path = entry.get("ident") if isinstance(entry, dict) else entry
    return [str(name) for name in path] if isinstance(path, list) else [str(path)]
