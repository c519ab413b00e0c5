set(example ${PROJECT_SOURCE_DIR}/examples/library)
catspec_test(fuzz
  SOURCES catalog_fuzzer_test.cpp sendable_test.cpp ${example}/shelf_catalog.cpp
  LINKS catspec::fuzz catspec::faulty catspec::memory)
target_include_directories(fuzz_test PRIVATE ${example})

# Each fuzz target runs its corpus. With -runs=0, libFuzzer does no more than that.
get_property(fuzzers GLOBAL PROPERTY CATSPEC_FUZZERS)
foreach(name ${fuzzers})
  add_test(NAME fuzz.corpus.${name}
    COMMAND ${name}_fuzzer -runs=0 ${CMAKE_CURRENT_SOURCE_DIR}/corpus/${name})
endforeach()
