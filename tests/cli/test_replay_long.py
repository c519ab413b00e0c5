"""replay --against, shrink and migrate on traces that are too long to be held."""

from migrations import HOME, NO_VIEWS, VIEW, blockers
from trace_steps import as_text, at, create, during, on, read_lines, replay, sightings

# More than a run holds, and more text than a spool keeps in memory.
FILLER = [at("tableExists", f"b.{'n' * 40}", ok=False)] * 12_100
BEFORE = [HOME, on("createNamespace", "b", ok=None), create("a.t", ok=None)]
VIEW_STEP = at("createView", "a.v", view=VIEW, ok=VIEW)
RENAME = at("renameView", "a.v", to=["a", "t"])
STEPS = [*BEFORE, VIEW_STEP, *FILLER, RENAME]
FAULTY = "faulty:rename-view-replaces-table"


def test_a_finding_shows_the_lines_that_it_rests_on_however_far_back(catspec):
    short = replay(catspec, [*BEFORE, VIEW_STEP, *FILLER[:20], RENAME], "--against", FAULTY)
    ((rule, lines),) = sightings(short)
    done = catspec("replay", "-", "--against", FAULTY, "--out", "out", stdin=as_text(STEPS))
    assert sightings(done) == [(rule, [*lines[:-1], len(STEPS)])]
    assert list(catspec.scratch.iterdir()) == []


def test_every_line_of_a_deviation_is_counted_and_the_first_are_named(catspec):
    names = [f"a.t{number}" for number in range(500)]
    steps = [HOME, *(create(name) for name in names)]
    steps += [at("createView", name, view=VIEW) for name in names]
    steps += [at("createView", name + "v", view=VIEW) for name in names]
    steps += [at("renameView", name + "v", to=name.split(".")) for name in names]
    (finding,) = replay(catspec, steps, "--against", FAULTY).findings
    assert finding["sighting"]["count"] == 500
    assert finding["hint"].endswith(f"{len(steps) - 400} and 400 more.")


def test_a_long_trace_is_shrunk_from_the_calls_that_bear_on_its_finding(catspec):
    (catspec.folder / "t.jsonl").write_text(as_text(STEPS))
    assert catspec("shrink", "t.jsonl", "--against", FAULTY, "--out", "core.jsonl").status == 1
    ops = sorted(step["op"] for step in read_lines(catspec.folder / "core.jsonl")[1:])
    assert ops == ["createNamespace", "createTable", "createView", "renameView"]


def test_a_finding_that_needs_the_whole_of_a_long_trace_is_kept_unshrunk(catspec):
    (catspec.folder / "p.json").write_text("{}")
    last = len(BEFORE) + len(FILLER) + 2
    target = catspec.failing(
        "memory", names="/t$", ops="tableExists", from_=last - 1, to=last + 1, reply={"ok": False}
    )
    steps = [*BEFORE, *FILLER, at("tableExists", "a.t")]
    done = replay(catspec, steps, "--against", target, "--profile", "p.json", command="shrink")
    assert done.status == 1
    assert "It is not shrunk" in done.findings[0]["hint"]


def test_a_bare_failure_late_in_a_long_trace_is_confirmed(catspec):
    target = catspec.failing("memory", ops="dropTable", names="/last$", reply={"error": "Other"})
    steps = [*BEFORE, create("a.last"), *FILLER, at("dropTable", "a.last")]
    done = replay(catspec, steps, "--against", target)
    assert done.status == 1
    assert done.findings[0]["sighting"]["line"] == len(steps)


def test_many_failures_give_one_blocker_with_a_few_names(catspec):
    steps = [HOME, *(at("createView", f"a.v{n}", view=VIEW, ok=VIEW) for n in range(12_100))]
    done = catspec("migrate", "-", "faulty:tables-only", "--out", "out", stdin=as_text(steps))
    assert blockers(done) == {NO_VIEWS: (12_100, 0, 12_100)}
    assert len(done.stdout) < 2000


def test_a_piped_trace_needs_a_temporary_file_only_to_be_read_twice(catspec):
    steps = [during(step, 0, 2 * n + 10, 2 * n + 11) for n, step in enumerate(FILLER)]
    late = during(FILLER[0], 1, 5, 30_000)
    missing = {"TMPDIR": "/missing"}
    assert catspec("replay", "-", stdin=as_text(steps), env=missing).status == 0
    assert catspec("replay", "-", stdin=as_text([*steps, late])).status == 0
    done = catspec("replay", "-", stdin=as_text([*steps, late]), env=missing)
    assert done.status == 2
    assert "temporary file (see TMPDIR)" in done.stderr


def test_a_temporary_folder_that_is_missing_is_named(catspec):
    done = catspec(
        "replay", "-", "--against", "memory", stdin=as_text(STEPS), env={"TMPDIR": "/missing"}
    )
    assert done.status == 2
    assert "temporary file (see TMPDIR)" in done.stderr
