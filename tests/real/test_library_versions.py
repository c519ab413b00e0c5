"""The Python bridge on released libraries. CATSPEC_FULL=1 takes every supported series."""

import json
import os
from pathlib import Path

import pytest
from real_catalogs import SCOREBOARD, deviations, on_python, start, steps_of
from scoring.libraries import python_with

full_only = pytest.mark.skipif(os.environ.get("CATSPEC_FULL") != "1", reason="needs CATSPEC_FULL=1")

# Each of these rules was seen broken, and the cause was read in the library's source.
PYICEBERG = {
    # A dot is the separator of levels.
    "namespace.exists",
    "namespace.parents-listed",
    "namespace.list",
    "table.list",
    "table.summaries",
    # A namespace is the rows of its properties, and a drop looks only for tables.
    "namespace.alter",
    "namespace.drop-non-empty",
    # A location is cut off at # or ?, so that all files of the table share a path.
    "call.failure-changes-nothing",
    "alter.rejection-class",
    "table.create-existing",
    "table.exists",
    # Changes to a map's key, or to the nullability of an element or a value, are dropped.
    "alter.update-column-position",
    "alter.update-column-nullability",
    # Older releases delete the source of a partition field. Version 3 lacks next-row-id.
    "iceberg.well-formed",
    # A tag can be named main.
    "commit.invalid",
}
# A nested namespace can be made without its parent, which then does not exist.
PYICEBERG_WITHOUT_PARENTS = PYICEBERG | {
    "namespace.load",
    "namespace.parents-exist",
    "table.create",
}
# An empty comment does not replace another.
PYICEBERG_0_7 = PYICEBERG_WITHOUT_PARENTS | {"alter.update-column-comment", "alter.in-order"}
# create_table drops the defaults. In a table with no snapshot, only main can be required absent.
PYICEBERG_WITH_DEFAULTS = PYICEBERG | {"table.keeps-column-details", "commit.applies"}
PYPAIMON = {
    # Names are pasted into paths unchecked.
    "namespace.list",
    "namespace.parents-listed",
    "table.list",
    "table.load-missing",
    "table.rename",
    "paimon.system-table-not-created",
    "paimon.system-table-of-missing",
    # A schema is not validated.
    "paimon.keys-are-columns",
}
# A map is read back as not null if one of its parts is.
PYPAIMON_1 = PYPAIMON | {"table.keeps-columns"}
# The path of t$snapshots is that of t, so a drop or a rename of it takes t.
PYPAIMON_2 = PYPAIMON | {"call.bystanders-untouched", "paimon.system-table-not-dropped"}

TRUE_FINDINGS = {
    "pyiceberg 0.7.1": PYICEBERG_0_7,
    "pyiceberg 0.8.1": PYICEBERG_WITHOUT_PARENTS,
    "pyiceberg 0.9.1": PYICEBERG,
    "pyiceberg 0.10.0": PYICEBERG_WITH_DEFAULTS,
    "pyiceberg 0.11.1": PYICEBERG_WITH_DEFAULTS,
    "pyiceberg 0.12.0": PYICEBERG_WITH_DEFAULTS,
    "pypaimon 1.4.2": PYPAIMON_1,
    "pypaimon 2.0.0": PYPAIMON_2,
}
BY_DEFAULT = ("pyiceberg 0.7.1", "pyiceberg 0.12.0")
CATALOGS = {"pyiceberg": "pyiceberg-sql", "pypaimon": "pypaimon"}


def releases(library=""):
    return [
        pytest.param(name, marks=() if name in BY_DEFAULT else full_only)
        for name in TRUE_FINDINGS
        if name.startswith(library)
    ]


def python_of(release):
    requirement = release.replace("pyiceberg", "pyiceberg[sql-sqlite,pyarrow]")
    return python_with(requirement.replace(" ", "=="))


@pytest.mark.parametrize("release", releases())
def test_a_check_has_true_findings_only(release, tmp_path):
    python = python_of(release)
    with start(CATALOGS[release.split()[0]]) as started:
        running = on_python(started, python)
        check = running.check(tmp_path, ["--calls", "1500"])
        assert f"({release})" in check.text
        assert check.status == 1, check.text
        assert {one["rule"] for one in deviations(check)} <= TRUE_FINDINGS[release], check.text
        for finding in deviations(check):
            messages = " ".join(step.get("message", "") for step in steps_of(check, finding))
            assert "AttributeError" not in messages, check.text
            assert "KeyError" not in messages or finding["rule"] in PYPAIMON, check.text
            done = running.run(python, "-I", check.folder / finding["reproduction"])
            assert done.stdout.splitlines()[-1:] == ["reproduced"], done.stdout + done.stderr


def test_a_check_finds_that_0_7_cannot_add_a_partition_field_again(tmp_path):
    """`update_spec()` leaves a field without a name if an earlier spec has it."""
    python = python_of("pyiceberg 0.7.1")
    with start("pyiceberg-sql") as started:
        running = on_python(started, python)
        check = running.check(tmp_path, ["--calls", "4500"])
        found = [
            finding
            for finding in check.report["findings"]
            if "error for PartitionField" in steps_of(check, finding)[-1].get("message", "")
        ]
        assert [finding["rule"] for finding in found] == ["commit.valid-refused"], check.text
        program = check.folder / found[0]["reproduction"]
        assert running.run(python, "-I", program).returncode == 1
        assert running.run(python_of("pyiceberg 0.12.0"), "-I", program).returncode == 0


@pytest.mark.parametrize("release", releases("pyiceberg"))
def test_only_0_7_fails_to_add_a_removed_partition_field(release, tmp_path):
    column = {"id": 1, "name": "x", "type": "int", "required": False}
    field = {"source-id": 1, "field-id": 1000, "name": "x", "transform": "identity"}
    schema = {"action": "add-schema", "schema": {"type": "struct", "fields": [column]}}
    add = {"action": "add-spec", "spec": {"spec-id": 1, "fields": [field]}}
    use = [{"action": "set-default-spec", "spec-id": number} for number in (0, 1)]
    commit = {"op": "updateTable", "ident": ["a", "t"], "requirements": []}
    calls = [
        {"op": "initialize", "name": "test", "options": {}},
        {"op": "createNamespace", "namespace": ["a"]},
        commit | {"op": "createIcebergTable", "updates": [schema]},
        *(commit | {"updates": updates} for updates in ([add, use[1]], [use[0]], [use[1]])),
    ]
    lines = "".join(json.dumps({"seq": seq, **call}) + "\n" for seq, call in enumerate(calls))
    with start("pyiceberg-sql") as started:
        running = on_python(started, python_of(release))
        trace = tmp_path / "trace.jsonl"
        served = running.catspec("record", "--out", trace, *running.target, stdin=lines)
    errors = [json.loads(line).get("error") for line in served.stdout.splitlines()]
    last = "IllegalArgument" if release == "pyiceberg 0.7.1" else None
    assert errors == [None] * 5 + [last], served.stdout + served.stderr


@pytest.mark.parametrize("release", releases("pyiceberg"))
def test_a_recorded_workload_is_complete_and_legal(release, tmp_path):
    python, trace = python_of(release), tmp_path / "trace.jsonl"
    with start("pyiceberg-sql") as running:
        running.environment["PYTHONPATH"] = str(SCOREBOARD.parent / "impls/python")
        workload = Path(__file__).with_name("pyiceberg_workload.py")
        done = running.run(python, "-B", workload, tmp_path, trace)
        assert done.returncode == 0, done.stderr
        steps = [json.loads(line) for line in trace.read_text().splitlines()[1:]]
        assert [(step["op"], step.get("ident"), "ok" in step) for step in steps] == [
            ("createNamespace", None, True),
            ("createTable", ["a", "t"], True),
            ("commitData", ["a", "t"], True),
            ("alterTable", ["a", "t"], True),
            ("loadTable", ["a", "t"], True),
            ("loadNamespaceMetadata", None, True),
            ("createTable", ["a", "u"], True),
            ("alterTable", ["a", "u"], True),
            ("renameTable", ["a", "t"], True),
            ("dropTable", ["a", "u"], True),
            ("listTables", None, True),
        ]
        judged = running.catspec("replay", trace)
        assert judged.returncode == 0, judged.stdout + judged.stderr


@pytest.mark.parametrize(
    ("release", "supported"),
    [("pyiceberg 0.6.1", "pyiceberg 0.7 to 0.12"), ("pypaimon 1.3.2", "pypaimon 1.4 and later")],
)
def test_an_older_release_is_refused_by_name(release, supported):
    python = python_with("--no-deps", release.replace(" ", "=="))
    with start(CATALOGS[release.split()[0]]) as running:
        done = on_python(running, python).catspec("check", *running.target)
    assert done.returncode == 2
    assert f"{release} is installed, and catspec supports {supported}" in done.stderr
