find_package(ZLIB REQUIRED)

catspec_test(traces
  SOURCES codec_test.cpp plain_json_test.cpp recording_test.cpp secrets_test.cpp trace_files_test.cpp
  LINKS catspec::record ZLIB::ZLIB Threads::Threads)
set_source_files_properties(secrets_test.cpp PROPERTIES
  COMPILE_DEFINITIONS CATSPEC_SECRET_CASES="${PROJECT_SOURCE_DIR}/tests/secret_cases.json")

find_package(benchmark QUIET)
if(benchmark_FOUND)
  foreach(target codec_benchmark replay_benchmark)
    add_executable(${target} EXCLUDE_FROM_ALL ${target}.cpp)
    target_link_libraries(${target} PRIVATE catspec::rerun fmt::fmt benchmark::benchmark_main)
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    catspec_compile_options(${target})
  endforeach()
endif()
