"""What must be true of the findings on any catalog. A module takes these tests by a subclass."""

import json

from real_catalogs import assert_confirmed, deviations


class FindingTests:
    def test_each_is_shrunk(self, check):
        assert max(finding["steps"] for finding in deviations(check)) <= 8, check.text

    def test_each_breaks_its_rule_as_recorded_and_when_run_again(self, running, check):
        for number, finding in enumerate(deviations(check)):
            for against in ([], running.target):
                out = check.folder / f"replay-{number}-{len(against)}"
                trace = check.folder / finding["trace"]
                done = running.catspec("replay", trace, *against, "--out", out)
                assert done.returncode == 1, done.stdout + done.stderr
                found = json.loads((out / "report.json").read_text(encoding="utf-8"))["findings"]
                assert finding["rule"] in [one["rule"] for one in found], done.stdout

    def test_the_library_alone_confirms_each(self, running, check):
        assert_confirmed(running, check)
