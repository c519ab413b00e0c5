"""Stand-alone reproductions, from a conversation that uses every kind of value."""

import pytest
from jvm_bridge import ENVIRONMENT, as_lines, launch
from jvm_samples import AWKWARD, CHANGES, TABLE, VIEW, column

HEADER = {
    "catspec": 1,
    "name": "lake",
    "finding": {"rule": "table.drop", "statement": AWKWARD + " class Injected {", "allowed": True},
    "options": {"Folder": "{store}/x", "password": "***"},
}


def reproduce(probes, lines):
    return launch("probe.EchoCatalog", "--jars", probes, "--reproduce", stdin=as_lines(lines))


@pytest.fixture(scope="module")
def program(tmp_path_factory, echo, probes):
    table, view = ["r", AWKWARD], ["r", "v"]
    created = echo.step("createTable", ident=table, table=TABLE)
    stored = {**TABLE, "properties": {"store-as-spark": AWKWARD}}
    steps = [
        created,
        echo.step("loadTable", ident=table, version=created["ok"]["version"]),
        echo.step("alterTable", ident=table, changes=CHANGES),
        echo.step("supportsColumnChange", ident=table, change=CHANGES[3]),
        echo.step("holdTable", ident=table),
        echo.step("heldTable"),
        echo.step("pruneColumns", ident=table, projection={"columns": ["d"]}),
        echo.step("loadChangelog", ident=table, context={"range": {"startTimestamp": 2**40}}),
        echo.step("createView", ident=view, view=VIEW),
        echo.step("loadRelation", ident=view),
        echo.step("renameView", ident=view, to=["r", "w"]),
        echo.step("loadView", ident=view),
        echo.step("listRelationSummaries", namespace=["r"]),
        echo.step("listTableSummaries", namespace=["r"]),
        echo.step("createTable", ident=["r", "q"], table={"columns": [column("x", "quaternion")]}),
        echo.step("createTableLike", ident=["r", "long" * 20_000], source=table, table={}),
        echo.step("dropTable", ident=table),
        echo.step("createTable", ident=table, table=stored),
    ]
    result = reproduce(probes, [HEADER, *steps])
    assert result.returncode == 0, result.stderr
    path = tmp_path_factory.mktemp("reproduction") / "finding.java"
    path.write_text(result.stdout)
    return path


def test_a_write_whose_table_cannot_be_read_is_repeated(tmp_path, echo, probes):
    table = {"properties": {"unreadable": ""}}
    step = echo.step("createTable", ident=["r", "unreadable"], table=table)
    assert step["error"] == "Unknown"
    step["attribution"] = "recurring"
    (tmp_path / "finding.java").write_text(reproduce(probes, [step]).stdout)
    result = launch("--run", tmp_path / "finding.java", "--jars", probes)
    assert result.returncode == 1, result.stdout + result.stderr


def test_the_program_stands_alone_without_a_session(program):
    text = program.read_text()
    assert text.isascii()
    assert "// rule: table.drop\n" in text
    assert "catspec." not in text
    assert "SparkSession.builder" not in text


def test_the_program_repeats_each_outcome_and_exits_with_1(program, probes):
    result = launch("--run", program, "--jars", probes, CATALOG_PASSWORD="x")
    assert result.returncode == 1, result.stderr
    lines = result.stdout.splitlines()
    outcomes = [line.split(" -> ", 1)[1] for line in lines if " -> " in line]
    assert len(outcomes) == 17, "the call that the bridge refused is left out"
    assert outcomes[0].endswith("version #1")
    assert outcomes[1] == outcomes[0], "the recorded version stands for this run's"
    assert [outcome.split(" (")[0] for outcome in outcomes if outcome.startswith("error")] == [
        "error NoSuchView",
        "error Unsupported",
    ]
    assert lines[-1] == "reproduced"


def test_the_program_exits_with_0_on_a_fixed_catalog(tmp_path, echo, probes):
    steps = [echo.step("createTable", ident=["d"], table={}), echo.step("dropTable", ident=["d"])]
    assert steps[-1]["ok"] is False
    (tmp_path / "drop.java").write_text(reproduce(probes, steps).stdout)
    result = launch("--run", tmp_path / "drop.java", "--jars", probes, ECHO_FIXED="1")
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[-2] == "dropTable d -> true"


def test_a_folder_of_programs_gets_a_status_for_each(tmp_path, echo, probes):
    steps = [echo.step("createTable", ident=["e"], table={}), echo.step("dropTable", ident=["e"])]
    text = reproduce(probes, steps).stdout
    assert text.count('RECORDED = "false"') == 1
    (tmp_path / "broken.java").write_text("class Reproduction {")
    (tmp_path / "differs.java").write_text(text.replace('RECORDED = "false"', 'RECORDED = "true"'))
    (tmp_path / "same.java").write_text(text)
    result = launch("--run-each", tmp_path, "--jars", probes)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines() == ["2 broken.java", "0 differs.java", "1 same.java"]


def test_a_program_tells_the_catalogs_failures_from_the_set_ups(tmp_path, echo, probes):
    def load(name):
        return echo.step("loadTable", ident=["fail", name])

    not_sent = echo.step("loadTable", ident=["t"], writePrivileges=["PAINT"])
    text = reproduce(probes, [load("no class"), not_sent, load("forbidden"), load("503")]).stdout
    assert text.count('ident("fail", "503")') == 1
    (tmp_path / "as-recorded.java").write_text(text)
    (tmp_path / "no-class.java").write_text(text.replace('"503"', '"no class"'))
    result = launch("--run-each", tmp_path, "--jars", probes)
    assert result.stdout.splitlines() == ["1 as-recorded.java", "2 no-class.java"], result.stderr
    assert "loadTable fail.forbidden -> error Unsupported" in result.stderr


def test_another_crash_or_another_way_there_is_not_called_reproduced(tmp_path, echo, probes):
    steps = [
        echo.step("createTable", ident=["w", "made"], table={}),
        echo.step("loadTable", ident=["w", "made"]),
        echo.step("loadTable", ident=["fail", "null"]),
    ]
    text = reproduce(probes, steps).stdout
    load = 'load(tables(), ident("w", "made"))'
    missing = load.replace("made", "missing")
    fixable = reproduce(probes, [{"catspec": 1, "finding": {"stepsAfterFault": 1}}, *steps]).stdout
    optional = reproduce(probes, [{"catspec": 1, "groundwork": 2}, *steps]).stdout
    programs = {
        "as-recorded": (1, text),
        "at-fault": (0, fixable.replace(load, missing)),
        "before-fault": (2, text.replace(load, missing)),
        "groundwork": (1, optional.replace(load, missing)),
        "other-class": (0, text.replace('"fail", "null"', '"fail", "assertion"')),
    }
    for name, (_, program) in programs.items():
        (tmp_path / f"{name}.java").write_text(program)
    result = launch("--run-each", tmp_path, "--jars", probes)
    expected = [f"{status} {name}.java" for name, (status, _) in programs.items()]
    assert result.stdout.splitlines() == expected, result.stderr


def test_writing_a_program_uses_the_classes_that_the_bridge_archived(tmp_path, echo, probes):
    log = tmp_path / "loaded"
    trace = as_lines([echo.step("tableExists", ident=["t"])])
    arguments = ["probe.EchoCatalog", "--jars", probes, "--reproduce"]
    options = f"{ENVIRONMENT['CATSPEC_JAVA_OPTS']} -Xlog:class+load:file={log}"
    assert launch(*arguments, stdin=trace, CATSPEC_JAVA_OPTS=options).returncode == 0
    assert "catspec.reproduce.Program source: shared objects file" in log.read_text()


@pytest.mark.parametrize("text", ["class DoesNotCompile {", "class HasNoMain {}"])
def test_a_program_that_cannot_start_is_not_called_reproduced(tmp_path, text):
    (tmp_path / "broken.java").write_text(text)
    assert launch("--run", tmp_path / "broken.java").returncode == 2


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ([{"catspec": 2}], "newer than this bridge"),
        ([HEADER, {"op": "dropTabel", "ident": ["t"], "ok": True}], "line 2: Spark 4.2 has no"),
        ([{"op": "dropTable", "ident": ["t"]}], "line 1: the last call has no recorded reply"),
    ],
)
def test_a_bad_trace_is_explained(probes, lines, message):
    result = reproduce(probes, lines)
    assert (result.returncode, result.stdout) == (2, "")
    assert message in result.stderr
