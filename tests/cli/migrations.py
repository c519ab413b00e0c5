"""What the tests of catspec migrate share."""

import shlex

from trace_steps import COLUMNS, as_text, on, read_lines

VIEW = {"queryText": "SELECT 1", "columns": COLUMNS}
HOME = on("createNamespace", "a", ok=None)
NO_VIEWS = "the target has no views"
NO_UPPER_CASE = "the target refuses names with upper-case letters"


def migrate(catspec, lines, target, *flags):
    """Runs the command on these lines, saved as t.jsonl, with the reports in out."""
    (catspec.folder / "t.jsonl").write_text(as_text(lines))
    return catspec("migrate", "t.jsonl", target, "--out", "out", *flags)


def recorded(catspec, calls, target="memory", *flags):
    """The trace of these calls on a target. It has no times, so that two can be joined."""
    bare = [{k: v for k, v in call.items() if k not in ("ok", "error")} for call in calls]
    catspec.serve(f"exec:{recorder(catspec, target, *flags)}", *bare)
    lines = read_lines(catspec.folder / "recorded.jsonl")
    return [
        {k: v for k, v in line.items() if k not in ("client", "start", "end")} for line in lines
    ]


def recorder(catspec, target, *flags):
    return shlex.join([catspec.program, "record", "--out", "recorded.jsonl", target, *flags])


def blockers(done):
    """The calls, those of them that follow, and the objects of each blocker, by its title."""
    return {
        it["title"]: (it["calls"], it["following"], it["objects"])
        for it in done.report["migration"]["blockers"]
    }


def assert_served(done):
    assert (done.status, blockers(done)) == (0, {}), done.output


def assert_open(done, reason):
    assert (done.status, blockers(done)) == (2, {}), done.output
    assert any(reason in matter for matter in done.report["undecided"]), done.output


def change(kind, field=None, **more):
    return {"change": kind, **({"field": field.split(".")} if field else {}), **more}


def set_property(key, value):
    return change("setProperty", key=key, value=value)


def column(name, kind="integer", **more):
    return {"name": name, "type": kind, **more}
