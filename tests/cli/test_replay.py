"""catspec replay, judging traces as they were recorded."""

import gzip
import json

import pytest
from trace_steps import EMPTY, as_text, at, create, during, on, replay, sightings, table

START = [EMPTY, on("createNamespace", "a", ok=None), create("a.t", ok=None)]
THERE = at("tableExists", "a.t", ok=True)
NOT_THERE = at("tableExists", "a.t", ok=False)
CREATED_TWICE = [*START, THERE, create("a.t", ok=None)]
LISTED_TWICE = on("listTables", "a", ok=[["a", "t"], ["a", "t"]])


def test_names_the_line_the_rule_what_was_allowed_and_the_earlier_line(catspec):
    done = replay(catspec, CREATED_TWICE)
    assert done.status == 1
    assert sightings(done) == [("table.create-existing", [3, 5])]
    assert "t.jsonl:5" in done.stdout
    assert "TableAlreadyExists" in done.stdout


def test_one_clients_times_do_not_make_its_finding_a_race(catspec):
    steps = [*START[1:], create("a.t", error="NoSuchView")]
    untimed = replay(catspec, [EMPTY, *steps]).report["causes"]
    timed = [during(step, 1, 10 * index, 10 * index + 5) for index, step in enumerate(steps)]
    assert replay(catspec, [EMPTY, *timed]).report["causes"] == untimed != []


def test_a_write_that_has_failed_casts_no_doubt_on_a_later_fault(catspec):
    change = {"change": "addColumn", "field": ["y"], "type": "integer"}
    loads = at("loadTable", "a.t", ok=table())
    steps = [*START[1:], at("alterTable", "a.t", changes=[change], error="Other"), *[loads] * 20]
    timed = [during(step, n % 2, 10 * n, 10 * n + 5) for n, step in enumerate(steps)]
    assert replay(catspec, [EMPTY, *timed]).status == 0
    wrong = at("loadTable", "a.t", ok=table(columns=[{"name": "z", "type": "integer"}]))
    assert replay(catspec, [EMPTY, *timed, during(wrong, 0, 900, 905)]).status == 1


def test_goes_on_after_a_finding_without_a_cascade(catspec):
    lost = [NOT_THERE, at("loadTable", "a.t", error="NoSuchTable"), on("listTables", "a", ok=[])]
    done = replay(catspec, [*START, *lost, on("createNamespace", "a", ok=None)])
    assert sorted(lines[-1] for _, lines in sightings(done)) == [4, 7]


def test_a_signature_comes_once_and_names_its_first_hundred_lines(catspec):
    done = replay(catspec, START + [create("a.t", error="NoSuchView")] * 103)
    assert [finding["sighting"]["count"] for finding in done.findings] == [103]
    assert f"t.jsonl:{', '.join(map(str, range(5, 104)))} and 3 more" in done.stdout


def test_a_line_that_left_the_window_is_still_named(catspec):
    done = replay(catspec, START + [{"op": "reopen", "ok": None}] * 20_000 + CREATED_TWICE[-1:])
    assert sightings(done) == [("table.create-existing", [20_004])]
    assert "Line 3 bears on it" in done.stdout


def test_an_answer_that_changes_names_the_first_one(catspec):
    done = replay(catspec, [{"op": "useNullableQuerySchema", "ok": it} for it in (True, False)])
    assert sightings(done) == [("plugin.nullable-query-schema", [1, 2])]


def test_a_catalog_that_was_already_full_raises_no_alarm(catspec):
    steps = [at("loadTable", "a.t", ok=table()), on("listTables", "a", ok=[["a", "t"], ["a", "u"]])]
    assert replay(catspec, steps).status == 0
    assert replay(catspec, [EMPTY, *steps]).status == 1


def test_each_file_has_a_judge_of_its_own(catspec):
    (catspec.folder / "good.jsonl").write_text(as_text(START))
    done = catspec("replay", "good.jsonl", "-", "good.jsonl", stdin=as_text(CREATED_TWICE))
    assert done.status == 1
    assert "standard input:5" in done.stdout
    assert "good.jsonl:" not in done.stdout


def test_what_another_writer_explains_is_inconclusive_when_shared(catspec):
    assert "--shared" in replay(catspec, CREATED_TWICE).findings[0]["hint"]
    done = replay(catspec, CREATED_TWICE, "--shared")
    assert (done.status, done.report["inconclusive"]) == (0, 1)
    assert "t.jsonl:5" in done.stdout


def test_what_no_writer_explains_stands_when_shared(catspec):
    assert "--shared" not in replay(catspec, [*START, LISTED_TWICE]).stdout
    done = replay(catspec, [*START, NOT_THERE, LISTED_TWICE], "--shared")
    assert done.status == 1
    assert [lines for _, lines in sightings(done)] == [[5]]


def overlapping_read(read_starts, filler=0):
    """A drop from 100 to 200, and after its line another client's read that finds the table."""
    steps = [
        during(at("dropTable", "a.t", ok=True), 0, 100, 200),
        during(THERE, 1, read_starts, 300),
    ]
    later = [during(on("namespaceExists", "a", ok=True), 0, n, n) for n in range(400, 400 + filler)]
    return [*START, *steps, *later]


@pytest.mark.parametrize(("read_starts", "status"), [(150, 0), (250, 1)])
def test_overlapping_calls_may_take_effect_in_either_order(catspec, read_starts, status):
    done = replay(catspec, overlapping_read(read_starts))
    assert (done.status, done.report["inconclusive"]) == (status, 0)
    assert [lines[-1] for _, lines in sightings(done)] == [5] * status


def test_overlap_explains_no_more_than_some_order_does(catspec):
    both = [during(create("a.u", ok=None), client, 10, 20 + client) for client in (0, 1)]
    done = replay(catspec, START + both)
    assert done.status == 1
    assert {4, 5} <= set(sightings(done)[0][1])


def test_the_times_count_and_not_the_order_of_the_lines(catspec):
    steps = [during(THERE, 1, 300, 400), during(at("dropTable", "a.t", ok=True), 0, 100, 200)]
    assert replay(catspec, START + steps).status == 1


def test_overlaps_are_searched_in_a_trace_longer_than_the_window(catspec):
    filler = [during(on("namespaceExists", "a", ok=True), 0, n, n) for n in range(1, 21_000)]
    legal = [
        during(create("a.u", ok=None), 0, 30_000, 30_001),
        during(at("dropTable", "a.u", ok=True), 0, 30_010, 30_020),
        during(at("tableExists", "a.u", ok=True), 1, 30_015, 30_030),
    ]
    both = [during(create("a.v", ok=None), client, 40_000, 40_010) for client in (0, 1)]
    done = replay(catspec, START + filler + legal + both)
    assert [lines[-1] for _, lines in sightings(done)] == [21_007]


def test_a_line_that_comes_very_late_is_put_in_its_place_also_from_a_pipe(catspec):
    """A slow drop shows in the reads of another client thousands of lines before its own."""
    reads = [during(NOT_THERE, 1, n, n) for n in range(100, 3_000)]
    for drop_starts, status in [(50, 0), (150, 1)]:
        drop = during(at("dropTable", "a.t", ok=True), 0, drop_starts, 5_000)
        done = catspec("replay", "-", "--out", "out", stdin=as_text([*START, *reads, drop]))
        assert (done.status, done.report["calls"]) == (status, 2_903)
        assert sorted(lines[-1] for _, lines in sightings(done))[:1] == [4] * status


def test_a_conflict_beside_another_commit_has_changed_nothing(catspec):
    def set_to(value, **reply):
        changes = [{"change": "setProperty", "key": "p", "value": value}]
        return at("alterTable", "a.t", changes=changes, **reply)

    for http_status, status in [(409, 1), (503, 0)]:
        steps = [
            during(set_to("won", ok=None), 0, 10, 20),
            during(set_to("lost", error="Other", http={"status": http_status}), 1, 11, 21),
            during(at("loadTable", "a.t", ok=table({"p": "lost"})), 0, 30, 40),
        ]
        assert replay(catspec, START + steps).status == status


def test_a_mark_is_named_and_is_no_call(catspec):
    mark = {"op": "mark", "ident": ["a", "t"], "reason": "by hand"}
    done = replay(catspec, [*START, mark, NOT_THERE])
    assert (done.status, done.report["calls"]) == (0, 3)
    assert "could not express what was changed at t.jsonl:4" in done.stdout


def test_a_declared_profile_and_dialect_overrule_the_header(catspec):
    folded = [*START, at("tableExists", "a.T", ok=True)]
    (catspec.folder / "p.json").write_text('{"case.relations": "sensitive"}')
    assert replay(catspec, folded).status == 0
    assert replay(catspec, folded, "--profile", "p.json").status == 1
    any_class = [*START, create("a.t", error="IllegalArgument")]
    assert replay(catspec, any_class).status == 1
    assert replay(catspec, any_class, "--dialect", "paimon").status == 0


def test_an_initialize_step_is_judged_and_describes_the_catalog(catspec):
    info = {"protocol": 1, "dialect": "spark", "interfaces": ["TableCatalog"], "product": "toy"}
    steps = [{"op": "initialize", "name": "lake", "ok": info}, {"op": "name", "ok": "sea"}]
    done = replay(catspec, steps)
    assert sightings(done) == [("plugin.name", [1, 2])]
    assert done.report["catalog"]["interfaces"] == ["TableCatalog"]


def test_without_interfaces_no_rule_is_excused_for_want_of_one(catspec):
    assert replay(catspec, START).rules["view.create"] == "unreached"
    tables_only = {**EMPTY, "interfaces": ["TableCatalog", "SupportsNamespaces"]}
    assert replay(catspec, [tables_only, *START[1:]]).rules["view.create"] == "unsupported"


def test_secrets_of_a_trace_reach_no_report(catspec):
    given = create("a.s", {"password": "hunter2"}, ok=None)
    done = replay(
        catspec, [*START, given, at("loadTable", "a.s", ok=table({"password": "sesame"}))]
    )
    assert done.status == 1
    written = "".join(path.read_text() for path in done.folder.rglob("*.*"))
    assert "hunter2" not in written + done.output
    assert "sesame" not in written + done.output


def set_on_t(key, value):
    changes = [{"change": "setProperty", "key": key, "value": value}]
    return at("alterTable", "a.t", changes=changes, ok=None)


SET_SECRET = set_on_t("jdbc.password", "hunter2222")
SET_OTHER = set_on_t("j", "x")
SECRET_LOST = at("loadTable", "a.t", ok=table({"j": "x"}))


@pytest.mark.parametrize(
    "steps",
    [
        [SET_SECRET, SET_OTHER, SECRET_LOST],
        [during(SET_SECRET, 0, 10, 20), during(SET_OTHER, 1, 11, 21), SECRET_LOST],
    ],
    ids=["from a line that is not shown", "in a race"],
)
def test_a_secret_that_was_expected_reaches_no_report(catspec, steps):
    done = replay(catspec, [*START, *steps])
    assert 'property "jdbc.password" is absent, expected "***"' in done.stdout
    written = "".join(path.read_text() for path in done.folder.rglob("*.*"))
    assert "hunter2222" not in written + done.output


def test_a_secret_that_a_finding_needs_is_masked_after_shrinking(catspec):
    steps = [*START, create("a.s", {"jdbc.password": "hunter2222" * 500}), at("loadTable", "a.s")]
    done = replay(
        catspec, steps, "--against", "faulty:long-property-value-is-cut", command="shrink"
    )
    assert done.status == 1
    written = "".join(path.read_text() for path in done.folder.rglob("*.*"))
    assert "hunter2222" not in written + done.output


def test_a_read_in_flight_does_not_pass_a_new_key_off_as_the_catalogs(catspec):
    def judged(shown):
        steps = [
            during(set_on_t("j", "x"), 1, 5, 6),
            during(set_on_t("j", "x"), 1, 11, 12),
            during(set_on_t("k", "v"), 1, 20, 30),
            during(at("loadTable", "a.t", ok=table({"j": "x", **shown})), 1, 35, 36),
            during(at("loadTable", "a.t", ok=table({"j": "x", "k": "v"})), 0, 10, 50),
        ]
        return replay(catspec, [*START, *steps])

    assert judged({"k": "v"}).status == 0
    assert [lines[-1] for _, lines in sightings(judged({}))] == [7]


SAVED_AS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "gzip": lambda text: gzip.compress(text.encode()),
    "no last newline": lambda text: text.rstrip().encode(),
    "blank lines": lambda text: text.replace("\n", "\n\n").encode(),
    "pretty array": lambda _: json.dumps(CREATED_TWICE, indent=2).encode(),
    "array on one line": lambda _: json.dumps(CREATED_TWICE).encode(),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_file_reads_the_same_however_it_was_saved(catspec, way):
    (catspec.folder / "t").write_bytes(SAVED_AS[way](as_text(CREATED_TWICE)))
    done = catspec("replay", "t", "--out", "out")
    assert [(it["rule"], it["steps"]) for it in done.findings] == [("table.create-existing", 2)]


def test_a_torn_last_line_is_a_warning(catspec):
    done = catspec("replay", "-", stdin=as_text(CREATED_TWICE)[:-20])
    assert done.status == 0
    assert "standard input:5: the last step is cut short" in done.stdout


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([], "t.jsonl: the trace has no steps"),
        ([EMPTY], "t.jsonl: the trace has no steps"),
        ([*START, at("loadTable", "a.t")], 't.jsonl:4: the step has neither "ok" nor "error"'),
        ([*START, at("loadTabel", "a.t", ok=None)], 't.jsonl:4: unknown operation "loadTabel"'),
        ([{"catspec": 2}, THERE], "t.jsonl:1: the trace has format version 2"),
        ([{"profile": {"colour": "red"}}, THERE], 't.jsonl:1: the profile entry "colour"'),
    ],
)
def test_what_cannot_be_judged_is_exit_2(catspec, lines, message):
    done = replay(catspec, lines)
    assert done.status == 2
    assert message in done.stderr


def test_findings_before_a_malformed_line_are_kept(catspec):
    timed = [during(step, 0, n, n) for n, step in enumerate(CREATED_TWICE[1:], 1)]
    done = replay(catspec, [EMPTY, *timed, {"op": "nonsense"}])
    assert (done.status, len(done.findings)) == (2, 1)


def test_the_reports_do_not_overwrite_the_trace_that_is_read(catspec):
    finding = catspec.folder / "out" / replay(catspec, CREATED_TWICE).findings[0]["trace"]
    done = catspec("replay", finding, "--out", "out")
    assert done.status == 2
    assert "would overwrite" in done.stderr
    assert finding.exists()
