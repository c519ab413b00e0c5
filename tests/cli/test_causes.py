"""Causes as every kind of report shows them, and --fail-on."""

import json
import re
from xml.etree import ElementTree

import pytest

HARMS = ["data-loss", "wrong-state", "unavailable", "wrong-error", "advice"]
# One bug of each harm, in that order. The second breaks two rules.
BUGS = [
    "drop-table-drops-view",
    "self-rename-of-missing-table-succeeds",
    "cascade-is-ignored",
    "missing-view-says-no-such-table",
    "blank-value-is-refused",
]
ALL = "faulty:" + "+".join(BUGS)
CALLS = 8000
SELF_RENAME = "renaming a missing table onto itself succeeds"


def titles(report):
    return [cause["title"] for cause in report["causes"]]


def test_each_cause_is_shown_once_and_the_worst_first(catspec):
    done = catspec.check(ALL, "--conf", "flavour=unmistakable", calls=CALLS)
    causes = done.report["causes"]
    assert [cause["harm"] for cause in causes] == HARMS
    assert {cause["reach"] for cause in causes} == {"untried"}
    assert causes[1]["title"] == SELF_RENAME
    assert sorted(it for cause in causes for it in cause["findings"]) == [
        *range(len(done.findings))
    ]

    assert re.findall(r"^[✗!] (.*?)  ", done.stdout, re.MULTILINE) == titles(done.report)
    assert "It also breaks relation.rename-table-from-view." in done.stdout
    assert "✗ 4 deviations, with 1 piece of advice," in done.stdout

    page = (done.folder / "report.html").read_text()
    assert page.count("<article") == len(causes)
    assert page.count("unmistakable") == 1
    assert set(re.findall(r'href="#([^"]+)"', page)) <= set(re.findall(r' id="([^"]+)"', page))

    cases = {
        it.get("name"): it for it in ElementTree.parse(done.folder / "junit.xml").iter("testcase")
    }
    failed = [
        case.find("failure").get("message")
        for case in cases.values()
        if case.find("failure") is not None and case.get("classname") != "catspec.invariant"
    ]
    assert sorted(failed) == sorted(titles(done.report)[:4])
    assert SELF_RENAME in cases["relation.rename-table-from-view"].find("skipped").get("message")


def test_merge_joins_the_symptoms_that_several_runs_met(catspec):
    bug = "faulty:view-in-missing-namespace-is-lost"
    runs = [catspec.check(bug, "--seed", seed, calls=3000) for seed in (1, 2, 3)]
    merged = catspec("merge", *(run.folder for run in runs), "--out", "all")
    [cause] = merged.report["causes"]
    assert cause["harm"] == "data-loss"
    assert len(cause["findings"]) == len(merged.findings) > 1


def test_two_causes_with_one_signature_have_a_trace_each(catspec):
    done = catspec.check("faulty:nested-not-null-is-lost+decimal-scale-is-lost", calls=3000)
    merged = catspec("merge", done.folder, "--out", "again")
    assert merged.report["causes"] == done.report["causes"]
    paths = [finding["trace"] for finding in done.findings]
    assert len(set(paths)) == len(paths) >= 2
    # A later run leaves none of them behind.
    catspec("check", "memory", "--calls", 0, "--out", done.folder)
    assert list((done.folder / "findings").iterdir()) == []


@pytest.mark.parametrize("harm", HARMS)
def test_fail_on_sets_the_least_harm_that_fails(catspec, harm):
    bug = "faulty:" + BUGS[HARMS.index(harm)]
    done = catspec.check(bug, calls=CALLS)
    assert done.status == (0 if harm == "advice" else 1)
    for least in HARMS:
        status = 1 if HARMS.index(harm) <= HARMS.index(least) else 0
        assert catspec("merge", done.folder, "--fail-on", least).status == status, least


def test_a_cause_below_fail_on_is_shown_and_fails_nothing(catspec):
    done = catspec.check("faulty:cascade-is-ignored", "--fail-on", "wrong-state", calls=0)
    assert (done.status, done.report["verdict"]) == (0, "conforms")
    assert "! a cascading drop of a non-empty namespace fails" in done.stdout
    assert "No failing deviation found, with 1 deviation below --fail-on," in done.stdout
    assert "<failure" not in (done.folder / "junit.xml").read_text()
    assert catspec("merge", done.folder).status == 0
    trace = done.folder / done.findings[0]["trace"]
    assert catspec("replay", trace, "--fail-on", "wrong-state").status == 0
    assert catspec("replay", trace, "--fail-on", "unavailable").status == 1


def test_an_unknown_harm_is_refused_with_the_choices(catspec):
    done = catspec("check", "memory", "--fail-on", "severe")
    assert done.status == 2
    assert "data-loss, wrong-state" in done.stderr


def test_a_finding_shows_the_columns_and_the_message_that_matter(catspec):
    done = catspec.check("faulty:batch-keeps-changes-before-a-bad-one", calls=3000)
    [cause] = done.report["causes"]
    lead = done.findings[cause["findings"][0]]
    steps = (done.folder / lead["trace"]).read_text().splitlines()
    message = json.loads(steps[lead["stepAtFault"]])["message"]
    assert re.search(r"createTable +a\.t \(x: integer", done.stdout)
    assert f"the step at fault said: {message}" in done.stdout
    assert "fails, yet leaves the table with the wrong" in cause["title"]


def test_a_destroyed_view_is_named_and_a_lost_comment_is_no_loss(catspec):
    destroyed = catspec.check("faulty:drop-table-drops-view", calls=3000)
    assert "Afterwards the view that was a.t cannot be loaded" in destroyed.stdout
    comment = catspec.check("faulty:rename-column-drops-comment", calls=CALLS)
    assert [cause["harm"] for cause in comment.report["causes"]] == ["wrong-state"]


def test_bugs_of_two_dialects_cannot_be_combined(catspec):
    done = catspec("check", "faulty:cascade-is-ignored+paimon-root-path-is-empty")
    assert done.status == 2
    assert "cannot be combined" in done.stderr
