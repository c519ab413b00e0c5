catspec_library(races
  SOURCES
    allowances.cpp
    blame.cpp
    hearing.cpp
    history.cpp
    linearizer.cpp
    losers.cpp
    starting_gate.cpp
    timeline.cpp
    crash_judge.cpp
    cache_check.cpp
    plain_commits.cpp
    plain_objects.cpp
    crash_check.cpp
    crash_scripts.cpp
    store_marker.cpp
    loser_check.cpp
    client_sequence.cpp
    race_check.cpp
    race_scripts.cpp
    race_runner.cpp
  PUBLIC catspec::properties)

# `check` runs the races and crashes, so each of the two libraries needs the other.
target_link_libraries(catspec_properties PRIVATE catspec::races)
