"""--known and --write-known."""

import json
from pathlib import Path

import pytest

BUG = "faulty:cascade-is-ignored"
OTHER_BUG = "faulty:rename-upper-cases-new-name"
# The probe does not find this one, so with --calls 0 only its stored trace does.
DEEP_BUG = "faulty:rename-view-replaces-table"
MANY_SYMPTOMS = "faulty:view-in-missing-namespace-is-lost"
STORED = Path(__file__).with_name("known-format-1.json")


class KnownFile:
    def __init__(self, catspec):
        self.catspec = catspec
        self.path = catspec.folder / "known.json"

    def write(self, target, *flags, calls=0):
        done = self.catspec.check(target, "--write-known", self.path, *flags, calls=calls)
        assert done.status == 0, done.output
        return self.read()

    def read(self):
        return json.loads(self.path.read_text())

    def save(self, document):
        self.path.write_text(json.dumps(document))

    def check(self, target, *flags, calls=0):
        return self.catspec.check(target, "--known", self.path, *flags, calls=calls)


@pytest.fixture
def known(catspec):
    return KnownFile(catspec)


@pytest.fixture
def stored():
    return json.loads(STORED.read_text())


def notes(done):
    return " ".join(done.report["notes"])


def test_a_written_file_accepts_its_own_deviations_only(known):
    [entry] = known.write(BUG)["deviations"]
    assert (entry["rule"], entry["op"]) == ("namespace.drop-cascade", "dropNamespace")
    done = known.check(BUG, "--seed", 9)
    assert done.status == 0
    assert [finding["knownReason"] for finding in done.findings] == [entry["reason"]]
    assert done.rules["namespace.drop-cascade"] == "broken"
    assert known.check(OTHER_BUG).status == 1


def test_an_entry_that_the_search_misses_is_still_present(catspec, known, stored):
    assert catspec.check(DEEP_BUG, calls=0).findings == []
    known.save(stored)
    done = known.check(DEEP_BUG)
    assert (done.status, done.report["notes"]) == (0, [])
    assert [finding["knownReason"] for finding in done.findings] == ["Fixed in the next release."]


def test_an_entry_that_is_fixed_is_reported_and_then_dropped(known, stored):
    known.save(stored)
    done = known.check("memory")
    assert (done.status, done.findings) == (0, [])
    assert "relation.rename-view-over-table (renameView, succeeded) no longer" in done.stdout
    assert known.write("memory")["deviations"] == []


def test_an_entry_whose_trace_now_shows_another_fault_fails(known, stored):
    stored["deviations"][0]["mismatch"] = "class"
    known.save(stored)
    done = known.check(DEEP_BUG)
    assert done.status == 1
    assert "no longer reproduces" in notes(done)


def test_an_entry_that_cannot_be_run_is_not_called_fixed(catspec, known, stored):
    stored["deviations"][0]["trace"][-1]["to"] = ["a", "../u"]
    known.save(stored)
    assert "was not run again" in notes(known.check("sqlite:catalog.db"))
    assert known.write("sqlite:catalog.db")["deviations"] == stored["deviations"]


def test_a_known_fault_of_every_create_hides_no_fault_that_needs_a_table(catspec, known):
    known.write(catspec.unruly("memory", "garble", 0))
    done = known.check(catspec.unruly(OTHER_BUG, "garble", 0))
    assert done.status == 1, done.output
    assert {it["rule"] for it in done.findings if "knownReason" not in it} == {"table.rename"}


def test_an_entry_is_a_cause_and_is_shown_in_full_when_it_is_written(catspec, known):
    done = catspec.check(MANY_SYMPTOMS, "--write-known", known.path, calls=3000)
    [entry] = known.read()["deviations"]
    assert len(done.findings) > 1
    assert entry["title"] == done.report["causes"][0]["title"]
    assert len(entry["variants"]) >= len(done.findings) - 1
    assert "createView" in done.stdout
    assert "createView" not in known.check(MANY_SYMPTOMS).stdout


def test_a_cause_stays_known_under_rules_that_the_file_never_saw(known):
    [entry] = known.write(MANY_SYMPTOMS)["deviations"]
    written = {it["rule"] for it in [entry, *entry.get("variants", [])]}
    done = known.check(MANY_SYMPTOMS, "--seed", 2, calls=6000)
    assert done.status == 0, done.output
    assert {finding["rule"] for finding in done.findings} - written


def test_a_file_of_release_0_1_0_takes_in_the_other_symptoms_too(known):
    """It had an entry for each signature, with no title and no variants."""
    document = known.write(MANY_SYMPTOMS)
    [entry] = document["deviations"]
    document["deviations"] = [{key: entry[key] for key in entry.keys() - {"title", "variants"}}]
    known.save(document)
    done = known.check(MANY_SYMPTOMS, calls=3000)
    assert done.status == 0, done.output
    assert len(done.findings) > 1


def test_another_bug_with_a_known_signature_is_new(known):
    [entry] = known.write("faulty:nested-not-null-is-lost", calls=3000)["deviations"]
    done = known.check("faulty:nested-not-null-is-lost+decimal-scale-is-lost", calls=3000)
    assert done.status == 1
    [new] = [finding for finding in done.findings if "knownReason" not in finding]
    assert (new["rule"], new["op"]) == (entry["rule"], entry["op"])
    assert "decimal" in new["detail"]


def test_a_known_cause_that_has_come_to_lose_data_is_new(known):
    document = known.write(DEEP_BUG, calls=3000)
    assert [entry["harm"] for entry in document["deviations"]] == ["data-loss"]
    document["deviations"][0]["harm"] = "wrong-state"
    known.save(document)
    assert known.check(DEEP_BUG).status == 1
    assert "data-loss" in [entry["harm"] for entry in known.write(DEEP_BUG)["deviations"]]
    assert known.check(DEEP_BUG).status == 0


def test_an_entry_that_is_fixed_hides_nothing(known):
    known.write("faulty:nested-not-null-is-lost", calls=3000)
    done = known.check("faulty:map-values-become-nullable", calls=6000)
    assert done.status == 1
    assert "no longer reproduces" in notes(done)


def test_fixing_any_one_bug_keeps_the_build_green(known):
    bugs = ["cascade-is-ignored", "self-rename-drops-table", "view-in-missing-namespace-is-lost"]
    assert len(known.write("faulty:" + "+".join(bugs), calls=3000)["deviations"]) == len(bugs)
    for fixed in bugs:
        done = known.check("faulty:" + "+".join(it for it in bugs if it != fixed), calls=3000)
        assert done.status == 0, done.output
        assert notes(done).count("no longer reproduces") == 1


def test_rewriting_keeps_reasons_and_what_the_run_did_not_get_to(known, stored):
    known.save(stored)
    for flags in [(), ("--skip", "relation.*")]:
        document = known.write(DEEP_BUG, *flags)
        assert document["deviations"] == stored["deviations"]
        assert set(document["held"]) >= set(stored["held"])
    before = known.path.read_text()
    known.write(DEEP_BUG)
    assert known.path.read_text() == before


def test_with_both_flags_a_new_deviation_still_fails(catspec, known):
    known.write("memory")
    assert known.check(BUG, "--write-known", "proposed.json").status == 1
    assert catspec.check(BUG, "--known", "proposed.json", calls=0).status == 0


def test_a_failed_run_is_neither_known_nor_written(catspec, known):
    known.write(BUG)
    before = known.path.read_text()
    for target in (catspec.unruly(BUG, "refuse", 0), catspec.unruly(BUG, "die", 100)):
        assert known.check(target).status == 2
        done = catspec.check(target, "--write-known", known.path)
        assert done.status == 2
        assert "was not written" in notes(done)
        assert known.path.read_text() == before


@pytest.mark.parametrize("lesser", ["no-purge", "tables-only", "no-time-travel", "no-cascade"])
def test_losing_a_feature_fails_and_gaining_one_does_not(known, lesser):
    known.write("memory", calls=300)
    assert known.check(f"faulty:{lesser}").status == 1
    known.write(f"faulty:{lesser}")
    done = known.check("memory", calls=300)
    assert done.status == 0, done.output


def test_a_regression_names_its_rules_unless_they_are_skipped(known):
    known.write("memory")
    done = known.check("faulty:tables-only")
    assert any("view.create" in line for line in done.report["regressions"])
    assert known.check("faulty:tables-only", "--skip", "view.*,relation.*").status == 0


def test_a_rule_that_is_merely_unreached_is_no_regression(known):
    held = known.write("memory", calls=3000)["held"]
    done = known.check("memory")
    assert done.status == 0
    assert "unreached" in {done.rules[rule] for rule in held}


@pytest.mark.parametrize(
    ("changed", "regression"),
    [
        ("no-purge", "supports.purgeTable = yes, and now has no"),
        ("lower-folding", "case.relations = sensitive, and now has lower"),
        ("lossless-type-mapping", "type.table.byte = byte, and now has integer"),
    ],
)
def test_a_changed_choice_is_a_regression_and_no_accusation(known, changed, regression):
    profile = known.write("memory", calls=1500)["profile"]
    assert not [name for name in profile if name.startswith(("accepts.", "has."))]
    done = known.check(f"faulty:{changed}", calls=1500)
    assert (done.status, done.findings) == (1, [])
    assert regression in done.stdout


def test_the_run_that_wrote_a_file_passes_under_it(known):
    assert len(known.write("faulty:ten-bugs", calls=1500)["deviations"]) > 3
    done = known.check("faulty:ten-bugs", calls=1500)
    assert (done.status, done.report["notes"]) == (0, [])


def test_a_file_of_another_dialect_is_refused(catspec, known):
    known.write(BUG)
    for flag in ("--known", "--write-known"):
        done = catspec.check("memory", "--dialect", "paimon", flag, known.path, calls=0)
        assert done.status == 2
        assert "dialect" in done.stderr


@pytest.mark.parametrize(
    ("top", "entry", "complaint"),
    [
        ({"catspec": 2}, {}, "version 2"),
        ({"deviations": None}, {}, '"deviations" must be'),
        ({"deviations": [7]}, {}, "deviation 1"),
        ({"held": ["view.dorp"]}, {}, "view.dorp"),
        ({"profile": {"case.relations": "title"}}, {}, "case.relations"),
        (
            {},
            {"reason": " "},
            'relation.rename-view-over-table (renameView, succeeded): it has no "r',
        ),
        ({}, {"reason": None}, 'it has no "reason"'),
        ({}, {"rule": "view.dorp"}, 'deviation 1: unknown rule "view.dorp"'),
        ({}, {"trace": []}, "a header and at least one call"),
        ({}, {"trace": [{"catspec": 1}, {"op": "loadTabel"}]}, "trace line 2"),
    ],
)
def test_a_bad_file_is_refused_and_not_overwritten(catspec, known, stored, top, entry, complaint):
    stored["deviations"][0] |= entry
    known.save(stored | top)
    for flag in ("--known", "--write-known"):
        done = catspec("check", "memory", flag, "known.json")
        assert done.status == 2
        assert "known.json: " in done.stderr
        assert complaint in done.stderr
    assert known.read() == stored | top
