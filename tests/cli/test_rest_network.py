"""check of an Iceberg REST server: no false alarm and no silent pass on a network that fails."""

import os

import pytest
from faulty_proxy import FaultyProxy
from rest_server import RestServer

FULL = os.environ.get("CATSPEC_FULL") == "1"
CALLS = 3000 if FULL else 1500
RARELY = 0.005
# Late enough for the probing to be over.
LOST_AT = 600

each_seed = pytest.mark.parametrize("seed", range(1, 21) if FULL else [1])


def check(catspec, server, *flags, seed=1, calls=CALLS):
    return catspec.check(f"iceberg-rest:{server.url}", "--seed", seed, *flags, calls=calls)


def assert_passes(outcome):
    assert (outcome.status, outcome.findings) == (0, []), outcome.output


def statuses(outcome, start):
    return {status for rule, status in outcome.rules.items() if rule.startswith(start)}


def check_behind_503s(catspec, fault, *flags, **keywords):
    with RestServer(fault) as server, FaultyProxy(server.url, "503", share=RARELY) as proxy:
        outcome = check(catspec, proxy, *flags, **keywords)
    assert proxy.faults > 0
    return outcome


@each_seed
@pytest.mark.parametrize("fault", ["503", "gateway", "reset"])
def test_failures_that_do_not_repeat_are_counted_and_accuse_nobody(catspec, fault, seed):
    with RestServer() as server, FaultyProxy(server.url, fault, share=RARELY, seed=seed) as proxy:
        outcome = check(catspec, proxy, seed=seed)
    assert_passes(outcome)
    assert 0 < outcome.report["unanswered"] <= proxy.faults
    assert "unanswered" in outcome.stdout
    assert server.catalog.namespaces == {}


def test_a_short_burst_of_failures_is_outlasted(catspec):
    with RestServer() as server, FaultyProxy(server.url, "503", start=LOST_AT, burst=4) as proxy:
        outcome = check(catspec, proxy, calls=800)
    assert proxy.faults == 4
    assert_passes(outcome)


@each_seed
def test_a_denied_purge_leaves_its_rules_untested(catspec, seed):
    with RestServer("deny-purge") as server:
        outcome = check(catspec, server, seed=seed)
    assert_passes(outcome)
    purges = [rule for rule in outcome.report["rules"] if rule["id"].startswith("table.purge")]
    assert purges
    for rule in purges:
        assert rule["status"] == "unsupported"
        assert "403" in rule["reason"]
    assert outcome.rules["table.drop"] == "held"
    assert (outcome.report["leftovers"], server.catalog.namespaces) == ([], {})


def test_clean_up_purges_where_a_plain_drop_is_denied(catspec):
    with RestServer("deny-plain-drop") as server:
        outcome = check(catspec, server, calls=500)
    assert_passes(outcome)
    assert outcome.rules["table.drop"] == "unsupported"
    assert (outcome.report["leftovers"], server.catalog.namespaces) == ([], {})


def test_views_that_may_not_be_dropped_are_leftovers_and_no_finding(catspec):
    with RestServer("deny-drop-view") as server:
        outcome = check(catspec, server, calls=500)
    assert_passes(outcome)
    assert outcome.rules["view.drop"] == "unsupported"
    assert bool(outcome.report["leftovers"]) == bool(server.catalog.namespaces)


@each_seed
@pytest.mark.parametrize("habits", ["own-404-types", "no-endpoints", "no-endpoints own-404-types"])
def test_a_server_with_its_own_habits_passes_and_has_its_views_tested(catspec, habits, seed):
    with RestServer(*habits.split()) as server:
        outcome = check(catspec, server, seed=seed)
    assert_passes(outcome)
    for rule in ["view.create", "view.load-missing", "view.replace", "table.load-missing"]:
        assert outcome.rules[rule] == "held", rule


def test_a_server_that_implies_no_parents_passes(catspec):
    with RestServer("no-implied-parents") as server:
        outcome = check(catspec, server, calls=800)
    assert outcome.status == 0, outcome.output
    assert (outcome.report["leftovers"], server.catalog.namespaces) == ([], {})


@pytest.mark.parametrize("habits", ["", "own-404-types", "html-404"])
def test_a_server_without_endpoints_or_views_passes(catspec, habits):
    with RestServer("no-endpoints", "no-views", *habits.split()) as server:
        outcome = check(catspec, server, calls=300)
    assert_passes(outcome)
    assert statuses(outcome, "view.") == {"unsupported"}
    assert (outcome.report["leftovers"], server.catalog.namespaces) == ([], {})


@pytest.mark.parametrize(
    ("fault", "op", "severity"),
    [
        ("rename-keeps-source", "renameTable", "wrong-state"),
        ("removal-is-ignored", "alterTable", "wrong-state"),
        ("500-for-existing-table", "createTable", "wrong-error"),
        ("500-for-missing-table", "loadTable", "wrong-error"),
    ],
)
def test_a_fault_is_found_among_passing_failures(catspec, fault, op, severity):
    outcome = check_behind_503s(catspec, fault, calls=800)
    assert outcome.status == 1, outcome.output
    found = [it for it in outcome.findings if (it["op"], it["severity"]) == (op, severity)]
    assert found, outcome.output
    if severity == "wrong-error":
        assert "wrong-state" not in {finding["severity"] for finding in outcome.findings}
    assert (outcome.folder / found[0]["reproduction"]).is_file()


def test_a_500_for_an_odd_name_is_advice(catspec):
    outcome = check_behind_503s(catspec, "500-for-odd-names")
    assert outcome.status == 0, outcome.output
    assert {finding["severity"] for finding in outcome.findings} == {"advice"}


def test_a_500_for_the_loser_of_a_race_is_a_wrong_error(catspec):
    # Which racer loses, and whether it does so again, is up to the scheduler.
    for seed in range(1, 5):
        outcome = check_behind_503s(
            catspec, "500-for-race-losers", "--clients", 4, calls=0, seed=seed
        )
        if outcome.status != 0:
            break
    assert outcome.status == 1, outcome.output
    found = {(finding["rule"], finding["severity"]) for finding in outcome.findings}
    assert found == {("race.one-name", "wrong-error")}


@pytest.mark.parametrize("fault", ["hang", "reset", "503", "403", "refuse"])
def test_a_lost_server_is_exit_2_soon(catspec, fault):
    flags = ["--timeout", "200ms"] if fault == "hang" else []
    with RestServer() as server, FaultyProxy(server.url, fault, start=LOST_AT) as proxy:
        outcome = check(catspec, proxy, *flags, calls=20000)
    assert (outcome.status, outcome.findings) == (2, []), outcome.output
    assert LOST_AT <= proxy.requests <= LOST_AT + 100


def test_a_server_that_takes_no_more_writes_is_lost_too(catspec):
    with (
        RestServer() as server,
        FaultyProxy(server.url, "503", start=LOST_AT, writes_only=True) as proxy,
    ):
        outcome = check(catspec, proxy, calls=20000)
    assert (outcome.status, outcome.findings) == (2, []), outcome.output
    assert proxy.faults <= 100


def test_a_lost_server_causes_no_regressions(catspec):
    with RestServer() as server:
        assert_passes(check(catspec, server, "--write-known", "known.json", calls=800))
        for fault in ["503", "403"]:
            with FaultyProxy(server.url, fault, start=LOST_AT) as proxy:
                outcome = check(catspec, proxy, "--known", "known.json")
            assert (outcome.status, outcome.report["regressions"]) == (2, []), outcome.output
