"""The stand-in that passes each call on to a PyIceberg catalog and writes it down."""

import copy
import functools
import inspect
import os
import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from catspec_bridge.iceberg.target import IcebergTarget
from catspec_bridge.json_lines import Json
from catspec_bridge.recorder.calls import RECORDED_METHODS, Steps
from catspec_bridge.recorder.outcome import Outcome
from catspec_bridge.recorder.writer import TraceWriter, describe_failure, logger, now
from catspec_bridge.reproduction.trace import TRACE_VERSION

T = TypeVar("T")

_FIRST_WITHOUT_CATALOG_NAMES = (0, 9)


def recording(catalog: T, path: str | os.PathLike[str]) -> T:
    """The stand-in, or the catalog itself if the trace cannot be started."""
    if not hasattr(catalog, "load_table"):
        logger.warning("catspec cannot record: %s is no PyIceberg catalog", type(catalog).__name__)
        return catalog
    header = {
        "catspec": TRACE_VERSION,
        "dialect": IcebergTarget.dialect,
        "interfaces": IcebergTarget.interfaces,
        "features": IcebergTarget.contract_features,
    }
    try:
        return _stand_in(catalog, TraceWriter(path, header))
    except Exception as error:
        logger.warning("catspec cannot record: %s", describe_failure(error))
        return catalog


def _stand_in(catalog: T, writer: TraceWriter) -> T:
    # A subclass rather than a proxy: PyIceberg tests the class of a catalog, and a table commits
    # through the very object that loaded it.
    base: Any = type(catalog)
    thread = threading.local()
    members: dict[str, Any] = {
        name: _recorded(getattr(base, name), steps, writer, thread)
        for name, steps in RECORDED_METHODS.items()
        if hasattr(base, name)
    }
    members["__module__"] = base.__module__
    # A pickled stand-in comes back as the plain catalog.
    members["__reduce_ex__"] = lambda self, protocol: (copy.copy, (catalog,))
    stand_in = object.__new__(type(base)(base.__name__, (base,), members))
    stand_in.__dict__ = catalog.__dict__
    return cast(T, stand_in)


def _in_catalog(step: Json, catalog: Any) -> Json:
    """Drops the catalog's name, which old releases allow at the front of a table's identifier."""
    if not IcebergTarget.releases.is_before(_FIRST_WITHOUT_CATALOG_NAMES):
        return step
    paths = {key: step[key] for key in ("ident", "to") if len(step.get(key, ())) > 2}
    return step | {key: path[1:] for key, path in paths.items() if path[0] == catalog.name}


def _recorded(
    method: Callable[..., Any],
    steps: Callable[..., Steps],
    writer: TraceWriter,
    thread: threading.local,
) -> Callable[..., Any]:
    signature = inspect.signature(method)

    def prepare(*args: Any, **kwargs: Any) -> Steps | None:
        try:
            bound = signature.bind(*args, **kwargs)
        except TypeError:
            return None  # Python will refuse the call before the catalog sees it
        bound.apply_defaults()
        try:
            return steps(*bound.args[1:])
        except Exception as error:
            writer.stop(error)
            return None

    def finish(catalog: Any, pending: Steps | None, outcome: Outcome, start: int) -> None:
        try:
            if pending:
                writer.write([_in_catalog(step, catalog) for step in pending(outcome)], start)
        except Exception as error:
            writer.stop(error)

    @functools.wraps(method)
    def call(self: Any, *args: Any, **kwargs: Any) -> Any:
        # What a catalog calls on itself in the course of a call is its own business.
        if getattr(thread, "inside", False) or not writer.active:
            return method(self, *args, **kwargs)
        pending = prepare(self, *args, **kwargs)
        settings = getattr(self, "properties", {})
        start = now()
        thread.inside = True
        try:
            result = method(self, *args, **kwargs)
        except BaseException as error:
            finish(self, pending, Outcome(settings, error=error), start)
            raise
        finally:
            thread.inside = False
        finish(self, pending, Outcome(settings, result=result), start)
        return result

    return call
