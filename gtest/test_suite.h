// The whole check of a C++ catalog as a GoogleTest suite. See docs/reference/library.md.
#pragma once

#include <gtest/gtest.h>

#include <iostream>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>

#include "catspec/gtest/suite.h"
#include "catspec/model/contract/spark/plugin_catalog.h"

/// CATSPEC_TEST_SUITE(Name, factory[, options]), at namespace scope:
///
///     CATSPEC_TEST_SUITE(Lake, [] { return std::make_unique<LakeCatalog>(); }, {.calls = 5000});
///
/// It declares `Name.run`, a test for each group of rules, such as `Name.table`, and one for each
/// invariant, such as `Name.orthogonality`. They share one check, which the first of them runs. The
/// factory gives a `unique_ptr` to a new Catalog or CatalogPlugin, not yet initialized. The options
/// are a SuiteOptions.
#define CATSPEC_TEST_SUITE(Name, ...)                       \
  [[maybe_unused]] static const bool catspecSuiteOf##Name = \
      ::catspec::registerTestSuite(#Name, __FILE__, __LINE__, __VA_ARGS__)

namespace catspec {

/// One test of a suite.
class SuiteTest : public ::testing::Test {
 public:
  SuiteTest(std::shared_ptr<Suite> suite, std::string name)
      : suite_(std::move(suite)), name_(std::move(name)) {}

 private:
  void TestBody() override {
    const TestOutcome outcome = suite_->outcomeOf(name_);
    const ::testing::TestInfo& test = *::testing::UnitTest::GetInstance()->current_test_info();
    switch (outcome.result) {
      case TestOutcome::Result::Passed: std::cout << outcome.text; break;
      case TestOutcome::Result::Failed:
        ADD_FAILURE_AT(test.file(), test.line()) << outcome.text;
        break;
      case TestOutcome::Result::Skipped: GTEST_SKIP() << outcome.text;
    }
  }

  std::shared_ptr<Suite> suite_;
  std::string name_;
};

/// What the macro calls. A `main` may call it too, before RUN_ALL_TESTS. It always gives true.
template <typename Factory>
bool registerTestSuite(const std::string& name, const char* file, int line, Factory factory,
                       SuiteOptions options = {}) {
  CatalogFactory open = [factory = std::move(factory)]() mutable -> std::unique_ptr<Catalog> {
    auto made = factory();
    if constexpr (std::is_convertible_v<decltype(made), std::unique_ptr<Catalog>>) {
      return made;
    } else {
      static_assert(std::is_convertible_v<decltype(made), std::unique_ptr<CatalogPlugin>>,
                    "the factory must give a std::unique_ptr to a Catalog or a CatalogPlugin");
      return made ? std::make_unique<PluginCatalog>(std::move(made)) : nullptr;
    }
  };
  const auto suite = std::make_shared<Suite>(name, std::move(open), std::move(options));
  for (const std::string& test : Suite::testNames()) {
    ::testing::RegisterTest(name.c_str(), test.c_str(), nullptr, nullptr, file, line,
                            [suite, test] { return new SuiteTest(suite, test); });
  }
  return true;
}

}  // namespace catspec
