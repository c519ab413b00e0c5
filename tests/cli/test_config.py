"""--config FILE"""

import json
import os
import shlex
import subprocess
from pathlib import Path

import pytest
import tomllib
from rest_server import RestServer

ROOT = Path(__file__).resolve().parents[2]
FAULTY = 'target = "faulty:rename-view-replaces-table"\n'
SECRET = "correct-horse-battery"


def write(catspec, text, name="c.toml"):
    path = catspec.folder / name
    path.parent.mkdir(exist_ok=True)
    path.write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def report_in(folder):
    return json.loads((folder / "report.json").read_text())


def options_given(catspec, text, *flags, env=None):
    """The options that reach an adapter."""
    adapter = f"exec:tee seen | {shlex.quote(catspec.program)} serve memory"
    done = catspec("clean", adapter, "--config", write(catspec, text), *flags, env=env)
    assert done.status == 0, done.output
    options = json.loads((catspec.folder / "seen").read_text().splitlines()[0])["options"]
    return {key: value for key, value in options.items() if not key.startswith("catspec.")}


def test_a_file_gives_the_same_run_as_its_flags(catspec):
    text = FAULTY + 'seed = 7\ncalls = 400\nskip = ["table.*"]\nno-reproductions = true\n'
    configured = catspec("check", "--config", write(catspec, text), "--out", "a")
    flags = ["--seed", 7, "--skip", "table.*"]
    typed = catspec.check("faulty:rename-view-replaces-table", *flags, calls=400)
    assert configured.status == typed.status == 1
    for key in ("seed", "calls", "rules", "against"):
        assert configured.report[key] == typed.report[key]


def test_flags_win_over_a_commands_table_and_that_over_the_top(catspec):
    name = write(catspec, FAULTY + "seed = 2\ncalls = 0\n[check]\nseed = 3\n")
    assert catspec("check", "--config", name, "--out", "a").report["seed"] == 3
    for words in (
        ["--seed", 4, "--config", name, "memory"],
        ["memory", f"--config={name}", "--seed=4"],
    ):
        report = catspec("check", *words, "--out", "a").report
        assert (report["seed"], report["target"]) == (4, "memory")


def test_a_commands_table_can_undo_what_the_top_sets(catspec):
    top = (
        'target = "memory"\ncalls = 0\nunsafe-names = true\nskip = ["view.*"]\nseed = "${UNSET}"\n'
    )
    own = "[check]\nunsafe-names = false\nskip = []\nseed = 3\n"
    report = catspec("check", "--config", write(catspec, top + own), "--out", "a").report
    assert (report["against"], report["skipped"], report["seed"]) == ("memory", [], 3)


def test_lists_of_pairs_add_up(catspec):
    text = 'conf = ["a=1", "b=1"]\n[clean]\nconf = ["b=2"]'
    assert options_given(catspec, text) == {"a": "1", "b": "2"}


def test_pairs_are_merged_and_keep_their_spelling(catspec):
    text = """[conf]
    a.b = 1_000
    "c.d" = true
    "é" = 4.10
    list = ["x", "y"]
    typed = "${UNSET}"
    [conf.spark.sql]
    e = 'f=g'
    [clean.conf]
    "c.d" = false
    """
    assert options_given(catspec, text, "--conf", "typed=flag") == {
        "a.b": "1000",
        "c.d": "false",
        "é": "4.10",
        "list": "x,y",
        "typed": "flag",
        "spark.sql.e": "f=g",
    }
    assert options_given(catspec, 'conf = ["seed=1"]') == {"seed": "1"}


def test_variables_are_filled_in_once(catspec):
    text = '[conf]\na = "<${A}>"\nb = "${UNSET:-{store}/b}"\nc = "$${A} $A"\nd = "${A:-no}"'
    assert options_given(catspec, text, env={"A": "${B}", "B": "b"}) == {
        "a": "<${B}>",
        "b": "{store}/b",
        "c": "${A} $A",
        "d": "${B}",
    }


def test_the_shell_gets_its_variables_as_text_and_those_of_env(catspec):
    line = f'exec:echo "${{MINE}}" >seen; exec {shlex.quote(catspec.program)} serve memory'
    name = write(catspec, f'target = {json.dumps(line)}\n[env]\nMINE = "${{THEIRS}}"\n')
    assert catspec("clean", "--config", name, env={"THEIRS": '"; exit; "'}).status == 0
    assert (catspec.folder / "seen").read_text() == '"; exit; "\n'


@pytest.mark.parametrize(
    ("typed", "printed"),
    [
        ([], "--config 'my files/c.toml'"),
        (["--conf", "k=2"], "--config 'my files/c.toml' --conf k=2"),
        (["--unsafe-names=false"], "--config 'my files/c.toml' --unsafe-names=false"),
        (
            ["faulty:create-table-replaces-view"],
            "--against faulty:create-table-replaces-view --config 'my files/c.toml'",
        ),
    ],
)
def test_reports_print_a_short_command_that_works(catspec, typed, printed):
    text = FAULTY + 'calls = 300\nout = "out"\nunsafe-names = true\n[conf]\nk = 1\nl = 1\n'
    done = catspec("check", *typed, "--config", write(catspec, text, "my files/c.toml"))
    line = next(line for line in done.stdout.splitlines() if "catspec replay" in line)
    assert line.endswith(".jsonl' " + printed)
    assert catspec(*shlex.split(line)[1:]).status == 1
    out = catspec.folder / "my files/out"
    assert "--conf l=1" in report_in(out)["against"]
    assert "--config" in (out / "report.html").read_text()
    assert printed in catspec("merge", out, "--out", "merged").stdout


def test_every_command_that_takes_a_target_takes_the_file(catspec):
    text = 'target = "sqlite:c.db"\ncalls = 0\nout = "out"\n[record]\nout = "t.jsonl"\n'
    config = ["--config", write(catspec, text, "sub/c.toml")]
    calls = '{"seq":0,"op":"initialize","name":"n","options":{}}\n'
    calls += '{"seq":1,"op":"createNamespace","namespace":["a"],"properties":{}}\n'
    for words in (
        ["check"],
        ["clean"],
        ["record"],
        ["serve"],
        ["replay", "sub/t.jsonl"],
        ["shrink", "sub/t.jsonl"],
        ["explore", "--tree", "a", "--names", "t"],
    ):
        done = catspec(*words, *config, stdin=calls)
        assert done.status == 0, (words, done.output)
    assert (catspec.folder / "sub/c.db").exists()
    assert not report_in(catspec.folder / "sub/out")["replayed"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\nsead = 1", 'c.toml:3: unknown key "sead"; did you mean "seed"?'),
        (
            "spark_version = 4.1",
            'c.toml:2: unknown key "spark_version"; did you mean "spark-version"?',
        ),
        ("[cofn]\n\na = 1", 'c.toml:2: unknown key "cofn"; did you mean "conf"?'),
        ("[chekc]\nseed = 1", 'c.toml:2: unknown key "chekc"; did you mean "check"?'),
        ("[clean]\nrunn = 1", 'c.toml:3: unknown key "runn"; did you mean "run"?'),
        ("[replay]\nseed = 1", 'c.toml:3: unknown key "seed"'),
        ('"\\u001b[2J" = 1', 'c.toml:2: unknown key "\\x1b[2J"'),
        ("[conf]\ncalls = 1", "c.toml:3: `calls` stands below [conf]"),
        ("conf = 1", "c.toml:2: `conf` is a table"),
        ("env = 1", "c.toml:2: `env` is a table"),
        ("seed = [1, 2]", "c.toml:2: `seed` takes one value"),
        ("[seed]\na = 1", "c.toml:3: `seed` takes a value, not a table"),
        ("skip = [[1]]", "c.toml:2: a list cannot hold"),
        ("crash = 'yes'", "c.toml:2: `crash` is true or false"),
        ("seed = -1", "c.toml:2: --seed: must not be negative"),
        ("fail-on = 'all'", "c.toml:2: --fail-on"),
        ("\ntime = 'soon'", "c.toml:3: --time is set here"),
        ("races = 5", "c.toml:2: --races is set here"),
        ("known = 'a\\u0000'".replace("'", '"'), "c.toml:2: a value cannot hold a NUL"),
        ("[conf]\na = '${UNSET}'", "c.toml:3: the environment variable UNSET is not set"),
        ("[conf]\na = '${env:X}'", "c.toml:3: a variable is written ${NAME}"),
        ("[conf]\na = '${X'", "c.toml:3: a variable is written ${NAME}"),
        ("catspec = 2", "c.toml:2: `catspec` is the version"),
        (f"[conf]\npassword = {SECRET}", "c.toml:3: not TOML"),
        (f"[conf]\npassword = t{SECRET}", "c.toml:3: not TOML"),
        ("seed = 1\nseed = 2", "c.toml:3: not TOML"),
        pytest.param("a." * 4_990 + "a = 1", "limit of 32 levels", id="deep"),
        pytest.param("a." * 100_000 + "a = 1", "5000 dots", id="deeper"),
        pytest.param("#" * 300_000, "limit of 256 KiB", id="large"),
    ],
)
def test_a_fault_in_the_file_is_named_with_its_line(catspec, text, message):
    done = catspec("check", "--config", write(catspec, FAULTY + text))
    assert (done.status, done.stdout) == (2, "")
    assert message in done.stderr
    assert SECRET[:3] not in done.stderr


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        ("c.toml", "", "there is no `target`"),
        ("c.toml", "\ntarget = 'sqllite'", 'c.toml:2: unknown target "sqllite"'),
        ("missing.toml", "", "missing.toml"),
        ("", "", "--config takes the name of a file"),
    ],
)
def test_without_a_target_nothing_is_checked(catspec, name, text, message):
    write(catspec, text)
    done = catspec("check", "--config", name)
    assert done.status == 2
    assert message in done.stderr


def test_a_faulty_file_leaves_no_earlier_verdict(catspec):
    text = 'target = "memory"\ncalls = 0\nout = "out"\n'
    assert catspec("check", "--config", write(catspec, text)).status == 0
    assert catspec("check", "--config", write(catspec, "sead = 1\n" + text)).status == 2
    assert not (catspec.folder / "out/report.json").exists()


@pytest.mark.parametrize(
    ("encoding", "line_end"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("utf-8", "\r")]
)
def test_the_file_may_be_saved_by_any_editor(catspec, encoding, line_end):
    text = "# é\n[conf]\na = 'é'\nb = 4.0".replace("\n", line_end)
    assert options_given(catspec, text.encode(encoding)) == {"a": "é", "b": "4.0"}


def test_a_variable_is_a_secret_under_any_key(catspec):
    text = FAULTY + "[conf]\nplain = 'x-${PLAIN}'\n[table-property]\nother = '${PLAIN}'\n"
    config = ["--config", write(catspec, text)]
    env = {"PLAIN": SECRET}
    done = catspec("check", *config, "--calls", 300, "--out", "out", env=env)
    assert done.status == 1
    calls = '{"seq":0,"op":"initialize","name":"n","options":{}}\n'
    assert catspec("record", *config, "--out", "out/t.jsonl", stdin=calls, env=env).status == 0
    assert "plain=***" in done.report["against"]
    for path in done.folder.rglob("*.*"):
        assert SECRET not in path.read_text(), path
    echo = write(catspec, "target = 'exec:head -n 1 >&2'\n[conf]\nplain = '${PLAIN}'")
    failed = catspec("check", "--config", echo, env=env)
    assert (failed.status, SECRET in failed.output, "plain" in failed.output) == (2, False, True)


def test_a_script_asks_for_a_url_that_came_from_a_variable(catspec):
    name = write(catspec, 'target = "iceberg-rest:${LAKE}"')
    with RestServer("500-for-missing-table") as server:
        flags = ["--config", name, "--calls", 0, "--out", "out"]
        done = catspec("check", *flags, env={"LAKE": server.url})
        script = done.folder / done.findings[0]["reproduction"]
        for path in done.folder.rglob("*.*"):
            assert server.url not in path.read_text(), path
        for env, status in (({}, 2), ({"CATSPEC_REST_URL": server.url}, 1)):
            environment = {"PATH": os.environ["PATH"], **env}
            assert subprocess.run(["sh", script], env=environment, check=False).returncode == status


def test_the_shipped_file_for_a_rest_server_needs_no_flag(catspec):
    with RestServer() as server:
        env = {"CATSPEC_REST_URL": server.url}
        done = catspec("clean", "--config", ROOT / "configs/iceberg-rest.toml", env=env)
    assert (done.status, done.stdout) == (0, "No leftovers.\n")


@pytest.mark.parametrize("path", sorted(ROOT.glob("configs/*.toml")), ids=lambda path: path.name)
def test_a_shipped_file_is_well_formed_documented_and_on_the_scoreboard(catspec, path):
    # It is read whole before the bad flag stops the check.
    done = catspec("check", "--config", path, "--shard", "0/0", env={"PGPASSWORD": SECRET})
    assert done.stderr.startswith("catspec: --shard takes"), done.stderr
    assert f"`{path.name}`" in (ROOT / "docs/reference/options.md").read_text()
    rows = tomllib.loads((ROOT / "scoreboard/catalogs.toml").read_text())["catalog"]
    assert f"configs/{path.name}" in [row["config"] for row in rows]
