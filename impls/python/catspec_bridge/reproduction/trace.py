"""Reads the trace of a finding."""

from dataclasses import dataclass
from typing import BinaryIO

from catspec_bridge.json_lines import InputError, Json, read_objects

TRACE_VERSION = 1


@dataclass(frozen=True)
class Trace:
    header: Json
    steps: list[tuple[int, Json]]  # each with its line number


def read_trace(stream: BinaryIO) -> Trace:
    """Reads a trace whose last call has a reply."""
    steps = list(read_objects(stream))
    header = steps.pop(0)[1] if steps and "catspec" in steps[0][1] else {}
    if header.get("catspec", TRACE_VERSION) != TRACE_VERSION:
        raise InputError(
            f"the trace has format version {header['catspec']!r}; this bridge reads {TRACE_VERSION}"
        )
    if not steps:
        raise InputError("the trace has no calls")
    line, last = steps[-1]
    if "ok" not in last and "error" not in last:
        raise InputError(f"line {line}: the last call has no recorded reply to compare with")
    return Trace(header, steps)
