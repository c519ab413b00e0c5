"""What a check found, as the command wrote it."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any


@dataclass(frozen=True, repr=False)
class Report:
    """A check's verdict. It is true if the catalog conforms."""

    ok: bool  # whether the command's exit status was 0
    text: str  # what the command printed
    data: dict[str, Any]  # report.json, which report.schema.json describes
    folder: Path | None  # the reports and traces, unless they were temporary and the check passed

    @property
    def causes(self) -> list[dict[str, Any]]:
        """The faults, the worst first. Each has a `title`, a `harm` and indices of `findings`."""
        return list(self.data.get("causes", []))

    @property
    def findings(self) -> list[dict[str, Any]]:
        """The deviations, with known ones and advice. Each has a `rule` and a `trace`."""
        return list(self.data["findings"])

    def __bool__(self) -> bool:
        return self.ok

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        """Brief, since pytest shows only the two ends of a long one."""
        lines = [f"{cause['harm']}: {cause['title']}" for cause in self.causes]
        place = [f"See {self.folder / 'report.html'}"] if self.folder else []
        verdict = f"catspec: {self.data['verdict']}"
        return "\n".join([verdict, *lines, *self.data["regressions"], *place])


class CouldNotCheckError(Exception):
    """The command gave no verdict. The message is what it printed."""

    def __init__(self, message: str, report: Report | None = None) -> None:
        super().__init__(message)
        self.report = report  # of a run that was cut short or left something undecided
