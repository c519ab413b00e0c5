# A project that tests a catalog of its own with catspec. See docs/reference/library.md.
cmake_minimum_required(VERSION 3.22)
project(shelf LANGUAGES CXX)

set(SHELF_CATSPEC_URL "" CACHE STRING "A git URL to build catspec from, instead of finding it")
set(SHELF_CATSPEC_TAG main CACHE STRING "The branch, tag or commit to take from there")

if(SHELF_CATSPEC_URL)
  include(FetchContent)
  FetchContent_Declare(catspec GIT_REPOSITORY ${SHELF_CATSPEC_URL} GIT_TAG ${SHELF_CATSPEC_TAG})
  FetchContent_MakeAvailable(catspec)
else()
  find_package(catspec 0.1 REQUIRED)
endif()
find_package(GTest REQUIRED)

add_executable(shelf_test shelf_catalog.cpp shelf_test.cpp)
target_link_libraries(shelf_test PRIVATE catspec::gtest GTest::gtest_main)

# One CTest test, since with a process for each test each would run the whole check.
enable_testing()
add_test(NAME shelf COMMAND shelf_test)

# libFuzzer comes with clang.
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(shelf_fuzzer EXCLUDE_FROM_ALL shelf_catalog.cpp shelf_fuzzer.cpp)
  target_link_libraries(shelf_fuzzer PRIVATE catspec::fuzz)
  target_compile_options(shelf_fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
  target_link_options(shelf_fuzzer PRIVATE -fsanitize=fuzzer,address,undefined)
endif()
