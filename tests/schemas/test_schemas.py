"""The schemas against the stored samples, which the C++ tests hold to be the encoder's output."""

import json
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


def sample(name):
    lines = (ROOT / "tests/traces/samples" / name).read_bytes().splitlines()
    return [json.loads(line) for line in lines]


def test_every_encoded_trace_line_is_valid(validator):
    for name in ("format-1.jsonl", "commits-1.jsonl", "data-1.jsonl", "marks-1.jsonl"):
        for line in sample(name):
            validator("trace.schema.json").validate(line)


def test_every_encoded_call_and_reply_is_valid(validator):
    lines = sample("protocol-1.jsonl")
    for call, reply in zip(lines[::2], lines[1::2], strict=True):
        validator("protocol.schema.json#/$defs/call").validate(call)
        validator("protocol.schema.json#/$defs/reply").validate(reply)
        validator("protocol.schema.json#/$defs/exchange").validate(call | reply)


def test_the_schema_and_the_manual_have_the_encoders_operations():
    names = ["format-1.jsonl", "commits-1.jsonl", "data-1.jsonl"]
    encoded = {line["op"] for name in names for line in sample(name)[1:]}
    schema = json.loads((ROOT / "schemas/protocol.schema.json").read_bytes())
    assert set(schema["$defs"]["arguments"]["properties"]["op"]["enum"]) == encoded
    manual = (ROOT / "docs/reference/protocol.md").read_text(encoding="utf-8")
    assert {op for op in encoded if f"`{op}`" not in manual} == set()


@pytest.mark.parametrize(
    "line",
    [
        {"catspec": 2},
        {"op": "loadTabel", "ident": ["t"]},
        {"op": "loadTable"},
        {"op": "loadTable", "ident": []},
        {"op": "loadTable", "ident": ["t"], "version": "1", "timestamp": 1},
        {"op": "loadTable", "ident": ["t"], "ok": {"columns": [{"name": "x"}]}},
        {"op": "tableExists", "ident": ["t"], "ok": "yes"},
        {"op": "loadRelation", "ident": ["t"], "ok": {}},
        {"op": "alterTable", "ident": ["t"], "changes": [{"change": "setProperty", "key": "k"}]},
        {"op": "reopen", "error": "Oops"},
        {"op": "reopen", "ok": None, "error": "Other"},
        {"op": "reopen", "start": 1},
        {"op": "mark", "changed": "rows"},
        {"op": "mark", "ident": ["a", "t"], "namespace": ["a"]},
    ],
    ids=json.dumps,
)
def test_a_malformed_trace_line_is_invalid(validator, line):
    assert not validator("trace.schema.json").is_valid(line)


@pytest.mark.parametrize("line", [{"op": "reopen"}, {"ok": None}, {"seq": 1}], ids=json.dumps)
def test_a_malformed_protocol_line_is_invalid(validator, line):
    assert not validator("protocol.schema.json").is_valid(line)
