catspec_test(faulty
  SOURCES legal_test.cpp witness_test.cpp zoo_test.cpp
  LINKS catspec::faulty catspec::memory catspec::model catspec::codec)
