"""docs/scoreboard.md, from page.md.in and the kept results."""

from string import Template

from scoring import REPOSITORY, SCOREBOARD
from scoring.catalogs import Catalog, all_catalogs
from scoring.results import Finding, Result, load

PAGE = REPOSITORY / "docs/scoreboard.md"
_NOT_RUN = "not run"


def page() -> str:
    rows, sections = [], []
    for catalog in all_catalogs().values():
        alone, races = load(catalog.name, races=False), load(catalog.name, races=True)
        rows.append(_row(catalog, alone, races))
        sections.append(_section(catalog, alone, races))
    template = Template((SCOREBOARD / "page.md.in").read_text(encoding="utf-8"))
    return template.substitute(rows="\n".join(rows), sections="\n\n".join(sections))


def _row(catalog: Catalog, alone: Result | None, races: Result | None) -> str:
    cells = [f"[{catalog.name}](#{catalog.name.replace('.', '')})", catalog.project]
    if alone:
        deviations = [finding for finding in alone.findings if finding.severity != "advice"]
        confirmed = sum(finding.confirmed for finding in deviations)
        cells += [alone.version, *map(str, alone.rules.values())]
        cells.append(f"{confirmed} of {len(deviations)}")
    else:
        cells += [catalog.version, "", "", "", "", _NOT_RUN]
    if catalog.unraced:
        cells.append("not raced")
    else:
        cells.append(str(len(races.findings)) if races else _NOT_RUN)
    return f"| {' | '.join(cells)} |"


def _section(catalog: Catalog, alone: Result | None, races: Result | None) -> str:
    parts = [f"### {catalog.name}", f"{catalog.about}."]
    for result in filter(None, [alone, races]):
        clients = (
            f" --clients {result.clients} --races {result.races}" if result.clients > 1 else ""
        )
        parts.append(
            f"`--seed {result.seed} --calls {result.calls}{clients}` made {result.calls_made:,}"
            f" calls in all, and found{':' if result.findings else ' nothing new.'}"
        )
        if result.findings:
            parts.append("\n".join(["```", "\n\n".join(map(_block, result.findings)), "```"]))
    if catalog.unraced:
        parts.append(f"It is not raced: {catalog.unraced}.")
    return "\n\n".join(parts)


def _block(finding: Finding) -> str:
    remarks = [(finding.harm or finding.severity).replace("-", " "), finding.confirmation]
    if finding.reach != "untried":
        remarks.insert(1, finding.reach)
    heading = f"{finding.title or finding.rule}  ({'; '.join(remarks)})"
    return "\n".join([heading, *finding.lines])
