"""A catalog that is up, on loopback and with a scratch store, and the commands run on it."""

import json
import os
import random
import socket
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from scoring import REPOSITORY, SCOREBOARD, ScoringError
from scoring.catalogs import Catalog
from scoring.libraries import python_with

# The most that a script in servers/ uses, from its base port on.
_PORTS_OF_A_SERVER = 9


@dataclass(frozen=True)
class Check:
    """One `catspec check`: its --out folder, exit status, report.json and terminal output."""

    folder: Path
    status: int
    report: dict[str, Any]
    text: str


@dataclass(frozen=True)
class RunningCatalog:
    catalog: Catalog
    # The flags that name the target.
    target: list[str]
    environment: dict[str, str]
    # Puts an empty server in the place of the catalog's, if it has one.
    renew_server: Callable[[], None]

    def run(self, *command: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            command,
            env=self.environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            check=False,
        )

    def catspec(self, *arguments: str | Path, stdin: str = "") -> subprocess.CompletedProcess[str]:
        program = Path(os.environ.get("CATSPEC_BIN", REPOSITORY / "build/bin/catspec"))
        if not program.is_file():
            raise ScoringError(f"{program} is missing; run ./dev build, or set CATSPEC_BIN")
        return self.run(program.absolute(), *arguments, stdin=stdin)

    def check(self, folder: Path, flags: Sequence[str | Path]) -> Check:
        """Raises ScoringError if catspec could not check."""
        # The calls bound it, so that a slow machine finds the same as a quick one.
        limit = [] if "--time" in flags else ["--time", "24h"]
        done = self.catspec("check", *self.target, "--out", folder, *limit, *flags)
        if done.returncode not in (0, 1):
            tail = (done.stdout + done.stderr).splitlines()[-20:]
            raise ScoringError("\n".join([f"catspec ended with {done.returncode}:", *tail]))
        (folder / "terminal.txt").write_text(done.stdout, encoding="utf-8")
        report = json.loads((folder / "report.json").read_text(encoding="utf-8"))
        return Check(folder, done.returncode, report, done.stdout)


@contextmanager
def started(catalog: Catalog) -> Iterator[RunningCatalog]:
    """Installs the catalog and starts its server, if any. Afterwards nothing of it is left."""
    if catalog.install:
        subprocess.run([SCOREBOARD / catalog.install], check=True)
    with ExitStack() as stack:
        scratch = stack.enter_context(tempfile.TemporaryDirectory(prefix="scoreboard-"))
        python = python_with(*catalog.packages) if catalog.packages else Path(sys.executable)
        path = os.pathsep.join([str(python.parent), os.environ.get("PATH", "")])
        environment = {**os.environ, "PATH": path, "TMPDIR": scratch}
        # Servers of one's own and their credentials have no part in this.
        for name in [name for name in environment if name.startswith("CATSPEC_REST_")]:
            del environment[name]
        environment |= catalog.environment
        server, port = stack.enter_context(ExitStack()), _free_ports()

        def renew_server() -> None:
            server.close()
            if catalog.server:
                address = server.enter_context(_server(catalog.server, scratch, port, environment))
                environment[catalog.address] = address

        renew_server()
        yield RunningCatalog(catalog, ["--config", str(catalog.config)], environment, renew_server)


@contextmanager
def _server(script: str, scratch: str, port: int, environment: dict[str, str]) -> Iterator[str]:
    command = [str(SCOREBOARD / "servers" / script), scratch, str(port)]
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, encoding="utf-8"
    ) as server:
        try:
            announcement = server.stdout.readline() if server.stdout else ""
            if not announcement.startswith("ready "):
                raise ScoringError(f"{script} did not start its server")
            yield announcement.split()[1]
        finally:
            server.terminate()


def _free_ports() -> int:
    """The first of a row of free ports, below those that the system gives to clients."""
    for base in random.sample(range(20_000, 32_000, _PORTS_OF_A_SERVER), 50):
        try:
            for port in range(base, base + _PORTS_OF_A_SERVER):
                socket.create_server(("127.0.0.1", port)).close()
        except OSError:
            continue
        return base
    raise ScoringError(f"found no {_PORTS_OF_A_SERVER} free ports in a row")
