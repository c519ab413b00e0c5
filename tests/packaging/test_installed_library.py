"""find_package(catspec), on the packages."""

import re

from installations import LAUNCHER, ROOT, build, configure, run
from released_headers import reached_from


def plant_bug(project):
    """The one that docs/reference/library.md has its reader plant."""
    source = project / "shelf_catalog.cpp"
    source.write_text(source.read_text().replace("  dropTable(from);\n", ""))


def build_example(installed, project, *options, targets=()):
    installed.copy_example(project)
    configure(project, LAUNCHER, f"-DCMAKE_PREFIX_PATH={installed.prefix}", *options)
    # The prefix and the project lie side by side.
    build(project, *targets, base=project.parent)


def test_the_example_passes_and_a_bug_in_it_fails_its_group(deb, tmp_path):
    build_example(deb, tmp_path)
    assert "100% tests passed" in run("ctest", "--test-dir", tmp_path / "build")

    plant_bug(tmp_path)
    build(tmp_path, base=tmp_path.parent)
    output = run(tmp_path / "build/shelf_test", status=1)
    assert set(re.findall(r"FAILED  \] (Shelf\.\w+)", output)) == {"Shelf.table"}
    assert re.search(r"^✗ renaming a table .*\n  table\.rename: ", output, re.MULTILINE)


def test_the_example_passes_against_the_tarball(tarball, tmp_path):
    build_example(tarball, tmp_path)
    assert "[       OK ] Shelf.table" in run(tmp_path / "build/shelf_test")


def test_the_examples_fuzzer_passes_it_and_reports_a_bug_in_it(deb, tmp_path):
    build_example(deb, tmp_path, "-DCMAKE_CXX_COMPILER=clang++-19", targets=["shelf_fuzzer"])
    fuzzer = [tmp_path / "build/shelf_fuzzer", "-seed=1", "-error_exitcode=1", "-print_funcs=0"]
    assert "Done 200 runs" in run(*fuzzer, "-runs=200", cwd=tmp_path)

    plant_bug(tmp_path)
    build(tmp_path, "shelf_fuzzer", base=tmp_path.parent)
    assert "table.rename" in run(*fuzzer, "-runs=5000", cwd=tmp_path, status=1)
    (trace,) = tmp_path.glob("table.rename*.jsonl")
    run(deb.command, "replay", trace, status=1)


def test_a_header_is_installed_only_if_it_is_public_or_included(deb):
    root = deb.prefix / "include/catspec"
    texts = {str(path.relative_to(root)): path.read_text() for path in root.rglob("*.*")}
    rows = (ROOT / "cmake/public_headers.txt").read_text()
    public = re.findall(r"^[^#\s]+", rows, re.MULTILINE)
    reached = reached_from(public, lambda it: re.findall(r'#include "catspec/(.*)"', texts[it]))
    assert set(texts) == set(reached)


def test_no_header_is_missing_and_every_library_links(deb, tmp_path):
    include = deb.prefix / "include"
    headers = sorted(path.relative_to(include) for path in include.rglob("*.*"))
    libraries = [path.stem.removeprefix("libcatspec_") for path in deb.prefix.rglob("*.a")]
    assert {"gtest", "fuzz", "properties", "sqlite", "warehouse", "iceberg_rest"} <= set(libraries)
    for header in headers:
        for included in re.findall(r'#include "(.*)"', (include / header).read_text()):
            assert (include / included).is_file(), header
    (tmp_path / "main.cpp").write_text("""
        #include "catspec/impls/iceberg_rest/iceberg_rest.h"
        #include "catspec/impls/sqlite/sqlite_catalog.h"
        #include "catspec/properties/check.h"
        int main(int argc, char** argv) {
          const auto open = [&] {
            return argc > 1 ? catspec::openIcebergRest({argv[1]})
                            : catspec::openSqlite({.file = "catalog.db", .sync = false});
          };
          const catspec::Report report = catspec::check(open, {.calls = 100});
          return report.calls > 100 && !report.failure && !report.deviates() ? 0 : 1;
        }""")
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(user CXX)
        find_package(catspec REQUIRED)
        find_package(catspec REQUIRED)
        add_executable(user main.cpp)
        target_link_libraries(user {" ".join(f"catspec::{name}" for name in libraries)})
        add_custom_target(version ALL COMMAND catspec::command --version)""")
    configure(tmp_path, LAUNCHER, f"-DCMAKE_PREFIX_PATH={deb.prefix}")
    assert "catspec 0." in build(tmp_path, base=tmp_path.parent)
    run(tmp_path / "build/user", cwd=tmp_path)
