"""The programs of races are run on a catalog that has the race, and on one that takes turns."""

import pytest
from jvm_bridge import Bridge, as_lines, launch
from jvm_samples import AWKWARD, column

TAKEN = "org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException: no"
ORDERLY = '"orderly", "true"'
HASTY = '"orderly", "false"'


def timed(client, start, end, op, **step):
    return {"op": op, "client": client, "start": start, "end": end, **step}


def creates(client, start, end, namespace=AWKWARD, **reply):
    reply = reply or {"ok": None}
    return timed(client, start, end, "createNamespace", namespace=[namespace], **reply)


def sets(client, start, end, key):
    changes = [{"change": "setProperty", "key": key, "value": "v"}]
    return timed(
        client, start, end, "alterNamespace", namespace=[AWKWARD], changes=changes, ok=None
    )


def loads(client, start, end, *keys):
    properties = dict.fromkeys(keys, "v")
    return timed(client, start, end, "loadNamespaceMetadata", namespace=[AWKWARD], ok=properties)


def write(probes, steps, catalog="probe.HastyCatalog", clients="separate"):
    header = {"catspec": 1, "options": {"orderly": "false", "catspec.clients": clients}}
    return launch(catalog, "--jars", probes, "--reproduce", stdin=as_lines([header, *steps]))


def program_for(probes, steps, **keywords):
    result = write(probes, steps, **keywords)
    assert result.returncode == 0, result.stderr
    return result.stdout.replace("ROUNDS = 100_000", "ROUNDS = 100")


@pytest.fixture(scope="module")
def outcomes(tmp_path_factory, probes):
    """The exit status of each program, by its name, and what they all printed."""
    lost = [creates(0, 0, 1), sets(1, 2, 8, "k"), sets(2, 3, 9, "l"), loads(0, 10, 11, "l")]
    refusal = creates(1, 1, 2, error="NamespaceAlreadyExists", message=TAKEN)
    turns = [creates(1, 0, 1), loads(0, 2, 3), sets(1, 4, 5, "k"), loads(0, 6, 7)]
    stale = [step | {"namespace": ["c"]} for step in turns]
    programs = {
        "lost": program_for(probes, lost),
        "refused-first": program_for(probes, [creates(3, 0, 9, "m"), refusal, creates(2, 3, 4)]),
        "stale": program_for(probes, stale),
    }
    for name, text in list(programs.items()):
        assert text.count(HASTY) == 1
        programs[f"{name}-orderly"] = text.replace(HASTY, ORDERLY).replace('"c"', '"d"')
    programs["refused-either"] = programs["refused-first-orderly"].replace(
        '"ok"; }, 2)', '"ok"; })'
    )
    programs["no-set-up"] = programs["lost"].replace("map())", "null)")
    table = {"columns": [column("x", "integer")]}
    arguments = ["probe.EchoCatalog", "--jars", probes]
    with Bridge(tmp_path_factory.mktemp("echo"), arguments, {}) as echo:
        created = echo.step("createTable", ident=["home", "raced"], table=table)
    tables = [
        {**created, "client": 0, "start": 0, "end": 1},
        timed(1, 2, 9, "loadTable", ident=created["ident"], ok=created["ok"]),
        timed(2, 3, 8, "createTable", ident=["home", "other"], table=table, ok=None),
    ]
    programs["tables"] = program_for(probes, tables, catalog="probe.EchoCatalog", clients="shared")
    # It runs last, and lists what the rounds have left.
    left = [{"op": "listNamespaces", "ok": []}]
    programs["zz-left"] = program_for(probes, left).replace(
        "MENTIONED.contains(n[0])", "n[0].length() > 1"
    )
    folder = tmp_path_factory.mktemp("races")
    for name, text in programs.items():
        (folder / f"{name}.java").write_text(text)
    result = launch("--run-each", folder, "--jars", probes)
    lines = [line.removesuffix(".java").split() for line in result.stdout.splitlines()]
    texts = {"printed": result.stderr, "source of tables": programs["tables"]}
    return {name: int(status) for status, name in lines} | texts


def test_a_lost_update_is_reproduced_only_where_it_happens(outcomes):
    assert (outcomes["lost"], outcomes["lost-orderly"]) == (1, 0), outcomes["printed"]
    assert "== lost.java\nround " in outcomes["printed"]
    assert "not seen in 100 rounds" in outcomes["printed"]


def test_a_call_that_ended_before_another_began_does_so_in_each_round(outcomes):
    """Only its place before the other create makes the refusal wrong."""
    assert (outcomes["refused-first-orderly"], outcomes["refused-either"]) == (0, 1)


def test_a_stale_cache_shows_between_two_clients_in_turn(outcomes):
    assert (outcomes["stale"], outcomes["stale-orderly"]) == (1, 0), outcomes["printed"]


def test_tables_get_fresh_names_in_a_namespace_that_the_race_does_not_make(outcomes):
    assert outcomes["tables"] == 1, outcomes["printed"]
    assert 'ident("home", race.fresh("raced"))' in outcomes["source of tables"]


def test_a_race_that_cannot_be_set_up_is_not_called_gone(outcomes):
    assert outcomes["no-set-up"] == 2


def test_no_round_leaves_a_namespace(outcomes):
    assert "listNamespaces -> []" in outcomes["printed"]


def test_a_race_that_no_program_can_repeat_is_refused(probes):
    result = write(probes, [creates(1, 0, 9), timed(2, 1, 8, "reopen", ok=None)])
    assert (result.returncode, result.stdout) == (2, "")
    assert "line 3: a race's program cannot" in result.stderr
