# How every catspec target is declared.

include(${CMAKE_CURRENT_LIST_DIR}/Headers.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/Optimisation.cmake)

# The language level, the warnings and the unity build. Sources of one target share translation
# units, so names in their anonymous namespaces must differ. Each unit costs some seconds for the
# libraries' headers alone, in each of CI's five builds, so the units are large: a library is one.
function(catspec_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_23)
  set_target_properties(${target} PROPERTIES
    CATSPEC_OWN_TARGET ON CXX_EXTENSIONS OFF UNITY_BUILD ${CATSPEC_UNITY} UNITY_BUILD_BATCH_SIZE 30)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wshadow -Wconversion -Wno-sign-conversion -Wno-missing-field-initializers
    $<$<BOOL:${CATSPEC_WERROR}>:-Werror>)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    # g++ 12 raises the first four wrongly inside std::string and std::optional; the last comes of
    # the unity build.
    target_compile_options(${target} PRIVATE -Wno-restrict -Wno-maybe-uninitialized
      -Wno-stringop-overread -Wno-stringop-overflow -Wno-subobject-linkage)
  endif()
endfunction()

# catspec_library(NAME SOURCES file... [PUBLIC target...] [PRIVATE target...])
#
# Declares catspec::NAME from the current folder. Its headers are included as
# "catspec/FOLDER/header.h", through an include folder that shows this folder alone: a target can
# include only what it links, which is what keeps the catalogs from seeing the model.
# Install.cmake installs and exports each such library.
function(catspec_library name)
  cmake_parse_arguments(ARG "" "" "SOURCES;PUBLIC;PRIVATE" ${ARGN})
  set(target catspec_${name})
  add_library(${target} STATIC ${ARG_SOURCES})
  add_library(catspec::${name} ALIAS ${target})
  set_target_properties(${target} PROPERTIES EXPORT_NAME ${name})
  set_property(GLOBAL APPEND PROPERTY CATSPEC_LIBRARIES ${target})
  # It has nothing to link, so users of the installed library can do without it.
  list(TRANSFORM ARG_PRIVATE REPLACE "^Boost::headers$" "$<BUILD_INTERFACE:Boost::headers>")
  target_link_libraries(${target} PUBLIC ${ARG_PUBLIC} PRIVATE ${ARG_PRIVATE})
  catspec_compile_options(${target})
  catspec_optimise(${target} WARM)
  set_target_properties(${target} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)

  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${CMAKE_CURRENT_SOURCE_DIR})
  set(includes ${PROJECT_BINARY_DIR}/include/${name})
  get_filename_component(parent ${includes}/catspec/${folder} DIRECTORY)
  file(MAKE_DIRECTORY ${parent})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${includes}/catspec/${folder} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${includes}>)

  # A parent project's targets also see the old paths of this folder's headers. Ours do not.
  set(forwarding ${PROJECT_BINARY_DIR}/forwarding/${name})
  catspec_write_forwarding_headers(${forwarding} ${folder}/)
  set(is_foreign $<NOT:$<BOOL:$<TARGET_PROPERTY:CATSPEC_OWN_TARGET>>>)
  target_include_directories(${target} INTERFACE $<BUILD_INTERFACE:$<${is_foreign}:${forwarding}>>)
endfunction()

# catspec_test(NAME SOURCES file... LINKS target...)
#
# Declares the GoogleTest program NAME_test and gives its cases to CTest as NAME.CASE, by which
# `./dev sanitize` selects them. Test code is not optimised, since compiling it costs more than
# running it. The time limit leaves room for CATSPEC_FULL=1 beside the fuzzers. AS_ONE makes the one
# test NAME.all of a program that takes longer to start than to run a case.
function(catspec_test name)
  cmake_parse_arguments(ARG AS_ONE "" "SOURCES;LINKS" ${ARGN})
  set(target ${name}_test)
  add_executable(${target} ${ARG_SOURCES})
  target_link_libraries(${target} PRIVATE ${ARG_LINKS} GTest::gtest_main)
  catspec_compile_options(${target})
  target_compile_options(${target} PRIVATE -O0)
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  set_target_properties(${target} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  if(ARG_AS_ONE)
    add_test(NAME ${name}.all COMMAND ${target} --gtest_brief=1
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
    set_tests_properties(${name}.all PROPERTIES COST 10)
  else()
    gtest_discover_tests(${target} TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST
      WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} PROPERTIES TIMEOUT 1200)
  endif()
endfunction()
