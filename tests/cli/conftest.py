"""Runs the catspec command for the end-to-end tests."""

import json
import os
import shlex
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]


@dataclass
class Outcome:
    """How one command ended. `folder` is what followed --out, if anything did."""

    status: int
    stdout: str
    stderr: str
    folder: Path | None

    @property
    def output(self):
        return self.stdout + self.stderr

    @property
    def report(self):
        """The parsed report.json."""
        assert self.folder, "the command had no --out"
        return json.loads((self.folder / "report.json").read_text())

    @property
    def findings(self):
        return self.report["findings"]

    @property
    def rules(self):
        """Each rule's status, by its id."""
        return {rule["id"]: rule["status"] for rule in self.report["rules"]}


class Catspec:
    """The command, run in a test's own folder and with its own TMPDIR."""

    def __init__(self, program, folder):
        self.program = str(program)
        self.folder = folder
        self.scratch = folder / "tmp"
        self.scratch.mkdir()
        self.checks = 0

    def environment(self, more=None):
        return {**os.environ, "TMPDIR": str(self.scratch), **(more or {})}

    def __call__(self, *arguments, stdin="", env=None, timeout=120):
        """Runs `catspec ARGUMENTS` to its end. `env` adds to the environment."""
        words = [str(argument) for argument in arguments]
        done = subprocess.run(
            [self.program, *words],
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            cwd=self.folder,
            env=self.environment(env),
            timeout=timeout,
            check=False,
        )
        out = self.folder / words[words.index("--out") + 1] if "--out" in words[:-1] else None
        return Outcome(done.returncode, done.stdout, done.stderr, out)

    def check(self, target, *flags, calls=300, **keywords):
        """Runs a short `catspec check` with a new --out folder."""
        self.checks += 1
        out = f"out-{self.checks}"
        return self("check", target, "--calls", calls, "--out", out, *flags, **keywords)

    def start(self, *arguments, **keywords):
        """Starts the command and gives its Popen. The keywords are Popen's."""
        words = [self.program, *map(str, arguments)]
        return subprocess.Popen(words, cwd=self.folder, env=self.environment(), **keywords)

    def unruly(self, target, habit, calls, *words):
        """An exec: target that answers so many calls as `target` does; see unruly_adapter.py."""
        script = ROOT / "tests/cli/unruly_adapter.py"
        command = [sys.executable, "-S", script, self.program, target, habit, calls, *words]
        return "exec:" + shlex.join(map(str, command))

    def failing(self, target, **plan):
        """An exec: target that fails some calls to `target`; see failing_adapter.py."""
        script = ROOT / "tests/cli/failing_adapter.py"
        plan = {key.rstrip("_"): value for key, value in plan.items()}
        command = [sys.executable, "-S", script, self.program, target, json.dumps(plan)]
        return "exec:" + shlex.join(map(str, command))

    def serve(self, target, *calls):
        """Initializes the target, makes these protocol calls, and gives their replies."""
        lines = [{"op": "initialize", "name": "test", "options": {}}, *calls]
        text = "".join(json.dumps({"seq": seq, **line}) + "\n" for seq, line in enumerate(lines))
        done = self("serve", target, stdin=text)
        assert done.status == 0, done.output
        return [json.loads(line) for line in done.stdout.splitlines()][1:]


@pytest.fixture
def catspec(tmp_path):
    """The program that CATSPEC_BIN names, by default build/bin/catspec."""
    program = Path(os.environ.get("CATSPEC_BIN", ROOT / "build/bin/catspec")).resolve()
    if not program.is_file():
        pytest.fail(f"{program} is missing: build it, or set CATSPEC_BIN")
    return Catspec(program, tmp_path)
