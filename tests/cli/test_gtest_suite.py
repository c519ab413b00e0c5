"""CATSPEC_TEST_SUITE, through the program of tests/gtest, which is built beside the command."""

import json
import subprocess
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

import pytest

FAULTY = {"SPECIMEN": "rename-view-replaces-table"}
INVARIANTS = {"single_namespace", "orthogonality", "parents_exist", "reads_agree"}


@dataclass
class SuiteRun:
    status: int
    output: str
    cases: dict[str, ElementTree.Element]

    def having(self, result):
        """The text of each test that has a `failure`, or that was `skipped`."""
        found = {name: case.find(result) for name, case in self.cases.items()}
        return {name: part.text for name, part in found.items() if part is not None}


@pytest.fixture
def suite(catspec):
    def run(tests, env=None):
        program = Path(catspec.program).parents[1] / "tests/bin/sample_suites"
        done = subprocess.run(
            [program, f"--gtest_filter={tests}", "--gtest_output=xml:gtest.xml"],
            cwd=catspec.folder,
            env=catspec.environment(env),
            capture_output=True,
            encoding="utf-8",
            check=False,
        )
        cases = ElementTree.parse(catspec.folder / "gtest.xml").iter("testcase")
        return SuiteRun(done.returncode, done.stdout, {case.get("name"): case for case in cases})

    return run


def test_every_group_has_a_test_and_they_share_one_check(catspec, suite):
    run = suite("Memory.*")
    groups = {rule["id"].split(".")[0] for rule in json.loads(catspec("rules", "--json").stdout)}
    assert run.status == 0, run.output
    assert run.cases.keys() == groups | {"run"} | INVARIANTS
    assert run.output.count("the factory was called") == 1
    skipped = run.having("skipped")
    assert not skipped.keys() & {"run", "namespace", "table", "view", "relation", "cache"}
    assert not skipped.keys() & INVARIANTS
    assert "Not in the spark dialect" in skipped["paimon"]
    assert "needs --crash" in skipped["crash"]


def test_the_dialect_decides_what_is_skipped(suite):
    run = suite("Paimon.*")
    assert run.status == 0, run.output
    skipped = run.having("skipped")
    assert "view" in skipped
    assert "not in the paimon dialect" in skipped["orthogonality"]
    assert "paimon" not in skipped


def test_a_faulty_catalog_fails_in_its_group_as_on_the_terminal(catspec, suite):
    run = suite("Specimen.*", FAULTY)
    assert run.status == 1
    failures = run.having("failure")
    assert failures.keys() == {"relation", "single_namespace", "orthogonality"}
    assert "sample_suites.cpp:" in failures["relation"]
    terminal = catspec("check", "faulty:" + FAULTY["SPECIMEN"], "--seed", 3, "--calls", 600)
    finding = terminal.stdout.split("\nRules: ")[0].strip()
    assert "renameView" in finding
    assert finding in failures["relation"]
    assert finding in failures["single_namespace"]
    assert catspec("replay", "out/findings/relation.rename-view-over-table.jsonl").status == 1


def test_a_known_deviation_passes_and_another_does_not(catspec, suite):
    assert "known.json" in suite("Known.run", FAULTY).having("failure")["run"]
    assert suite("Known.*", {**FAULTY, "CATSPEC_WRITE_KNOWN": "1"}).status == 0
    run = suite("Known.*", FAULTY)
    assert run.status == 0
    assert "Known: relation.rename-view-over-table" in run.output
    assert "single-namespace: known" in run.having("skipped")["single_namespace"]
    other = suite("Known.*", {"SPECIMEN": "replace-view-merges-properties"})
    assert other.having("failure").keys() == {"view"}

    path = catspec.folder / "known.json"
    known = json.loads(path.read_text())
    known["profile"]["case.relations"] = "lower"
    path.write_text(json.dumps(known))
    failures = suite("Known.*", FAULTY).having("failure")
    assert failures.keys() == {"run"}
    assert "Regression: " in failures["run"]


def test_rules_that_are_left_out_are_skipped(suite):
    run = suite("Selected.*", FAULTY)
    assert run.status == 0
    skipped = run.having("skipped")
    assert run.cases.keys() - skipped.keys() - INVARIANTS == {"run", "view"}
    assert "skipped on request" in skipped["relation"]


@pytest.mark.parametrize(
    ("env", "cause"),
    [
        ({}, "the factory gave no catalog"),
        ({"SPECIMEN": "no-such-specimen"}, "no-such-specimen"),
        ({**FAULTY, "CATSPEC_SEED": "7x"}, "CATSPEC_SEED must be a whole number"),
    ],
)
def test_a_check_that_cannot_run_fails_every_test(suite, env, cause):
    run = suite("Specimen.*", env)
    failures = run.having("failure")
    assert run.status == 1
    assert failures.keys() == run.cases.keys()
    assert cause in failures["table"]


def test_the_environment_overrides_the_seed(suite):
    assert "seed 9." in suite("Memory.run", {"CATSPEC_SEED": "9"}).output


def test_the_examples_plugin_passes(suite):
    run = suite("Shelf.*")
    assert run.status == 0, run.output
    assert not run.having("skipped").keys() & {"namespace", "table", "alter"}
