"""The terminal report and the files of --out.

samples/report-1 is a stored report of format 1 that uses every key, with markup in every text.
`catspec merge` publishes it again.
"""

import contextlib
import json
import os
import pty
import subprocess
from html.parser import HTMLParser
from pathlib import Path
from xml.etree import ElementTree

import pytest

SAMPLE = Path(__file__).parent / "samples/report-1"


class Page(HTMLParser):
    """The tags, the attributes and the text of a page."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.attributes, self.text, self.open = set(), [], "", []
        self.feed(path.read_text(encoding="utf-8"))
        assert not self.open

    def handle_starttag(self, tag, attrs):
        self.tags.add(tag)
        self.attributes += attrs
        if tag != "meta":
            self.open.append(tag)

    def handle_endtag(self, tag):
        assert self.open.pop() == tag

    def handle_data(self, data):
        self.text += data

    def values(self, name):
        return [value for key, value in self.attributes if key == name]


def junit_cases(folder):
    """Each case of junit.xml by name, after checking the suite's own counts."""
    suite = ElementTree.parse(folder / "junit.xml").getroot().find("testsuite")
    for count, tag in [("tests", "testcase"), ("failures", "failure"), ("errors", "error")]:
        assert int(suite.get(count)) == len(list(suite.iter(tag)))
    return {case.get("name"): case for case in suite}


def having(cases, tag):
    return {name for name, case in cases.items() if case.find(tag) is not None}


def squeezed(text):
    return [" ".join(line.split()) for line in text.splitlines()]


@pytest.fixture
def sample(catspec):
    return catspec("merge", SAMPLE, "--out", "out")


def test_every_key_of_a_stored_report_comes_back(sample):
    stored = json.loads((SAMPLE / "report.json").read_text())
    assert sample.status == 1
    for key in stored.keys() - {"rules", "findings"}:
        assert sample.report[key] == stored[key], key
    for old, new in zip(stored["findings"], sample.findings, strict=True):
        assert {key: new[key] for key in old} == old
    assert sample.rules["namespace.exists"] == "held"
    assert sample.rules["table.list"] == "unsupported"


def test_a_recorded_finding_goes_by_its_lines_and_names_the_step_at_fault(sample):
    lines = squeezed(sample.stdout)
    assert "at <job>.jsonl:1207, and 2 more lines like it" in lines
    assert [line for line in lines if line.endswith("← at fault")] == [
        "340 createNamespace `<img src=x onerror=alert(1)>` ok ← at fault"
    ]
    assert "The createNamespace of line 340 is at fault; line 1207 shows it." in lines
    assert "If <others> wrote meanwhile, try --shared." in lines


def test_a_race_is_drawn_with_a_lane_for_each_client(sample):
    timeline = (
        "       client 0   ├─1─┤ ├────2────┤\n"
        "       client 1                 ├─4─┤\n"
        "       client 2           ├─3─┤\n"
    )
    assert timeline in sample.stdout
    assert "This showed in 3 of 20 further runs." in sample.stdout


def test_the_summary_has_all_that_is_no_finding(sample):
    lines = squeezed(sample.stdout)
    assert any(it.endswith("(table.load-missing): tracked <i>upstream</i>") for it in lines)
    assert "table.load-missing: " not in sample.stdout
    assert "✗ Regression: <u>renameTable</u> is no longer supported" in lines
    assert "Note: A note with <!-- markup." in lines
    assert "Inconclusive: 2 replies or histories could be neither accused nor cleared." in lines
    assert "Skipped on request: table.list" in lines
    assert lines[-1].startswith("✗ 2 deviations and 1 regression, with 1 known deviation, in 1300")


def test_a_reproduction_is_a_program_beside_its_trace(sample):
    assert "without catspec: out/findings/namespace.create.py" in sample.stdout
    program = sample.folder / sample.findings[0]["reproduction"]
    assert "alert(3)" in subprocess.check_output([program], text=True)


def test_markup_stays_text_in_the_page(sample):
    page = Page(sample.folder / "report.html")
    assert not page.tags & {"script", "img", "svg", "i", "u", "hr", "others", "job", "link"}
    assert not [key for key, _ in page.attributes if key.startswith("on") or key == "src"]
    for text in [
        'Lake <b>1.0</b> & "sons"',
        "</code>]]>&amp;",
        "<img src=x onerror=alert(1)>",
        r"</pre><script>alert(2)</script> \x1b[31m\x00",
        "</pre><script>alert(3)</script>",
        "<svg onload=alert(4)>",
        "tracked <i>upstream</i>",
        "<u>renameTable</u>",
        "A note with <!-- markup.",
        "cs1w428gjn0001_<hr>",
        "skipped on request",
        "the catalog has no purgeTable",
        "byte → integer",
    ]:
        assert text in page.text


def test_every_link_of_the_page_leads_somewhere(sample):
    page = Page(sample.folder / "report.html")
    assert len(page.values("href")) > 10
    for link in page.values("href"):
        assert link[1:] in page.values("id") or (sample.folder / link).is_file(), link


def test_junit_fails_what_fails_the_run_and_skips_the_known(sample):
    cases = junit_cases(sample.folder)
    assert cases.keys() >= sample.rules.keys()
    assert having(cases, "failure") == {
        "namespace.create",
        "namespace.create-existing",
        "<u>renameTable</u> is no longer supported",
    }
    assert "</code>]]>&amp;" in cases["namespace.create"].find("failure").text
    assert "<i>upstream</i>" in cases["table.load-missing"].find("skipped").get("message")
    assert len(cases["namespace.exists"]) == 0


def test_a_check_writes_all_reports_and_replaces_an_earlier_one(catspec):
    run = catspec("check", "faulty:ten-bugs", "--calls", 600, "--out", "out")
    broken = {finding["rule"] for finding in run.findings}
    assert broken
    broken |= {it["id"] for it in run.report["invariants"] if it["status"] == "broken"}
    assert having(junit_cases(run.folder), "failure") == broken
    assert "Expected" in Page(run.folder / "report.html").text

    (run.folder / "findings/table.create.notes.md").write_text("mine")
    run = catspec("check", "memory", "--calls", 0, "--out", "out")
    assert os.listdir(run.folder / "findings") == ["table.create.notes.md"]
    assert not having(junit_cases(run.folder), "failure")
    page = Page(run.folder / "report.html")
    assert "No deviation found" in page.text
    assert "no call of this run bore on it" in page.text


def test_a_run_that_could_not_start_is_an_error_whatever_bytes_its_name_holds(catspec):
    run = catspec.check("exec:false " + os.fsdecode(b"'\xff\x01<&\xef\xbf\xbe'"))
    assert run.status == 2
    assert set(run.rules.values()) == {"unreached"}
    assert having(junit_cases(run.folder), "error") == {"run.completes"}
    assert "Could not check" in Page(run.folder / "report.html").text


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_is_for_terminals_that_want_it(catspec, sample, no_color, coloured):
    assert "\x1b" not in sample.stdout
    reader, writer = pty.openpty()
    environment = catspec.environment({"TERM": "xterm", "NO_COLOR": no_color})
    with subprocess.Popen([catspec.program, "merge", SAMPLE], stdout=writer, env=environment):
        os.close(writer)
        shown = b""
        with contextlib.suppress(OSError):  # Linux ends a terminal's output with EIO.
            while piece := os.read(reader, 4096):
                shown += piece
    os.close(reader)
    assert b"2 deviations" in shown
    assert (b"\x1b[" in shown) == coloured
