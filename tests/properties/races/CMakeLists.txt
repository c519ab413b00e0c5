catspec_test(races
  SOURCES
    crash_judge_test.cpp false_alarm_test.cpp history_test.cpp own_catalogs_test.cpp
    unfit_catalogs_test.cpp
  LINKS catspec::memory catspec::properties catspec::sqlite catspec::warehouse)

find_package(benchmark QUIET)
if(benchmark_FOUND)
  add_executable(history_bench EXCLUDE_FROM_ALL history_bench.cpp)
  target_link_libraries(history_bench
    PRIVATE catspec::properties catspec::memory benchmark::benchmark)
  catspec_compile_options(history_bench)
  set_target_properties(history_bench PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endif()
