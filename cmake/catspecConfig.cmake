# What find_package(catspec) loads. docs/reference/library.md lists the targets.

include(CMakeFindDependencyMacro)

find_dependency(Threads)
find_dependency(ZLIB)
find_dependency(fmt)
find_dependency(nlohmann_json)
find_dependency(rapidcheck)

find_dependency(PkgConfig)
pkg_check_modules(utf8proc QUIET IMPORTED_TARGET libutf8proc)
if(NOT TARGET PkgConfig::utf8proc)
  set(catspec_FOUND FALSE)
  set(catspec_NOT_FOUND_MESSAGE "catspec needs utf8proc (Debian: libutf8proc-dev)")
  return()
endif()

# Only catspec::sqlite, catspec::iceberg_rest and catspec::cli link these.
find_package(SQLite3 QUIET)
find_package(CURL QUIET)
# Only catspec::reports links this, and through it catspec::gtest and catspec::cli.
find_package(pugixml QUIET)

include(${CMAKE_CURRENT_LIST_DIR}/catspecTargets.cmake)
