"""How a run ends when time, memory, its terminal or its output gives out."""

import json
import re
import resource
import signal
import subprocess
import time
from pathlib import Path

import pytest
from trace_steps import EMPTY, as_text, at, create, on, replay

REPORTS = ["report.json", "report.html", "junit.xml"]


def calls_made(catspec):
    return int((catspec.folder / "calls").read_text())


def test_time_bounds_the_probe_and_a_run_that_ends_there_is_no_pass(catspec):
    done = catspec("check", catspec.failing("memory", delay=0.02), "--time", "1s", "--out", "out")
    assert done.status == 2, done.output
    assert "time ran out before the probe had ended" in done.stdout
    assert calls_made(catspec) < 75
    assert done.report["leftovers"] == []


def test_time_bounds_shrinking_and_progress_says_how_much_is_left(catspec):
    target = catspec.failing("faulty:ten-bugs", delay=0.005)
    done = catspec("check", target, "--time", "3s", "--out", "out")
    assert done.status == 1, done.output
    assert calls_made(catspec) < 650
    assert done.report["leftovers"] == []
    assert re.search(r"^.*, \d+ found, \ds left$", done.stderr, re.MULTILINE), done.stderr


def wait_for(path):
    for _ in range(3000):
        if path.exists():
            return
        time.sleep(0.01)
    pytest.fail(f"{path} never came")


def start_long_run(catspec):
    target = catspec.unruly("sqlite:store.db", "announce", 400)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    run = catspec.start("check", target, "--time", "60s", "--out", "out", **pipes)
    wait_for(catspec.folder / "announcement")
    return run


def test_a_hang_up_cleans_up_and_reports_though_nobody_listens(catspec):
    with start_long_run(catspec) as run:
        run.stdout.close()
        run.stderr.close()
        run.send_signal(signal.SIGHUP)
        assert run.wait(timeout=60) == 2
    assert json.loads((catspec.folder / "out/report.json").read_text())["interrupted"]
    assert catspec.serve("sqlite:store.db", on("listNamespaces", ""))[0]["ok"] == []


def test_a_run_that_is_killed_leaves_no_earlier_verdict(catspec):
    assert catspec("check", "memory", "--calls", 0, "--out", "out").status == 0
    with start_long_run(catspec) as run:
        run.kill()
    assert [name for name in REPORTS if (catspec.folder / "out" / name).exists()] == []


@pytest.mark.parametrize(
    "command",
    [
        ["check", "nonesuch"],
        ["check", "memory", "--no-such-flag"],
        ["check", "memory", "--known", "missing.json"],
        ["replay", "missing.jsonl", "--against", "memory"],
        ["shrink", "missing.jsonl", "--against", "memory"],
        ["explore", "--against", "nonesuch"],
        ["merge", "missing"],
    ],
    ids=" ".join,
)
def test_nor_does_one_that_never_begins(catspec, command):
    assert catspec("check", "memory", "--calls", 0, "--out", "out").status == 0
    assert catspec(*command, "--out", "out").status == 2
    assert [name for name in REPORTS if (catspec.folder / "out" / name).exists()] == []


def test_a_report_that_is_the_input_of_a_failed_command_is_kept(catspec):
    assert catspec("check", "memory", "--calls", 0, "--out", "out").status == 0
    assert catspec("merge", "out", "missing", "--out", "out").status == 2
    assert catspec("check", "nonesuch", "--profile", "out/report.json", "--out", "out").status == 2
    again = catspec("check", "memory", "--calls", 0, "--profile", "out/report.json", "--out", "out")
    assert again.status == 0, again.output


@pytest.mark.parametrize("command", [["check", "memory", "--calls", "0"], ["rules"], ["--version"]])
def test_output_that_cannot_be_written_is_status_2_with_the_cause(catspec, command):
    with open("/dev/full", "w") as full:
        run = catspec.start(*command, stdout=full, stderr=subprocess.PIPE, text=True)
    errors = run.communicate()[1]
    assert run.returncode == 2
    assert "cannot write to standard output: No space left on device" in errors


def test_a_lack_of_memory_is_status_2_with_the_cause(catspec):
    if b"__asan_init" in Path(catspec.program).read_bytes():
        pytest.skip("AddressSanitizer cannot start under a limit")
    lines = [{**EMPTY, "namespaces": [["a"]]}]
    lines += [create(f"a.t{n}", {"k": "v" * 1_000_000}, ok=None) for n in range(100)]
    (catspec.folder / "t.jsonl").write_text(as_text(lines))

    def limit():
        resource.setrlimit(resource.RLIMIT_DATA, (100 << 20, 100 << 20))

    command = ["replay", "t.jsonl", "--against", "memory"]
    run = catspec.start(*command, preexec_fn=limit, stderr=subprocess.PIPE, text=True)
    errors = run.communicate()[1]
    assert run.returncode == 2, errors
    assert "out of memory" in errors


def test_controls_that_reorder_text_are_escaped_in_every_report(catspec):
    controls = "\u061c\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069"
    wrong = at("loadTable", "a.t", error="NoSuchView", message=controls)
    done = replay(catspec, [EMPTY, wrong, at("tableExists", f"a.{controls}", ok=True)])
    assert done.status == 1
    for text in [done.stdout, *((done.folder / name).read_text() for name in REPORTS)]:
        assert not set(text) & set(controls)
    assert r"\xe2\x80\xae" in done.stdout
