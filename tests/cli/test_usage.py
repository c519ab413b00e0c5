"""Help, the rule reference, and what a wrong command line is told."""

import json
import re

import pytest


def test_help_names_the_commands_and_targets(catspec):
    done = catspec("--help")
    assert done.status == 0
    for word in ("check", "clean", "serve", "rules", "explain", "spark:CLASS", "exec:COMMAND"):
        assert word in done.stdout


def test_the_manual_has_every_flag_of_check(catspec, request):
    manual = (request.path.parents[2] / "docs/reference/options.md").read_text()
    flags = set(re.findall(r"^  (--[a-z-]+)", catspec("check", "--help").stdout, re.MULTILINE))
    assert "--seed" in flags
    assert {flag for flag in flags if f"`{flag}" not in manual} == set()


def test_version(catspec):
    done = catspec("--version")
    assert done.status == 0
    assert re.fullmatch(r"catspec \d+\.\d+\.\d+\n", done.stdout)


def test_no_command_is_no_pass(catspec):
    done = catspec()
    assert done.status == 2
    assert "Usage" in done.stderr


def test_rules_lists_what_explain_explains(catspec):
    rules = json.loads(catspec("rules", "--json").stdout)
    listed = [line.split()[0] for line in catspec("rules").stdout.splitlines()]
    assert listed == [rule["id"] for rule in rules]
    assert len(set(listed)) == len(listed) > 100
    done = catspec("explain", rules[-1]["id"])
    assert done.status == 0
    assert rules[-1]["statement"] in done.stdout


@pytest.mark.parametrize(
    ("line", "complaint"),
    [
        ("frobnicate", "frobnicate"),
        ("explain view.dorp", 'did you mean "view.drop"'),
        ("check", "TARGET"),
        ("check sqlit", 'did you mean "sqlite"'),
        ("check spark", "CLASS"),
        ("check memory:x", "takes nothing"),
        ("check faulty:no-such-specimen", "no-such-specimen"),
        ("check memory --frobnicate", "--frobnicate"),
        ("check memory --calls -1", "--calls"),
        ("check memory --calls many", "--calls"),
        ("check memory --time soon", "--time"),
        ("check memory --timeout 0", "--timeout"),
        ("check memory --jobs 999", "--jobs"),
        ("check memory --shard 0/2", "--shard"),
        ("check memory --shard 3/2", "--shard"),
        ("check memory --conf novalue", "KEY=VALUE"),
        ("check memory --table-property =v", "KEY=VALUE"),
        ("check memory --dialect hive", "--dialect"),
        ("check sqlite --dialect paimon", "not paimon"),
        ("check memory --jars x.jar", "spark:CLASS"),
        ("check memory --namespace a..b", "empty level"),
        ("check memory --namespace missing", "does not exist"),
        ("check memory --out /dev/null/out", "cannot write"),
        ("check memory --profile missing.json", "missing.json"),
        ("check memory --known missing.json", "missing.json"),
        ("check memory --write-known missing/known.json", "cannot write"),
        ("check memory --rules view.dorp", 'did you mean "view.drop"'),
        ("check memory --skip vew.*", "vew.*"),
        ("check memory --rules view.drop --skip view.*", "no rule"),
        ("clean memory --run yesterday", "not the id of a run"),
        ("clean memory --all --run x", "excludes"),
        ("clean sqlite:missing.db", "no catalog at missing.db"),
    ],
)
def test_bad_usage_is_named(catspec, line, complaint):
    done = catspec(*line.split())
    assert done.status == 2
    assert complaint in done.stderr


@pytest.mark.parametrize(
    "line",
    [
        "check memory --known",
        "check memory --write-known",
        "check memory --profile",
        "check memory --rules",
        "check memory --namespace",
        "clean memory --namespace",
        "explore --against memory --namespace",
        "migrate t.jsonl memory --namespace",
        "replay t.jsonl --against memory --namespace",
        "replay t.jsonl --profile",
        "shrink t.jsonl --against memory --namespace",
    ],
)
def test_an_unset_shell_variable_does_not_turn_a_flag_off(catspec, line):
    done = catspec(*line.split(), "")
    assert done.status == 2
    assert f"{line.split()[-1]}: must not be empty" in done.stderr
