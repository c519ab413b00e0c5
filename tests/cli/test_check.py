"""A check's verdict, its report, and the flags that shape the search."""

import json
import os
import pty
import subprocess

import pytest

BUG = "faulty:cascade-is-ignored"


def without_run_id(outcome):
    return json.loads(json.dumps(outcome.report).replace(outcome.report["run"], ""))


def hits(outcome):
    return [rule["hits"] for rule in outcome.report["rules"]]


@pytest.mark.parametrize("target", ["memory", "sqlite", "warehouse"])
def test_our_catalogs_conform_and_leave_nothing(catspec, target):
    done = catspec.check(target)
    assert done.status == 0, done.output
    assert (done.findings, done.report["leftovers"]) == ([], [])
    assert done.rules["table.create"] == "held"
    assert list(catspec.scratch.iterdir()) == []


def test_a_deviation_is_exit_1_with_a_trace(catspec):
    done = catspec.check(BUG, "--seed", 7)
    assert done.status == 1
    report = done.report
    assert (report["catspec"], report["seed"], report["verdict"]) == (1, 7, "deviates")
    assert report["calls"] > 300
    finding = next(it for it in done.findings if it["rule"] == "namespace.drop-cascade")
    assert (finding["severity"], finding["op"]) == ("wrong-state", "dropNamespace")
    assert 0 < finding["callsToFind"] < report["calls"]
    assert 0 < finding["callsToShrink"] < report["calls"]
    trace = (done.folder / finding["trace"]).read_text()
    assert len(trace.splitlines()) == finding["steps"] + 1
    assert report["run"] not in trace
    assert done.rules["namespace.drop-cascade"] == "broken"
    assert "✗ a cascading drop of a non-empty namespace fails with" in done.stdout
    assert "  namespace.drop-cascade: A cascading drop" in done.stdout
    assert finding["trace"] in done.stdout


def test_what_was_not_tested_is_not_called_held(catspec):
    done = catspec.check("faulty:tables-only", calls=0)
    assert done.status == 0
    assert done.rules["view.create"] == "unsupported"
    assert set(done.rules.values()) == {"held", "unsupported", "unreached"}
    assert all(rule["hits"] > 0 for rule in done.report["rules"] if rule["status"] == "held")


def test_advice_fails_no_run(catspec):
    done = catspec.check("faulty:blank-value-is-refused", calls=0)
    assert done.status == 0
    assert {finding["severity"] for finding in done.findings} == {"advice"}


def test_one_seed_gives_one_run(catspec):
    first, again, other = (catspec.check(BUG, "--seed", seed, calls=1000) for seed in (5, 5, 6))
    assert without_run_id(first) == without_run_id(again)
    assert first.report["run"] != again.report["run"]
    assert hits(first) != hits(other)


def test_calls_bound_the_search_whatever_the_jobs(catspec):
    probing = catspec.check("memory", calls=0).report["calls"]
    for jobs in (1, 3):
        done = catspec.check("memory", "--jobs", jobs, calls=3000)
        assert done.status == 0
        assert 3000 <= done.report["calls"] - probing < 4000


def test_jobs_report_a_finding_once(catspec):
    done = catspec.check(BUG, "--jobs", 3, calls=3000)
    signatures = [(it["rule"], it["op"], it["mismatch"]) for it in done.findings]
    assert len(signatures) == len(set(signatures)) > 0


def test_time_ends_a_search_that_calls_would_not(catspec):
    done = catspec.check("memory", "--time", "50ms", calls=10**15)
    assert (done.status, done.report["interrupted"]) == (0, False)


def test_shards_share_the_calls_and_search_apart(catspec):
    one, two = (catspec.check("memory", "--shard", part, calls=4000) for part in ("1/2", "2/2"))
    assert hits(one) != hits(two)
    assert all(2000 <= done.report["calls"] < 3000 for done in (one, two))


def test_a_declared_choice_is_held(catspec):
    (catspec.folder / "profile.json").write_text('{"case.relations": "sensitive"}')
    assert catspec.check("faulty:case-preserving").status == 0
    assert catspec.check("faulty:case-preserving", "--profile", "profile.json").status == 1
    assert catspec.check("memory", "--profile", "profile.json").status == 0


def test_a_report_serves_as_a_profile(catspec):
    profile = catspec.check("memory").folder / "report.json"
    assert catspec.check("memory", "--profile", profile).status == 0
    done = catspec.check("faulty:no-purge", "--profile", profile)
    assert done.rules["table.purge"] == "broken"


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('{"case.relations": ', "line 1"),
        ("[]", "must be a JSON object"),
        ('{"catspec": 2}', "version 2"),
        ('{"case.relations": 1}', "case.relations"),
        ('{"case.relations": "title"}', "sensitive, lower, upper, preserved"),
        ('{"case.tables": "lower"}', "case.tables"),
        ('{"type.table.long": "integer"}', "would lose values"),
    ],
)
def test_a_bad_profile_is_refused(catspec, text, complaint):
    (catspec.folder / "profile.json").write_text(text)
    done = catspec.check("memory", "--profile", "profile.json")
    assert done.status == 2
    assert complaint in done.stderr


def test_a_skipped_rule_fails_nothing_and_is_not_called_held(catspec):
    done = catspec.check(BUG, "--skip", "view.drop,namespace.drop-*", calls=0)
    assert (done.status, done.findings) == (0, [])
    assert {"view.drop", "namespace.drop-cascade"} <= set(done.report["skipped"])
    assert done.rules["namespace.drop-cascade"] != "held"


def test_only_selected_rules_count(catspec):
    done = catspec.check(BUG, "--rules", "view.*", calls=0)
    assert done.status == 0
    assert {rule.split(".")[0] for rule, status in done.rules.items() if status == "held"} == {
        "view"
    }
    assert catspec.check(BUG, "--rules", "view.*", "--rules", "namespace.*", calls=0).status == 1


def test_a_selection_that_tests_nothing_is_no_pass(catspec):
    done = catspec.check("faulty:tables-only", "--rules", "view.*")
    assert done.status == 2
    assert "none of the selected rules" in done.stderr


def read_until_closed(terminal):
    shown = b""
    try:
        while piece := os.read(terminal, 4096):
            shown += piece
    except OSError:  # how Linux says that the other end has closed
        pass
    return shown.decode()


def test_progress_shows_on_a_terminal_only(catspec, monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    ours, theirs = pty.openpty()
    check = catspec.start("check", "memory", "--calls", 500, stdout=subprocess.PIPE, stderr=theirs)
    os.close(theirs)
    shown = read_until_closed(ours)
    os.close(ours)
    printed = check.communicate()[0]
    assert "of 500" in shown
    assert shown.endswith("\r\x1b[K")
    assert b"\x1b" not in printed
    assert "\x1b" not in catspec.check("memory").output
