"""The two ways to name a PyIceberg catalog."""

import os
from collections.abc import Mapping
from typing import Any

from catspec_bridge.arguments import Arguments
from catspec_bridge.errors import NotSentError
from catspec_bridge.iceberg.calls import OPERATIONS
from catspec_bridge.releases import Releases
from catspec_bridge.snippet import Snippet, Spelling
from catspec_bridge.target import Setup, Target, is_sqlite_in_memory

_RUNTIME = (
    "catspec_bridge.rows",
    "catspec_bridge.files",
    "catspec_bridge.iceberg.describe",
    "catspec_bridge.iceberg.runtime",
    "catspec_bridge.iceberg.spec_runtime",
    "catspec_bridge.iceberg.commit_runtime",
    "catspec_bridge.iceberg.data_runtime",
)
_FIRST_WITH_DEFAULTS = (0, 10)


class IcebergTarget(Target):
    """What all PyIceberg catalogs share."""

    library = "pyiceberg"
    releases = Releases(library, oldest=(0, 7), newest=(0, 12))
    runtime: tuple[str, ...] = _RUNTIME
    dialect = "spark"
    interfaces = ("SupportsNamespaces", "TableCatalog", "StagingTableCatalog")
    operations = OPERATIONS
    # Together these make it an Iceberg library, which Iceberg's texts bind in place of Spark's.
    contract_features = ("ownApi", "icebergMetadata")

    def features(self) -> list[str]:
        details = [] if self.releases.is_before(_FIRST_WITH_DEFAULTS) else ["columnDetails"]
        always = ["transforms", "commits", "rows", "files", "handles", *self.contract_features]
        return [*details, *always]

    def check_sendable(self, call: Arguments, catalog: Any) -> None:
        """To SqlCatalog a dot separates the levels of a namespace, so no level can hold one."""
        if any(c.__module__ == "pyiceberg.catalog.sql" for c in type(catalog).__mro__):
            levels = [*call.names("namespace"), *call.names("ident")[:-1], *call.names("to")[:-1]]
            if dotted := [level for level in levels if "." in level]:
                raise NotSentError(f"SqlCatalog would take {dotted[0]!r} for several levels")

    def translate(self, call: Arguments, spelling: Spelling) -> Snippet:
        if self.releases.is_before(_FIRST_WITH_DEFAULTS) and _involves_a_default(call):
            raise NotImplementedError(f"{self.release()} has no default values")
        return super().translate(call, spelling)

    def is_lasting(self, catalog: Any) -> bool:
        # Nothing is known of the store behind a class that extends none of PyIceberg's own.
        stock = any(c.__module__.startswith("pyiceberg.catalog.") for c in type(catalog).__mro__)
        return stock and not is_sqlite_in_memory(str(self.settings(catalog).get("uri", "")))

    def settings(self, catalog: Any) -> Mapping[str, Any]:
        return dict(getattr(catalog, "properties", {}))


class SqlIcebergTarget(IcebergTarget):
    """A SqlCatalog on SQLite, with its database and warehouse in one folder."""

    requirement = "pyiceberg[sql-sqlite,pyarrow]"
    modules = ("pyiceberg", "sqlalchemy", "pyarrow")
    runtime = (*_RUNTIME, "catspec_bridge.iceberg.sql_runtime")
    opening = "SqlCatalog('sql', **options)"

    def __init__(self, folder: str) -> None:
        self._folder = os.path.abspath(folder)

    def prepare(self, options: dict[str, str]) -> dict[str, str]:
        if options.keys() & {"uri", "warehouse"}:
            raise ValueError("'sql' sets uri and warehouse itself; name the catalog otherwise")
        if set(self._folder) & set("?#%;"):
            raise ValueError(f"{self._folder!r} goes into a URI and cannot contain ? # % or ;")
        os.makedirs(self._folder, exist_ok=True)
        return {
            **options,
            "uri": f"sqlite:///{self._folder}/catalog.db",
            "warehouse": f"file://{self._folder}/warehouse",
        }

    def setup(self, options: dict[str, str]) -> Setup:
        return Setup(
            options,
            {
                "uri": "f'sqlite:///{folder}/catalog.db'",
                "warehouse": "f'file://{folder}/warehouse'",
            },
        )


class NamedIcebergTarget(IcebergTarget):
    """Whatever `load_catalog` finds under a name."""

    requirement = "pyiceberg[pyarrow]"
    modules = ("pyiceberg", "pyarrow")

    def __init__(self, name: str) -> None:
        self._name = name
        self.opening = f"load_catalog({name!r}, **options)"

    def prepare(self, options: dict[str, str]) -> dict[str, str]:
        return options

    def setup(self, options: dict[str, str]) -> Setup:
        try:
            from pyiceberg.utils.config import Config
        except ImportError:
            return Setup(options)
        configured = Config().get_catalog_config(self._name) or {}
        return Setup({k: v for k, v in configured.items() if isinstance(v, str)} | options)


def _involves_a_default(call: Arguments) -> bool:
    parts = [*call.child("table").children("columns"), *call.children("changes")]
    return any(
        part.has("defaultValue") or part.optional_text("change") == "updateColumnDefaultValue"
        for part in parts
    )
