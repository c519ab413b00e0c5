"""The parts of a commit, from the module in which the installed PyIceberg has them."""

from importlib.util import find_spec
from typing import TYPE_CHECKING

if TYPE_CHECKING or find_spec("pyiceberg.table.update"):
    from pyiceberg.table.update import (
        AddSchemaUpdate,
        AddSnapshotUpdate,
        AssertCreate,
        RemovePropertiesUpdate,
        SetCurrentSchemaUpdate,
        SetPropertiesUpdate,
        SetSnapshotRefUpdate,
        TableRequirement,
        TableUpdate,
    )
else:  # 0.7
    from pyiceberg.table import (
        AddSchemaUpdate,
        AddSnapshotUpdate,
        AssertCreate,
        RemovePropertiesUpdate,
        SetCurrentSchemaUpdate,
        SetPropertiesUpdate,
        SetSnapshotRefUpdate,
        TableRequirement,
        TableUpdate,
    )

__all__ = [
    "AddSchemaUpdate",
    "AddSnapshotUpdate",
    "AssertCreate",
    "RemovePropertiesUpdate",
    "SetCurrentSchemaUpdate",
    "SetPropertiesUpdate",
    "SetSnapshotRefUpdate",
    "TableRequirement",
    "TableUpdate",
]
