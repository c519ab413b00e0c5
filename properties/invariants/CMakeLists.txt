catspec_library(invariants
  SOURCES
    call_sequences.cpp
    invariant_check.cpp
    invariants.cpp
    model_catalog.cpp
    model_results.cpp
    observer.cpp
    orthogonality.cpp
    promises.cpp
    short_cases.cpp
    state_invariants.cpp
  PUBLIC catspec::properties)
catspec_optimise(catspec_invariants COLD)

# `check` runs the invariants, so each of the two libraries needs the other.
target_link_libraries(catspec_properties PRIVATE catspec::invariants)
set_target_properties(catspec_properties PROPERTIES LINK_INTERFACE_MULTIPLICITY 3)
