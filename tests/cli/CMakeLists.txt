catspec_test(cli
  SOURCES markup_test.cpp targets_test.cpp
  LINKS catspec::cli)
