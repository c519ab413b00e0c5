"""The command line of scoreboard/run."""

import argparse
import sys
from pathlib import Path

from scoring import REPOSITORY, ScoringError
from scoring.catalogs import Catalog, all_catalogs
from scoring.confirming import confirm
from scoring.page import PAGE, page
from scoring.results import Result, findings_of, rule_counts, save
from scoring.running import RunningCatalog, started

_RACING_CLIENTS = 4
_CALLS_BEFORE_RACES = 100


def main() -> int:
    """0 if all went well, 1 if a one-client finding was not confirmed, 2 if a check failed."""
    catalogs = all_catalogs()
    arguments = _parse(list(catalogs))
    status = 0
    for name in [] if arguments.only == "page" else arguments.names or catalogs:
        try:
            status = max(status, _score(catalogs[name], arguments))
        except (ScoringError, OSError) as error:
            print(f"{name}: {error}\n{name}: its earlier result stays", file=sys.stderr)
            status = 2
    PAGE.write_text(page(), encoding="utf-8")
    return status


def _parse(names: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="scoreboard/run",
        description="Checks real catalogs, confirms each finding, and writes docs/scoreboard.md.",
        epilog=f"The catalogs: {', '.join(names)}.",
    )
    parser.add_argument("names", nargs="*", metavar="NAME", help="by default, every catalog")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--only", choices=["one-client", "races", "page"], help="do just this part")
    parser.add_argument(
        "--out",
        type=Path,
        default=REPOSITORY / "build/scoreboard",
        metavar="DIR",
        help="for the reports, traces and reproductions (default build/scoreboard)",
    )
    arguments = parser.parse_args()
    if unknown := [name for name in arguments.names if name not in names]:
        parser.error(f"no catalog is named {unknown[0]}; there are {', '.join(names)}")
    return arguments


def _score(catalog: Catalog, arguments: argparse.Namespace) -> int:
    unconfirmed = 0
    for part, clients in (("one-client", 1), ("races", _RACING_CLIENTS)):
        if arguments.only not in (None, part) or (clients > 1 and catalog.unraced):
            continue
        print(f"{catalog.name}, {part}: ", end="", flush=True)
        with started(catalog) as running:
            folder = arguments.out.absolute() / catalog.name / part
            result = _check(running, folder, arguments.seed, clients)
        save(catalog.name, result)
        confirmed = sum(finding.confirmed for finding in result.findings)
        print(f"{len(result.findings)} found, {confirmed} confirmed", flush=True)
        unconfirmed += len(result.findings) - confirmed if clients == 1 else 0
    return 1 if unconfirmed else 0


def _check(running: RunningCatalog, folder: Path, seed: int, clients: int) -> Result:
    catalog = running.catalog
    calls = catalog.calls if clients == 1 else _CALLS_BEFORE_RACES
    flags = ["--seed", str(seed), "--calls", str(calls)]
    if clients > 1:
        flags += ["--clients", str(clients), "--races", str(catalog.races)]
        flags += ["--rules", "race.*,cache.*"]
    check = running.check(folder, flags)
    product = check.report["catalog"]["product"]
    # A server's script pins its version, and the server does not tell it.
    if not catalog.server and catalog.version not in product:
        raise ScoringError(f"expected version {catalog.version}, but the catalog is {product}")
    if check.report["interrupted"]:
        raise ScoringError("the check was interrupted")
    return Result(
        version=catalog.version,
        seed=seed,
        clients=clients,
        calls=calls,
        calls_made=check.report["calls"],
        rules=rule_counts(check),
        findings=findings_of(check, confirm(running, check)),
        races=catalog.races if clients > 1 else 0,
    )
