"""The kinds of Python object that can be checked, and how each answers a call of the protocol."""

import json
import sys
from collections.abc import Callable, Mapping
from typing import Any

from catspec import programs

# Where the wheel's .pth file was not read, as after `pip install --target`.
if (_bridge := str(programs.shared_folder() / "python")) not in sys.path:
    sys.path.append(_bridge)

from catspec_bridge.arguments import Arguments
from catspec_bridge.iceberg.target import NamedIcebergTarget
from catspec_bridge.json_lines import Json
from catspec_bridge.paimon.target import PaimonTarget
from catspec_bridge.server import Server
from catspec_bridge.snippet import Snippet, Spelling
from catspec_bridge.target import Target

# Gives the line that replies to a call. Each connection has one of its own.
Answer = Callable[[Json], bytes]


class _OpenCatalog(Target):
    """A catalog that the caller has opened, so there is no second instance and no `reopen`."""

    def __init__(self, catalog: object) -> None:
        self._catalog = catalog
        self.opening = "options['catalog']"

    def prepare(self, options: dict[str, str]) -> dict[str, Any]:
        if given := sorted(key for key in options if not key.startswith("catspec.")):
            raise ValueError(f"it is open already, and cannot take the options {', '.join(given)}")
        return {"catalog": self._catalog}

    def is_lasting(self, catalog: Any) -> bool:
        return False


class _OpenIcebergCatalog(_OpenCatalog, NamedIcebergTarget):
    pass


class _OpenPaimonCatalog(_OpenCatalog, PaimonTarget):
    def translate(self, call: Arguments, spelling: Spelling) -> Snippet:
        if call.text("op") == "getOptions":
            raise NotImplementedError("this catalog was not opened with catspec's options")
        return super().translate(call, spelling)

    def settings(self, catalog: Any) -> Mapping[str, Any]:
        has_options = hasattr(catalog, "catalog_options") or hasattr(catalog, "context")
        return super().settings(catalog) if has_options else {}


# By the module that has the library's base class `Catalog`.
_LIBRARIES: dict[str, Callable[[object], Target]] = {
    "pyiceberg.catalog": _OpenIcebergCatalog,
    "pypaimon.catalog.catalog": _OpenPaimonCatalog,
}


class _InterruptibleServer(Server):
    """Ctrl-C and a test runner's time limit are not the catalog's answer. A panic is."""

    _interruption: BaseException | None = None

    def reply_to(self, call: Json) -> bytes:
        self._interruption = None
        reply = super().reply_to(call)
        if self._interruption:
            raise self._interruption
        return reply

    def _result(self, client: int, call: Arguments) -> Any:
        try:
            return super()._result(client, call)
        except BaseException as error:
            if not isinstance(error, Exception) and type(error).__name__ != "PanicException":
                self._interruption = error
            raise


def connector_for(catalog: object) -> Callable[[], Answer]:
    """Raises TypeError for an object of no known kind."""
    for module, target in _LIBRARIES.items():
        # If the library is not imported, this is none of its catalogs.
        if module in sys.modules and isinstance(catalog, sys.modules[module].Catalog):
            return lambda: _InterruptibleServer(target(catalog)).reply_to
    if isinstance(catalog, type) or not hasattr(catalog, "answer"):
        raise TypeError(
            "catspec.check takes a target's text, a PyIceberg or pypaimon catalog, or an object "
            f"with the method answer(call), and not {type(catalog).__name__}"
        )
    return lambda: lambda call: _adapters_answer(catalog, call)


def _adapters_answer(adapter: Any, call: Json) -> bytes:
    """An exception without an `error_class` is a fault of the adapter, and goes to the caller."""
    try:
        reply = {"ok": adapter.answer(call)}
    except Exception as error:
        if not hasattr(error, "error_class"):
            raise
        reply = {"error": error.error_class, "message": str(error)}
    return json.dumps({"seq": call["seq"], **reply}).encode() + b"\n"
