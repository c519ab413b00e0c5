# How hard a release build optimises each part. Most of a first build is spent in the optimiser, and
# most of a check in a few parts, so only those get -O2.
# docs/internals/measurements.md has the figures.
#
# At -O2 the time is spread evenly over some 20,000 functions. Each translation unit also costs some
# seconds for its headers alone, so a library is one unit. A precompiled header would save under a
# second a unit, and g++ 12 needs one for each level.

# catspec_optimise(TARGET HEAT)
#
#   HOT   -O2, for where a check or a replay spends its time
#   WARM  -O1 without its slowest passes, which a library gets by default
#   COLD  -Og, for what runs once a command, or waits on a network. -O0 compiles no faster
function(catspec_optimise target heat)
  set(HOT -O2)
  set(WARM -O1)
  set(COLD -Og)
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    list(APPEND WARM -fno-inline-functions-called-once -fno-ipa-modref -fno-dse -fno-thread-jumps
      -fno-tree-dominator-opts -fno-tree-dse -fno-tree-loop-optimize -fno-tree-pta)
    list(APPEND COLD -fno-tree-fre -fno-forward-propagate -fno-cprop-registers -fno-shrink-wrap
      -fno-ipa-pure-const)
  endif()
  set_target_properties(${target} PROPERTIES CATSPEC_OPTIMISATION "${${heat}}")
  target_compile_options(${target} PRIVATE
    $<$<CONFIG:Release>:$<TARGET_PROPERTY:CATSPEC_OPTIMISATION>>
    # By default g++ starts collecting garbage at 128 MB, which every unit passes.
    $<$<CXX_COMPILER_ID:GNU>:--param=ggc-min-heapsize=524288>)
endfunction()

# catspec_optimise_part(TARGET NAME HEAT PATTERN)
#
# Compiles the library's sources whose paths match the regular expression as TARGET_NAME, with a heat
# of their own. They stay in the library's archive.
function(catspec_optimise_part target name heat pattern)
  set(part ${target}_${name})
  get_target_property(matching ${target} SOURCES)
  set(others ${matching})
  list(FILTER matching INCLUDE REGEX ${pattern})
  list(FILTER others EXCLUDE REGEX ${pattern})
  add_library(${part} OBJECT ${matching})
  set_property(TARGET ${target} PROPERTY SOURCES ${others} $<TARGET_OBJECTS:${part}>)
  foreach(property INCLUDE_DIRECTORIES COMPILE_DEFINITIONS)
    set_property(TARGET ${part} PROPERTY ${property} $<TARGET_PROPERTY:${target},${property}>)
  endforeach()
  catspec_compile_options(${part})
  catspec_optimise(${part} ${heat})
  set_target_properties(${part} PROPERTIES UNITY_BUILD_BATCH_SIZE 0)
endfunction()

# Of the many copies of a template or an inline function, the linker keeps the first. This puts the
# hot libraries' objects before the program's own, so that its cold copies do not serve them. The
# program must link catspec::properties and catspec::warehouse.
function(catspec_link_hot_code_first program)
  foreach(library properties_generator model codec properties warehouse)
    target_link_options(${program} PRIVATE $<$<CONFIG:Release>:$<TARGET_OBJECTS:catspec_${library}>>)
  endforeach()
endfunction()
