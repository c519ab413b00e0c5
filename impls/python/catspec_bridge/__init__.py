"""Puts PyIceberg and pypaimon catalogs under catspec, and records PyIceberg workloads."""

import os
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from pyiceberg.catalog import Catalog

__all__ = ["record"]

CatalogT = TypeVar("CatalogT", bound="Catalog")


def record(catalog: CatalogT, path: str | os.PathLike[str]) -> CatalogT:
    """Returns a stand-in for a PyIceberg catalog that also writes a trace to `path`.

    The stand-in is an instance of the catalog's class and shares its state. Calls on it, and
    commits of the tables that it returns, are recorded; a file at `path` is replaced. If recording
    fails, or this release of PyIceberg is not supported, a warning is logged and the calls go on
    unrecorded.
    """
    from catspec_bridge.iceberg.target import IcebergTarget
    from catspec_bridge.recorder.writer import logger
    from catspec_bridge.releases import UnsupportedReleaseError

    try:
        IcebergTarget.releases.require()
        from catspec_bridge.recorder.catalog import recording
    except (UnsupportedReleaseError, ImportError) as error:
        logger.warning("catspec cannot record: %s", error)
        return catalog
    return recording(catalog, path)
