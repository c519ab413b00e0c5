"""How a reproduction writes what differs from run to run."""

from catspec_bridge.json_lines import Json
from catspec_bridge.snippet import Spelling

_MICROS_PER_MILLISECOND = 1000


class ReproductionSpelling(Spelling):
    """Refers to versions and timestamps by the earlier step that gave them.

    With `prefixed`, top-level names get the program's fresh `PREFIX`. Without `detailed`, tables
    are not described, which spares the program the code for that.
    """

    def __init__(self, *, prefixed: bool, detailed: bool) -> None:
        self._prefixed = prefixed
        self._detailed = detailed
        self._versions: dict[str, int] = {}
        self._timestamps: dict[int, int] = {}

    def remember(self, index: int, step: Json) -> None:
        """Takes note of the recorded reply of the step that is `outcomes[index]`."""
        table = step.get("ok")
        if isinstance(table, dict) and isinstance(table.get("columns"), list):
            if isinstance(table.get("version"), str):
                self._versions.setdefault(table["version"], index)
            if isinstance(table.get("timestamp"), int):
                self._timestamps.setdefault(table["timestamp"], index)

    def top_level_name(self, name: str) -> str:
        return f"PREFIX + {name!r}" if self._prefixed else repr(name)

    def version(self, version: str) -> str:
        if version not in self._versions:
            return repr(version)
        return f"outcomes[{self._versions[version]}]['ok']['version']"

    def timestamp(self, micros: int) -> str:
        if not self._timestamps:
            return repr(micros)
        nearest = min(self._timestamps, key=lambda known: abs(known - micros))
        offset = micros - nearest
        if min(self._timestamps) < micros < max(self._timestamps):
            # The commits may be closer together this time, and the moment must stay between them.
            offset = max(-_MICROS_PER_MILLISECOND, min(offset, _MICROS_PER_MILLISECOND - 1))
        moment = f"outcomes[{self._timestamps[nearest]}]['ok']['timestamp']"
        return f"{moment} {'-' if offset < 0 else '+'} {abs(offset)}" if offset else moment

    def table(self, table: str, *more: str) -> str:
        return super().table(table, *more) if self._detailed else table

    def listing(self, paths: str) -> str:
        if self._prefixed:
            return f"sorted(path for path in {paths} if path[0].startswith(PREFIX))"
        return f"sorted({paths})"


class RaceSpelling(ReproductionSpelling):
    """A race compares every call's result, so a table that is not described is not returned."""

    def table(self, table: str, *more: str) -> str:
        return super().table(table, *more) if self._detailed else "None"
