#include "catspec/gtest/test_suite.h"
#include "shelf_catalog.h"

CATSPEC_TEST_SUITE(Shelf, [] { return std::make_unique<shelf::ShelfCatalog>(); });
