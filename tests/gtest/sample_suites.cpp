// Suites for tests/cli/test_gtest_suite.py. Their paths are relative to its scratch folder.
#include <cstdlib>

#include "catspec/gtest/test_suite.h"
#include "catspec/impls/faulty/zoo.h"
#include "catspec/impls/memory/memory.h"

namespace {

std::unique_ptr<catspec::Catalog> openAndSaySo() {
  std::cout << "the factory was called\n";
  return catspec::openMemory();
}

/// The catalog of the zoo that the variable SPECIMEN names.
std::unique_ptr<catspec::Catalog> openChosenSpecimen() {
  const char* const name = std::getenv("SPECIMEN");
  return name != nullptr ? catspec::openSpecimen(name) : nullptr;
}

CATSPEC_TEST_SUITE(Memory, openAndSaySo, {.calls = 4000, .race = {.clients = 2, .races = 20}});
CATSPEC_TEST_SUITE(Paimon, [] { return catspec::openMemory(catspec::Dialect::Paimon); },
                   {.calls = 500});
CATSPEC_TEST_SUITE(Specimen, openChosenSpecimen, {.seed = 3, .calls = 600, .out = "out"});
CATSPEC_TEST_SUITE(Known, openChosenSpecimen, {.seed = 3, .calls = 600, .known = "known.json"});
CATSPEC_TEST_SUITE(
    Selected, openChosenSpecimen,
    {.seed = 3, .calls = 600, .rules = {"view.*", "relation.*"}, .skip = {"relation.*"}});

}  // namespace
