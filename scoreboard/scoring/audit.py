"""The audit under scoreboard/audit: which fault in a project's source is behind each cause."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import tomllib

from scoring import SCOREBOARD, ScoringError

LABELS = ("bug", "deliberate", "inherited")


@dataclass(frozen=True)
class Fault:
    id: str
    title: str
    # One of LABELS. A cause that is catspec's mistake gets no label, but a mend.
    label: str
    # Where in the project's source it is.
    source: str
    reason: str
    # For each set-up, the titles of the causes that show it, in the kept run or in another.
    causes: dict[str, list[str]]
    upstream: str = ""
    # The set-ups of other projects that hand the call to the faulty code.
    inherited_by: Sequence[str] = ()


def faults_by_cause(files: Iterable[Path] | None = None) -> dict[tuple[str, str], Fault]:
    """By the name of a set-up and the title of a cause. By default, of the whole audit."""
    faults: dict[tuple[str, str], Fault] = {}
    for file in files or sorted((SCOREBOARD / "audit").glob("*.toml")):
        for fault in _read(file):
            for key in ((name, title) for name in fault.causes for title in fault.causes[name]):
                if faults.setdefault(key, fault) is not fault:
                    raise ScoringError(f"{file}: {fault.id} and {faults[key].id} both claim {key}")
    return faults


def _read(file: Path) -> list[Fault]:
    try:
        entries = tomllib.loads(file.read_text(encoding="utf-8"))["fault"]
        faults = [Fault(**entry) for entry in entries]
    except (tomllib.TOMLDecodeError, KeyError, TypeError) as error:
        raise ScoringError(f"{file}: {error}") from error
    for fault in faults:
        if fault.label not in LABELS:
            raise ScoringError(f"{file}: the label of {fault.id} is none of {', '.join(LABELS)}")
    return faults
