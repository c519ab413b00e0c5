"""The command line: serves a catalog on stdin and stdout, or prints a reproduction."""

import argparse
import importlib.util
import os
import shlex
import sys
import sysconfig
from pathlib import Path
from typing import BinaryIO

from catspec_bridge.iceberg.target import NamedIcebergTarget, SqlIcebergTarget
from catspec_bridge.json_lines import InputError
from catspec_bridge.paimon.target import PaimonTarget
from catspec_bridge.reproduction.program import write_program
from catspec_bridge.reproduction.trace import read_trace
from catspec_bridge.server import Server
from catspec_bridge.target import Target

CANNOT_RUN = 2
# By default a thread keeps the interpreter for 5 ms, in which many a call is over.
SECONDS_BETWEEN_THREAD_SWITCHES = 0.0001


def _parse_command_line() -> tuple[Target, bool]:
    parser = argparse.ArgumentParser(
        prog="python3 -m catspec_bridge", description="catspec's adapter for Python catalogs."
    )
    libraries = parser.add_subparsers(dest="library", required=True)
    iceberg = libraries.add_parser("pyiceberg", help="a PyIceberg catalog")
    iceberg.add_argument("spec", help="'sql' for a SqlCatalog on SQLite, or a catalog's name")
    paimon = libraries.add_parser("pypaimon", help="a pypaimon catalog")
    paimon.add_argument("warehouse", help="a folder, a URI or a REST catalog's warehouse name")
    iceberg.add_argument("--store", metavar="DIR", help="the folder that holds the 'sql' catalog")
    for library in (iceberg, paimon):
        library.add_argument(
            "--reproduce",
            action="store_true",
            help="read a trace on stdin and print a stand-alone program that repeats it",
        )
    args = parser.parse_args()
    if args.library == "pypaimon":
        return PaimonTarget(args.warehouse), args.reproduce
    if args.spec != "sql":
        return NamedIcebergTarget(args.spec), args.reproduce
    if not args.store and not args.reproduce:
        iceberg.error("the 'sql' catalog needs --store DIR")
    return SqlIcebergTarget(args.store or ""), args.reproduce


def _reserve_stdout() -> BinaryIO:
    """Returns the real stdout. From here on, what Python or native code prints goes to stderr."""
    reserved = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    return reserved


def _refuses_pip() -> bool:
    """Whether this is a system's own Python, such as Debian's, that pip will not install into."""
    marker = Path(sysconfig.get_path("stdlib"), "EXTERNALLY-MANAGED")
    return sys.prefix == sys.base_prefix and marker.exists()


def _how_to_install(requirement: str) -> str:
    advice = "Install with: " + shlex.join([sys.executable, "-m", "pip", "install", requirement])
    if _refuses_pip():
        environment = shlex.join([sys.executable, "-m", "venv", ".venv"])
        advice += (
            "\nThis Python belongs to the system, so pip may refuse. Then run: "
            f"{environment} && . .venv/bin/activate && pip install {shlex.quote(requirement)}"
        )
    return advice


def _require_packages(target: Target) -> None:
    missing = [name for name in target.modules if importlib.util.find_spec(name) is None]
    # More packages would not help a release that `initialize` will refuse.
    if missing and target.releases.is_supported():
        advice = _how_to_install(target.requirement)
        raise InputError(f"{sys.executable} lacks {', '.join(missing)}. {advice}")


def main() -> int:
    target, reproduce = _parse_command_line()
    output = _reserve_stdout()
    try:
        if reproduce:
            output.write(write_program(target, read_trace(sys.stdin.buffer)).encode())
            output.flush()
        else:
            _require_packages(target)
            sys.setswitchinterval(SECONDS_BETWEEN_THREAD_SWITCHES)
            Server(target).serve(sys.stdin.buffer, output)
    except InputError as error:
        print(f"catspec_bridge: {error}", file=sys.stderr)
        return CANNOT_RUN
    return 0


if __name__ == "__main__":
    sys.exit(main())
