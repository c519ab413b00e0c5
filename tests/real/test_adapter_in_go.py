"""The adapter for iceberg-go, which was written from the adapter guide alone."""

from real_catalogs import data_losses, start, statuses
from scoring.confirming import Confirmation, confirm
from scoring.results import first_findings


def test_a_check_finds_its_data_losses_and_a_replay_shows_each_cause_again(tmp_path):
    with start("iceberg-go") as running:
        check = running.check(tmp_path, ["--calls", "6000"])
        assert set(confirm(running, first_findings(check))) == {Confirmation.REPLAYED}
    assert {step["op"] for _, step in data_losses(check)} == {"alterNamespace", "purgeTable"}
    # Only Spark asks for these, and the library has an API of its own.
    assert statuses(check)["alter.rejection-class"] == "unsupported"
    assert statuses(check)["relation.create-table-over-view"] == "held"
