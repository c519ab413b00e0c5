catspec_library(rerun
  SOURCES
    adaptation.cpp
    against.cpp
    differences.cpp
    found_objects.cpp
    home_namespace.cpp
    line_tally.cpp
    recorded.cpp
    recorded_failures.cpp
    rerun.cpp
    order_search.cpp
    sightings.cpp
  PUBLIC catspec::properties
  PRIVATE catspec::races)
