"""catspec from a git URL, and as a subproject. A clone has what is committed at HEAD."""

import json
import re
import shutil

from installations import BUILD, ROOT, Installation, build, cache_of, configure, full_only, run


def test_a_subproject_leaves_its_parent_alone(tmp_path):
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(parent VERSION 2 LANGUAGES CXX)
        enable_testing()
        function(record file)
          get_cmake_property(names VARIABLES)
          list(FILTER names INCLUDE REGEX "^(CMAKE|CPACK|BUILD)_")
          list(FILTER names EXCLUDE REGEX "^CMAKE_(CURRENT|HAVE|NUMBER_OF|MATCH)_")
          foreach(name ${{names}})
            file(APPEND ${{file}} "${{name}}=${{${{name}}}}\\n")
          endforeach()
        endfunction()
        record(before)
        add_subdirectory("{ROOT}" catspec)
        record(after)
        if(NOT TARGET catspec::gtest OR NOT TARGET catspec::command)
          message(FATAL_ERROR "a target is missing")
        endif()""")
    configure(tmp_path)
    parent = tmp_path / "build"
    assert (tmp_path / "after").read_text() == (tmp_path / "before").read_text()
    assert not (parent / "compile_commands.json").exists()
    assert json.loads(run("ctest", "--test-dir", parent, "--show-only=json-v1"))["tests"] == []
    assert "no work to do" in build(tmp_path)
    run("cmake", "--install", parent, "--prefix", tmp_path / "prefix")
    assert not (tmp_path / "prefix").exists()


def test_a_parent_sees_the_old_paths_of_what_it_links_and_catspec_sees_none(tmp_path):
    (tmp_path / "user.cpp").write_text('#include "catspec/model/key.h"\n')
    (tmp_path / "CMakeLists.txt").write_text(f"""
        cmake_minimum_required(VERSION 3.22)
        project(parent LANGUAGES CXX)
        add_subdirectory("{ROOT}" catspec)
        foreach(library model contract)
          add_library(with_${{library}} OBJECT user.cpp)
          target_link_libraries(with_${{library}} catspec::${{library}})
        endforeach()
        add_library(own OBJECT user.cpp)
        target_link_libraries(own catspec::model)
        catspec_compile_options(own)
        set_target_properties(own PROPERTIES UNITY_BUILD OFF)""")
    configure(tmp_path)

    def compile_in(target, status):
        file = f"CMakeFiles/{target}.dir/user.cpp.o"
        return run("ninja", "-C", tmp_path / "build", file, status=status)

    compile_in("with_model", status=0)
    for target in ("with_contract", "own"):
        assert re.search(r"catspec/model/key.h.*(No such file|not found)", compile_in(target, 1))


@full_only
def test_installed_from_a_clone_it_runs_without_the_clone(tmp_path):
    clone, prefix = tmp_path / "clone", tmp_path / "prefix"
    run("git", "clone", ROOT.as_uri(), clone)
    run(clone / "dev", "build")
    run("cmake", "--install", "build", "--prefix", prefix, cwd=clone)
    shutil.rmtree(clone)
    Installation(prefix).assert_checks_sqlite_and_pyiceberg(tmp_path)


def options_that_reuse_the_build(folder):
    """Has ccache see the fetched catspec with the flags and the layout of build/."""
    source = folder / "catspec"
    (folder / "place.cmake").write_text(f"""
        include(FetchContent)
        FetchContent_Declare(catspec GIT_REPOSITORY ${{SHELF_CATSPEC_URL}}
          GIT_TAG ${{SHELF_CATSPEC_TAG}} SOURCE_DIR "{source}" BINARY_DIR "{source}/build"
          PATCH_COMMAND mkdir -p build)""")
    (folder / "launch.cmake").write_text(
        f'set(CMAKE_CXX_COMPILER_LAUNCHER env "--chdir={source}/build" ccache)'
    )
    cache = cache_of(BUILD)
    return [
        f"-DCMAKE_PROJECT_shelf_INCLUDE={folder / 'place.cmake'}",
        f"-DCMAKE_PROJECT_catspec_INCLUDE={folder / 'launch.cmake'}",
        "-DCMAKE_BUILD_TYPE=Release",
        "-DCMAKE_CXX_FLAGS_RELEASE=-O2 -DNDEBUG",
        *(f"-D{name}={cache[name]}" for name in ("CMAKE_CXX_FLAGS", "CATSPEC_WERROR")),
    ]


@full_only
def test_the_example_passes_by_fetch_content(tmp_path):
    project = shutil.copytree(ROOT / "examples/library", tmp_path / "example")
    head = run("git", "rev-parse", "HEAD", cwd=ROOT).strip()
    source = [f"-DSHELF_CATSPEC_URL={ROOT.as_uri()}", f"-DSHELF_CATSPEC_TAG={head}"]
    configure(project, *source, *options_that_reuse_the_build(tmp_path))
    built = build(project, base=tmp_path / "catspec")
    assert "catspec_gtest" in built
    assert "catspec_sqlite" not in built
    assert "0 tests failed out of 1" in run("ctest", "--test-dir", project / "build")
