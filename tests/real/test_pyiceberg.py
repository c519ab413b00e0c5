"""PyIceberg's SqlCatalog, checked with no profile."""

import json

from finding_tests import FindingTests
from real_catalogs import data_losses, deviations, statuses, steps_of

CATALOG = "pyiceberg-sql"
CALLS = 4500
COLUMNS = [{"name": "x", "type": "byte"}, {"name": "y", "type": "short"}]
QUIRKS = [
    {"op": "createNamespace", "namespace": ["a"]},
    {"op": "loadNamespaceMetadata", "namespace": ["a"]},
    {
        "op": "createTable",
        "ident": ["a", "t"],
        "table": {"columns": COLUMNS, "properties": {"format-version": "2"}},
    },
    {"op": "renameTable", "ident": ["a", "t"], "to": ["a", "t"]},
    {"op": "loadTable", "ident": ["a", "t"]},
    {"op": "createNamespace", "namespace": ["b", "c"]},
    {"op": "namespaceExists", "namespace": ["b"]},
    {"op": "listNamespaces", "namespace": []},
    {"op": "dropNamespace", "namespace": ["b", "c"]},
    {"op": "namespaceExists", "namespace": ["b"]},
]


def test_finds_the_namespace_that_vanishes_with_its_last_property(check):
    def removes_a_property(step):
        return step["op"] == "alterNamespace" and step["changes"][-1]["change"] == "removeProperty"

    traces = [steps_of(check, finding) for finding in deviations(check)]
    assert [steps for steps in traces if len(steps) == 3 and removes_a_property(steps[1])], (
        check.text
    )


def test_soon_finds_that_a_commit_destroys_a_table_whose_name_ends_a_urls_path(check):
    """The location is cut off at # or ?, so the commit's files overwrite the metadata."""
    calls_to_find = [
        finding["callsToFind"]
        for finding, step in data_losses(check)
        if step["op"] == "commitData" and {"#", "?"} & set(step["ident"][-1])
    ]
    assert calls_to_find, check.text
    assert min(calls_to_find) <= 1500


def test_rows_files_and_staged_creations_hold(check):
    rules = ["rows.kept", "rows.no-others", "rows.follow-columns", "rows.at-version"]
    rules += ["files.kept", "files.purged", "staging.commit", "staging.name-taken"]
    assert {rule: statuses(check)[rule] for rule in rules} == dict.fromkeys(rules, "held")


def test_finds_at_least_three_other_deviations(check):
    assert check.status == 1
    assert len({finding["rule"] for finding in deviations(check)}) >= 4, check.text


def test_no_cascade_is_not_taken_for_no_drop(check):
    assert check.report["profile"]["supports.cascade"] == "no"
    assert check.report["profile"]["supports.dropNamespace"] == "yes"


def test_no_finding_is_a_harmless_quirk(check):
    for finding in check.report["findings"]:
        assert finding["rule"] not in ("table.rename-onto-itself", "table.keeps-columns"), (
            check.text
        )
        assert '"exists"' not in finding["detail"], check.text
        assert '"format-version"' not in finding["detail"], check.text


def test_the_harmless_quirks_are_there_and_pass(running, tmp_path):
    calls = [{"op": "initialize", "name": "test", "options": {}}, *QUIRKS]
    trace = tmp_path / "quirks.jsonl"
    lines = "".join(json.dumps({"seq": seq, **call}) + "\n" for seq, call in enumerate(calls))
    served = running.catspec("record", "--out", trace, *running.target, stdin=lines)
    replies = [json.loads(line)["ok"] for line in served.stdout.splitlines()][1:]
    assert replies[1] == {"exists": "true"}
    assert [column["type"] for column in replies[4]["columns"]] == ["integer", "integer"]
    assert "format-version" not in replies[4]["properties"]
    assert (replies[6], replies[9]) == (True, False), "an implied parent goes with its last child"

    judged = running.catspec("replay", trace)
    assert judged.returncode == 0, judged.stdout


class TestFindings(FindingTests):
    pass


def test_a_spark_job_is_sent_as_icebergs_plugin_would_send_it(running):
    table = {"columns": [{"name": "x", "type": "varchar(8)"}, {"name": "y", "type": "short"}]}
    steps = [
        {"op": "createTable", "ident": ["a", "t"], "table": table, "ok": None},
        {"op": "loadTable", "ident": ["a", "t"], "writePrivileges": ["INSERT"], "ok": table},
        {"op": "loadTable", "ident": ["a", "t", "snapshots"], "ok": table},
    ]
    job = "".join(json.dumps(step) + "\n" for step in steps)
    done = running.catspec("migrate", "-", *running.target, stdin=job)
    assert done.returncode == 0, done.stdout + done.stderr
