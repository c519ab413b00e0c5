"""The kept results, joined with the audit."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from scoring.audit import Fault, faults_by_cause
from scoring.catalogs import Catalog, all_catalogs
from scoring.results import Cause, Result, folder_of, load

HARMS = ("data-loss", "wrong-state", "unavailable", "wrong-error", "advice")
_REACHES = ("sql", "untried", "api-only")


@dataclass(frozen=True)
class Sighting:
    """One cause on one set-up."""

    catalog: Catalog
    cause: Cause
    # Where the cause's files are.
    folder: Path
    # None until the cause is audited.
    fault: Fault | None

    @property
    def label(self) -> str:
        if self.fault is None:
            return "not audited"
        return "inherited" if self.catalog.name in self.fault.inherited_by else self.fault.label

    @property
    def rank(self) -> tuple[bool, int, bool, int, bool]:
        """The lower, the sooner a reader should see it."""
        return (
            self.catalog.below_the_line,
            HARMS.index(self.cause.harm),
            self.label == "inherited",
            _REACHES.index(self.cause.reach),
            not self.cause.confirmation.confirms,
        )


@dataclass(frozen=True)
class Standing:
    catalog: Catalog
    # By the catalog's parts. None for one that has not been run.
    results: dict[str, Result | None]
    sightings: list[Sighting]


def standings() -> list[Standing]:
    """In the order of catalogs.toml."""
    faults = faults_by_cause()
    standings = []
    for name, catalog in all_catalogs().items():
        results = {part: load(folder_of(name, part)) for part in catalog.parts}
        sightings = [
            Sighting(catalog, cause, folder_of(name, part), faults.get((name, cause.title)))
            for part, result in results.items()
            for cause in (result.causes if result else [])
        ]
        standings.append(Standing(catalog, results, sightings))
    return standings


def by_fault(sightings: Iterable[Sighting]) -> list[list[Sighting]]:
    """The sightings of each fault, the worst first. A cause with no audit stands alone."""
    groups: dict[object, list[Sighting]] = {}
    for sighting in sorted(sightings, key=lambda it: it.rank):
        groups.setdefault(sighting.fault.id if sighting.fault else object(), []).append(sighting)
    return list(groups.values())
