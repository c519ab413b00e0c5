"""The Python package, in virtual environments that are never activated."""

import http.server
import json
import os
import re
import signal
import ssl
import subprocess
import sys
import sysconfig
import threading
from dataclasses import dataclass
from pathlib import Path

import pytest
from installations import BUILD, JOBS, LAUNCHER, ROOT, cache_of, full_only, run

SYSTEM_LIBRARIES = r"(ld-linux.*|lib(c|dl|m|pthread|resolv|rt|gcc_s|stdc\+\+))\.so\.\d"
# Neither this Python nor its packages are on it.
PATH = os.pathsep.join(
    folder for folder in os.get_exec_path() if Path(folder) != Path(sys.executable).parent
)


@dataclass
class Environment:
    folder: Path

    def __post_init__(self):
        """It borrows PyIceberg from the tests' own environment."""
        run(sys.executable, "-m", "venv", "--without-pip", self.folder)
        (self.site,) = self.folder.glob("lib/*/site-packages")
        (self.site / "tests.pth").write_text(sysconfig.get_path("purelib"))
        self.package = self.site / "catspec"

    def pip(self, *words, **more):
        python = self.folder / "bin/python"
        return run(sys.executable, "-m", "pip", "--python", python, *words, **more)

    def run(self, program, *words, cwd, status=0, **env):
        env = {"PATH": PATH, "CATSPEC_BIN": "/nowhere", **env}
        return run(self.folder / "bin" / program, *words, cwd=cwd, env=env, status=status)

    def check(self, folder, target, *flags, status):
        self.run("catspec", "check", target, "--out", "out", *flags, cwd=folder, status=status)
        return json.loads((folder / "out/report.json").read_text())


@pytest.fixture(scope="module")
def wheel(packages):
    (file,) = packages.glob("catspec-*-py3-none-manylinux_*.whl")
    return file


@pytest.fixture(scope="module")
def venv(wheel, tmp_path_factory):
    environment = Environment(tmp_path_factory.mktemp("wheel") / "with spaces")
    environment.pip("install", "--no-index", wheel)
    return environment


def test_it_checks_sqlite_and_pyiceberg(venv, tmp_path):
    assert venv.check(tmp_path, "sqlite", status=0)["calls"] > 20_000
    report = venv.check(tmp_path, "pyiceberg:sql", "--calls", "0", status=1)
    assert "pyiceberg" in report["catalog"]["product"]
    assert (tmp_path / "out" / report["findings"][0]["reproduction"]).is_file()


def test_it_checks_a_spark_catalog(venv, tmp_path):
    report = venv.check(
        tmp_path,
        "spark:org.apache.spark.sql.execution.datasources.v2.jdbc.JDBCTableCatalog",
        *("--jars", "org.apache.derby:derby:10.16.1.1,org.apache.derby:derbytools:10.16.1.1"),
        *("--conf", "url=jdbc:derby:memory:db;create=true", "--calls", "0", "--no-reproductions"),
        status=1,
    )
    assert "held" in {rule["status"] for rule in report["rules"]}
    assert "usage: catspec-jvm" in venv.run("catspec-jvm", "--help", cwd=tmp_path)


def test_each_library_is_glibcs_the_compilers_or_its_own_and_has_a_licence(venv):
    found = dict(re.findall(r"(\S+) => (.*)", run("ldd", venv.package / "bin/catspec")))
    own = {name for name, place in found.items() if place.startswith(str(venv.package))}
    assert own == {name for name in found if not re.fullmatch(SYSTEM_LIBRARIES, name)}
    assert own >= {"libcurl.so.4", "libssl.so.3", "libsqlite3.so.0"}
    licences = venv.package / "share/doc/catspec/licences"
    licensed = {file.stem for file in licences.glob("*.txt")}
    owners = run("dpkg-query", "--search", *(f"*/{name}" for name in own))
    for name in own:
        assert licensed & set(re.findall(rf"^([^:]+):.*/{re.escape(name)}$", owners, re.M)), name
    assert "nlohmann-json3-dev" in licensed
    assert (licences / "common-licenses/LGPL-2.1").is_file()


def test_it_speaks_tls_and_trusts_the_systems_certificates(venv, tmp_path):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    run(
        *("openssl", "req", "-x509", "-newkey", "ed25519", "-nodes", "-subj", "/CN=catspec"),
        *("-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate),
    )
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(certificate, key)
    with http.server.HTTPServer(("127.0.0.1", 0), http.server.BaseHTTPRequestHandler) as server:
        server.socket = context.wrap_socket(server.socket, server_side=True)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        words = ("catspec", "check", f"iceberg-rest:https://127.0.0.1:{server.server_port}")
        untrusted = venv.run(*words, cwd=tmp_path, status=2)
        trusted = venv.run(*words, cwd=tmp_path, status=2, SSL_CERT_FILE=str(certificate))
        server.shutdown()
    assert "TLS failed" in untrusted
    assert "501" in trusted


def test_it_has_the_schemas_and_configs_and_nothing_to_link_against(venv):
    for folder in ("schemas", "configs"):
        shipped = venv.package / "share/catspec" / folder
        assert sorted(os.listdir(shipped)) == sorted(os.listdir(ROOT / folder))
    assert (venv.package / "py.typed").is_file()
    assert not list(venv.package.rglob("*.a"))
    assert not (venv.package / "include").exists()


def test_the_module_is_the_command(venv, tmp_path):
    version = venv.run("python", "-m", "catspec", "--version", cwd=tmp_path).split()[1]
    assert (venv.site / f"catspec-{version}.dist-info").is_dir()
    venv.run("python", "-m", "catspec", "check", "no such", cwd=tmp_path, status=2)


def test_a_signal_reaches_the_command_itself(venv, tmp_path):
    command = [venv.folder / "bin/catspec", "check", "memory", "--time", "10m"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True) as process:
        assert "Checking memory" in process.stderr.readline()
        process.send_signal(signal.SIGTERM)
        assert process.wait(timeout=60) == 2


def test_another_python_can_be_chosen(venv, tmp_path):
    run(sys.executable, "-m", "venv", "--without-pip", tmp_path / "other")
    other = str(tmp_path / "other/bin/python")
    words = ("catspec", "check", "pyiceberg:sql")
    assert f"{other} lacks" in venv.run(*words, cwd=tmp_path, status=2, CATSPEC_PYTHON=other)


USES_THE_API_AND_THE_RECORDER = """
import catspec, catspec_bridge
from pyiceberg.catalog.sql import SqlCatalog

catalog = SqlCatalog("mine", uri="sqlite:///:memory:", warehouse="file:///nowhere")
catspec_bridge.record(catalog, "job.jsonl").create_namespace("recorded")
try:
    catspec.check(catalog, conf={"a": "b"})
except catspec.CouldNotCheckError as error:
    print(error, catspec_bridge.__file__)
"""


def test_the_bridges_own_distribution_can_come_and_go_beside_it(venv, tmp_path):
    def assert_works_with(bridge):
        output = venv.run("python", "-c", USES_THE_API_AND_THE_RECORDER, cwd=tmp_path)
        assert "it is open already" in output
        assert str(bridge / "catspec_bridge") in output
        assert "recorded" in (tmp_path / "job.jsonl").read_text()

    venv.pip("install", venv.package / "share/catspec/python")
    assert_works_with(venv.site)
    venv.pip("uninstall", "--yes", "catspec-bridge")
    assert_works_with(venv.package / "share/catspec/python")


def test_a_build_that_lacks_a_library_says_what_to_install(tmp_path):
    without = "-Ccmake.define.CMAKE_DISABLE_FIND_PACKAGE_fmt=ON"
    words = ("build", "--wheel", "--no-isolation", "--outdir", tmp_path, without, ROOT)
    output = run(sys.executable, "-m", *words, status=1)
    assert re.search(r"apt-get install g\+\+ .* libfmt-dev .*are named above", output, re.S)


@full_only
@pytest.mark.parametrize("source", ["clone", "url"])
def test_pip_builds_it_from_source(tmp_path, source):
    """Both have what is committed at HEAD. ccache sees the flags and the layout of build/."""
    head = run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    requirement = f"git+{ROOT.as_uri()}@{head}"
    if source == "clone":
        run("git", "clone", ROOT.as_uri(), requirement := tmp_path / "clone")
    cache = cache_of(BUILD)
    flags = [f"-D{name}={cache[name]}" for name in ("CMAKE_CXX_FLAGS", "CATSPEC_WERROR")]
    env = {
        "CXX": cache["CMAKE_CXX_COMPILER"],
        "SKBUILD_BUILD_DIR": "build",
        "SKBUILD_CMAKE_ARGS": ";".join([LAUNCHER, *flags]),
        "CMAKE_BUILD_PARALLEL_LEVEL": JOBS,
        "CCACHE_BASEDIR": str(tmp_path),
        "CCACHE_NOHASHDIR": "1",
        "TMPDIR": str(tmp_path),
    }
    venv = Environment(tmp_path / "venv")
    venv.pip("install", "--no-cache-dir", requirement, env=env)
    run("rm", "-rf", tmp_path / "clone")
    assert venv.check(tmp_path, "sqlite", status=0)["calls"] > 20_000
    assert venv.check(tmp_path, "pyiceberg:sql", "--calls", "0", status=1)["findings"]
