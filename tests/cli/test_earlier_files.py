"""The files that each earlier release wrote open whole; see tests/releases/README.md."""

import json
import shutil
import tarfile
from pathlib import Path

import pytest

RELEASES = sorted(path.parent for path in Path(__file__).parents[1].glob("releases/*/known.json"))
# The target, its dialect, and the file of what the release itself read from it.
STORES = {
    "sqlite": ("sqlite:catalog.db", "spark", "catalog.reads.jsonl"),
    "warehouse": ("warehouse:warehouse", "spark", "warehouse.spark.reads.jsonl"),
    "paimon": ("warehouse:warehouse", "paimon", "warehouse.paimon.reads.jsonl"),
}
NEW_TABLE = {"columns": [{"name": "x", "type": "long", "nullable": True}]}


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def files(request, catspec):
    """A copy of the release's files, unpacked, in the folder where the command runs."""
    shutil.copytree(request.param, catspec.folder, dirs_exist_ok=True)
    for path in request.param.glob("*.tar.xz"):
        with tarfile.open(path) as archive:
            archive.extractall(catspec.folder)
    return catspec.folder


def read(path):
    return json.loads(path.read_text("utf-8"))


def lines_of(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


class Store:
    def __init__(self, catspec, name):
        self.catspec = catspec
        self.target, self.dialect, reads = STORES[name]
        self.reads = lines_of(catspec.folder / reads)

    def results(self, *steps):
        """What a new process answers to the calls of these steps. None may fail."""
        calls = [{"op": "initialize", "name": "lake", "options": {}}]
        calls += [{key: it[key] for key in it if key != "ok"} for it in steps]
        text = "".join(json.dumps({"seq": seq, **it}) + "\n" for seq, it in enumerate(calls))
        done = self.catspec("serve", self.target, "--dialect", self.dialect, stdin=text)
        assert done.status == 0, done.output
        replies = [json.loads(line) for line in done.stdout.splitlines()]
        assert [it for it in replies if "error" in it] == []
        return [it["ok"] for it in replies[1:]]

    def assert_unchanged(self, reads):
        assert reads
        for step, result in zip(reads, self.results(*reads), strict=True):
            assert {**step, "ok": result} == step


@pytest.mark.parametrize("name", STORES)
def test_a_store_answers_every_read_as_it_did(catspec, files, name):
    store = Store(catspec, name)
    store.assert_unchanged(store.reads)


@pytest.mark.parametrize("name", ["sqlite", "warehouse"])
def test_its_tables_can_be_altered_and_keep_their_past(catspec, files, name):
    store = Store(catspec, name)
    loads = [it for it in store.reads if it["op"] == "loadTable"]
    latest = [it for it in loads if not {"version", "timestamp"} & set(it)]
    added = [{"change": "addColumn", "field": ["later"], "type": "long", "nullable": True}]
    store.results(
        *({"op": "alterTable", "ident": it["ident"], "changes": added} for it in latest),
        {"op": "createTable", "ident": ["sales", "later"], "table": NEW_TABLE},
    )

    *tables, created = store.results(*latest, {"op": "loadTable", "ident": ["sales", "later"]})
    for before, after in zip((it["ok"] for it in latest), tables, strict=True):
        *kept, new = after["columns"]
        assert (kept, new["name"]) == (before["columns"], "later")
        assert new["id"] not in [column["id"] for column in kept]
        assert int(after["version"]) == int(before["version"]) + 1
        assert after["id"] == before["id"] != created["id"]
    store.assert_unchanged([it for it in loads if it not in latest])


@pytest.mark.parametrize("name", ["sqlite", "warehouse"])
def test_its_objects_can_be_moved_and_dropped(catspec, files, name):
    store = Store(catspec, name)
    view, table = store.results(
        {"op": "loadView", "ident": ["sales", "keys"]},
        {"op": "loadTable", "ident": ["sales", "orders"]},
    )
    store.results(
        {"op": "renameView", "ident": ["sales", "keys"], "to": ["empty", "keys"]},
        {"op": "renameTable", "ident": ["sales", "orders"], "to": ["empty", "orders"]},
        {"op": "dropNamespace", "namespace": ["sales"], "cascade": True},
    )
    assert store.results(
        {"op": "loadView", "ident": ["empty", "keys"]},
        {"op": "loadTable", "ident": ["empty", "orders"]},
        {"op": "namespaceExists", "namespace": ["sales"]},
    ) == [view, table, False]


def test_each_branch_of_a_paimon_table_takes_one_more_snapshot(catspec, files):
    store = Store(catspec, "paimon")
    listings = [it for it in store.reads if it["op"] == "listSnapshots"]
    assert any(it["ok"] and "branch" in it for it in listings)
    store.results(*({**it, "op": "commitData"} for it in listings))
    assert store.results(*listings) == [[*it["ok"], {"id": len(it["ok"]) + 1}] for it in listings]


def signatures(findings):
    return sorted((it["rule"], it["op"], it["mismatch"]) for it in findings)


def reached(report):
    return {it["id"]: (it["status"], it["hits"]) for it in report["rules"] if it["hits"]}


def test_a_trace_is_judged_to_its_end_and_bears_out_the_same_rules(catspec, files):
    then = read(files / "reports/replay/report.json")
    run = catspec("replay", "trace.jsonl", "--out", "now")
    assert (run.status, run.findings, run.report["notes"]) == (0, [], [])
    assert run.report["calls"] == then["calls"]
    assert run.report["catalog"] == then["catalog"]
    assert set(reached(then)) <= set(reached(run.report))


def test_the_trace_of_each_finding_still_shows_it(catspec, files):
    severities = set()
    for folder in (files / "reports" / name for name in ("merged", "wrong-error", "advice")):
        for finding in read(folder / "report.json")["findings"]:
            run = catspec("replay", folder / finding["trace"], "--out", "now")
            assert signatures([finding])[0] in signatures(run.findings), run.output
            severities.add(finding["severity"])
    assert severities == {"wrong-state", "wrong-error", "advice"}


def test_every_entry_of_a_profile_is_read_and_binds(catspec, files):
    path = files / "reports/profile/report.json"
    # One read teaches the judge next to nothing, so the entries come from the file.
    trace = '{"op":"namespaceExists","namespace":["a"],"ok":false}'
    run = catspec("replay", "-", "--profile", path, "--out", "now", stdin=trace)
    assert run.report["profile"] == read(path)["profile"]
    assert catspec.check("faulty:lower-folding", "--profile", path, calls=0).status == 0
    assert catspec.check("memory", "--profile", path, calls=0).status == 1


def test_a_known_file_still_accepts_each_of_its_deviations(catspec, files):
    deviations = read(files / "known.json")["deviations"]
    run = catspec.check("faulty:ten-bugs", "--known", "known.json", calls=0)
    assert (run.status, run.report["regressions"]) == (0, []), run.output
    reasons = {signatures([it])[0]: it["knownReason"] for it in run.findings}
    for deviation in deviations:
        assert reasons[signatures([deviation])[0]] == deviation["reason"]


def with_keys_of(then, now):
    """`now`, without the keys that later releases have added."""
    return {key: now.get(key) for key in then}


def assert_same_report(then_folder, now_folder):
    then, now = read(then_folder / "report.json"), read(now_folder / "report.json")
    assert reached(now) == reached(then)
    del then["rules"]
    for old, new in zip(then.pop("findings"), now["findings"], strict=True):
        assert with_keys_of(old, new) == old
        assert lines_of(now_folder / new["trace"]) == lines_of(then_folder / old["trace"])
    assert with_keys_of(then, now) == then


@pytest.mark.parametrize("name", ["merged", "known", "wrong-error", "advice", "replay"])
def test_a_report_is_read_whole(catspec, files, name):
    folder = files / "reports" / name
    run = catspec("merge", folder, "--out", "now")
    assert run.status == (read(folder / "report.json")["verdict"] == "deviates"), run.output
    assert_same_report(folder, run.folder)


def test_shards_merge_as_they_did(catspec, files):
    run = catspec("merge", "reports/shard-1", "reports/shard-2", "--out", "now")
    assert run.status == 1, run.output
    assert_same_report(files / "reports/merged", run.folder)


def test_a_comparison_is_read_whole(catspec, files):
    folder = files / "reports/comparison"
    run = catspec("merge", folder, "--out", "now")
    catalogs = read(folder / "report.json")["comparison"]
    for old, new in zip(catalogs, run.report["comparison"], strict=True):
        assert with_keys_of(old, new) == old
        assert_same_report(folder / old["folder"], run.folder / new["folder"])


def test_a_report_merges_with_one_of_today(catspec, files):
    then = read(files / "reports/merged/report.json")
    today = catspec.check("faulty:ten-bugs", calls=0)
    run = catspec("merge", "reports/merged", today.folder, "--out", "now")
    assert run.report["calls"] == then["calls"] + today.report["calls"]
    assert set(signatures(run.findings)) == set(signatures(then["findings"] + today.findings))
