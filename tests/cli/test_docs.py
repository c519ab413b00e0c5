"""The docs against the program: the method tables, the rule reference, links and length."""

import json
import os
import re
from pathlib import Path
from urllib.parse import unquote

ROOT = Path(__file__).resolve().parents[2]
RULE_ID = re.compile(r"`([a-z]+\.[a-z-]+)`")
# The rules of these groups come from no one method.
SCENARIO_GROUPS = ("race.", "cache.", "crash.")
GENERATED_PAGES = ("docs/rules.md", "scoreboard/README.md")
MOST_WRITTEN_WORDS = 28_000
CHECKS = [
    ("memory", "--dialect", "spark", "--calls", 8000),
    ("memory", "--dialect", "paimon", "--calls", 4000),
    ("warehouse", "--calls", 500),
]


def rules_of(catspec):
    return json.loads(catspec("rules", "--json").stdout)


def method_page():
    return (ROOT / "docs/methods.md").read_text()


def method_rows():
    """The operations and the rules in each table row of the page on methods."""
    for line in method_page().splitlines():
        cells = line.strip("|").split("|")
        if line.startswith("|"):
            yield re.findall(r"`(\w+)`", cells[-2]), RULE_ID.findall(cells[-1])


def pages():
    """Every Markdown file of the checkout, outside hidden folders and builds."""
    for folder, inner, names in os.walk(ROOT):
        inner[:] = sorted(name for name in inner if not name.startswith((".", "build", "venv")))
        yield from (Path(folder, name) for name in sorted(names) if name.endswith(".md"))


def prose_of(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(), flags=re.DOTALL | re.MULTILINE)


def anchors_of(page):
    headings = re.findall(r"^#+ +(.*)", prose_of(page), flags=re.MULTILINE)
    slugs = {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}
    return slugs | set(re.findall(r'<a (?:id|name)="([^"]+)"', page.read_text()))


def broken_links(page):
    text = re.sub(r"`[^`\n]*`", "", prose_of(page))
    for link in re.findall(r"\]\(([^)\s]+)", text):
        if re.match(r"[a-z]+:", link):
            continue
        path, _, anchor = unquote(link).partition("#")
        target = page.parent / path if path else page
        names_heading = anchor and target.suffix == ".md"
        if not target.exists() or (names_heading and anchor not in anchors_of(target)):
            yield link


def test_every_operation_has_a_rule():
    schema = json.loads((ROOT / "schemas/protocol.schema.json").read_text())
    operations = schema["$defs"]["arguments"]["properties"]["op"]["enum"]
    with_rules = {name for names, rules in method_rows() if rules for name in names}
    assert with_rules == set(operations)


def test_the_method_tables_name_only_rules_that_exist(catspec):
    named = set(RULE_ID.findall(method_page()))
    assert named - {rule["id"] for rule in rules_of(catspec)} == set()


def test_every_rule_of_a_method_is_in_the_tables(catspec):
    ids = {rule["id"] for rule in rules_of(catspec) if set(rule["sources"]) != {"iceberg-rest"}}
    named = {rule for _, rules in method_rows() for rule in rules}
    assert {rule for rule in ids - named if not rule.startswith(SCENARIO_GROUPS)} == set()


def test_every_rule_is_reached_on_a_built_in_target(catspec):
    """But for those that need a REST server, --clients or --crash, which have their own tests."""
    elsewhere = (*SCENARIO_GROUPS, "rest.", "commit.", "iceberg.")
    unreached = {rule["id"] for rule in rules_of(catspec) if not rule["id"].startswith(elsewhere)}
    for number, arguments in enumerate(CHECKS):
        outcome = catspec("check", *arguments, "--out", f"out-{number}")
        assert outcome.status == 0, outcome.output
        unreached -= {rule for rule, status in outcome.rules.items() if status == "held"}
    assert unreached == set()


def test_the_rule_reference_is_current(catspec):
    generated = catspec("rules", "--markdown").stdout
    assert (ROOT / "docs/rules.md").read_text() == generated, "run ./dev docs"


def test_the_pages_include_those_outside_docs():
    assert {ROOT / "README.md", ROOT / "tests/releases/README.md"} <= set(pages())


def test_no_relative_link_is_broken():
    broken = [(page.relative_to(ROOT), link) for page in pages() for link in broken_links(page)]
    assert broken == []


def test_the_written_pages_stay_short():
    generated = {ROOT / name for name in GENERATED_PAGES}
    words = sum(len(page.read_text().split()) for page in pages() if page not in generated)
    assert words <= MOST_WRITTEN_WORDS


def test_a_broken_link_is_noticed(tmp_path):
    page = tmp_path / "page.md"
    page.write_text("# A `b`\n[1](page.md#a-b) [2](gone.md) [3](#c) [4](https://example.org)\n")
    assert list(broken_links(page)) == ["gone.md", "#c"]
