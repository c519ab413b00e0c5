cmake_minimum_required(VERSION 3.22)
if(SKBUILD)
  # pip shows this if the build fails, and installs none of them.
  execute_process(COMMAND bash -c "source dev.d/packages.sh && echo \${BUILD_PACKAGES[*]%:*}"
    WORKING_DIRECTORY ${CMAKE_CURRENT_LIST_DIR} OUTPUT_VARIABLE packages)
  message("catspec is built with what Debian and Ubuntu install by:\n  apt-get install ${packages}")
endif()
project(catspec VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Checks lakehouse catalogs against a reference model of their contract")

option(CATSPEC_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(CATSPEC_INSTALL "Add the rules that install catspec" ${PROJECT_IS_TOP_LEVEL})
option(CATSPEC_WERROR "Treat compiler warnings as errors" OFF)
option(CATSPEC_UNITY "Compile each library's sources together, which is much faster" ON)

if(PROJECT_IS_TOP_LEVEL)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
  include(cmake/BuildTypes.cmake)
elseif(NOT CATSPEC_INSTALL AND NOT CATSPEC_TESTS)
  # The parent builds only what it links.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL YES)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(cmake/Targets.cmake)
include(cmake/Allocator.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)

foreach(folder model traces impls properties cli gtest fuzz)
  add_subdirectory(${folder})
endforeach()

if(CATSPEC_INSTALL)
  include(cmake/Install.cmake)
  if(PROJECT_IS_TOP_LEVEL)
    include(cmake/Packages.cmake)
  endif()
endif()

if(CATSPEC_TESTS)
  enable_testing()
  add_subdirectory(tests)
  include(cmake/PythonTests.cmake)
endif()
