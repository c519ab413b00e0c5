"""The schemas of reports and known deviations, against what the command writes."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SAMPLE = ROOT / "tests/cli/samples/report-1"


def read(path):
    return json.loads(path.read_bytes())


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    folder = tmp_path_factory.mktemp("written")
    program = os.environ.get("CATSPEC_BIN", ROOT / "build/bin/catspec")
    check = "check faulty:ten-bugs --calls 300 --shard 1/1 --write-known known.json --out one"
    for arguments in (check.split(), ["merge", "one", SAMPLE, "--out", "all"]):
        subprocess.run([program, *arguments], cwd=folder, capture_output=True, check=False)
    return folder


def test_every_report_is_valid_and_has_no_key_that_the_schema_lacks(validator, written):
    described = read(ROOT / "schemas/report.schema.json")["$defs"]
    finding_keys = {*described["finding"]["properties"], *described["signature"]["properties"]}
    reports = [read(path) for path in written.rglob("report.json")]
    assert len(reports) == 4
    for report in reports:
        validator("report.schema.json").validate(report)
        kind = "comparison" if "comparison" in report else "report"
        assert report.keys() <= described[kind]["properties"].keys()
        for finding in report.get("findings", []):
            assert finding.keys() <= finding_keys


@pytest.mark.parametrize(
    ("command", "key"), [(["migrate"], "migration"), (["replay", "--against"], "nowFailing")]
)
def test_a_report_of_a_job_on_another_catalog_is_valid(validator, tmp_path, command, key):
    program = os.environ.get("CATSPEC_BIN", ROOT / "build/bin/catspec")
    trace = ROOT / "traces/corpus/spark-relations.jsonl"
    words = [program, *command[:1], trace, *command[1:], "faulty:tables-only", "--out", tmp_path]
    subprocess.run(words, capture_output=True, check=False)
    report = read(tmp_path / "report.json")
    validator("report.schema.json").validate(report)
    described = read(ROOT / "schemas/report.schema.json")["$defs"]
    assert key in report
    assert report.keys() <= described["report"]["properties"].keys()
    for blocker in report.get("migration", {}).get("blockers", []):
        assert blocker.keys() == described["blocker"]["properties"].keys()


def test_the_coverage_is_valid(validator, written):
    coverage = read(written / "all/contract-coverage.json")
    validator("report.schema.json#/$defs/coverage").validate(coverage)


def test_every_file_of_known_deviations_is_valid(validator, written):
    for path in (written / "known.json", ROOT / "tests/cli/known-format-1.json"):
        assert read(path)["deviations"]
        validator("known.schema.json").validate(read(path))


@pytest.mark.parametrize(
    "keys",
    [{"catspec": 2}, {"calls": -1}, {"shard": {"index": 0, "count": 1}}, {"findings": [{}]}],
    ids=json.dumps,
)
def test_a_malformed_report_is_invalid(validator, keys):
    report = read(SAMPLE / "report.json")
    assert validator("report.schema.json").is_valid(report)
    assert not validator("report.schema.json").is_valid(report | keys)


def test_a_known_deviation_without_a_reason_is_invalid(validator):
    known = read(ROOT / "tests/cli/known-format-1.json")
    del known["deviations"][0]["reason"]
    assert not validator("known.schema.json").is_valid(known)
