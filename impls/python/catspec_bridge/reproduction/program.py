"""Puts a reproduction together: heading, copied definitions, set-up, calls and verdict."""

import pprint
from typing import Any

from catspec_bridge.arguments import Arguments, MalformedCallError
from catspec_bridge.json_lines import InputError, Json
from catspec_bridge.masking import is_secret
from catspec_bridge.reproduction.definitions import definitions_for
from catspec_bridge.reproduction.race import race_source
from catspec_bridge.reproduction.spelling import ReproductionSpelling
from catspec_bridge.reproduction.stages import stages_of
from catspec_bridge.reproduction.steps import (
    comparison_for,
    function_name,
    gives_table,
    in_listing_order,
    raised_class,
)
from catspec_bridge.reproduction.trace import Trace
from catspec_bridge.snippet import as_function
from catspec_bridge.target import Setup, Target

_COMMON_RUNTIME = (
    "catspec_bridge.errors",
    "catspec_bridge.reproduction.runtime",
    "catspec_bridge.reproduction.metadata_runtime",
)
_PLAIN_RUNTIME = "catspec_bridge.reproduction.plain_runtime"
_RACE_RUNTIME = "catspec_bridge.reproduction.race_runtime"
_LOCATIONS = ("getRootPath", "getDatabaseLocation", "getTableLocation", "getOptions")
_FROM_EARLIER_REPLIES = {"version", "timestamp", "requirements", "updates", "metadataLocation"}
_OWN_OPTIONS = "catspec."
_VERDICT_IN_TURN = "the last call ends as recorded"
_VERDICT_OF_RACE = "a round of the race ends as recorded"
_LASTING_PREFIX = [
    "PREFIX = f'repro_{uuid.uuid4().hex[:8]}_'",
    "print(f'working in namespaces that start with {PREFIX}, which are left behind')",
]
_FAILURE_HOOK = """import sys

# Exit with 2 if the program itself fails, since 1 means "reproduced".
sys.excepthook = lambda *error: (sys.__excepthook__(*error), sys.exit(2))"""


def write_program(target: Target, trace: Trace) -> str:
    """A program that exits 1 if the trace's last call ends as recorded, and 0 if it does not.

    If calls of the trace overlap, it repeats the race until all calls of a round end as recorded.
    """
    if trace.header.get("dialect", target.dialect) != target.dialect:
        raise InputError(
            f"the trace's dialect is {trace.header['dialect']!r}, "
            f"and {target.library} speaks {target.dialect!r}"
        )
    stages = stages_of(trace)
    try:
        header = Arguments(trace.header)
        verdict = _VERDICT_OF_RACE if stages else _VERDICT_IN_TURN
        heading = _heading(target, header.child("finding"), verdict)
        setup = target.setup(_without_own_options(header.properties("options")))
    except MalformedCallError as error:
        raise InputError(f"the trace's header: {error}") from None
    if stages:
        blocks = [*_set_up(target, setup, []), *race_source(target, stages)]
        runtime = [*_COMMON_RUNTIME, _RACE_RUNTIME]
    else:
        calls, made = _calls(target, trace, prefixed=not setup.temporary_options)
        opened = [*_set_up(target, setup, _LASTING_PREFIX), "catalog, held = open_catalog(), None"]
        blocks = [*opened, *calls, _verdict(target, setup, made)]
        runtime = [*_COMMON_RUNTIME, *([_PLAIN_RUNTIME] if _is_plain(setup, made[-1]) else [])]
    body = "\n\n\n".join(blocks)
    definitions = definitions_for(body, [*runtime, *target.runtime])
    return f"{heading}\n\n{_FAILURE_HOOK}\n\n{definitions}\n\n\n{body}\n"


def _is_plain(setup: Setup, last: Json) -> bool:
    """Whether the program can go by an exception's class, and do without the table of errors."""
    return bool(setup.temporary_options) and ("error" not in last or bool(raised_class(last)))


def _heading(target: Target, finding: Arguments, verdict: str) -> str:
    # The first two lines are fixed, since Python would read an encoding from a comment there.
    lines = [
        f"# Repeats a finding, seen with {target.release()}. The calls are at the end.",
        f"# Needs: pip install {target.requirement!r}",
        f'# Prints "reproduced" and exits 1 if {verdict}; else exits 0.',
    ]
    for key in ("rule", "statement"):
        if finding.has(key):
            lines.append(f"# {key.capitalize()}: {finding.text(key)!r}")
    if finding.has("allowed"):
        try:
            allowed = finding.text("allowed")
        except MalformedCallError:
            allowed = " or ".join(finding.names("allowed"))
        lines.append(f"# Allowed: {allowed!r}")
    return "\n".join(lines)


def _set_up(target: Target, setup: Setup, in_a_real_store: list[str]) -> list[str]:
    public = {k: repr(v) for k, v in setup.options.items() if not is_secret(k, v)}
    lines = ["folder = temporary_folder()"] if setup.temporary_options else [*in_a_real_store]
    entries = public | setup.temporary_options
    lines += ["options = {", *(f"    {key!r}: {value}," for key, value in entries.items()), "}"]
    secrets = sorted(setup.options.keys() - entries.keys())
    if secrets:
        lines.append(f"# Left out as secrets: {', '.join(map(repr, secrets))}")
    if secrets or not setup.temporary_options:
        lines.append("options.update(json.loads(os.environ.get('CATALOG_OPTIONS', '{}')))")
    opener = as_function("open_catalog", [f"return {target.opening}"])
    return ["\n".join(lines), opener]


def _calls(target: Target, trace: Trace, *, prefixed: bool) -> tuple[list[str], list[Json]]:
    """The source of the steps, and the recorded steps that it makes."""
    last_line, last = trace.steps[-1]
    looks_back = any(step.keys() & _FROM_EARLIER_REPLIES for _, step in trace.steps)
    spelling = ReproductionSpelling(prefixed=prefixed, detailed=looks_back or gives_table(last))
    blocks: list[str] = []
    made: list[Json] = []
    clients = [0]  # those that have a catalog, the current one last
    for line, step in trace.steps:
        if step.get("attribution") == "not-sent" and line != last_line:
            continue
        call = Arguments(step)
        try:
            snippet = target.translate(call, spelling)
            blocks += _switch_client(clients, call.integer("client", 0))
        except MalformedCallError as error:
            raise InputError(f"line {line}: {error}") from None
        except NotImplementedError as error:
            if line == last_line or step.get("error") != "Unsupported":
                raise InputError(f"line {line}: {error}") from None
            continue  # the bridge refused it, so it never reached the catalog
        spelling.remember(f"outcomes[{len(made)}]['ok']", step)
        made.append(step)
        blocks.append("@step\n" + as_function(function_name(len(made), step), snippet))
    return blocks, made


def _switch_client(clients: list[int], client: int) -> list[str]:
    if client < 0:
        raise MalformedCallError("'client' is negative")
    if client == clients[-1]:
        return []
    state = f"client_{client}" if client in clients else "open_catalog(), None"
    switch = f"client_{clients[-1]} = catalog, held\ncatalog, held = {state}"
    clients.append(client)
    return [switch]


def _verdict(target: Target, setup: Setup, made: list[Json]) -> str:
    last = made[-1]
    outcome = "outcomes[-1]"
    ignore = "" if setup.temporary_options else ", ignore=PREFIX"
    result = last.get("ok")
    if "error" in last:
        plain = _is_plain(setup, last)
        recorded = {"raised": raised_class(last)} if plain else {"error": last["error"]}
    elif comparable := comparison_for(made):
        outcome, recorded = f"{comparable.__name__}(outcomes)", comparable(made)
    elif last["op"] in _LOCATIONS:
        if isinstance(result, dict):
            result = _without_own_options(result)
        if setup.temporary_options:
            result = _relative(result, target.recorded_folder() or "")
            ignore = ", ignore=options['warehouse']"
        recorded = {"ok": result}
    else:
        recorded = {"ok": in_listing_order(last)}
    literal = pprint.pformat(recorded, width=88, sort_dicts=False).replace("\n", "\n" + " " * 11)
    return f"recorded = {literal}\nsys.exit(verdict({outcome}, recorded{ignore}))"


def _without_own_options(options: dict[str, str]) -> dict[str, str]:
    return {key: value for key, value in options.items() if not key.startswith(_OWN_OPTIONS)}


def _relative(result: Any, folder: str) -> Any:
    if isinstance(result, dict):
        return {key: _relative(value, folder) for key, value in result.items()}
    return result.removeprefix(folder) if isinstance(result, str) else result
