"""What both kinds of program need to know about a recorded step."""

import re
from typing import Any

from catspec_bridge.json_lines import Json

_UNORDERED_LISTINGS = ("listNamespaces", "listTables", "listTableSummaries")


def function_name(number: int, step: Json) -> str:
    """For a step whose operation the target has translated."""
    return f"step_{number}_" + re.sub("(?=[A-Z])", "_", step["op"]).lower()


def gives_table(step: Json) -> bool:
    return isinstance(step.get("ok"), dict) and step.get("op") not in (
        "loadNamespaceMetadata",
        "getOptions",
    )


def in_listing_order(step: Json) -> Any:
    """The step's result, sorted as a program sorts it if it is a listing."""
    result = step.get("ok")
    if step["op"] in _UNORDERED_LISTINGS and isinstance(result, list):
        return sorted(result, key=_listing_order)
    return result


def _listing_order(entry: Any) -> list[str]:
    path = entry.get("ident") if isinstance(entry, dict) else entry
    return [str(name) for name in path] if isinstance(path, list) else []
