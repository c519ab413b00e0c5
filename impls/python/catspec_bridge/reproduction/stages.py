"""Finds which calls of a trace were in flight together."""

from dataclasses import dataclass

from catspec_bridge.arguments import Arguments, MalformedCallError
from catspec_bridge.json_lines import InputError, Json
from catspec_bridge.reproduction.trace import Trace


@dataclass(frozen=True)
class TimedStep:
    number: int  # its place among the trace's steps, from 1
    line: int
    step: Json
    client: int
    start: int
    end: int

    def precedes(self, later: "TimedStep") -> bool:
        """Whether it was answered before `later`, which started no sooner, was sent."""
        return self.client == later.client or self.end <= later.start


def stages_of(trace: Trace) -> list[list[TimedStep]]:
    """The steps by start, in stages that do not overlap. Empty if no two clients' calls do."""
    timed: list[TimedStep] = []
    latest = 0
    for number, (line, step) in enumerate(trace.steps, 1):
        call = Arguments(step)
        try:
            # A line without times follows all above it.
            start = call.integer("start", latest)
            end = call.integer("end", start)
            timed.append(TimedStep(number, line, step, call.integer("client", 0), start, end))
        except MalformedCallError as error:
            raise InputError(f"line {line}: {error}") from None
        latest = max(latest, end)
    stages: list[list[TimedStep]] = []
    for one in sorted(timed, key=lambda it: it.start):
        if not stages or all(earlier.precedes(one) for earlier in stages[-1]):
            stages.append([])
        stages[-1].append(one)
    return stages if len(stages) < len(timed) else []
