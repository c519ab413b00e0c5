"""Running an installed catspec, and building the example against one."""

import json
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
JOBS = os.environ.get("CATSPEC_JOBS", str(os.cpu_count()))
LAUNCHER = "-DCMAKE_CXX_COMPILER_LAUNCHER=ccache"

full_only = pytest.mark.skipif(not os.environ.get("CATSPEC_FULL"), reason="needs CATSPEC_FULL=1")


def run(*command, cwd=None, env=None, status=0):
    """Gives all that the command printed. It finds this Python's packages, and no bridge."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    path = f"{Path(sys.executable).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        [str(word) for word in command],
        cwd=cwd,
        env={**inherited, "PATH": path, **(env or {})},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    assert done.returncode == status, done.stdout
    return done.stdout


def cache_of(build):
    """The entries of a build folder's CMakeCache.txt."""
    return dict(re.findall(r"^(\w+):\w+=(.*)", (build / "CMakeCache.txt").read_text(), re.M))


def snapshot(folder):
    """What changes if anything below the folder is written."""
    return {path: path.lstat().st_mtime_ns for path in [folder, *folder.rglob("*")]}


@dataclass
class Installation:
    prefix: Path

    @property
    def command(self):
        return self.prefix / "bin/catspec"

    def check(self, folder, target, *flags, status):
        """Checks from `folder`, and gives the report. The prefix must stay as it is."""
        before = snapshot(self.prefix)
        run(self.command, "check", target, "--out", "out", *flags, cwd=folder, status=status)
        assert snapshot(self.prefix) == before
        return json.loads((folder / "out/report.json").read_text())

    def assert_checks_sqlite_and_pyiceberg(self, folder):
        assert self.check(folder, "sqlite", status=0)["calls"] > 20_000
        report = self.check(folder, "pyiceberg:sql", "--calls", "100", status=1)
        assert "pyiceberg" in report["catalog"]["product"]
        program = folder / "out" / report["findings"][0]["reproduction"]
        assert "reproduced" in run("python3", program, cwd=folder, status=1)

    def copy_example(self, folder):
        source = self.prefix / "share/doc/catspec/examples/library"
        shutil.copytree(source, folder, dirs_exist_ok=True, copy_function=shutil.copyfile)
        folder.chmod(0o755)


def configure(project, *options):
    compiler = f"-DCMAKE_CXX_COMPILER={cache_of(BUILD)['CMAKE_CXX_COMPILER']}"
    run("cmake", "-S", project, "-B", project / "build", "-G", "Ninja", compiler, *options)


def build(project, *targets, base=None):
    """With `base`, ccache takes paths below it as relative ones."""
    shared = {"CCACHE_BASEDIR": str(base or project), "CCACHE_NOHASHDIR": "1"}
    chosen = ["--target", *targets] if targets else []
    return run("cmake", "--build", project / "build", "--parallel", JOBS, *chosen, env=shared)
