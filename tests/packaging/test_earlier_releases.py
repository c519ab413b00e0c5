"""Programs written against an earlier release, on today's headers and package.

The tests that take `include` need only a configured build/.
"""

import re
import shutil
import subprocess
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import pytest
from installations import BUILD, JOBS, LAUNCHER, ROOT, build, cache_of, configure, full_only, run
from released_headers import evaluation_of, reached_from, read_headers, source_for

RELEASES = sorted(path.parent for path in ROOT.glob("tests/releases/*/headers.txt"))


@pytest.fixture(params=RELEASES, ids=lambda folder: folder.name)
def release(request):
    return request.param


@pytest.fixture(scope="module")
def include(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("headers")
    run("cmake", "--install", BUILD, "--component", "headers", "--prefix", prefix)
    return prefix / "include"


def in_order_of_inclusion(release):
    """So a declaration that has gone to some header further on is missed where it was."""
    headers = read_headers(release)
    paths = reached_from(headers, lambda path: headers[path].included if path in headers else [])
    return [headers[path] for path in paths if path in headers and path.endswith(".h")]


def check_syntax(include, headers, file):
    """A failure lists the declarations that no longer hold, before the compiler's own words."""
    file.write_text(source_for(headers))
    compiler = cache_of(BUILD)["CMAKE_CXX_COMPILER"]
    command = [compiler, "-std=c++23", "-fsyntax-only", "-w", f"-I{include}", file]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    numbers = {int(it) for it in re.findall(r"headers\.txt:(\d+):\d+: error", done.stderr)}
    lost = [f"{it.path}: {it.lines[n]}" for it in headers for n in it.lines if n in numbers]
    if done.returncode != 0:
        pytest.fail("\n".join([*lost, "", done.stderr[:5000]]), pytrace=False)


def test_each_header_is_installed_and_includes_what_it_did(release, include):
    headers = read_headers(release)
    assert [path for path in headers if not (include / "catspec" / path).is_file()] == []

    @cache
    def text_of(path):
        return "" if path.startswith("<") else (include / "catspec" / path).read_text()

    def included_then(path):
        return headers[path].included if path in headers else []

    def included_now(path):
        return re.findall(r'^#include (?:"catspec/)?([^"\s]+)', text_of(path), re.MULTILINE)

    def path_now(path):
        return (
            included_now(path)[0] if text_of(path).startswith("// This header has moved") else path
        )

    lost = []
    for path in headers:
        now = reached_from([path], included_now)
        lost += [
            f"{path} no longer brings in {it}"
            for it in reached_from([path], included_then)
            # A table that a header expands gives its includer nothing but declarations.
            if path_now(it) not in now and not it.endswith(".def")
        ]
    assert not lost, "\n".join(lost)


def test_all_that_the_headers_declared_still_compiles(release, include, tmp_path):
    check_syntax(include, in_order_of_inclusion(release), tmp_path / "all.cpp")


@full_only
def test_each_header_alone_still_declares_its_part(release, include, tmp_path):
    def check(header):
        check_syntax(include, [header], tmp_path / f"{header.path.replace('/', '-')}.cpp")

    with ThreadPoolExecutor(int(JOBS)) as pool:
        list(pool.map(check, in_order_of_inclusion(release)))


def test_all_that_the_headers_declared_still_links(release, deb, tmp_path):
    source = source_for(in_order_of_inclusion(release), evaluation_of)
    (tmp_path / "main.cpp").write_text(source + "int main() {}\n")
    libraries = [path.stem.replace("libcatspec_", "catspec::") for path in deb.prefix.rglob("*.a")]
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(user CXX)
        find_package(catspec {release.name} REQUIRED)
        find_package(GTest REQUIRED)
        add_executable(user main.cpp)
        target_compile_options(user PRIVATE -w)
        target_link_libraries(user GTest::gtest {" ".join(libraries)})""")
    configure(tmp_path, LAUNCHER, f"-DCMAKE_PREFIX_PATH={deb.prefix}")
    build(tmp_path, base=tmp_path.parent)
    run(tmp_path / "build/user")


def test_its_example_builds_and_passes(release, deb, tmp_path):
    shutil.copytree(release / "example", tmp_path, dirs_exist_ok=True)
    configure(tmp_path, LAUNCHER, f"-DCMAKE_PREFIX_PATH={deb.prefix}")
    build(tmp_path, base=tmp_path.parent)
    assert "[       OK ] Shelf.table" in run(tmp_path / "build/shelf_test")


@full_only
def test_its_examples_fuzzer_builds_and_passes(release, deb, tmp_path):
    shutil.copytree(release / "example", tmp_path, dirs_exist_ok=True)
    clang = "-DCMAKE_CXX_COMPILER=clang++-19"
    configure(tmp_path, LAUNCHER, clang, f"-DCMAKE_PREFIX_PATH={deb.prefix}")
    build(tmp_path, "shelf_fuzzer", base=tmp_path.parent)
    assert "Done 200 runs" in run(tmp_path / "build/shelf_fuzzer", "-runs=200", cwd=tmp_path)
