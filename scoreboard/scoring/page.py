"""scoreboard/README.md, from page.md.in and the standings."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from string import Template
from urllib.parse import quote

from scoring import SCOREBOARD
from scoring.audit import LABELS
from scoring.standings import HARMS, Sighting, Standing, by_fault

PAGE = SCOREBOARD / "README.md"
_FILE_KINDS = {".sql": "SQL", ".jsonl": "trace"}
_REACH = {"sql": " Plain SQL reaches it.", "api-only": " Only the catalog API reaches it."}


def page(standings: list[Standing]) -> str:
    sightings = [sighting for standing in standings for sighting in standing.sightings]
    results = [result for it in standings for result in it.results.values() if result]
    above = [it for it in standings if not it.catalog.below_the_line]
    template = Template((SCOREBOARD / "page.md.in").read_text(encoding="utf-8"))
    return template.substitute(
        set_ups=len(standings),
        code_bases=len({it.catalog.code_base for it in standings}),
        above=_table(above),
        below=_table(it for it in standings if it not in above),
        labels=_label_rows(sightings),
        revisions=", ".join(sorted({f"`{result.revision}`" for result in results})),
        unraced="".join(
            f" {it.catalog.name} is not raced: {it.catalog.unraced}."
            for it in standings
            if it.catalog.unraced
        ),
        faults=_sections(by_fault(sightings)),
    )


def _row(cells: Iterable[object]) -> str:
    return f"| {' | '.join(map(str, cells))} |"


def _words(harm: str) -> str:
    return harm.replace("-", " ").capitalize()


def _table(standings: Iterable[Standing]) -> str:
    rows = [
        _row(["Set-up", "Catalog", *map(_words, HARMS), "Calls"]),
        "|---|---|" + "--:|" * (len(HARMS) + 1),
    ]
    for standing in standings:
        catalog, results = standing.catalog, list(standing.results.values())
        counts = Counter(sighting.cause.harm for sighting in standing.sightings)
        calls = f"{sum(it.calls_made for it in results if it):,}" if all(results) else "not run"
        about = f"{catalog.code_base} {catalog.version}: {catalog.about}"
        rows.append(_row([catalog.name, about, *(counts[harm] or "" for harm in HARMS), calls]))
    return "\n".join(rows)


def _label_rows(sightings: list[Sighting]) -> str:
    failing = [it for it in sightings if it.cause.harm != "advice"]
    reached = [it for it in failing if it.cause.reach != "api-only"]
    rows = []
    for name, chosen in {
        "All": sightings,
        "Those that fail a run": failing,
        "… and that SQL reaches, if the catalog is a Spark plugin": reached,
        "… and that are above the line": [it for it in reached if not it.catalog.below_the_line],
    }.items():
        counts = Counter(it.label for it in chosen)
        share = f"{counts['bug'] / len(chosen):.0%}" if chosen else ""
        rows.append(_row([name, len(chosen), *(counts[label] for label in LABELS), share]))
    return "\n".join(rows)


def _sections(faults: list[list[Sighting]]) -> str:
    def is_bug_with(harm: str) -> Callable[[Sighting], bool]:
        return lambda it: it.label == "bug" and it.cause.harm == harm

    # A fault goes under the first heading that takes its worst sighting.
    headings: dict[str, Callable[[Sighting], bool]] = {
        "Not audited yet": lambda it: it.fault is None,
        "Only below the line": lambda it: it.catalog.below_the_line,
        **{f"Bugs: {_words(harm).lower()}": is_bug_with(harm) for harm in HARMS},
        "Inherited from another component": lambda it: it.label == "inherited",
        "Deliberate": lambda it: it.label == "deliberate",
    }
    entries: dict[str, list[str]] = {heading: [] for heading in headings}
    for fault in faults:
        heading = next(heading for heading, takes in headings.items() if takes(fault[0]))
        entries[heading].append(_entry(fault))
    order = [*list(headings)[2:], *reversed(list(headings)[:2])]
    return "\n\n".join(
        "\n\n".join([f"## {heading}", *entries[heading]]) for heading in order if entries[heading]
    )


def _entry(sightings: list[Sighting]) -> str:
    first = sightings[0]
    fault, cause = first.fault, first.cause
    parts = [f"### {_prose(fault.title) if fault else _as_text(cause.title)}"]
    parts.append(f"{_words(cause.harm)}; {first.label}.{_REACH.get(cause.reach, '')}")
    if fault:
        upstream = f" [Upstream]({fault.upstream})." if fault.upstream else ""
        parts[-1] += f" {_prose(fault.reason)} Source: {_prose(fault.source)}.{upstream}"
    text = "\n".join(cause.lines)
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    parts.append(f"{fence}\n{text}\n{fence}")
    parts.append(f"Seen on {'; '.join(map(_links, sightings))}.")
    return "\n\n".join(parts)


def _links(sighting: Sighting) -> str:
    files = [(sighting.folder / name).relative_to(SCOREBOARD) for name in sighting.cause.files]
    notes = [f"[{_FILE_KINDS.get(it.suffix, 'program')}]({quote(it.as_posix())})" for it in files]
    if sighting.fault and sighting.label != sighting.fault.label:
        notes.append(sighting.label)
    if not sighting.cause.confirmation.confirms:
        notes.append(sighting.cause.confirmation.value)
    return f"{sighting.catalog.name} ({', '.join(notes)})"


def _prose(markdown: str) -> str:
    return " ".join(markdown.split())


def _as_text(words: str) -> str:
    """For words that a catalog had a part in."""
    return re.sub(r"[\\`*_\[\]<>&#|]", r"\\\g<0>", words)
