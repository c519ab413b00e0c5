"""The leniencies in `rules`, `explain` and the reports."""

import json

import pytest


def counts(done):
    return {used["id"]: used["count"] for used in done.report["leniencies"]}


def recorded(catspec, target, calls):
    """Makes the calls on the target, and judges their trace."""
    lines = [{"op": "initialize", "name": "test", "options": {}}, *calls]
    text = "".join(json.dumps({"seq": seq, **line}) + "\n" for seq, line in enumerate(lines))
    assert catspec("record", "--out", "t.jsonl", target, stdin=text).status == 0
    return catspec("replay", "t.jsonl", "--out", "out")


def test_explain_gives_each_its_reason_and_sources(catspec):
    listed = json.loads(catspec("rules", "--leniencies", "--json").stdout)
    assert "may.refuse-name" in [leniency["id"] for leniency in listed]
    for leniency in listed:
        explained = catspec("explain", leniency["id"]).stdout
        assert leniency["reason"] in explained
        assert leniency["citations"]
        assert all(citation["source"] in explained for citation in leniency["citations"])


@pytest.mark.parametrize(
    ("oddity", "leniency"),
    [
        ("lossless-type-mapping", "may.map-types"),
        ("lower-folding", "may.ignore-case"),
        ("no-cascade", "may.refuse-cascade"),
        ("no-cross-namespace-rename", "may.refuse-move"),
        ("no-namespace-properties", "may.omit-operation"),
    ],
)
def test_a_legal_oddity_leans_on_what_a_plain_catalog_does_not(catspec, oddity, leniency):
    odd = catspec.check(f"faulty:{oddity}", calls=1000)
    assert odd.status == 0
    assert counts(odd)[leniency] > 0
    assert leniency in (odd.folder / "report.html").read_text()
    assert leniency not in counts(catspec.check("memory", calls=1000))


def test_the_error_that_the_contract_names_leans_on_nothing(catspec):
    calls = [
        {"op": "createNamespace", "namespace": ["a"], "properties": {}},
        {"op": "dropNamespace", "namespace": ["a"], "cascade": False},
        {"op": "listTables", "namespace": ["a", "missing"]},
        {"op": "loadNamespaceMetadata", "namespace": ["a", "missing"]},
    ]
    assert counts(recorded(catspec, "memory", calls)) == {}


def test_the_summary_names_the_most_frequent(catspec):
    done = catspec.check("faulty:refuses-most-changes", calls=1000)
    numbers = list(counts(done).values())
    assert numbers == sorted(numbers, reverse=True)
    first = done.report["leniencies"][0]
    assert f"Leaned on: {first['id']} ({first['count']})" in done.stdout


def test_a_recorded_trace_counts_each_reply(catspec):
    calls = [{"op": "createNamespace", "namespace": [name], "properties": {}} for name in "abc"]
    calls += [
        {"op": "createNamespace", "namespace": [name, "x"], "properties": {}} for name in "ab"
    ]
    assert counts(recorded(catspec, "faulty:one-level", calls)) == {"may.refuse-nesting": 2}


def test_merging_sums_them_and_opens_a_report_without_them(catspec):
    one, two = (catspec.check("faulty:one-level", "--seed", seed) for seed in (1, 2))
    merged = catspec("merge", one.folder, two.folder, one.folder, "--out", "merged")
    nesting = "may.refuse-nesting"
    assert counts(merged)[nesting] == counts(one)[nesting] + counts(two)[nesting]

    report = one.report
    del report["leniencies"]
    (one.folder / "report.json").write_text(json.dumps(report))
    assert counts(catspec("merge", one.folder, "--out", "older")) == {}
