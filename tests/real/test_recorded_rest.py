"""Iceberg's test kit and PyIceberg, recorded through the proxy before Iceberg's own server."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

HERE = Path(__file__).resolve().parent
sys.path += [str(HERE.parent / "cli"), str(HERE.parent / "bench/rest")]

from processes import serving  # noqa: E402
from rest_recording import Recording  # noqa: E402
from testers import run_kit  # noqa: E402

CATALOG = "iceberg-rest"
PROGRAM = Path(os.environ.get("CATSPEC_BIN", HERE.parents[1] / "build/bin/catspec")).resolve()


def url_of(running):
    return running.environment["CATSPEC_REST_URL"]


def session(url, folder, namespace):
    command = [sys.executable, HERE / "pyiceberg_rest_session.py", url, folder, namespace]
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, check=False)
    assert done.returncode == 0, done.stderr[-4000:]
    return done.stdout.splitlines()


def judged(trace):
    """The exit status and the report."""
    command = [PROGRAM, "replay", trace, "--out", trace.parent / "out"]
    done = subprocess.run(command, timeout=600, check=False)
    return done.returncode, json.loads((trace.parent / "out/report.json").read_text())


def assert_no_alarm(proxy, *rules):
    status, report = judged(proxy.trace)
    assert (proxy.status, status, report["inconclusive"]) == (0, 0, 0)
    assert set(rules) <= {rule["id"] for rule in report["rules"] if rule["status"] == "held"}


def test_a_pyiceberg_session_is_the_same_and_raises_no_alarm(running, tmp_path):
    with Recording(PROGRAM, url_of(running), tmp_path / "t.jsonl") as proxy:
        results = session(proxy.url, tmp_path, "recorded")
    assert results == session(url_of(running), tmp_path, "direct")
    assert "sesame" not in proxy.trace.read_text("utf-8")
    assert_no_alarm(proxy, "commit.applies", "commit.staged-create", "rest.commit-requirement")


def test_a_planted_bug_is_named_at_its_line(running, tmp_path):
    planter = [sys.executable, HERE.parent / "bench/rest/proxy.py", url_of(running)]
    with (
        serving(*planter, "--bug", "null-order-follows-direction") as faulty,
        Recording(PROGRAM, faulty, tmp_path / "t.jsonl") as proxy,
    ):
        session(proxy.url, tmp_path, "planted")
    status, report = judged(proxy.trace)
    (finding,) = report["findings"]
    assert (status, finding["rule"]) == (1, "iceberg.sort-orders")
    named = proxy.steps[finding["sighting"]["line"] - 2]
    assert "add-sort-order" in [update["action"] for update in named["updates"]]


@pytest.mark.skipif(not os.environ.get("CATSPEC_FULL"), reason="the kit takes a minute")
def test_the_kit_raises_no_alarm_and_ends_as_without_the_proxy(running, tmp_path):
    with Recording(PROGRAM, url_of(running), tmp_path / "t.jsonl") as proxy:
        outcomes = run_kit(proxy.url, tmp_path / "recorded")
    assert outcomes == run_kit(url_of(running), tmp_path / "direct")
    assert_no_alarm(proxy, "commit.applies", "commit.register", "view.create", "table.rename")
