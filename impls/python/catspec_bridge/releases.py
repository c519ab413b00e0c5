"""Which releases of a library the bridge knows, and which one is installed."""

import functools
import importlib.metadata
import re
from dataclasses import dataclass

# A release's major and minor number.
Series = tuple[int, int]


class UnsupportedReleaseError(Exception):
    """The installed release is not one that the bridge knows. The message is for the user."""


@dataclass(frozen=True)
class Releases:
    """The series of a distribution from `oldest` to `newest`, or with no end."""

    library: str
    oldest: Series
    newest: Series | None = None

    @functools.cached_property
    def installed(self) -> str | None:
        """The version, unless the library is absent or is a checkout that was never installed."""
        try:
            return importlib.metadata.version(self.library)
        except importlib.metadata.PackageNotFoundError:
            return None

    def is_before(self, series: Series) -> bool:
        """Whether the installed release is older. One without a version counts as recent."""
        found = self._series()
        return found is not None and found < series

    def is_supported(self) -> bool:
        found = self._series()
        return found is None or self.oldest <= found <= (self.newest or found)

    def require(self) -> None:
        """Raises UnsupportedReleaseError if the installed release is outside the range."""
        if self.is_supported():
            return
        end = f"to {_dotted(self.newest)}" if self.newest else "and later"
        raise UnsupportedReleaseError(
            f"{self.library} {self.installed} is installed, "
            f"and catspec supports {self.library} {_dotted(self.oldest)} {end}"
        )

    def _series(self) -> Series | None:
        numbers = re.match(r"([0-9]+)\.([0-9]+)", self.installed or "")
        return (int(numbers[1]), int(numbers[2])) if numbers else None


def _dotted(series: Series) -> str:
    return f"{series[0]}.{series[1]}"
