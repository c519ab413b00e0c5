"""Writes the part of a program that repeats a race: its calls, what they gave, and the clean-up."""

import pprint

from catspec_bridge.arguments import Arguments, MalformedCallError
from catspec_bridge.json_lines import InputError, Json
from catspec_bridge.reproduction.spelling import RaceSpelling
from catspec_bridge.reproduction.stages import TimedStep
from catspec_bridge.reproduction.steps import (
    comparison_for,
    function_name,
    gives_table,
    in_listing_order,
    raised_class,
)
from catspec_bridge.snippet import as_function
from catspec_bridge.target import Target

# These rest on what an earlier call left in the program, which the clients of a race do not share.
_STATEFUL = ("holdTable", "heldTable", "reopen")
_CREATIONS = (
    "createTable",
    "createTableLike",
    "createIcebergTable",
    "commitStagedTable",
    "commitStagedChanges",
    "updateTable",
    "registerTable",
)
# One failure that the catalog does not explain may be an accident.
_SIGHTINGS_OF_A_BARE_FAILURE = 3


def race_source(target: Target, stages: list[list[TimedStep]]) -> list[str]:
    """The blocks that follow the definition of `open_catalog`."""
    steps = [one for stage in stages for one in stage]
    history = [one.step for one in steps]
    blocks = [_function(target, one, steps[:place]) for place, one in enumerate(steps)]
    recorded = {one.number: _recorded(one, history[:place]) for place, one in enumerate(steps)}
    blocks.append(_clean_up(target, history))
    lines = ["# The steps of a stage are released together.", "STAGES = ["]
    for stage in stages:
        lines.append("    [")
        for place, one in enumerate(stage):
            after = [_name(earlier) for earlier in stage[:place] if earlier.precedes(one)]
            lines.append(_entry(one, after, recorded[one.number]))
        lines.append("    ],")
    arguments = "STAGES, open_catalog, clean_up, rounds=1000, seconds=60"
    if max(steps, key=lambda one: one.number).step.get("error") in ("Other", "Unknown"):
        arguments += f", times={_SIGHTINGS_OF_A_BARE_FAILURE}"
    return [*blocks, "\n".join([*lines, "]", f"sys.exit(race({arguments}))"])]


def _name(one: TimedStep) -> str:
    return function_name(one.number, one.step)


def _function(target: Target, one: TimedStep, started: list[TimedStep]) -> str:
    step = one.step
    try:
        if step.get("op") in _STATEFUL or step.keys() & {"version", "timestamp"}:
            raise NotImplementedError("a race's program cannot hold a table, reopen or travel back")
        if not step.keys() & {"ok", "error"}:
            raise NotImplementedError("a call of a race has no recorded reply to compare with")
        spelling = RaceSpelling(prefixed=True, detailed=gives_table(step))
        for earlier in started:
            if earlier.precedes(one):
                spelling.remember(f"results[{_name(earlier)}]", earlier.step)
        snippet = target.translate(Arguments(step), spelling)
    except (MalformedCallError, NotImplementedError) as error:
        raise InputError(f"line {one.line}: {error}") from None
    return as_function(_name(one), [line for line in snippet if line != "return None"], "catalog")


def _recorded(one: TimedStep, earlier: list[Json]) -> Json:
    """The step's outcome, as the program would put it."""
    step = one.step
    if "error" not in step:
        comparable = comparison_for([step])
        return comparable([*earlier, step]) if comparable else {"ok": in_listing_order(step)}
    if raised := raised_class(step):
        return {"raised": raised}
    raise InputError(f"line {one.line}: the message does not start with the exception's class")


def _entry(one: TimedStep, after: list[str], recorded: Json) -> str:
    start = f"        Step({_name(one)}, client={one.client}, "
    if after:
        start += f"after=({', '.join(after)},), "
    if comparable := comparison_for([one.step]):
        start += f"comparable={comparable.__name__}, "
    literal = pprint.pformat(recorded, width=80, sort_dicts=False)
    if len(start + literal) > 88:
        start = start.rstrip() + "\n" + " " * 13
    return f"{start}recorded={literal.replace(chr(10), chr(10) + ' ' * 22)}),"


def _clean_up(target: Target, history: list[Json]) -> str:
    """Drops every name that a step tried to make, whatever the catalog answered."""
    made = dict.fromkeys(_CREATIONS, "ident") | {"renameTable": "to"}
    tables = {tuple(step[made[step["op"]]]) for step in history if step["op"] in made}
    namespaces = {tuple(step["namespace"]) for step in history if step["op"] == "createNamespace"}
    namespaces |= {table[:-1] for table in tables if len(table) > 1}
    drops = [{"op": "dropTable", "ident": list(table)} for table in sorted(tables)]
    drops += [{"op": "dropNamespace", "namespace": list(n)} for n in sorted(namespaces)[::-1]]
    spelling = RaceSpelling(prefixed=True, detailed=False)
    body = []
    for drop in drops:
        snippet = target.translate(Arguments(drop), spelling)
        statement = next(line.strip() for line in snippet if "catalog.drop_" in line)
        body += ["with suppress(Exception):", f"    {statement}"]
    return as_function("clean_up", body or ["pass"], "catalog")
