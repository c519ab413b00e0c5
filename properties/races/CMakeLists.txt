catspec_library(races
  SOURCES
    allowances.cpp
    blame.cpp
    history.cpp
    linearizer.cpp
    losers.cpp
    starting_gate.cpp
    timeline.cpp
    aftermath.cpp
    cache_check.cpp
    cast.cpp
    crash_check.cpp
    crash_scripts.cpp
    landmark.cpp
    loser_check.cpp
    performance.cpp
    race_check.cpp
    race_scripts.cpp
    race_track.cpp
  PUBLIC catspec::properties)

# `check` runs the races and crashes, so each of the two libraries needs the other.
target_link_libraries(catspec_properties PRIVATE catspec::races)
