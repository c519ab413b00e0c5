"""What the server and the reproductions need to know about a library and one of its catalogs."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from catspec_bridge.arguments import Arguments
from catspec_bridge.releases import Releases
from catspec_bridge.snippet import Snippet, Spelling, Translator


@dataclass(frozen=True)
class Setup:
    """How a reproduction finds its catalog."""

    options: dict[str, str]
    # Options that point into the program's temporary `folder`, as source text. A catalog that has
    # none is somebody's real one.
    temporary_options: dict[str, str] = field(default_factory=dict)


class Target(ABC):
    """A catalog named on the command line. Making one imports no library."""

    library: str  # the distribution's name
    releases: Releases
    requirement: str  # what pip has to install
    modules: tuple[str, ...]  # what has to be importable
    runtime: tuple[str, ...]  # the modules whose definitions snippets use
    opening: str  # an expression that opens the catalog from the global `options`
    dialect: str
    interfaces: tuple[str, ...]
    operations: Mapping[str, Translator]

    @abstractmethod
    def features(self) -> list[str]:
        """The protocol's features that the installed release has, whatever the store."""

    @abstractmethod
    def prepare(self, options: dict[str, str]) -> dict[str, str]:
        """Makes the store ready, and adds the command line's part to the user's options."""

    @abstractmethod
    def is_lasting(self, catalog: Any) -> bool:
        """Whether another instance of the catalog, in any process, finds the same store."""

    @abstractmethod
    def settings(self, catalog: Any) -> Mapping[str, Any]:
        """The options of an open catalog, wherever they came from."""

    @abstractmethod
    def setup(self, options: dict[str, str]) -> Setup:
        """The set-up of a reproduction, for a run that had these options."""

    def recorded_folder(self) -> str | None:
        """The folder that recorded replies mention, where a reproduction has its own."""
        return None

    def check_sendable(self, call: Arguments, catalog: Any) -> None:  # noqa: B027
        """Raises NotSentError for arguments that this class of catalog is known not to take."""

    def translate(self, call: Arguments, spelling: Spelling) -> Snippet:
        operation = call.text("op")
        if operation not in self.operations:
            raise NotImplementedError(f"{self.library} has no operation for {operation!r}")
        return self.operations[operation](call, spelling)

    def release(self) -> str:
        """The library's name, with its version if it was installed as a distribution."""
        return f"{self.library} {self.releases.installed or ''}".rstrip()


def is_sqlite_in_memory(uri: str) -> bool:
    return bool(re.search(r"^(jdbc:)?sqlite[^:]*:(/*$|.*(:memory:|mode=memory))", uri))
