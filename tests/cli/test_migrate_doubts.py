"""catspec migrate: what is no blocker, and what leaves the answer open."""

import pytest
from migrations import (
    HOME,
    NO_VIEWS,
    VIEW,
    assert_open,
    assert_served,
    blockers,
    change,
    column,
    migrate,
    recorded,
    recorder,
    set_property,
)
from trace_steps import COLUMNS, EMPTY, as_text, at, create, during, on, table

TABLE = [EMPTY, HOME, create("a.t", ok=None)]
WIDE = table(columns=[*COLUMNS, column("y", "string")])
ADD_Y = change("addColumn", "y", type="string")
SMALL = table(
    {"team": "x", "provider": "parquet"},
    [column("x", "short"), column("s", {"type": "struct", "fields": [column("b", "byte")]})],
)
JOB = [
    on("createNamespace", "a", properties={"team": "x"}),
    on("loadNamespaceMetadata", "a"),
    at("loadTable", "a.t"),
    at("loadTable", "missing.t"),
    at("createTable", "a.t", table=SMALL),
    create("a.u"),
    create("a.u"),
    at("alterTable", "a.t", changes=[ADD_Y, set_property("k", "v")]),
    at("loadTable", "a.t"),
    on("listTables", "a"),
    on("dropNamespace", "a"),
    at("dropTable", "a.u"),
    at("dropTable", "a.u"),
]
ALIKE = [
    "faulty:lossless-type-mapping",
    "faulty:added-and-consumed-properties",
    "faulty:no-ids-or-versions",
    "faulty:null-from-writes",
    "faulty:tables-show-locations",
    "faulty:shuffled-listings",
    "warehouse",
]


@pytest.mark.parametrize("other", ALIKE)
def test_what_catalogs_may_differ_in_is_no_blocker_in_either_direction(catspec, other):
    assert_served(migrate(catspec, recorded(catspec, JOB), other))
    assert_served(migrate(catspec, recorded(catspec, JOB, other), "memory"))


@pytest.mark.parametrize("flags", [[], ["--dialect", "paimon"]], ids=["spark", "paimon"])
def test_a_whole_check_has_no_blocker_on_the_catalog_that_it_was_recorded_on(catspec, flags):
    target = "exec:" + recorder(catspec, "memory", *flags)
    assert catspec.check(target, calls=3000).status == 0
    done = catspec("migrate", "recorded.jsonl", "memory", "--out", "out")
    assert blockers(done) == {}, done.output
    # A range of times that fall between commits has no exact counterpart.
    assert all("loadChangelog" in matter for matter in done.report.get("undecided", []))
    assert done.report["migration"]["compared"] > 2000


def test_the_dialects_say_the_same_in_their_own_ways(catspec):
    calls = [
        HOME,
        on("createNamespace", "a", ignoreIfExists=True),
        at("createTable", "a.t", table=table(columns=[column("x", "short")])),
        at("loadTable", "a.t"),
        on("dropNamespace", "a"),
        at("dropTable", "a.u", ignoreIfNotExists=True),
        at("dropTable", "a.u"),
    ]
    assert_served(
        migrate(catspec, recorded(catspec, calls, "memory", "--dialect", "paimon"), "sqlite")
    )
    text = table(columns=[column("x", "varchar(8)"), column("y", "char(2)"), column("z", "byte")])
    calls = [HOME, at("createTable", "a.t", table=text), *calls[3:5], calls[-1]]
    calls += [at("loadView", "a.t"), on("listTableSummaries", "a"), at("invalidateTable", "a.t")]
    assert_served(migrate(catspec, recorded(catspec, calls), "warehouse", "--dialect", "paimon"))


def test_a_call_that_the_targets_dialect_lacks_leaves_it_open(catspec):
    steps = [
        *TABLE,
        at("alterTable", "a.t", changes=[ADD_Y], ok=None),
        at("loadTable", "a.t", ok=WIDE),
    ]
    done = migrate(catspec, steps, "memory", "--dialect", "paimon")
    assert_open(done, "2 calls are left open: the target's dialect has no alterTable")


def test_a_replaced_table_may_have_kept_its_properties(catspec):
    replace = at("createTable", "a.t", table=WIDE, replace=True, ok=None)
    kept = {**WIDE, "properties": {"team": "x"}}
    steps = [HOME, create("a.t", {"team": "x"}, ok=None), replace, at("loadTable", "a.t", ok=kept)]
    assert_served(migrate(catspec, steps, "memory"))


def test_a_key_that_the_job_sets_on_one_table_may_be_the_catalogs_on_another(catspec):
    steps = [*TABLE, create("a.u", {"created-at": "1"}, ok=None)]
    steps.append(at("loadTable", "a.t", ok=table({"created-at": "2"})))
    assert_served(migrate(catspec, steps[1:], "memory"))


def test_a_target_that_stages_nothing_gets_the_table_at_its_commit(catspec):
    calls = [HOME, at("stageCreate", "a.t", table=table()), at("commitStagedChanges", "a.t")]
    calls += [at("stageReplace", "a.t", table=WIDE), at("commitStagedChanges", "a.t")]
    calls += [at("stageCreate", "a.u", table=table()), at("abortStagedChanges", "a.u")]
    calls += [at("loadTable", "a.t"), at("tableExists", "a.u")]
    assert_served(migrate(catspec, recorded(catspec, calls), "faulty:minimal-adapter"))


def test_the_results_of_overlapping_calls_are_no_blockers(catspec):
    def set_k(value):
        return at("alterTable", "a.t", changes=[set_property("k", value)], ok=None)

    steps = [
        EMPTY,
        during(HOME, 0, 0, 1),
        during(at("tableExists", "a.t", ok=True), 1, 10, 14),
        during(at("createTable", "a.t", table=WIDE, error="TableAlreadyExists"), 2, 10, 15),
        during(create("a.t", ok=None), 0, 10, 20),
        during(set_k("1"), 0, 30, 39),
        during(set_k("2"), 1, 30, 40),
        during(at("loadTable", "a.t", ok=table({"k": "1"})), 0, 50, 51),
    ]
    assert_served(migrate(catspec, steps, "memory"))
    steps += [
        during(at("createView", "a.v", view=VIEW, ok=VIEW), 0, 60, 69),
        during(at("dropView", "a.v", ok=True), 1, 60, 70),
    ]
    assert list(blockers(migrate(catspec, steps, "faulty:tables-only"))) == [NO_VIEWS]
    steps += [
        during(at("dropTable", "a.u", ok=True), 0, 80, 89),
        during(create("a.u", ok=None), 1, 80, 90),
    ]
    assert_open(migrate(catspec, steps, "memory"), "they overlap other writes")


def test_a_name_that_is_listed_in_another_case_is_not_taken_for_an_earlier_object(catspec):
    steps = [
        on("createNamespace", "Shop", ok=None),
        on("listNamespaces", "", ok=[["a"], ["shop"]]),
        create("a.Orders", ok=None),
        on("listTables", "a", ok=[["a", "orders"]]),
        at("dropTable", "a.Orders", ok=True),
        on("listTables", "a", ok=[]),
    ]
    done = migrate(catspec, steps, "memory")
    assert_served(done)
    assert "Set up 1 object " in done.stdout
    twins = [on("listTables", "a", ok=[["a", "t"], ["a", "T"]]), at("loadTable", "a.T", ok=WIDE)]
    assert_served(migrate(catspec, twins, "memory"))


def test_a_call_that_was_denied_in_the_trace_is_not_made(catspec):
    denied = at("dropTable", "a.t", error="Unsupported", attribution="denied")
    assert_served(migrate(catspec, [*TABLE, denied, at("tableExists", "a.t", ok=True)], "memory"))


def test_what_others_put_in_a_listing_is_no_blocker(catspec):
    listing = on("listTables", "a", ok=[["a", "t"], ["a", "theirs"]])
    assert_served(migrate(catspec, [*TABLE, listing], "memory"))


def mark(changed, **name):
    return {"op": "mark", "changed": changed, "reason": "CALL x", **name}


def test_a_marked_read_does_not_matter(catspec):
    assert_served(migrate(catspec, [*TABLE, mark("nothing")], "memory"))


@pytest.mark.parametrize(
    ("steps", "reason"),
    [
        ([at("loadTable", "a.t")], "the trace has no reply to compare"),
        ([at("loadTable", "a.t", ok=WIDE)], "another writer"),
        (
            [at("loadTable", "a.theirs", ok=table()), at("dropTable", "a.theirs", ok=True)],
            "another",
        ),
        ([mark("content", ident=["a", "t"]), at("loadTable", "a.t", ok=WIDE)], "2 calls are left"),
        ([mark("content", namespace=["a"]), at("loadTable", "a.t", ok=WIDE)], "2 calls are left"),
        ([mark("anything"), at("tableExists", "a.t", ok=False)], "could not express"),
        ([mark("history", ident=["a", "t"])], "is only marked (CALL x)"),
        (
            [at("commitData", "a.t", ok=None), at("loadTable", "a.t", version="9", ok=table())],
            "they need a table's past",
        ),
        (
            [create("a.u", error="Unknown"), create("a.u", ok=None)],
            "whose effect the trace does not",
        ),
        ([create("a.u", error="Other"), create("a.u", ok=None)], "perhaps by chance"),
        (
            [{"op": "createTable", "ident": ["a", "/etc/u"], "table": table(), "ok": None}],
            "--unsafe",
        ),
    ],
)
def test_what_the_trace_leaves_open_is_exit_2(catspec, steps, reason):
    assert_open(migrate(catspec, [*TABLE, *steps], "memory"), reason)


@pytest.mark.parametrize(
    "step",
    [
        at("alterTable", "a.old", changes=[change("deleteColumn", "unseen")], ok=None),
        on("dropNamespace", "a", error="NonEmptyNamespace"),
    ],
)
def test_what_rests_on_an_unseen_part_of_an_earlier_object_is_open(catspec, step):
    assert_open(migrate(catspec, [step], "memory"), "does not show all that an object had")


@pytest.mark.parametrize(
    ("failure", "reason"),
    [
        ({"error": "Unsupported", "attribution": "denied"}, "is denied"),
        ({"error": "IllegalArgument", "attribution": "not-sent"}, "could not be put to the target"),
        ({"error": "Other", "attribution": "set-up"}, "fails in the set-up"),
        ({"error": "Unknown", "attribution": "transient"}, "reply was lost"),
    ],
)
def test_a_call_that_the_target_does_not_answer_is_exit_2(catspec, failure, reason):
    steps = [*TABLE, create("a.special", ok=None), at("loadTable", "a.special", ok=table())]
    target = catspec.failing("memory", ops="createTable", names="special", reply=failure)
    done = migrate(catspec, steps, target)
    assert_open(done, reason)
    assert "2 calls are left open" in done.stdout


def test_a_denial_of_what_the_job_does_not_need_does_not_matter(catspec):
    for attribution in ("denied", "set-up"):
        failure = {"error": "Unsupported", "attribution": attribution}
        assert_served(
            migrate(catspec, TABLE, catspec.failing("memory", ops="purge.*", reply=failure))
        )


@pytest.mark.parametrize("done_anyway", [False, True])
def test_a_poor_network_makes_no_blocker(catspec, done_anyway):
    names = [f"a.job{number}" for number in range(100)]
    calls = [step for name in names for step in (create(name), at("loadTable", name))]
    plan = {"names": "job", "share": 0.1, "reply": {"error": "Unknown"}, "done": done_anyway}
    done = migrate(catspec, recorded(catspec, [HOME, *calls]), catspec.failing("memory", **plan))
    assert (done.status, blockers(done)) == (2 if done_anyway else 0, {}), done.output


def test_a_data_commit_that_was_sent_twice_makes_no_blocker(catspec):
    calls = [HOME]
    for name in (f"a.job{number}" for number in range(20)):
        calls += [create(name), at("commitData", name, row={"x": "1"}), at("readRows", name)]
    plan = {"ops": "commitData", "names": "job", "share": 0.2, "reply": {"error": "Unknown"}}
    target = catspec.failing("memory", done=True, **plan)
    assert_open(migrate(catspec, recorded(catspec, calls), target), "reply was lost")


def test_wrong_ids_on_the_target_leave_it_open(catspec):
    calls = [HOME, create("a.t"), at("dropTable", "a.t"), create("a.t"), at("loadTable", "a.t")]
    done = migrate(catspec, recorded(catspec, calls), "faulty:recreated-table-gets-old-id")
    assert_open(done, "breaks table.id-unique")


def test_a_lost_target_is_exit_2(catspec):
    steps = [*TABLE, *[at("tableExists", "a.t", ok=True)] * 3000]
    done = migrate(catspec, steps, catspec.unruly("memory", "exit", 2000))
    assert (done.status, blockers(done)) == (2, {})
    assert "✓" not in done.stdout


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "the trace has no steps"),
        (as_text([EMPTY]), "the trace has no steps"),
        (as_text(TABLE) + '{"op":"createV', "the last step is cut short"),
        (as_text([*TABLE, {"op": "loadTabel"}]), "t.jsonl:4: unknown operation"),
        (
            as_text([EMPTY, {"op": "name", "ok": "x"}]),
            "no call that worked in it could be compared",
        ),
    ],
)
def test_an_empty_or_broken_trace_is_exit_2(catspec, text, message):
    (catspec.folder / "t.jsonl").write_text(text)
    done = catspec("migrate", "t.jsonl", "memory")
    assert done.status == 2
    assert message in done.output


def test_with_one_namespace_the_others_are_open(catspec):
    catspec.serve("sqlite:c.db", on("createNamespace", "shop"))
    steps = [on("namespaceExists", "a", ok=False), *TABLE[1:], on("createNamespace", "b", ok=None)]
    assert_open(
        migrate(catspec, steps, "sqlite:c.db", "--namespace", "shop"), "outside the namespaces"
    )
