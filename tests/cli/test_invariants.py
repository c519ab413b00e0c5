"""The four invariants in a check's reports, and under its flags."""

import json
from xml.etree import ElementTree

PURGE = "faulty:purge-drops-view-silently"
RULE = "relation.drop-table-on-view"
IDS = ["single-namespace", "orthogonality", "parents-exist", "reads-agree"]


def invariants(done):
    return {invariant["id"]: invariant for invariant in done.report["invariants"]}


def statuses(done):
    return [invariant["status"] for invariant in done.report["invariants"]]


def junit_results(done):
    cases = ElementTree.parse(done.folder / "junit.xml").iterfind(".//testcase")
    return {
        case.get("name"): [result.tag for result in case]
        for case in cases
        if case.get("classname") == "catspec.invariant"
    }


def rewrite(done, change):
    report = done.report
    change(report)
    (done.folder / "report.json").write_text(json.dumps(report))


def test_a_purge_that_drops_a_view_breaks_orthogonality(catspec):
    done = catspec("check", PURGE, "--out", "out")
    assert done.status == 1
    assert list(invariants(done)) == IDS
    assert statuses(done) == ["held", "broken", "held", "held"]
    assert [finding["rule"] for finding in done.findings] == [RULE]
    assert invariants(done)["orthogonality"]["findings"] == [0]
    assert ["orthogonality", "broken", RULE] in [line.split() for line in done.stdout.splitlines()]
    assert junit_results(done) == {name: [] for name in IDS} | {"orthogonality": ["failure"]}
    page = (done.folder / "report.html").read_text()
    section = page.partition('<section id="invariants">')[2].partition("</section>")[0]
    assert all(name in section for name in IDS)
    assert f'href="#{RULE}.purgeTable.' in section
    assert (
        catspec("replay", done.folder / done.findings[0]["trace"], "--against", PURGE).status == 1
    )


def test_a_known_or_skipped_breach_passes_and_is_not_held(catspec):
    known = catspec.check(PURGE, "--write-known", "known.json", calls=3000)
    assert known.status == 0
    assert invariants(known)["orthogonality"]["status"] == "broken"
    assert ["orthogonality", "known", RULE] in [line.split() for line in known.stdout.splitlines()]
    assert junit_results(known)["orthogonality"] == ["skipped"]

    skipped = catspec.check(PURGE, "--skip", RULE, calls=3000)
    for done in (skipped, catspec("merge", skipped.folder, "--out", "merged")):
        assert done.status == 0
        assert invariants(done)["orthogonality"]["status"] == "unsupported"
        assert RULE in invariants(done)["orthogonality"]["reason"]


def test_what_is_not_promised_is_unsupported(catspec):
    paimon = catspec.check("memory", "--dialect", "paimon", calls=2000)
    assert statuses(paimon) == ["unsupported", "unsupported", "held", "held"]
    assert invariants(paimon)["orthogonality"]["reason"] == "not in the paimon dialect"

    tables = catspec.check("faulty:tables-only", calls=2000)
    assert statuses(tables) == ["unsupported", "unsupported", "held", "held"]
    assert "both tables and views" in invariants(tables)["single-namespace"]["reason"]

    confined = catspec.check("faulty:built-in-namespace", "--namespace", "default", calls=3000)
    assert statuses(confined) == ["held", "held", "unsupported", "held"]
    assert confined.report["leftovers"] == []


def test_a_short_run_leaves_them_unreached(catspec):
    done = catspec.check("memory", calls=100)
    assert done.status == 0
    assert statuses(done) == ["unreached"] * 4
    assert "a tenth of the budget" in invariants(done)["reads-agree"]["reason"]


def test_a_run_that_time_bounds_reaches_them(catspec):
    done = catspec("check", "memory", "--time", "3s", "--out", "out")
    assert invariants(done)["single-namespace"]["cases"] > 0


def test_merging_sums_the_cases_and_keeps_a_breach(catspec):
    shards = [catspec.check(PURGE, "--shard", f"{i}/2", calls=4000) for i in (1, 2)]
    one, two = (shard.folder for shard in shards)
    merged = catspec("merge", one, two, one, "--out", "merged")
    assert statuses(merged) == ["held", "broken", "held", "held"]
    cases = [invariants(shard)["reads-agree"]["cases"] for shard in shards]
    assert invariants(merged)["reads-agree"]["cases"] == sum(cases)


def test_a_report_without_them_opens_and_a_damaged_one_does_not(catspec):
    done = catspec.check("memory", calls=0)
    rewrite(done, lambda report: report["invariants"][1].update(findings=[0]))
    damaged = catspec("merge", done.folder)
    assert damaged.status == 2
    assert "invariants[1].findings[0]: the report has 0 findings" in damaged.stderr

    rewrite(done, lambda report: report.pop("invariants"))
    merged = catspec("merge", done.folder, "--out", "merged")
    assert merged.status == 0
    assert "invariants" not in merged.report
    assert "Invariants" not in merged.stdout
