#!/usr/bin/env python3
"""Scores causes, harm and files of known deviations on the zoo.

Each score comes from default checks of catalogs with one or several bugs. Pairs and sets are drawn
at random from the bugs of the Spark dialect, related or not. The known files are written with the
default of 60,000 calls; with 20,000, more rare bugs are missing from them. The expected harms, in
tests/impls/faulty/expected_harms.tsv, are model-labelled from each bug's code, without sight of any
result. docs/internals/measurements.md has the figures.
"""

import argparse
import json
import os
import random
import subprocess
import tempfile
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, TypeVar

ROOT = Path(__file__).resolve().parent.parent.parent
CATSPEC = os.environ.get("CATSPEC_BIN", str(ROOT / "build" / "bin" / "catspec"))
ZOO_TESTS = ROOT / "tests" / "impls" / "faulty"
KNOWN_BUGS = 8

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")


def in_parallel(work: Callable[[Item], Outcome], items: Iterable[Item]) -> list[Outcome]:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        return list(pool.map(work, items))


def check(bugs: Sequence[str], seed: int, *flags: object) -> dict[str, Any]:
    """The report of a default check on the catalog that has all these bugs."""
    with tempfile.TemporaryDirectory() as out:
        words = ["check", "faulty:" + "+".join(bugs), "--seed", seed, "--out", out, *flags]
        subprocess.run([CATSPEC, *map(str, words)], capture_output=True, check=False)
        report: dict[str, Any] = json.loads(Path(out, "report.json").read_text(encoding="utf-8"))
        return report


def bugs_with_witnesses() -> list[str]:
    return sorted(path.stem for path in (ZOO_TESTS / "witnesses").iterdir())


def bugs_of_one_client() -> list[str]:
    """Those that are held out are not among them."""
    held_out = "".join(path.read_text() for path in (ROOT / "impls/faulty/held_out").iterdir())
    return [name for name in bugs_with_witnesses() if f'"{name}"' not in held_out]


def spark_bugs() -> list[str]:
    return [bug for bug in bugs_of_one_client() if not bug.startswith("paimon-")]


def expected_harms() -> dict[str, str]:
    lines = (ZOO_TESTS / "expected_harms.tsv").read_text(encoding="utf-8").splitlines()
    rows = [line.split("\t") for line in lines if not line.startswith("#")]
    return {row[0]: row[1] for row in rows}


def show(label: str, misses: list[str], runs: int) -> None:
    print(f"{label}: {runs - len(misses)} of {runs} ({100 - 100 * len(misses) / runs:.1f}%)")
    for miss, count in Counter(misses).most_common():
        print(f"    {count}  {miss}")


def harm_misses(runs: list[tuple[str, int]], causes: list[list[dict[str, Any]]]) -> list[str]:
    expected = expected_harms()
    worst = [found[0]["harm"] if found else "nothing" for found in causes]
    return [
        f"{bug}: {harm}, expected {expected[bug]}"
        for (bug, _), harm in zip(runs, worst, strict=True)
        if harm != expected[bug]
    ]


def score_singles(seeds: range) -> None:
    runs = [(bug, seed) for bug in bugs_of_one_client() for seed in seeds]
    causes = in_parallel(lambda run: check([run[0]], run[1])["causes"], runs)
    split = [bug for (bug, _), found in zip(runs, causes, strict=True) if len(found) != 1]
    show("Runs on one bug with exactly one cause", split, len(runs))
    show("Runs whose worst cause has the expected harm", harm_misses(runs, causes), len(runs))


def score_concurrent(seeds: range) -> None:
    """The bugs that take several clients or a kill. They need the cores to themselves."""

    def causes_of(bug: str, seed: int) -> list[dict[str, Any]]:
        raced: list[dict[str, Any]] = check([bug], seed, "--calls", 0, "--clients", 4)["causes"]
        return raced or check([bug], seed, "--calls", 0, "--crash", "--kills", 40)["causes"]

    bugs = sorted(set(expected_harms()) - set(bugs_with_witnesses()))
    runs = [(bug, seed) for bug in bugs for seed in seeds]
    causes = [causes_of(*run) for run in runs]
    split = [bug for (bug, _), found in zip(runs, causes, strict=True) if len(found) != 1]
    show("Runs on one race, cache or crash bug with exactly one cause", split, len(runs))
    show("Runs whose worst cause has the expected harm", harm_misses(runs, causes), len(runs))


def score_ten_bugs(seeds: range) -> None:
    counts = in_parallel(lambda seed: len(check(["ten-bugs"], seed)["causes"]), seeds)
    print("Causes of ten-bugs:", *counts)


def score_pairs(seeds: range) -> None:
    runs = [
        (random.Random(f"pair {seed} {number}").sample(spark_bugs(), 2), seed)
        for seed in seeds
        for number in range(10)
    ]
    counts = in_parallel(lambda run: len(check(*run)["causes"]), runs)
    merged = ["+".join(pair) for (pair, _), count in zip(runs, counts, strict=True) if count < 2]
    show("Random pairs with two causes or more", merged, len(runs))


def try_gate(run: tuple[int, int]) -> tuple[str, str, str]:
    """What went wrong under another seed, with one bug fixed, and with a ninth; or nothing."""
    seed, number = run
    drawn = random.Random(f"gate {seed} {number}").sample(spark_bugs(), 2 * KNOWN_BUGS)
    bugs, harms = drawn[:KNOWN_BUGS], expected_harms()
    # Advice fails no run, known or not.
    ninth = next(bug for bug in drawn[KNOWN_BUGS:] if harms[bug] != "advice")
    with tempfile.TemporaryDirectory() as folder:
        known = Path(folder, "known.json")
        check(bugs, seed, "--write-known", known)

        def alarm(present: list[str], seed_now: int) -> str:
            report = check(present, seed_now, "--known", known)
            new = [
                cause["title"]
                for cause in report["causes"]
                if "knownReason" not in report["findings"][cause["findings"][0]]
            ]
            reasons = "; ".join(new + report["regressions"])
            return "" if report["verdict"] == "conforms" else f"{seed}/{number}: {reasons}"

        fixed = [bug for bug in bugs if bug != bugs[number % KNOWN_BUGS]]
        hidden = "" if alarm([*bugs, ninth], seed) else f"{seed}/{number}: {ninth}"
        return alarm(bugs, seed + 100), alarm(fixed, seed), hidden


def score_gate(seeds: range) -> None:
    outcomes = in_parallel(try_gate, [(seed, number) for seed in seeds for number in range(20)])
    labels = ("Passes under another seed", "Passes with one bug fixed", "Fails with a ninth bug")
    for label, misses in zip(labels, zip(*outcomes, strict=True), strict=True):
        show(label, [miss for miss in misses if miss], len(outcomes))


PARTS = {
    "singles": score_singles,
    "concurrent": score_concurrent,
    "ten-bugs": score_ten_bugs,
    "pairs": score_pairs,
    "gate": score_gate,
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--only", action="append", choices=PARTS, help="may be repeated")
    parser.add_argument("--first-seed", type=int, default=1)
    parser.add_argument("--seeds", type=int, default=10)
    arguments = parser.parse_args()
    for part in arguments.only or PARTS:
        PARTS[part](range(arguments.first_seed, arguments.first_seed + arguments.seeds))


if __name__ == "__main__":
    main()
