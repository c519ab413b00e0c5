"""The bridge's masking, against the table that the C++ and Java maskers are held to as well."""

import json
from pathlib import Path

import pytest

from catspec_bridge.masking import is_secret, masked, message_of

CASES = json.loads((Path(__file__).parents[2] / "secret_cases.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("key", CASES["secretKeys"])
def test_a_secret_key_hides_its_value(key):
    assert masked({key: "v"}) == {key: "***"}
    assert masked({key: ""}) == {key: ""}
    assert is_secret(key, "v")


@pytest.mark.parametrize("key", CASES["plainKeys"])
def test_a_plain_key_keeps_its_value(key):
    assert masked({key: "v"}) == {key: "v"}
    assert not is_secret(key, "v")


@pytest.mark.parametrize("case", CASES["secretValues"])
def test_credentials_are_told_by_their_form(case):
    for text in (case["text"], case["masked"]):
        assert masked({"k": text}) == {"k": case["masked"]}
        assert is_secret("k", text)


@pytest.mark.parametrize("text", CASES["plainValues"])
def test_a_plain_value_is_kept(text):
    assert masked({"k": text}) == {"k": text}
    assert not is_secret("k", text)


@pytest.mark.parametrize("case", CASES["messages"])
def test_known_values_are_taken_out_of_messages(case):
    assert message_of(OSError(case["text"]), case["options"]) == "OSError: " + case["masked"]


def test_nested_options_count_by_their_whole_path():
    options = {"header": {"X-Key": "hunter2"}, "ssl": {"cabundle": "ca.pem"}}
    assert masked(options) == {"header": "***", "ssl": "{'cabundle': 'ca.pem'}"}
    assert message_of(OSError("hunter2 ca.pem"), options) == "OSError: *** ca.pem"


@pytest.mark.parametrize("own", ["failed", "long " * 60])
def test_the_root_cause_comes_before_the_message_is_cut_and_is_masked(own):
    error, between = RuntimeError(own), ValueError("between")
    error.__cause__, between.__cause__ = between, OSError("refused hunter2")
    message = message_of(error, {"password": "hunter2"})
    assert message.startswith("RuntimeError: ")
    assert "; caused by OSError: refused ***" in message[:80]
    assert own in message
