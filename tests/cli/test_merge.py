"""catspec merge."""

import json
import shutil
from pathlib import Path
from xml.etree import ElementTree

import pytest

SAMPLE = Path(__file__).parent / "samples/report-1"
CLEAN = {"verdict": "conforms", "findings": [], "regressions": []}


@pytest.fixture
def stored(tmp_path):
    """Copies the stored report as another run, with some keys changed."""

    def store(name, edit=None, **keys):
        folder = Path(shutil.copytree(SAMPLE, tmp_path / name))
        report = {**json.loads((folder / "report.json").read_text()), "run": name, **keys}
        if edit:
            edit(report)
        (folder / "report.json").write_text(json.dumps(report))
        return folder

    return store


def signature(finding):
    return finding["rule"], finding["op"], finding["mismatch"]


def hits(report):
    return {rule["id"]: rule["hits"] for rule in report["rules"]}


def test_shards_become_one_report(catspec):
    shards = [catspec.check("faulty:ten-bugs", "--shard", f"{i}/2", calls=800) for i in (1, 2)]
    merged = catspec("merge", *(shard.folder for shard in shards), "--out", "all")
    assert merged.status == 1
    first, second = (shard.report for shard in shards)
    assert merged.report["calls"] == first["calls"] + second["calls"]
    assert hits(merged.report) == {rule: n + hits(second)[rule] for rule, n in hits(first).items()}
    found = first["findings"] + second["findings"]
    assert sorted(map(signature, merged.findings)) == sorted(set(map(signature, found)))
    assert len(merged.findings) < len(found)
    assert "--against faulty:ten-bugs" in merged.stdout


def shard(index, count, **keys):
    return {**CLEAN, "shard": {"index": index, "count": count}, **keys}


def test_a_report_says_which_shard_it_is(catspec):
    second = catspec.check("memory", "--shard", "2/3", calls=0)
    assert second.report["shard"] == {"index": 2, "count": 3}
    assert "seed 1, shard 2/3." in second.stdout
    assert "shard" not in catspec.check("memory", calls=0).report


def test_a_missing_shard_fails_the_merge_until_it_comes(catspec, stored):
    for index in (1, 2, 3):
        stored(f"s{index}", **shard(index, 3))
    short = catspec("merge", "s1", "s3", "s3", "--out", "short")
    assert (short.status, short.report["verdict"]) == (2, "not-checked")
    assert "Shard 2/3 is missing." in short.stderr
    assert "The campaign is incomplete." in (short.folder / "report.html").read_text()
    assert catspec("merge", "short").status == 2

    partial = catspec("merge", "s1", "--partial", "--out", "partial")
    assert partial.status == 0
    assert "Shards 2/3, 3/3 are missing." in partial.report["notes"]

    whole = catspec("merge", "short", "partial", "s2", "--out", "whole")
    assert whole.status == 0
    assert "missing." not in whole.output
    assert sorted(run["shard"]["index"] for run in whole.report["runs"]) == [1, 2, 3]
    assert "shard" not in whole.report


@pytest.mark.parametrize(
    ("runs", "status", "message"),
    [
        ([(1, 2, 7), (2, 2, 7), (2, 2, 7)], 0, "Shard 2/2 ran more than once"),
        ([(1, 2, 7), (1, 2, 7)], 2, "Shard 2/2 is missing."),
        ([(1, 2, 7), (2, 2, 8)], 0, "over 2 runs"),
        ([(1, 2, 7), (2, 2, 7), (1, 2, 8)], 2, "Shard 2/2 is missing for some seed."),
        ([(1, 2, 7), (2, 3, 7)], 2, "Shards 2/2, 1/3, 3/3 are missing."),
        ([(1, 1_000_000, 7)], 2, "9/1000000 and 999991 more are missing."),
    ],
)
def test_shards_are_accounted_for(catspec, stored, runs, status, message):
    folders = [
        stored(f"run-{number}", **shard(index, count, seed=seed))
        for number, (index, count, seed) in enumerate(runs)
    ]
    merged = catspec("merge", *folders)
    assert merged.status == status
    assert message in merged.output


def test_a_missing_shard_does_not_hide_a_failure(catspec, stored):
    merged = catspec("merge", stored("a", **shard(1, 2, failure="it hung")), "--out", "all")
    assert merged.report["failure"] == "it hung"
    assert "Shard 2/2 is missing." in merged.report["notes"]


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_the_shortest_trace_is_kept(catspec, stored, order):
    stored("a")
    shorter = stored("b", lambda report: report["findings"][0].update(steps=3))
    trace = shorter / "findings/namespace.create.jsonl"
    lines = trace.read_text().splitlines(keepends=True)
    trace.write_text("".join(lines[:3] + lines[4:]))
    merged = catspec("merge", *order, "--out", "all")
    assert [finding["steps"] for finding in merged.findings] == [3, 4, 2]
    assert len((merged.folder / merged.findings[0]["trace"]).read_text().splitlines()) == 4


def test_a_run_counts_once_and_out_may_be_an_input(catspec, stored):
    stored("a")
    stored("b")
    stored("replay", run="")
    assert catspec("merge", "replay", "./replay/", "--out", "x").report["calls"] == 1300
    for _ in range(2):
        merged = catspec("merge", "b", "a", "--out", "a")
        assert merged.report["calls"] == 2600
        assert hits(merged.report)["namespace.exists"] == 24
        assert len(merged.report["runs"]) == 2
        assert (merged.folder / merged.findings[0]["reproduction"]).is_file()


@pytest.mark.parametrize(
    ("keys", "status"),
    [
        ({}, 0),
        ({"interrupted": True}, 2),
        ({"failure": "it hung"}, 2),
        ({"regressions": ["no more views"]}, 1),
    ],
)
def test_a_merge_passes_only_if_every_run_does(catspec, stored, keys, status):
    stored("a", **CLEAN)
    stored("b", **{**CLEAN, **keys})
    assert catspec("merge", "a", "b").status == status
    assert catspec("merge", "b", "a").status == status


def test_a_shard_that_never_started_joins_its_target(catspec, stored):
    failed = catspec.check("exec:false")
    stored("a", target="exec:false", **CLEAN)
    merged = catspec("merge", failed.folder.name, "a", "--out", "all")
    assert merged.status == 2
    assert merged.report["failure"].startswith(failed.folder.name + ": ")
    assert merged.rules["namespace.exists"] == "held"


def test_known_and_skipped_need_every_run_to_say_so(catspec, stored):
    def only_known(report):
        del report["findings"][:2]

    def not_known(report):
        only_known(report)
        del report["findings"][0]["knownReason"]

    stored("a", only_known, verdict="conforms", regressions=[])
    stored("b", not_known, regressions=[], skipped=[])
    alone = catspec("merge", "a")
    assert alone.status == 0
    assert "✓ No new deviation found, with 1 known deviation," in alone.stdout
    merged = catspec("merge", "a", "b", "--out", "all")
    assert merged.status == 1
    assert merged.report["skipped"] == []


def test_a_replay_is_not_nagged_about_unreached_rules(catspec, stored):
    assert "unreached" in catspec("merge", stored("a")).stdout
    assert "unreached" not in catspec("merge", stored("b", replayed=True)).stdout


def test_one_product_at_two_addresses_is_one_catalog(catspec, stored):
    stored("a", profile={"case.relations": "preserved"})
    stored("b", target="exec:./lake --port 2")
    merged = catspec("merge", "a", "b", "--out", "all")
    assert merged.report["calls"] == 2600
    assert "The runs disagree on case.relations" in merged.stdout


def test_different_catalogs_are_compared(catspec):
    runs = [
        catspec.check("memory", calls=0),
        catspec.check("faulty:ten-bugs", calls=600),
        catspec.check("memory", "--dialect", "paimon", calls=0),
    ]
    rule = runs[1].findings[0]["rule"]
    out = runs[1].folder
    merged = catspec("merge", *(run.folder for run in runs), "--out", out)
    assert merged.status == 1
    row = next(line for line in merged.stdout.splitlines() if line.startswith(rule + " "))
    assert row.split()[2] == "broken"
    assert "3 memory (paimon)" in merged.stdout
    catalogs = merged.report["comparison"]
    assert [entry["verdict"] for entry in catalogs] == ["conforms", "deviates", "conforms"]
    assert (out / catalogs[1]["folder"] / f"findings/{rule}.jsonl").is_file()
    assert f'href="{catalogs[1]["folder"]}/report.html#{rule}.' in (out / "report.html").read_text()
    assert len(ElementTree.parse(out / "junit.xml").getroot()) == 3
    assert catspec("merge", out, "--out", "again").report == merged.report


def test_a_comparison_links_to_the_finding_that_fails_and_not_to_a_known_one_like_it(
    catspec, stored
):
    def known_and_new(report):
        new = report["findings"][1]
        report["findings"] = [{**new, "knownReason": "accepted"}, new]

    other = catspec.check("memory", calls=0)
    merged = catspec("merge", stored("a", known_and_new), other.folder, "--out", "all")
    anchor = "namespace.create-existing.createNamespace.succeeded-2"
    assert f'report.html#{anchor}"' in (merged.folder / "report.html").read_text()
    own = merged.folder / merged.report["comparison"][0]["folder"]
    assert f'id="{anchor}"' in (own / "report.html").read_text()


def test_the_summary_names_a_plugins_class_once(catspec, stored):
    def of_a_plugin(report):
        report["target"] = "spark:org.Lake"
        report["catalog"]["product"] = "org.Lake (lake.jar) on Spark 4.1.2"

    merged = catspec("merge", stored("a", of_a_plugin))
    assert " calls to spark:org.Lake (lake.jar) on Spark 4.1.2, seed 7." in merged.stdout


def first_finding(**keys):
    return lambda report: report["findings"][0].update(keys)


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (lambda report: report.update(catspec=2), "version 2 of the report format"),
        (lambda report: report.pop("calls"), '"calls" is missing'),
        (lambda report: report.update(calls=-1), "calls: it must be a whole number"),
        (lambda report: report.update(findings=[], regressions=[]), "nothing in the report says"),
        (lambda report: report.update(profile={"x": "y"}), 'profile entry "x"'),
        (lambda report: report.update(shard={"index": 3, "count": 2}), "shard: index must be"),
        (first_finding(rule="table.fly"), 'findings[0].rule: unknown rule "table.fly"'),
        (first_finding(steps=5), "has 4 steps, but the report says 5"),
        (first_finding(trace="findings/gone.jsonl"), "is missing"),
        (first_finding(trace="../good/findings/namespace.create.jsonl"), "leaves the report's"),
        (first_finding(trace=str(SAMPLE / "findings/namespace.create.jsonl")), "leaves the"),
        (first_finding(trace="link/findings/namespace.create.jsonl"), "leaves the report's"),
        (first_finding(reproduction="link/findings/namespace.create.py"), "leaves the report's"),
        (first_finding(reproduction="report.json"), "a reproduction ends in"),
    ],
)
def test_a_damaged_report_is_refused_and_nothing_is_written(catspec, stored, edit, message):
    good = stored("good")
    (stored("bad", edit) / "link").symlink_to(good)
    before = (good / "report.json").read_text()
    merged = catspec("merge", "good", "bad", "--out", "good")
    assert merged.status == 2
    assert "bad/report.json: " in merged.stderr
    assert message in merged.stderr
    assert (good / "report.json").read_text() == before


def test_a_wrong_type_under_any_key_is_refused_by_name(catspec, stored):
    report = json.loads((SAMPLE / "report.json").read_text())
    path = stored("bad") / "report.json"
    finding = report["findings"][0]
    derived = {"severity", "stepAtFault", "line"}
    for part in (report, report["catalog"], finding, finding["sighting"]):
        for key in part.keys() - derived - {"catspec"}:
            kept, part[key] = part[key], 0.5
            path.write_text(json.dumps(report))
            part[key] = kept
            merged = catspec("merge", "bad")
            assert merged.status == 2, key
            assert f"{key}: it must be" in merged.stderr


def test_a_missing_or_torn_report_is_refused(catspec, stored):
    (stored("torn") / "report.json").write_text('{"catspec": 1,\n "verd')
    for folder, message in [
        ("gone", "is no folder"),
        ("tmp", "no report.json"),
        ("torn", "line 2"),
    ]:
        merged = catspec("merge", folder)
        assert merged.status == 2
        assert folder in merged.stderr
        assert message in merged.stderr


@pytest.mark.parametrize("name", ["spark-iceberg", "spark-relations"])
def test_the_report_of_a_replay_reads_back(catspec, name):
    trace = Path(__file__).parents[2] / f"traces/corpus/{name}.jsonl"
    replayed = catspec("replay", trace, "--out", "a")
    merged = catspec("merge", "a", "--out", "b")
    assert merged.status == replayed.status
    assert {**merged.report, "runs": []} == {**replayed.report, "runs": []}
