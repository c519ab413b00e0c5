catspec_library(fuzz
  SOURCES
    alterations.cpp
    catalog_fuzzer.cpp
    entry_points.cpp
    input.cpp
    sendable.cpp
    mutations.cpp
    read_back.cpp
    sound_definitions.cpp
    input_extender.cpp
  PUBLIC catspec::properties
  PRIVATE catspec::memory)

if(CMAKE_BUILD_TYPE STREQUAL "Fuzz" OR CATSPEC_TESTS)
  add_subdirectory(targets)
endif()
