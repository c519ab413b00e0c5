"""What the launcher says when something is missing, and how it uses its cache."""

import shutil
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from jvm_bridge import LAUNCHER, launch


def refusal(result):
    assert (result.returncode, result.stdout) == (2, "")
    return result.stderr


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([], "name the catalog's class"),
        (["a.B"], "--store DIR is required"),
        (["a.B", "--store"], "--store needs a value"),
        (["a.B", "--colour"], "unknown option --colour"),
        (["--run", "absent.java"], "no such file"),
        (["a.B", "--reproduce", "--spark-version", "3.4.4"], "is for Spark 3.5 to 4.3"),
        (["a.B", "--reproduce", "--jars", "absent.jar"], "no such jar or folder: absent.jar"),
        (["a.B", "--reproduce", "--jars", "a:<b>:1"], "is not GROUP:ARTIFACT:VERSION"),
        (["a.B", "--reproduce"], "the class a.B is in none of the jars"),
        (["java.lang.String", "--reproduce"], "does not implement"),
    ],
)
def test_a_bad_command_line_is_explained(arguments, message):
    assert message in refusal(launch(*arguments))


@pytest.mark.parametrize(
    ("variable", "message"), [("JAVA_HOME", "has no bin/java"), ("SPARK_HOME", "has no jars/")]
)
def test_a_wrong_home_is_named(tmp_path, variable, message):
    assert message in refusal(launch("--recorder-jar", **{variable: str(tmp_path)}))


@pytest.mark.parametrize(
    ("tools", "message"), [([], "Java is not on the PATH"), (["java"], "Maven (mvn) is not")]
)
def test_a_missing_tool_is_named(tmp_path, tools, message):
    basics = ["bash", "dirname", "readlink", "sed", "sha256sum", "cut", "mkdir", "mktemp", "rm"]
    for tool in basics + tools:
        (tmp_path / tool).symlink_to(shutil.which(tool))
    result = launch(
        "--recorder-jar", PATH=str(tmp_path), JAVA_HOME="", XDG_CACHE_HOME=str(tmp_path / "cache")
    )
    assert message in refusal(result)


def test_two_launchers_build_once_against_spark_home(tmp_path, class_path):
    jars = tmp_path / "a spark/jars"
    jars.mkdir(parents=True)
    for jar in {Path(entry) for entry in class_path.split(":") if entry.endswith(".jar")}:
        if not jar.name.startswith("catspec") and not (jars / jar.name).exists():
            (jars / jar.name).symlink_to(jar)
    installed = tmp_path / "installed here"
    shutil.copytree(LAUNCHER.parent, installed, ignore=shutil.ignore_patterns("target"))
    before = set(installed.rglob("*"))

    def build(_):
        return launch(
            "--recorder-jar",
            launcher=installed / LAUNCHER.name,
            SPARK_HOME=str(jars.parent),
            XDG_CACHE_HOME=str(tmp_path / "a cache"),
        )

    with ThreadPoolExecutor(2) as pool:
        first, second = pool.map(build, range(2))
    assert first.stdout == second.stdout
    assert Path(first.stdout.strip()).is_relative_to(tmp_path / "a cache")
    assert Path(first.stdout.strip()).is_file()
    assert (first.stderr + second.stderr).count("building the bridge") == 1
    assert "Maven" not in first.stderr + second.stderr
    assert set(installed.rglob("*")) == before
