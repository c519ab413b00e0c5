"""A JVM catalog and a REST server, held to their files in scoreboard/known."""

import json

import pytest
from real_catalogs import SCOREBOARD, assert_confirmed, deviations, start

SEARCH = ["--calls", "2000"]
# With nothing known to run again, the search itself must come upon a deviation.
LONGER_SEARCH = ["--calls", "5000"]


@pytest.fixture(scope="module", params=["spark-in-memory-relations", "iceberg-rest"])
def running(request):
    with start(request.param) as catalog:
        yield catalog


@pytest.fixture(scope="module")
def known(running):
    return SCOREBOARD / "known" / f"{running.catalog.name}.json"


@pytest.fixture(scope="module")
def check(running, known, tmp_path_factory):
    return running.check(tmp_path_factory.mktemp("known"), [*SEARCH, "--known", known])


def test_nothing_is_new_and_nothing_has_regressed(check):
    assert check.status == 0, check.text


def test_every_known_deviation_is_still_there_and_has_a_reason(check, known):
    found = {(one["rule"], one["op"], one["mismatch"]) for one in deviations(check)}
    entries = json.loads(known.read_text(encoding="utf-8"))["deviations"]
    assert entries
    for entry in entries:
        assert (entry["rule"], entry["op"], entry["mismatch"]) in found, check.text
        assert "not yet reviewed" not in entry["reason"]


def test_a_stand_alone_program_confirms_each_finding(running, check):
    assert_confirmed(running, check)


def test_deviations_that_are_not_in_the_file_fail(running, known, tmp_path):
    emptied = tmp_path / "known.json"
    emptied.write_text(json.dumps({**json.loads(known.read_text("utf-8")), "deviations": []}))
    flags = [*LONGER_SEARCH, "--known", emptied, "--no-reproductions"]
    assert running.check(tmp_path / "out", flags).status == 1
