"""Runs the launcher as catspec does."""

import json
import os
import subprocess
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
LAUNCHER = ROOT / "impls/jvm/catspec-jvm"
# The fixtures are written against the default Spark, whichever one is installed.
ENVIRONMENT = {key: value for key, value in os.environ.items() if key != "SPARK_HOME"}
ENVIRONMENT["PYTHONPATH"] = str(Path(__file__).parent / "without_pyspark")
# Verifying Spark's classes is a good part of each JVM's start.
ENVIRONMENT["CATSPEC_JAVA_OPTS"] = "-XX:+UnlockDiagnosticVMOptions -XX:-BytecodeVerificationRemote"


def launch(*arguments, stdin="", launcher=LAUNCHER, **environment):
    return subprocess.run(
        [launcher, *arguments],
        input=stdin,
        capture_output=True,
        encoding="utf-8",
        env=ENVIRONMENT | environment,
        check=False,
    )


def as_lines(objects):
    return "".join(json.dumps(one) + "\n" for one in objects)


def read_lines(path):
    with path.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


class Bridge:
    """A running bridge. `info` is its reply to `initialize`."""

    def __init__(self, folder, arguments, options):
        self.store = folder / "store"
        self.log = folder / "log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [LAUNCHER, *arguments, "--store", self.store],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
                env=ENVIRONMENT,
            )
        self.seq = 0
        self.info = self.ok("initialize", name="lake", options=options)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        assert self.process.communicate()[0] == ""
        assert self.process.returncode == 0

    def send(self, op, **arguments):
        self.seq += 1
        self.process.stdin.write(as_lines([{"seq": self.seq, "op": op, **arguments}]))
        self.process.stdin.flush()

    def receive(self):
        line = self.process.stdout.readline()
        assert line, self.log.read_text()
        return json.loads(line)

    def call(self, op, **arguments):
        self.send(op, **arguments)
        reply = self.receive()
        assert reply.pop("seq") == self.seq
        return reply

    def ok(self, op, **arguments):
        reply = self.call(op, **arguments)
        assert "ok" in reply, reply
        return reply["ok"]

    def step(self, op, **arguments):
        """Makes a call, and gives it as a line of a trace."""
        return {"op": op, **arguments, **self.call(op, **arguments)}
