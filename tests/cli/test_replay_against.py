"""catspec replay --against, and catspec shrink."""

import random
import shlex

import pytest
from trace_steps import (
    COLUMNS,
    EMPTY,
    as_text,
    at,
    create,
    on,
    read_lines,
    replay,
    sightings,
    table,
)

VIEW = {"queryText": "SELECT 1", "columns": COLUMNS}
HOME = on("createNamespace", "a")
RENAME_OVER_TABLE = [
    HOME,
    create("a.t"),
    at("createView", "a.v", view=VIEW),
    at("renameView", "a.v", to=["a", "t"]),
]
NO_DIFFERENCE = "none differs from what was recorded"


def spied_on(catspec, lines, target="memory"):
    """Runs lines on a target without a probe, and gives the outcome and what the target got."""
    (catspec.folder / "p.json").write_text("{}")
    spy = f"exec:{shlex.quote(catspec.program)} record --out sent.jsonl {target}"
    done = replay(catspec, lines, "--against", spy, "--profile", "p.json")
    return done, read_lines(catspec.folder / "sent.jsonl")[1:]


def test_a_script_is_run_and_judged(catspec):
    assert replay(catspec, RENAME_OVER_TABLE, "--against", "sqlite").status == 0
    done = replay(catspec, RENAME_OVER_TABLE, "--against", "faulty:rename-view-replaces-table")
    assert done.status == 1
    assert sightings(done) == [("relation.rename-view-over-table", [1, 2, 3, 4])]


def test_the_profile_in_the_header_is_another_catalogs(catspec):
    header = {**EMPTY, "profile": {"case.relations": "preserved"}}
    steps = [header, HOME, create("a.t"), at("tableExists", "a.T", ok=True)]
    done = replay(catspec, steps, "--against", "memory")
    assert done.status == 0
    assert "t.jsonl:4: tableExists a.T gives false, and gave true" in done.stdout


def test_what_the_trace_found_there_is_set_up(catspec):
    wide = [*COLUMNS, {"name": "y", "type": "string"}]
    add = {"change": "addColumn", "field": ["y"], "type": "string"}
    steps = [
        at("tableExists", "p.q.new", ok=False),
        on("listTables", "p.q", ok=[["p", "q", "t"], ["p", "q", "unread"]]),
        at("renameTable", "p.q.t", to=["r", "u"], ok=None),
        at("alterTable", "r.u", changes=[add], ok=None),
        at("loadTable", "r.u", ok=table({"team": "x", "format": "orc"}, wide)),
        at("loadView", "r.v", ok=VIEW),
        on("loadNamespaceMetadata", "r", ok={"team": "y"}),
        create("p.q.new", ok=None),
        create("r.taken", error="TableAlreadyExists"),
        on("listNamespaces", "", ok=[["p"], ["r"], ["s"]]),
    ]
    done = replay(catspec, steps, "--against", "sqlite")
    assert done.status == 0
    assert "Set up 8 objects" in done.stdout
    assert NO_DIFFERENCE in done.stdout


def test_the_namespaces_of_the_header_are_set_up(catspec):
    done = replay(
        catspec, [{**EMPTY, "namespaces": [["a"]]}, create("a.t", ok=None)], "--against", "memory"
    )
    assert NO_DIFFERENCE in done.stdout


def test_versions_and_times_follow_data_that_was_committed_unseen(catspec):
    add = {"change": "addColumn", "field": ["y"], "type": "string"}
    wide = [*COLUMNS, {"name": "y", "type": "string"}]
    steps = [
        at("loadTable", "a.t", ok=table(version="900")),
        at("loadTable", "a.t", ok=table(version="350")),
        at("alterTable", "a.t", changes=[add], ok=None),
        at("loadTable", "a.t", ok=table(columns=wide, version="350")),
        at("loadTable", "a.t", version="350", ok=table(version="350")),
        at("loadTable", "a.t", timestamp=5, ok=table(version="900")),
    ]
    done, sent = spied_on(catspec, steps)
    assert NO_DIFFERENCE in done.stdout
    (commit,) = (step for step in sent if step["op"] == "commitData")
    assert [step["version"] for step in sent if "version" in step] == [commit["ok"]["version"]]


def test_locations_paths_and_masked_secrets_are_not_sent(catspec):
    places = {"location": "/data/t", "write.data.path": "s3://b/t", "x.y": "", "my.dest": "/data/u"}
    move = {"change": "setProperty", "key": "location", "value": "/data/v"}
    steps = [
        on("createNamespace", "a", properties={"LOCATION": "/data"}),
        create("a.t", {**places, "token": "***", "team": "x"}),
        at("alterTable", "a.t", changes=[move]),
        {"op": "dropTable", "ident": ["a", "../../data/t"]},
        {"op": "loadTable", "ident": ["/data/t"]},
    ]
    done, sent = spied_on(catspec, steps)
    assert done.status == 0
    assert "/data" not in as_text(sent)
    (created,) = (step for step in sent if step["op"] == "createTable")
    assert created["table"]["properties"] == {"team": "x", "x.y": ""}
    assert "t.jsonl:3: alterTable is skipped" in done.stdout
    assert "t.jsonl:4: dropTable is skipped" in done.stdout


NO_UPDATES = {"requirements": [], "updates": []}
OUTSIDE_COMMIT = {"ident": ["a", "/data/u"], **NO_UPDATES}


@pytest.mark.parametrize(
    "step",
    [
        at("createTag", "a.t", name="../../../../data"),
        at("commitTransaction", "a.t", **NO_UPDATES, otherTables=[OUTSIDE_COMMIT]),
    ],
    ids=lambda step: step["op"],
)
def test_no_name_of_a_call_may_lead_out_of_the_catalogs_folders(catspec, step):
    done = replay(catspec, [HOME, create("a.t"), step], "--against", "memory")
    assert f"{step['op']} is skipped, since a name could lead out" in done.stdout


def test_what_the_target_lacks_is_left_out_or_replaced(catspec):
    detailed = table(columns=[{**COLUMNS[0], "defaultValue": "1"}])
    steps = [
        HOME,
        create("a.t"),
        at("createTable", "a.t", table=detailed, replace=True, ok=None),
        at("loadRelation", "a.t", ok={"table": table()}),
        at("createView", "a.v", view=VIEW),
    ]
    done, sent = spied_on(catspec, steps, "faulty:minimal-adapter")
    ops = " ".join(step["op"] for step in sent)
    assert "createTable dropTable createTable loadTable" in ops
    assert "View" not in ops
    assert "defaultValue" not in as_text(sent)
    assert "t.jsonl:3: sent without default values" in done.stdout
    assert "t.jsonl:5: createView is skipped" in done.stdout
    assert NO_DIFFERENCE in done.stdout


def test_legal_differences_are_listed(catspec):
    small = table(columns=[{"name": "x", "type": "byte"}])
    steps = [HOME, at("createTable", "a.t", table=small), at("loadTable", "a.t", ok=small)]
    done = replay(catspec, steps, "--against", "faulty:lossless-type-mapping")
    assert done.status == 0
    assert 'no longer "x" byte; now "x" integer' in done.stdout


def test_advice_alone_is_exit_0(catspec):
    blank = at("alterTable", "a.t", changes=[{"change": "setProperty", "key": "k", "value": ""}])
    done = replay(
        catspec, [HOME, create("a.t"), blank], "--against", "faulty:blank-value-is-refused"
    )
    assert (done.status, [it["severity"] for it in done.findings]) == (0, ["advice"])


@pytest.mark.parametrize("flags", [[], ["--namespace", "shop"]])
def test_what_the_catalog_already_holds_is_untouched(catspec, flags):
    catspec.serve("sqlite:c.db", on("createNamespace", "shop"), create("shop.t"))
    steps = [at("dropTable", "shop.t", ok=True), create("shop.u", ok=None)]
    done = replay(catspec, steps, "--against", "sqlite:c.db", *flags)
    assert "Of 2 legal replies, none differs" in done.stdout
    after = catspec.serve("sqlite:c.db", on("listNamespaces", ""), on("listTables", "shop"))
    assert [reply["ok"] for reply in after] == [[["shop"]], [["shop", "t"]]]


def test_ctrl_c_cleans_up(catspec):
    (catspec.folder / "p.json").write_text("{}")
    (catspec.folder / "t.jsonl").write_text(
        as_text([HOME, create("a.t"), *[on("listTables", "a")] * 5000])
    )
    # The adapter itself sends the signal, when the first listing passes through it.
    relay = """while read -r call; do
        case $call in *listTables*) [ "$sent" ] || kill -INT $PPID; sent=1 ;; esac
        printf '%s\\n' "$call"
    done"""
    target = f"exec:{relay} | {shlex.quote(catspec.program)} serve sqlite:c.db"
    done = catspec("replay", "t.jsonl", "--against", target, "--profile", "p.json", "--out", "out")
    assert (done.status, done.report["interrupted"]) == (2, True)
    assert catspec.serve("sqlite:c.db", on("listNamespaces", ""))[0]["ok"] == []


@pytest.mark.parametrize(
    ("lines", "flags", "message"),
    [
        ([HOME], ["--against", "exec:false"], "could not check"),
        ([{"op": "getRootPath"}], ["--against", "memory"], "none of the calls of t.jsonl"),
        ([EMPTY], ["--against", "memory"], "the trace has no steps"),
        ([HOME], ["--against", "memory", "--shared"], "excludes"),
        ([HOME], ["--conf", "k=v"], "requires --against"),
    ],
)
def test_what_cannot_be_run_is_exit_2(catspec, lines, flags, message):
    done = replay(catspec, lines, *flags)
    assert done.status == 2
    assert message in done.stderr


def noise(dice):
    """A call on one of a few hundred tables, in the namespace of the planted fault and others."""
    namespace = dice.choice("abc")
    name, other = (f"{namespace}.n{dice.randrange(100)}" for _ in range(2))
    change = {"change": "setProperty", "key": "k", "value": str(dice.random())}
    return dice.choice(
        [
            create(name),
            at("loadTable", name),
            at("alterTable", name, changes=[change]),
            at("renameTable", name, to=other.split(".")),
            at("dropTable", name),
            on("listTables", namespace),
        ]
    )


def test_ten_thousand_calls_with_one_planted_fault_shrink_to_its_four(catspec):
    dice = random.Random(1)
    steps = [on("createNamespace", name) for name in "abc"]
    for planted in RENAME_OVER_TABLE[1:]:
        steps += [noise(dice) for _ in range(3332)] + [planted]
    (catspec.folder / "long.jsonl").write_text(as_text(steps))
    target = "faulty:rename-view-replaces-table"
    done = catspec("shrink", "long.jsonl", "--against", target, "--out", "core.jsonl")
    assert done.status == 1
    core = read_lines(catspec.folder / "core.jsonl")[1:]
    assert sorted(step["op"] for step in core) == sorted(step["op"] for step in RENAME_OVER_TABLE)
    assert catspec("replay", "core.jsonl", "--against", target).status == 1


def test_shrink_writes_reports_to_a_folder_and_says_when_nothing_fails(catspec):
    steps = [on("createNamespace", "b"), *RENAME_OVER_TABLE]
    done = replay(
        catspec, steps, "--against", "faulty:rename-view-replaces-table", command="shrink"
    )
    assert [finding["steps"] for finding in done.findings] == [4]
    done = replay(catspec, steps, "--against", "memory", command="shrink")
    assert done.status == 0
    assert "nothing to shrink" in done.stdout
