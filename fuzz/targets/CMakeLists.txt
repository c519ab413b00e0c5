# Each NAME_fuzzer.cpp is the target NAME of `./dev fuzz`. Only a build of type Fuzz has libFuzzer.
# In any other, the program runs the inputs that it is given, which is how the tests use it.

add_library(fuzz_support STATIC support.cpp)
target_link_libraries(fuzz_support PUBLIC catspec::codec)
catspec_compile_options(fuzz_support)

if(CMAKE_BUILD_TYPE STREQUAL "Fuzz")
  target_link_options(fuzz_support INTERFACE -fsanitize=fuzzer)
  # Only the code under test guides the search. Tracing each comparison would slow it, and the tests
  # of `./dev sanitize`, for little: libFuzzer sees compared strings without that.
  set(coverage -fsanitize=fuzzer-no-link -fno-sanitize-coverage=trace-cmp,stack-depth)
  foreach(library contract paimon_contract model codec codec_parser trace_files replay rerun
                  memory sqlite warehouse faulty process iceberg_rest)
    target_compile_options(catspec_${library} PRIVATE ${coverage})
  endforeach()
else()
  target_sources(fuzz_support PRIVATE run_inputs.cpp)
  target_compile_options(fuzz_support PRIVATE -O0)
  set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
endif()

# catspec_fuzzer(NAME target...)
function(catspec_fuzzer name)
  add_executable(${name}_fuzzer ${name}_fuzzer.cpp)
  target_link_libraries(${name}_fuzzer PRIVATE fuzz_support ${ARGN})
  catspec_compile_options(${name}_fuzzer)
  if(NOT CMAKE_BUILD_TYPE STREQUAL "Fuzz")
    target_compile_options(${name}_fuzzer PRIVATE -O0)
  endif()
  set_property(GLOBAL APPEND PROPERTY CATSPEC_FUZZERS ${name})
endfunction()

catspec_fuzzer(sequences catspec::fuzz catspec::faulty catspec::sqlite catspec::warehouse)
catspec_fuzzer(traces catspec::rerun)
catspec_fuzzer(adapter_replies catspec::process catspec::properties)
catspec_fuzzer(types catspec::model catspec::sqlite catspec::warehouse catspec::iceberg_rest)
catspec_fuzzer(identifiers catspec::properties catspec::warehouse catspec::iceberg_rest)
catspec_fuzzer(rest_replies catspec::iceberg_rest)
catspec_fuzzer(warehouse_files catspec::warehouse)
target_compile_definitions(warehouse_files_fuzzer
  PRIVATE CATSPEC_WAREHOUSE_SAMPLE="${PROJECT_SOURCE_DIR}/tests/impls/warehouse/format-1")

if(CMAKE_BUILD_TYPE STREQUAL "Fuzz")
  add_library(json_mutator OBJECT json_mutator.cpp)
  catspec_compile_options(json_mutator)
  foreach(name traces adapter_replies types rest_replies warehouse_files)
    target_link_libraries(${name}_fuzzer PRIVATE json_mutator)
  endforeach()
endif()
