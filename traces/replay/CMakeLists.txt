catspec_library(replay
  SOURCES premises.cpp rebinder.cpp step_window.cpp overlaps.cpp
  PUBLIC catspec::model catspec::trace_files)
