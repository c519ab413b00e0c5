"""Whose fault a failure is, in each command that runs calls on a catalog."""

import json

import pytest
from trace_steps import EMPTY, as_text, at, create, on

OTHER = {"error": "Other", "message": "HTTP 503"}
UNKNOWN = {"error": "Unknown", "message": "HTTP 504"}
DENIED = {"error": "Unsupported", "attribution": "denied", "message": "HTTP 403"}
NO_CLASS = {"error": "Unknown", "attribution": "set-up", "message": "NoClassDefFoundError: Pool"}
WRITES = "(create|alter|drop|purge|rename|replace|commit).*"
BUG = "faulty:rename-replaces-target"


def signatures(done):
    return [(finding["rule"], finding["severity"]) for finding in done.findings]


def reasons(done):
    return {rule["id"]: rule.get("reason", "") for rule in done.report["rules"]}


@pytest.mark.parametrize("reply", [OTHER, UNKNOWN], ids=["other", "unknown"])
@pytest.mark.parametrize("carried_out", [False, True])
def test_failures_that_do_not_repeat_are_counted_and_accuse_no_one(catspec, reply, carried_out):
    target = catspec.failing("memory", reply=reply, share=0.02, done=carried_out)
    done = catspec.check(target, calls=3000)
    assert (done.status, done.findings) == (0, []), done.output
    assert done.report["unanswered"] > 20
    assert f"{done.report['unanswered']} calls went unanswered" in done.stdout
    assert done.report["calls"] < 7000
    assert done.report["leftovers"] == []


def test_they_settle_no_choice(catspec):
    known = catspec.check("memory", "--write-known", "known.json", calls=0)
    for seed in range(4):
        target = catspec.failing("memory", reply=OTHER, share=0.02, seed=seed)
        done = catspec.check(target, "--known", "known.json", calls=0)
        assert (done.status, done.report["regressions"]) == (0, []), done.output
        assert done.report["profile"] == known.report["profile"]


def test_a_short_outage_is_waited_out(catspec):
    done = catspec.check(catspec.failing("memory", reply=OTHER, from_=500, to=512), calls=1000)
    assert (done.status, done.findings) == (0, []), done.output


def test_a_bug_is_still_found_and_shrunk_among_them(catspec):
    """A failure may hit the one rerun that would have spared a step."""
    lengths = []
    for seed in (1, 2):
        target = catspec.failing(BUG, reply=OTHER, share=0.01, seed=seed)
        done = catspec.check(target, calls=1000)
        assert signatures(done) == [("table.rename-onto-existing", "wrong-state")], done.output
        lengths.append(done.findings[0]["steps"])
    assert sorted(lengths) in ([4, 4], [4, 5])


def test_a_wrong_answer_is_reported_though_seen_only_once(catspec):
    target = catspec.failing("memory", reply={"ok": False}, ops="namespaceExists", to=30)
    done = catspec.check(target)
    assert done.status == 1, done.output
    assert done.findings[0]["rate"]["shown"] == 0


@pytest.mark.parametrize(
    ("bug", "expected"),
    [
        ("existing-table-ends-in-doubt", ("table.create-existing", "wrong-error")),
        (
            "list-tables-of-missing-namespace-crashes",
            ("table.list-missing-namespace", "wrong-error"),
        ),
        ("odd-name-ends-in-doubt", ("call.internal-error", "advice")),
        ("added-column-cannot-be-deleted", ("alter.plain-change-refused", "advice")),
    ],
)
def test_a_failure_that_repeats_is_a_finding_whose_trace_shows_it(catspec, bug, expected):
    done = catspec.check(f"faulty:{bug}", calls=0)
    assert signatures(done) == [expected], done.output
    assert done.report["unanswered"] == 0
    trace = done.folder / done.findings[0]["trace"]
    for against in ([], ["--against", f"faulty:{bug}"]):
        assert signatures(catspec("replay", trace, "--out", "again", *against)) == [expected]


@pytest.mark.parametrize("reply", [OTHER, UNKNOWN], ids=["other", "unknown"])
def test_a_failure_that_the_probe_sees_come_again_is_an_answer(catspec, reply):
    target = catspec.failing("memory", reply=reply, ops="purgeTable")
    trace = as_text([EMPTY, on("createNamespace", "a")])
    done = catspec("replay", "-", "--out", "out", "--against", target, stdin=trace)
    assert (done.status, done.report["unanswered"]) == (0, 0), done.output


@pytest.mark.parametrize(
    "plan",
    [
        {"reply": UNKNOWN, "from_": 20},
        {"reply": OTHER, "from_": 600},
        {"reply": DENIED, "from_": 600},
        {"reply": OTHER, "from_": 600, "ops": WRITES},
        {"reply": DENIED, "from_": 600, "ops": WRITES},
        {"reply": UNKNOWN, "from_": 600, "share": 0.5},
    ],
    ids=["early", "failing", "denied", "writes-fail", "writes-denied", "half"],
)
def test_a_lost_catalog_ends_the_run_soon_and_is_no_regression(catspec, plan):
    catspec.check("memory", "--write-known", "known.json", calls=0)
    done = catspec.check(catspec.failing("memory", **plan), "--known", "known.json", calls=20000)
    assert done.status == 2, done.output
    assert plan["reply"]["message"] in done.stderr
    assert (done.findings, done.report["regressions"]) == ([], [])
    steady = "share" not in plan and "ops" not in plan
    assert int((catspec.folder / "calls").read_text()) < plan["from_"] + (100 if steady else 400)


def test_what_was_found_before_the_loss_is_kept(catspec):
    target = catspec.failing("faulty:existing-table-ends-in-doubt", reply=UNKNOWN, from_=900)
    done = catspec.check(target, calls=5000)
    assert (done.status, len(done.report["causes"])) == (2, 1)
    assert ("table.create-existing", "wrong-error") in signatures(done)


def test_a_catalog_that_supports_no_read_is_no_pass(catspec):
    reads = "(load|list|hold).*|.*Exists"
    done = catspec.check(catspec.failing("memory", reply={"error": "Unsupported"}, ops=reads))
    assert done.status == 2, done.output
    assert "supports no read" in done.stdout


def test_a_denied_call_leaves_its_rules_untested_also_after_a_merge(catspec):
    catspec.check("memory", "--write-known", "known.json", calls=0)
    target = catspec.failing("memory", reply=DENIED, ops="dropTable")
    done = catspec.check(target, "--known", "known.json")
    assert (done.status, done.findings) == (0, []), done.output
    assert done.report["leftovers"] == []
    for report in (done, catspec("merge", done.folder, "--out", "merged")):
        assert report.rules["table.drop"] == "unsupported"
        assert reasons(report)["table.drop"] == "dropTable is denied (HTTP 403)"
        assert report.rules["table.purge"] == "held"


def test_an_operation_that_a_bridge_no_longer_sends_is_no_regression(catspec):
    catspec.check("memory", "--write-known", "known.json", calls=0)
    unsent = {"error": "Unsupported", "attribution": "not-sent", "message": "nothing calls it"}
    target = catspec.failing("memory", reply=unsent, ops="replaceView")
    done = catspec.check(target, "--known", "known.json")
    assert (done.status, done.report["regressions"]) == (0, []), done.output
    assert reasons(done)["view.replace"] == "replaceView is not sent (nothing calls it)"


def test_a_fault_of_the_set_up_is_no_finding_and_no_pass(catspec):
    target = catspec.failing("memory", reply=NO_CLASS, ops="renameTable")
    done = catspec.check(target, "--write-known", "known.json")
    assert (done.status, done.findings) == (2, []), done.output
    assert "NoClassDefFoundError: Pool" in done.stdout
    assert "NoClassDefFoundError" in reasons(done)["table.rename"]
    known = json.loads((catspec.folder / "known.json").read_text())
    assert known["deviations"] == []
    assert "supports.renameTable" not in known["profile"]


def test_merge_adds_up_the_unanswered_calls_of_different_runs(catspec):
    target = catspec.failing("memory", reply=UNKNOWN, share=0.02)
    runs = [catspec.check(target, "--seed", seed) for seed in (1, 2)]
    merged = catspec("merge", *(run.folder for run in runs), "--out", "merged")
    assert merged.report["unanswered"] == sum(run.report["unanswered"] for run in runs) > 0


def test_races_accuse_no_one_of_them(catspec):
    target = catspec.failing("memory", reply=OTHER, share=0.02, done=True)
    done = catspec.check(target, "--clients", 3, "--races", 200, calls=0)
    assert (done.status, done.findings) == (0, []), done.output
    # If the races' own failures went uncounted, chance would seem to explain less and less.
    assert done.report["unanswered"] > 0.007 * done.report["calls"]


def test_explore_makes_an_unanswered_call_again(catspec):
    walk = ["--tree", "a", "--names", "t", "--out", "out"]
    calm = catspec("explore", "--against", "memory", *walk)
    noisy = catspec(
        "explore", "--against", catspec.failing("memory", reply=OTHER, share=0.01), *walk
    )
    assert (noisy.status, noisy.findings) == (0, []), noisy.output
    assert noisy.report["unanswered"] > 0
    assert noisy.stdout.splitlines()[-1] == calm.stdout.splitlines()[-1]


@pytest.mark.parametrize("command", ["replay", "shrink"])
def test_a_trace_is_run_again_if_its_call_goes_unanswered(catspec, command):
    steps = [EMPTY, on("createNamespace", "a"), create("a.t"), create("a.u")]
    steps.append(at("renameTable", "a.t", to=["a", "u"]))
    (catspec.folder / "t.jsonl").write_text(as_text(steps))
    (catspec.folder / "p.json").write_text("{}")

    def run(target, **plan):
        against = catspec.failing(target, ops="renameTable", **plan)
        return catspec(
            command, "t.jsonl", "--against", against, "--profile", "p.json", "--out", "o"
        )

    assert signatures(run(BUG, reply=OTHER, to=8)) == [
        ("table.rename-onto-existing", "wrong-state")
    ]
    assert run("memory", reply=OTHER, to=8).status == 0
    never = run(BUG, reply={**UNKNOWN, "attribution": "transient"})
    assert (never.status, never.findings) == (2, [])
    assert "t.jsonl:5: the last call got no answer" in never.stdout
