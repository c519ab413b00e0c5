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
    recorded_findings.cpp
    rerun.cpp
    order_search.cpp
    sightings.cpp
    online/ambiguity.cpp
    online/call_stream.cpp
    online/client_caches.cpp
    online/dormant_writes.cpp
    online/footprint.cpp
    online/line_clock.cpp
    online/online_linearizer.cpp
    online/placement.cpp
    online/reach.cpp
    online/recent_calls.cpp
    online/spool.cpp
    online/start_queue.cpp
    online/trial_judge.cpp
    online/version.cpp
  PUBLIC catspec::properties
  PRIVATE catspec::races)
catspec_optimise_part(catspec_rerun online HOT "^online/")
