"""What is kept of a check, under scoreboard/results."""

import json
import re
import tempfile
from collections import Counter
from dataclasses import asdict, dataclass
from pathlib import Path

from scoring import SCOREBOARD, ScoringError
from scoring.confirming import Confirmation
from scoring.running import Check

_FORMAT = 1
_HEADING = re.compile(r"^[✗!] .*\n  (\S+): ", re.MULTILINE)
_LONGEST_MESSAGE = 200


@dataclass(frozen=True)
class Finding:
    """The finding that stands for a cause. A result from before there were causes has no title."""

    rule: str
    severity: str
    confirmation: str
    # The rule's statement and the shortest sequence, as catspec printed them.
    lines: list[str]
    title: str = ""
    harm: str = ""
    reach: str = "untried"

    @property
    def confirmed(self) -> bool:
        return self.confirmation == Confirmation.CONFIRMED.value


@dataclass(frozen=True)
class Result:
    version: str
    seed: int
    clients: int
    # The budget of the search, and all calls made, with probing and shrinking.
    calls: int
    calls_made: int
    # How many rules have each status.
    rules: dict[str, int]
    findings: list[Finding]
    races: int = 0


def findings_of(check: Check, confirmations: list[Confirmation]) -> list[Finding]:
    pieces = _HEADING.split(check.text)[1:]
    rules, texts = pieces[0::2], pieces[1::2]
    causes = check.report["causes"]
    leads = [check.report["findings"][cause["findings"][0]] for cause in causes]
    if rules != [lead["rule"] for lead in leads]:
        raise ScoringError("catspec's output and its report.json list different causes")
    return [
        Finding(
            lead["rule"],
            lead["severity"],
            confirmations[cause["findings"][0]].value,
            _lines_of(f"  {lead['rule']}: {text}"),
            cause["title"],
            cause["harm"],
            cause["reach"],
        )
        for cause, lead, text in zip(causes, leads, texts, strict=True)
    ]


def rule_counts(check: Check) -> dict[str, int]:
    counts = Counter(rule["status"] for rule in check.report["rules"])
    return {status: counts[status] for status in ("held", "broken", "unsupported", "unreached")}


def _lines_of(text: str) -> list[str]:
    """A finding's lines up to its replay command, with no scratch path or server's address."""
    text = text.split("\n  catspec replay ")[0]
    text = re.sub(re.escape(tempfile.gettempdir()) + r'/[^\s"]*', "…", text)
    return [
        line[:_LONGEST_MESSAGE] + "…"
        if " said: " in line and len(line) > _LONGEST_MESSAGE
        else line
        for line in text.splitlines()
        if line and "`catspec replay --against`" not in line
    ]


def _path(name: str, races: bool) -> Path:
    return SCOREBOARD / "results" / f"{name}{'.races' if races else ''}.json"


def save(name: str, result: Result) -> None:
    text = json.dumps({"format": _FORMAT, **asdict(result)}, indent=1, ensure_ascii=False)
    _path(name, result.clients > 1).write_text(text + "\n", encoding="utf-8")


def load(name: str, races: bool) -> Result | None:
    """None if that check has not been run."""
    path = _path(name, races)
    if not path.exists():
        return None
    stored = json.loads(path.read_text(encoding="utf-8"))
    if stored.pop("format", None) != _FORMAT:
        raise ScoringError(f"{path} is not of format {_FORMAT}; delete it and check {name} again")
    return Result(**{**stored, "findings": [Finding(**one) for one in stored["findings"]]})
