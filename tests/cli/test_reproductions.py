"""Each finding on a real catalog comes with a program that shows it without catspec."""

import importlib.util
import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

# Stands in for a bridge: it serves a faulty catalog, and its "program" is the trace it was given.
FAKE_PYTHON = """#!/bin/sh
case "$*" in
  *--reproduce*) {reproduce} ;;
  *) exec '{catspec}' serve {target} ;;
esac
"""
FAULTY = "faulty:rename-upper-cases-new-name"


def fake_bridge(catspec, reproduce, target=FAULTY):
    """The environment in which `pyiceberg:mine` is that bridge."""
    python = catspec.folder / "bin/python3"
    python.parent.mkdir()
    python.write_text(
        FAKE_PYTHON.format(reproduce=reproduce, catspec=catspec.program, target=target)
    )
    python.chmod(0o755)
    return {"PATH": f"{python.parent}:{os.environ['PATH']}"}


def check_through_fake_bridge(catspec, reproduce, *flags, target=FAULTY):
    env = fake_bridge(catspec, reproduce, target)
    return catspec.check("pyiceberg:mine", *flags, calls=0, env=env)


def rerun_through_fake_bridge(catspec, command, *flags):
    found = catspec.check(FAULTY, calls=0)
    trace = found.folder / found.findings[0]["trace"]
    env = fake_bridge(catspec, "touch started; cat")
    return catspec(command, trace, "--against", "pyiceberg:mine", *flags, env=env)


def given_to_the_bridge(done):
    text = (done.folder / done.findings[0]["reproduction"]).read_text()
    header, *steps = map(json.loads, text.splitlines())
    return header, steps


def test_the_bridge_gets_the_finding_the_options_and_the_table_properties(catspec):
    flags = ["--conf", "region=north", "--conf", "token=hush"]
    flags += ["--table-property", "tier=gold", "--table-property", "password=hush"]
    done = check_through_fake_bridge(catspec, "cat", *flags)
    header, steps = given_to_the_bridge(done)
    assert header["finding"]["rule"] == done.findings[0]["rule"] == "table.rename"
    assert header["options"] == {"region": "north", "token": "***"}
    assert header["name"] == "catspec"
    tables = [step["table"] for step in steps if step["op"] == "createTable"]
    assert tables[0]["properties"] == {"tier": "gold", "password": "***"}
    assert "hush" not in json.dumps(steps)


def test_the_steps_work_in_the_users_namespace(catspec):
    # Declaring a choice that the catalog does not make gives a finding in any namespace.
    (catspec.folder / "profile.json").write_text('{"case.relations": "lower"}')
    flags = ("--namespace", "default", "--profile", "profile.json")
    done = check_through_fake_bridge(catspec, "cat", *flags, target="faulty:built-in-namespace")
    _, steps = given_to_the_bridge(done)
    assert (steps[0]["op"], steps[0]["namespace"]) == ("createNamespace", ["default"])
    assert {step["ident"][0] for step in steps if "ident" in step} == {"default"}
    assert '"a"' not in json.dumps(steps)


def test_a_bridge_that_fails_gives_a_note_and_the_same_verdict(catspec):
    done = check_through_fake_bridge(catspec, "echo cannot translate >&2; exit 2")
    assert done.status == 1
    assert "reproduction" not in done.findings[0]
    assert "has no reproduction: the bridge exited with status 2: cannot translate" in done.stdout


def test_no_reproductions_starts_no_bridge(catspec):
    done = check_through_fake_bridge(catspec, "touch started; cat", "--no-reproductions")
    assert done.status == 1
    assert not (catspec.folder / "started").exists()


@pytest.mark.parametrize("command", ["replay", "shrink"])
def test_replay_and_shrink_write_reproductions(catspec, command):
    done = rerun_through_fake_bridge(catspec, command, "--out", "again")
    header, steps = given_to_the_bridge(done)
    assert header["finding"]["rule"] == "table.rename"
    assert "renameTable" in [step["op"] for step in steps]


@pytest.mark.parametrize(
    "words",
    [
        "replay --out again --no-reproductions",
        "shrink --out again --no-reproductions",
        "shrink --out small.jsonl",
        "replay",
    ],
)
def test_replay_and_shrink_write_none_unless_there_is_a_folder_for_them(catspec, words):
    done = rerun_through_fake_bridge(catspec, *words.split())
    assert done.status == 1, done.output
    assert not (catspec.folder / "started").exists()


def test_the_bridge_gets_a_race_with_its_times_and_only_the_tables_that_show_it(catspec):
    racy = "faulty:alter-table-writes-back-a-copy"
    # A copy from before another table took the name can break race.one-name as well.
    flags = ["--clients", "4", "--rules", "race.lost-update"]
    done = check_through_fake_bridge(catspec, "cat", *flags, target=racy)
    assert done.findings[0]["rule"] == "race.lost-update"
    _, steps = given_to_the_bridge(done)
    recorded = (done.folder / done.findings[0]["trace"]).read_text().splitlines()[1:]
    assert [step["start"] for step in steps] == [json.loads(line)["start"] for line in recorded]
    assert next(step for step in steps if step["op"] == "createTable")["ok"] is None
    assert "columns" in steps[-1]["ok"]


def test_a_stale_cache_gets_a_program_with_its_clients(catspec):
    stale = "faulty:invalidate-table-is-ignored"
    done = check_through_fake_bridge(catspec, "cat", "--clients=2", "--races=1", target=stale)
    _, steps = given_to_the_bridge(done)
    assert {step.get("client", 0) for step in steps} == {0, 1}


def test_a_crash_gets_no_program(catspec):
    unsafe = f"faulty:answers-before-saving --conf 'catspec.store={catspec.folder}'"
    done = check_through_fake_bridge(catspec, "cat", "--crash", "--kills=10", target=unsafe)
    assert done.findings[0]["rule"].startswith("crash."), done.output
    assert "reproduction" not in done.findings[0]
    assert "no reproduction" not in done.stdout


@pytest.mark.skipif(not importlib.util.find_spec("pyiceberg"), reason="needs PyIceberg")
def test_a_pyiceberg_finding_reproduces_without_catspec(catspec):
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = catspec.check("pyiceberg:sql", calls=0, env={"PATH": path}, timeout=600)
    assert done.status == 1
    program = done.folder / done.findings[0]["reproduction"]
    ran = subprocess.run([sys.executable, program], capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout.splitlines()[-1]) == (1, "reproduced")
