"""The catalogs of the scoreboard, as its two TOML files list them."""

from dataclasses import dataclass, field
from typing import Any

import tomllib

from scoring import SCOREBOARD


@dataclass(frozen=True)
class Catalog:
    """One row of the scoreboard. It has either a `target` or a `server`."""

    name: str
    project: str
    version: str
    about: str
    calls: int
    races: int = 0
    # Why it gets no check with several clients, if it gets none.
    unraced: str = ""
    target: str = ""
    server: str = ""
    # The flags that both catspec and catspec-jvm take.
    classpath_flags: list[str] = field(default_factory=list)
    setting_flags: list[str] = field(default_factory=list)


def all_catalogs() -> dict[str, Catalog]:
    """By name, in the order of the page."""
    catalogs = [Catalog(**entry) for entry in _entries("other-catalogs.toml")]
    catalogs += [_spark_catalog(entry) for entry in _entries("jvm-catalogs.toml")]
    return {catalog.name: catalog for catalog in catalogs}


def _entries(file: str) -> list[dict[str, Any]]:
    return list(tomllib.loads((SCOREBOARD / file).read_text(encoding="utf-8"))["catalog"])


def _spark_catalog(entry: dict[str, Any]) -> Catalog:
    return Catalog(
        name=entry["name"],
        project=entry["project"],
        version=entry["version"],
        about=f"`{entry['class']}` on Spark {entry['spark']}",
        calls=entry["calls"],
        races=entry.get("races", 0),
        unraced=entry.get("unraced", ""),
        target=f"spark:{entry['class']}",
        classpath_flags=["--spark-version", entry["spark"], *_repeated("--jars", entry["jars"])],
        setting_flags=[
            *_repeated("--conf", _pairs(entry["conf"])),
            *_repeated("--table-property", _pairs(entry["table_properties"])),
        ],
    )


def _pairs(table: dict[str, str]) -> list[str]:
    return [f"{key}={value}" for key, value in table.items()]


def _repeated(flag: str, values: list[str]) -> list[str]:
    return [word for value in values for word in (flag, value)]
