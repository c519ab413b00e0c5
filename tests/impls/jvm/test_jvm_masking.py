"""The bridge's masking, against the table that the C++ and Python maskers are held to as well."""

import json
import os
import subprocess
from pathlib import Path

import pytest

CASES = json.loads((Path(__file__).parents[2] / "secret_cases.json").read_text(encoding="utf-8"))


@pytest.fixture
def mask(class_path, probes):
    """Gives the rows, each of `options` and a `text`, as MaskingDriver masks them."""

    def run(rows):
        assert rows
        path = f"{probes}{os.pathsep}{class_path}"
        command = ["java", "-XX:TieredStopAtLevel=1", "-cp", path, "probe.MaskingDriver"]
        given = json.dumps(rows).encode()
        return json.loads(subprocess.check_output(command, input=given))

    return run


def test_options_are_masked_by_key_and_by_form(mask):
    cases = [(key, "v", "***") for key in CASES["secretKeys"]]
    cases += [(key, "", "") for key in CASES["secretKeys"]]
    cases += [(key, "v", "v") for key in CASES["plainKeys"]]
    cases += [("k", case["text"], case["masked"]) for case in CASES["secretValues"]]
    cases += [("k", case["masked"], case["masked"]) for case in CASES["secretValues"]]
    cases += [("k", text, text) for text in CASES["plainValues"]]
    rows = mask([{"options": {key: value}, "text": ""} for key, value, _ in cases])
    assert [row["options"] for row in rows] == [{key: shown} for key, _, shown in cases]


def test_known_values_are_taken_out_of_messages(mask):
    cases = CASES["messages"]
    assert [row["text"] for row in mask(cases)] == [case["masked"] for case in cases]
