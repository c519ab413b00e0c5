"""check --crash"""

import json
import shlex

import pytest

UNSAFE = {
    "batch-is-saved-change-by-change": "crash.all-or-nothing",
    "properties-are-saved-after-the-table": "crash.all-or-nothing",
    "rename-is-saved-as-copy-and-drop": "crash.all-or-nothing",
    "replace-is-saved-as-drop-and-create": "crash.all-or-nothing",
    "answers-before-saving": "crash.keeps-acknowledged",
    "store-is-rewritten-in-place": "crash.keeps-acknowledged",
    "torn-line-stops-the-start": "crash.restarts",
    "lock-file-outlives-the-crash": "crash.name-usable",
    "cascade-drops-the-namespace-first": "crash.cascade",
}


def crash(catspec, target, *flags, kills=14):
    return catspec.check(target, "--crash", "--kills", kills, *flags, calls=0)


def crash_until_found(catspec, target):
    """Where a kill lands is up to the scheduler, so one round of them may miss."""
    for seed in range(1, 9):
        outcome = crash(catspec, target, "--seed", seed)
        if outcome.status != 0:
            break
    return outcome


@pytest.mark.parametrize(("name", "rule"), UNSAFE.items())
def test_a_bug_that_needs_a_crash_is_found_with_one_and_not_without(catspec, name, rule):
    outcome = crash_until_found(catspec, f"faulty:{name}")
    assert outcome.status == 1, outcome.output
    assert {finding["rule"] for finding in outcome.findings} == {rule}
    assert catspec.check(f"faulty:{name}").status == 0


@pytest.mark.parametrize(
    "target",
    ["sqlite", "warehouse", "faulty:torn-line-is-dropped", "faulty:cascade-drops-table-by-table"],
)
def test_a_safe_catalog_passes_and_nothing_is_left(catspec, target):
    outcome = crash(catspec, target, kills=28)
    assert (outcome.status, outcome.findings) == (0, []), outcome.output
    assert outcome.rules["crash.keeps-acknowledged"] == "held"
    assert (outcome.report["leftovers"], outcome.report["unanswered"]) == ([], 0)
    assert list(catspec.scratch.iterdir()) == []


def test_an_adapter_is_killed_and_its_finding_shows_where(catspec, tmp_path):
    words = [catspec.program, "serve", "faulty:rename-is-saved-as-copy-and-drop"]
    command = shlex.join([*words, "--conf", f"catspec.store={tmp_path}"])
    outcome = crash_until_found(catspec, f"exec:{command}")
    (finding,) = outcome.findings
    lines = (outcome.folder / finding["trace"]).read_text().splitlines()
    steps = [(step["op"], step.get("error")) for step in map(json.loads, lines[1:])]
    assert steps[-4:] == [
        ("renameView", "Unknown"),
        ("reopen", None),
        ("loadView", None),
        ("loadView", None),
    ]
    assert finding["rate"]["runs"] == 10
    assert "--crash" in finding["hint"]


@pytest.mark.parametrize(
    ("target", "reason"),
    [
        ("memory", "memory has none"),
        ("spark:any.Catalog", "give --conf catspec.durable=true"),
        ("faulty:absence-is-cached", "does not name the feature durable"),
    ],
)
def test_a_target_without_a_lasting_store_cannot_be_crashed(catspec, target, reason):
    outcome = crash(catspec, target)
    assert outcome.status == 2
    assert reason in outcome.output


def test_an_adapter_that_is_given_a_secret_can_be_killed(catspec):
    target = f"exec:exec {shlex.quote(catspec.program)} serve sqlite:catalog.db"
    outcome = crash(catspec, target, "--conf", "password=correct-horse", kills=3)
    assert (outcome.status, outcome.findings) == (0, []), outcome.output
    assert any("was killed 3" in note for note in outcome.report["notes"])
