"""pypaimon's FileSystemCatalog, checked with no profile."""

from finding_tests import FindingTests
from real_catalogs import data_losses, statuses

CATALOG = "pypaimon"
CALLS = 3000


def test_finds_that_a_system_table_can_be_created(check):
    assert check.status == 1
    assert statuses(check)["paimon.system-table-not-created"] == "broken", check.text


def test_soon_finds_that_dropping_a_system_table_deletes_its_table(check):
    calls_to_find = [
        finding["callsToFind"]
        for finding, step in data_losses(check)
        if step["op"] == "dropTable" and step["ident"][-1].endswith("$snapshots")
    ]
    assert calls_to_find, check.text
    assert min(calls_to_find) <= 1500


def test_rows_and_files_hold(check):
    for rule in ("rows.kept", "rows.no-others", "files.kept"):
        assert statuses(check)[rule] == "held", check.text


def test_finds_that_a_key_need_not_be_a_column(check):
    assert statuses(check)["paimon.keys-are-columns"] == "broken", check.text


def test_the_ignore_flags_hold(check):
    for rule in ("paimon.ignore-if-exists", "paimon.ignore-if-not-exists"):
        assert statuses(check)[rule] == "held", check.text


class TestFindings(FindingTests):
    pass
