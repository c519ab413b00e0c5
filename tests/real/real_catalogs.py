"""Checks of the scoreboard's catalogs, for the tests in this folder."""

import json
import os
import sys
from dataclasses import replace
from pathlib import Path

SCOREBOARD = Path(__file__).resolve().parents[2] / "scoreboard"
sys.path.insert(0, str(SCOREBOARD))

from scoring.catalogs import all_catalogs  # noqa: E402
from scoring.confirming import Confirmation, confirm  # noqa: E402
from scoring.running import started  # noqa: E402


def start(name):
    return started(all_catalogs()[name])


def on_python(running, python):
    """The running catalog, with its bridge under another interpreter."""
    path = os.pathsep.join([str(python.parent), running.environment["PATH"]])
    return replace(running, environment=running.environment | {"PATH": path})


def deviations(check):
    return [finding for finding in check.report["findings"] if finding["severity"] != "advice"]


def steps_of(check, finding):
    lines = (check.folder / finding["trace"]).read_text(encoding="utf-8").splitlines()
    return [json.loads(line) for line in lines[1:]]


def data_losses(check):
    """Each finding that has this harm, with its step at fault."""
    return [
        (finding, steps_of(check, finding)[finding["stepAtFault"] - 1])
        for finding in deviations(check)
        if finding["harm"] == "data-loss"
    ]


def statuses(check):
    return {rule["id"]: rule["status"] for rule in check.report["rules"]}


def assert_confirmed(running, check):
    rules = [finding["rule"] for finding in check.report["findings"]]
    outcomes = list(zip(rules, confirm(running, check), strict=True))
    log = (check.folder / "reproductions.log").read_text(encoding="utf-8")
    assert outcomes == [(rule, Confirmation.CONFIRMED) for rule in rules], log
