#include "catspec/fuzz/catalog_fuzzer.h"
#include "shelf_catalog.h"

CATSPEC_FUZZ_CATALOG([] { return std::make_unique<shelf::ShelfCatalog>(); })
