catspec_test(busy AS_ONE
  SOURCES busy_clients.cpp long_trace_test.cpp released_search_test.cpp short_trace_test.cpp
  LINKS catspec::memory catspec::races catspec::rerun)
