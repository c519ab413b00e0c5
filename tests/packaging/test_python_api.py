"""catspec.check, from the checkout's package, on the command that CATSPEC_BIN names."""

import json
import os
import runpy
import signal
import sys
import tempfile
from pathlib import Path

import pytest
from installations import BUILD, ROOT

sys.path.insert(0, str(ROOT / "impls/python"))

import catspec

ADAPTER = ROOT / "examples/adapter/adapter.py"
Adapter = runpy.run_path(str(ADAPTER))["Catalog"]


class ForgetsToDrop(Adapter):
    def answer(self, call):
        if call["op"] == "dropTable":
            return tuple(call["ident"]) in self.tables
        return super().answer(call)


@pytest.fixture(autouse=True)
def temporary(tmp_path, monkeypatch):
    """Where the reports go by default."""
    monkeypatch.setenv("CATSPEC_BIN", os.environ.get("CATSPEC_BIN", str(BUILD / "bin/catspec")))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    return tmp_path / "temporary"


def rules_of(report):
    return {finding["rule"] for finding in report.findings}


def test_a_target_that_conforms_is_ok_and_leaves_nothing(temporary):
    report = catspec.check("memory", calls=300, seed=7, dialect="paimon", time=None)
    assert report
    assert report.ok
    assert "No deviation found" in str(report)
    assert (report.data["seed"], report.data["catalog"]["dialect"]) == (7, "paimon")
    assert report.folder is None
    assert not list(temporary.iterdir())


def test_a_deviation_is_false_and_keeps_the_files_that_it_names():
    report = catspec.check(ForgetsToDrop(), calls=300)
    assert not report
    assert not report.ok
    assert "table.drop" in rules_of(report)
    assert report.causes[0]["title"] in report.text
    assert report.causes[0]["title"] in repr(report)
    assert (report.folder / report.findings[0]["trace"]).is_file()


def test_switches_lists_and_paths_are_flags():
    flags = {"skip": ["view.*", "function.*"], "no_reproductions": True, "unsafe_names": False}
    report = catspec.check("memory", calls=0, out=Path("a b"), **flags)
    assert {rule.split(".")[0] for rule in report.data["skipped"]} == {"view", "function"}
    assert "--unsafe-names" not in report.data["against"]
    assert json.loads(Path("a b/report.json").read_text()) == report.data


def test_a_config_file_gives_the_target_and_keywords_win():
    Path("c.toml").write_text('target = "memory"\nseed = 5\ndialect = "paimon"')
    report = catspec.check(config="c.toml", calls=0, seed=6)
    assert (report.data["seed"], report.data["catalog"]["dialect"]) == (6, "paimon")


def test_options_arrive_whole_and_are_on_no_command_line():
    seen = {}

    class Watcher(Adapter):
        def answer(self, call):
            if call["op"] == "initialize":
                children = Path(f"/proc/self/task/{os.getpid()}/children").read_text().split()
                seen["words"] = "".join(Path(f"/proc/{it}/cmdline").read_text() for it in children)
                seen["options"] = call["options"]
            return super().answer(call)

    conf = {"token": "hunter2", "a.b": '${HOME} $${x} "\\\n\x7f é 🙂=', "n": 3, "on": True}
    report = catspec.check(Watcher(), conf=conf, calls=0)
    assert seen["options"].items() >= {**conf, "n": "3", "on": "true"}.items()
    assert "check" in seen["words"]
    assert "hunter2" not in seen["words"] + report.text + json.dumps(report.data)


@pytest.mark.parametrize(
    ("target", "flags", "cause"),
    [
        ("memory", {"cals": 5}, "--cals"),
        ("memory", {"known": ""}, "must not be empty"),
        ("memry", {}, "memory"),
        ("--help", {}, "target"),
        (None, {}, "TARGET"),
        ("exec:exit 3", {}, "status 3"),
        ("exec:kill -9 $PPID", {}, "status -9"),
        (Adapter(), {"clients": 2}, "concurrent"),
    ],
)
def test_without_a_verdict_it_raises(target, flags, cause):
    with pytest.raises(catspec.CouldNotCheckError, match=cause):
        catspec.check(target, calls=0, **flags)


def test_an_earlier_pass_in_the_same_folder_is_no_verdict():
    assert catspec.check("memory", calls=0, out="out")
    with pytest.raises(TypeError):
        catspec.check("memory", out="out", help=True)
    with pytest.raises(catspec.CouldNotCheckError) as raised:
        catspec.check("memory", out="out", cals=1)
    assert raised.value.report is None


@pytest.mark.parametrize("target", [Adapter, object(), Path("memory")])
def test_what_is_no_catalog_is_refused(target):
    with pytest.raises(TypeError, match="PyIceberg or pypaimon catalog"):
        catspec.check(target)


def test_an_adapter_object_is_left_empty_and_no_descriptor_stays_open():
    adapter, before = Adapter(), os.listdir("/proc/self/fd")
    report = catspec.check(adapter, calls=500, jobs=2)
    assert report.ok, report.text
    assert (adapter.namespaces, adapter.tables) == ({(): {}}, {})
    assert os.listdir("/proc/self/fd") == before


def test_an_adapters_own_exception_reaches_the_caller():
    class Broken(Adapter):
        def put_table(self, ident, table):
            raise ZeroDivisionError

    adapter = Broken()
    with pytest.raises(ZeroDivisionError):
        catspec.check(adapter)
    assert adapter.namespaces == {(): {}}


def sql_catalog(folder, kind=None):
    from pyiceberg.catalog.sql import SqlCatalog

    return (kind or SqlCatalog)("mine", uri="sqlite:///:memory:", warehouse=folder.as_uri())


def test_a_pyiceberg_catalog_in_memory_is_checked_and_keeps_what_it_had(tmp_path):
    catalog = sql_catalog(tmp_path)
    catalog.create_namespace("precious")
    report = catspec.check(catalog, calls=0, rules="namespace.*")
    assert "SqlCatalog" in report.data["catalog"]["product"]
    assert "namespace.create" in {it["id"] for it in report.data["rules"] if it["status"] == "held"}
    assert catalog.list_namespaces() == [("precious",)]
    with pytest.raises(catspec.CouldNotCheckError, match="cannot take the options uri"):
        catspec.check(catalog, conf={"uri": "other"})


@pytest.fixture
def interruptible():
    """A shell starts its background jobs with SIGINT ignored."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.mark.usefixtures("interruptible")
def test_ctrl_c_within_a_call_ends_the_check_and_cleans_up(tmp_path):
    from pyiceberg.catalog.sql import SqlCatalog

    class Interrupted(SqlCatalog):
        pressed = False

        def create_table(self, *args, **kwargs):
            if not self.pressed:
                self.pressed = True
                signal.raise_signal(signal.SIGINT)
            return super().create_table(*args, **kwargs)

    catalog = sql_catalog(tmp_path, Interrupted)
    with pytest.raises(KeyboardInterrupt):
        catspec.check(catalog)
    assert catalog.list_namespaces() == []


def test_a_pypaimon_catalog_has_no_finding_that_its_target_lacks(tmp_path):
    from pypaimon import CatalogFactory

    catalog = CatalogFactory.create({"warehouse": str(tmp_path / "one")})
    report = catspec.check(catalog, calls=0)
    named = catspec.check(f"pypaimon:{tmp_path / 'other'}", calls=0, no_reproductions=True)
    assert "FileSystemCatalog" in report.data["catalog"]["product"]
    assert rules_of(report) <= rules_of(named)
