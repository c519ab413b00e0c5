"""catspec migrate: blockers, their causes and what follows from them, and the reports."""

import json
from xml.etree import ElementTree

import pytest
from migrations import (
    HOME,
    NO_UPPER_CASE,
    NO_VIEWS,
    VIEW,
    assert_served,
    blockers,
    change,
    column,
    migrate,
    recorded,
    set_property,
)
from trace_steps import COLUMNS, EMPTY, as_text, at, create, on, replay, table

REFUSED = {"error": "IllegalArgument", "message": "no such names here"}
JOB = [
    HOME,
    at("tableExists", "a.Orders"),
    create("a.Orders"),
    create("a.t"),
    at("loadView", "a.t"),
    at("createView", "a.v", view=VIEW),
    at("loadView", "a.v"),
    at("renameView", "a.v", to=["a", "w"]),
    on("listViews", "a"),
    at("alterTable", "a.Orders", changes=[set_property("k", "v")]),
    at("renameTable", "a.Orders", to=["a", "orders_2"]),
    at("loadTable", "a.orders_2"),
    on("listTables", "a"),
    at("dropTable", "a.orders_2"),
    create("a.orders_2"),
    at("loadTable", "a.orders_2"),
]


def like_glue(catspec, **failure):
    return catspec.failing(
        "faulty:tables-only", names="[A-Z]", ops="create.*", reply=REFUSED | failure
    )


def test_each_cause_is_one_blocker_with_what_follows_from_it(catspec):
    trace = recorded(catspec, JOB)
    assert_served(migrate(catspec, trace, "sqlite"))
    done = migrate(catspec, trace, like_glue(catspec))
    assert done.status == 1
    assert blockers(done) == {NO_UPPER_CASE: (6, 5, 2), NO_VIEWS: (4, 2, 3)}
    first = done.report["migration"]["blockers"][0]
    assert first["names"] == ["a.Orders", "a.orders_2"]
    assert trace[first["example"]["line"] - 1]["ident"] == ["a", "Orders"]
    assert (
        "createTable a.Orders gives IllegalArgument, and gave ok (it says: no such" in done.stdout
    )
    assert "6 calls on 2 objects, of which 5 follow" in done.stdout
    assert "✗ 2 blockers in " in done.stdout


def test_a_bare_failure_that_comes_again_is_a_blocker(catspec):
    done = migrate(catspec, recorded(catspec, JOB), like_glue(catspec, error="Unknown"))
    assert blockers(done).keys() == {NO_UPPER_CASE, NO_VIEWS}


def test_the_reports_name_the_blockers_and_merge(catspec):
    hostile = {"message": "<script>\x1b[2J password=hunter2222"}
    target = like_glue(catspec, **hostile)
    done = migrate(catspec, recorded(catspec, JOB), target)
    page = (done.folder / "report.html").read_text()
    assert NO_VIEWS in page
    assert "2 blockers" in page
    cases = ElementTree.parse(done.folder / "junit.xml").iter("testcase")
    failed = {case.get("name") for case in cases if case.find("failure") is not None}
    assert failed == {NO_VIEWS, NO_UPPER_CASE}
    assert "<script>" not in page
    assert "\x1b" not in done.output
    example = done.report["migration"]["blockers"][0]["example"]
    assert "password=***" in example["outcome"]

    once = catspec("merge", "out", "--out", "once")
    assert (once.status, once.report["migration"]) == (1, done.report["migration"])
    assert blockers(catspec("merge", "out", "once", "--out", "same")) == blockers(done)
    catspec("migrate", "t.jsonl", target, "--out", "again")
    twice = catspec("merge", "out", "again", "--out", "twice")
    assert blockers(twice) == {NO_UPPER_CASE: (12, 10, 2), NO_VIEWS: (8, 4, 3)}


def test_a_secret_in_the_trace_reaches_no_report(catspec):
    steps = [HOME, create("a.T", {"jdbc.password": "hunter2222"}, ok=None)]
    done = migrate(catspec, steps, like_glue(catspec, message="not hunter2222"))
    assert done.status == 1
    assert "hunter2222" not in json.dumps(done.report["migration"])


NESTED = {"type": "struct", "fields": [column("z")]}
WITH_DEFAULT = table(columns=[column("x", defaultValue="1")])
COUNTER = column("x", "long", identity={"start": 1, "step": 5})
ADD_Y = change("addColumn", "y", type="string")


@pytest.mark.parametrize(
    ("target", "calls", "expected"),
    [
        (
            "flat-types-only",
            [at("createTable", "a.Mixed", table=table(columns=[column("s", NESTED)]))],
            {"the target refuses columns that are structs": (1, 0, 1)},
        ),
        (
            "no-cross-namespace-rename",
            [
                on("createNamespace", "b"),
                create("a.t"),
                at("renameTable", "a.t", to=["b", "t"]),
                on("listTables", "b"),
                on("dropNamespace", "a"),
            ],
            {"renameTable to another namespace fails with Unsupported": (3, 2, 3)},
        ),
        (
            "refuses-most-changes",
            [
                create("a.t"),
                at("alterTable", "a.t", changes=[ADD_Y]),
                at("alterTable", "a.t", changes=[change("renameColumn", "y", newName="z")]),
                at("loadTable", "a.t"),
                at("alterTable", "a.t", changes=[change("updateColumnType", "x", type="long")]),
            ],
            {
                "alterTable with addColumn fails with IllegalArgument": (3, 2, 1),
                "alterTable with updateColumnType fails with IllegalArgument": (1, 0, 1),
            },
        ),
        (
            "no-cascade",
            [create("a.t"), on("dropNamespace", "a", cascade=True), at("tableExists", "a.t")],
            {"dropNamespace with cascade fails with Unsupported": (2, 1, 2)},
        ),
        (
            "no-time-travel",
            [create("a.t"), at("commitData", "a.t"), at("loadTable", "a.t", version="1")],
            {"the target has no time travel": (1, 0, 1)},
        ),
        (
            "rename-view-replaces-table",
            [
                create("a.t"),
                at("createView", "a.v", view=VIEW),
                at("renameView", "a.v", to=["a", "t"]),
            ],
            {"renameView gives ok, and gave ViewAlreadyExists": (1, 0, 2)},
        ),
        (
            "view-namespace-is-cut-to-one-level",
            [
                at("createView", "a.v", view={**VIEW, "currentNamespace": ["p", "q"]}),
                at("loadView", "a.v"),
            ],
            {"views come back with other default namespaces": (2, 1, 1)},
        ),
        (
            "identity-step-is-lost",
            [at("createTable", "a.t", table=table(columns=[COUNTER])), at("loadTable", "a.t")],
            {"tables come back with other columns": (2, 1, 1)},
        ),
        (
            "replace-view-merges-properties",
            [
                at("createView", "a.v", view={**VIEW, "properties": {"k": "v"}}),
                at("replaceView", "a.v", view=VIEW),
                at("loadView", "a.v"),
            ],
            {"views come back with other properties": (2, 1, 1)},
        ),
    ],
    ids=lambda it: it if isinstance(it, str) else "",
)
def test_the_cause_is_named(catspec, target, calls, expected):
    done = migrate(catspec, recorded(catspec, [HOME, *calls]), f"faulty:{target}")
    assert (done.status, blockers(done)) == (1, expected)


@pytest.mark.parametrize(
    ("names", "call", "title"),
    [
        ("-", create("a.my-t"), 'names with "-"'),
        ("[^ -~]", create("a.café"), "names with letters beyond ASCII"),
        ("/[0-9]", create("a.2024"), "names that start with a digit"),
        ("/.{40}", create("a." + "t" * 50), "long names"),
        ("/select", create("a.select"), 'the name "select"'),
        ("/.*/", create("a.b.t"), None),
        ("[A-Z]", on("createNamespace", "Sales"), "names with upper-case letters"),
        ("/", on("createNamespace", "a.b"), "nested namespaces"),
    ],
)
def test_what_is_refused_in_a_name_is_found_by_trial(catspec, names, call, title):
    ops = "createNamespace" if call["op"] == "createNamespace" else "createTable"
    target = catspec.failing("memory", names=names, ops=ops, reply=REFUSED)
    steps = [EMPTY, HOME, on("createNamespace", "a.b", ok=None), {**call, "ok": None}]
    done = migrate(catspec, steps[:3] if names == "/" else steps, target)
    assert list(blockers(done)) == [
        f"the target refuses {title}" if title else "createTable fails with IllegalArgument"
    ]


def test_a_failure_that_the_job_relies_on_must_come_again_with_its_class(catspec):
    steps = [EMPTY, HOME, at("loadTable", "a.new", error="NoSuchTable"), create("a.new", ok=None)]
    assert_served(migrate(catspec, steps, "memory"))
    target = catspec.failing("memory", ops="loadTable", names="new", reply=REFUSED)
    assert list(blockers(migrate(catspec, steps, target))) == [
        "loadTable gives IllegalArgument, and gave NoSuchTable"
    ]


def test_a_refused_call_that_now_works_counts_only_if_a_later_result_differs(catspec):
    retype = change("updateColumnType", "x", type="long")
    steps = [EMPTY, HOME, create("a.t", ok=None)]
    steps.append(at("alterTable", "a.t", changes=[retype], error="IllegalArgument"))
    assert_served(migrate(catspec, steps, "memory"))
    done = migrate(catspec, [*steps, at("loadTable", "a.t", ok=table())], "memory")
    (title,) = blockers(done)
    assert title.startswith("alterTable with updateColumnType works where the recorded catalog")
    assert "t.jsonl:5: loadTable a.t has other columns" in done.stdout
    assert "which follows from line 4" in done.stdout


def test_a_job_that_spells_a_name_in_two_ways_needs_a_catalog_that_ignores_case(catspec):
    steps = [EMPTY, HOME, create("a.Orders", ok=None), on("listTables", "a", ok=[["a", "orders"]])]
    assert_served(migrate(catspec, steps, "memory"))
    done = migrate(catspec, [*steps, at("loadTable", "a.orders", ok=table())], "memory")
    assert list(blockers(done)) == [
        "the target has another rule for names that differ only in letter case"
    ]


def test_a_capability_that_the_target_lacks_is_a_blocker(catspec):
    steps = [EMPTY, HOME, at("createTable", "a.t", table=WITH_DEFAULT, ok=None)]
    steps.append(at("loadTable", "a.t", ok=WITH_DEFAULT))
    target = catspec.failing("memory", ops="capabilities", reply={"ok": []})
    done = migrate(catspec, steps, target)
    assert blockers(done) == {"the target has no default values": (2, 1, 1)}


def test_values_are_compared_to_their_ends(catspec):
    long = "v" * 500
    steps = [EMPTY, HOME, create("a.t", {"k": long + "1"}, ok=None)]
    steps.append(at("loadTable", "a.t", ok=table({"k": long + "1"})))
    wrong = {"ok": table({"k": long + "2"})}
    target = catspec.failing("memory", ops="loadTable", names="/t$", reply=wrong)
    assert "tables come back with other properties" in blockers(migrate(catspec, steps, target))


def test_an_object_from_before_the_trace_counts_only_if_the_job_uses_it(catspec):
    steps = [on("listTables", "a", ok=[["a", "Old"]]), on("listViews", "a", ok=[])]
    steps.append(create("a.t", ok=None))
    assert_served(migrate(catspec, steps, like_glue(catspec)))
    steps += [at("loadTable", "a.Old", ok=table()), at("loadView", "a.v", ok=VIEW)]
    del steps[1]
    done = migrate(catspec, steps, like_glue(catspec))
    assert blockers(done) == {NO_UPPER_CASE: (1, 1, 1), NO_VIEWS: (1, 1, 1)}


def test_metadata_tables_are_a_blocker_where_there_are_none(catspec):
    steps = [HOME, create("a.t", ok=None), at("loadTable", "a.t.snapshots", ok=table())]
    done = migrate(catspec, steps, "memory")
    assert blockers(done) == {"the target has no metadata tables of this kind": (1, 0, 1)}


def test_a_deviation_that_the_recorded_catalog_shares_is_no_blocker(catspec):
    calls = [HOME, create("a.t"), at("createView", "a.v", view=VIEW)]
    calls.append(at("renameView", "a.v", to=["a", "t"]))
    target = "faulty:rename-view-replaces-table"
    done = migrate(catspec, recorded(catspec, calls, target), target)
    assert_served(done)
    assert "Deviations from the contract, which fail no run" in done.stdout
    assert "<failure" not in (done.folder / "junit.xml").read_text()


def test_a_lost_data_commit_is_a_blocker_though_only_the_version_shows_it(catspec):
    calls = [HOME, create("a.t"), *[at("commitData", "a.t"), at("loadTable", "a.t")] * 2]
    target = "faulty:second-commit-is-lost"
    done = migrate(catspec, recorded(catspec, calls), target)
    assert done.status == 1
    assert blockers(done) == {"tables come back without data that was committed": (1, 0, 1)}
    assert "breaks history.commit" in done.stdout
    assert_served(migrate(catspec, recorded(catspec, calls, target), target))


def test_so_is_the_loss_of_one_that_stands_for_a_new_version_in_the_trace(catspec):
    loads = [at("loadTable", "a.t", ok=table(version=version)) for version in "789"]
    steps = [HOME, create("a.t", ok=None), *loads]
    assert_served(migrate(catspec, steps, "memory"))
    done = migrate(catspec, steps, "faulty:second-commit-is-lost")
    assert list(blockers(done)) == ["tables come back without data that was committed"]


@pytest.mark.parametrize("flags", [[], ["--namespace", "shop"]])
def test_the_target_is_left_as_it_was(catspec, flags):
    catspec.serve("sqlite:c.db", on("createNamespace", "shop"), create("shop.t"))
    steps = [at("dropTable", "shop.t", ok=True), create("shop.u", ok=None)]
    steps.append(on("listTables", "shop", ok=[["shop", "u"]]))
    assert_served(migrate(catspec, steps, "sqlite:c.db", *flags))
    after = catspec.serve("sqlite:c.db", on("listNamespaces", ""), on("listTables", "shop"))
    assert [reply["ok"] for reply in after] == [[["shop"]], [["shop", "t"]]]


def test_very_many_causes_are_cut_off(catspec):
    names = [f"a.no{number}" for number in range(400)]
    steps = [EMPTY, HOME, *(create(name, ok=None) for name in names)]
    done = migrate(catspec, steps, catspec.failing("memory", names="/no", reply=REFUSED))
    found = blockers(done)
    assert len(found) <= 101
    assert sum(calls for calls, _, _ in found.values()) == len(names)


def test_replay_shows_no_tick_when_calls_that_worked_now_fail(catspec):
    trace = recorded(catspec, JOB)
    assert "✓ No deviation found" in replay(catspec, trace, "--against", "sqlite").stdout
    done = replay(catspec, trace, "--against", "faulty:tables-only")
    assert (done.status, done.report["nowFailing"]) == (0, 4)
    assert "✓" not in done.stdout
    assert "4 calls that worked when recorded now fail or cannot be sent" in done.stdout
    assert "✓ No deviation" not in (done.folder / "report.html").read_text()
    assert "✓" not in catspec("merge", "out").stdout


def test_the_trace_may_come_from_a_pipe(catspec):
    text = as_text([HOME, at("createView", "a.v", view=VIEW, ok={**VIEW, "columns": COLUMNS})])
    for name in ("-", "/dev/stdin"):
        done = catspec("migrate", name, "faulty:tables-only", "--out", "out", stdin=text)
        assert blockers(done) == {NO_VIEWS: (1, 0, 1)}
