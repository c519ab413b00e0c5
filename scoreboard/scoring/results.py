"""What is kept of a check, under scoreboard/results."""

import json
import re
import shutil
import tempfile
from dataclasses import asdict, dataclass
from pathlib import Path

from scoring import SCOREBOARD, ScoringError
from scoring.confirming import Confirmation
from scoring.running import Check

_FORMAT = 2
_HEADING = re.compile(r"^[✗!] .*\n  (\S+): ", re.MULTILINE)
_LONGEST_MESSAGE = 200


@dataclass(frozen=True)
class Cause:
    """A cause of a report, shown by its first finding."""

    title: str
    harm: str
    reach: str
    rule: str
    confirmation: Confirmation
    # The rule's statement and the shortest sequence, as catspec printed them.
    lines: list[str]
    # The names of what shows it again: a program, or else a trace; and SQL, where that reaches it.
    files: list[str]


@dataclass(frozen=True)
class Result:
    """One check of one set-up."""

    version: str
    # The commit of catspec that made the check.
    revision: str
    flags: list[str]
    # With probing and shrinking.
    calls_made: int
    causes: list[Cause]


def first_findings(check: Check) -> Check:
    """The check, with only the finding that each cause is shown by."""
    findings = [check.report["findings"][cause["findings"][0]] for cause in check.report["causes"]]
    return Check(check.folder, check.status, {"findings": findings}, check.text)


def causes_of(check: Check, confirmations: list[Confirmation]) -> list[Cause]:
    pieces = _HEADING.split(check.text)[1:]
    rules, texts = pieces[0::2], pieces[1::2]
    firsts = first_findings(check).report["findings"]
    if rules != [first["rule"] for first in firsts]:
        raise ScoringError("catspec's output and its report.json list different causes")
    causes = []
    for cause, first, text, confirmation in zip(
        check.report["causes"], firsts, texts, confirmations, strict=True
    ):
        findings = [check.report["findings"][index] for index in cause["findings"]]
        scripts = [finding["sql"] for finding in findings if finding.get("sql")]
        files = [first.get("reproduction") or first["trace"]]
        files += scripts[:1] if cause["reach"] == "sql" else []
        causes.append(
            Cause(
                cause["title"],
                cause["harm"],
                cause["reach"],
                first["rule"],
                confirmation,
                _lines_of(f"  {first['rule']}: {text}"),
                [Path(file).name for file in files],
            )
        )
    return causes


def _lines_of(text: str) -> list[str]:
    """A finding's lines up to its replay command."""
    text = _without_scratch_paths(text.split("\n  catspec replay ")[0])
    return [
        line[:_LONGEST_MESSAGE] + "…"
        if " said: " in line and len(line) > _LONGEST_MESSAGE
        else line
        for line in text.splitlines()
        if line and "`catspec replay --against`" not in line
    ]


def _without_scratch_paths(text: str) -> str:
    return re.sub(re.escape(tempfile.gettempdir()) + r"/scoreboard-\w+", "/scratch", text)


def folder_of(name: str, part: str) -> Path:
    """Where the result of that part of a set-up is, with its causes' files."""
    return SCOREBOARD / "results" / name / part


def save(folder: Path, result: Result, check: Check) -> None:
    """Replaces what the folder held."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    for name in (name for cause in result.causes for name in cause.files):
        text = (check.folder / "findings" / name).read_text(encoding="utf-8")
        (folder / name).write_text(_without_scratch_paths(text), encoding="utf-8")
    text = json.dumps({"format": _FORMAT, **asdict(result)}, indent=1, ensure_ascii=False)
    (folder / "result.json").write_text(text + "\n", encoding="utf-8")


def load(folder: Path) -> Result | None:
    """None if that check has not been run."""
    path = folder / "result.json"
    if not path.exists():
        return None
    stored = json.loads(path.read_text(encoding="utf-8"))
    if stored.pop("format", None) != _FORMAT:
        raise ScoringError(f"{path} is not of format {_FORMAT}; run that check again")
    causes = [
        Cause(**{**cause, "confirmation": Confirmation(cause["confirmation"])})
        for cause in stored["causes"]
    ]
    return Result(**{**stored, "causes": causes})
