// One check of a catalog, told as a test for each group of rules and each invariant. It knows no
// test framework; test_suite.h gives it to GoogleTest.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/properties/check.h"

namespace catspec {

/// What `catspec check` has flags for. With designators, give them in this order.
struct SuiteOptions {
  /// The environment variable CATSPEC_SEED overrides it.
  std::uint64_t seed = 1;
  std::uint64_t calls = 20'000;
  /// Also bounds the search.
  std::optional<std::chrono::milliseconds> time{};
  unsigned jobs = 1;
  /// For `initialize`.
  Properties conf{};
  /// Where the check may work, and what it may send.
  Confinement confinement{};
  /// Declared choices.
  Properties profile{};
  RaceOptions race{};
  CrashOptions crash{};
  /// Ids or globs of the only rules that count, and of rules that do not.
  std::vector<std::string> rules{};
  std::vector<std::string> skip{};
  /// The file of known deviations. With CATSPEC_WRITE_KNOWN=1 in the environment, it is written.
  std::filesystem::path known{};
  /// Where the reports and each finding's trace go.
  std::filesystem::path out{};
};

/// How one test of a suite ends.
struct TestOutcome {
  enum class Result : std::uint8_t { Passed, Failed, Skipped };

  Result result = Result::Passed;
  /// The findings or the reason. After a pass: advice, known deviations and unreached rules.
  std::string text;
};

class Suite {
 public:
  /// The test that fails if the check met a regression, or left something undecided.
  static constexpr std::string_view kRunTest = "run";

  /// `kRunTest`, each group of rules in every dialect, and each invariant, with `_` for `-`.
  static std::vector<std::string> testNames();

  /// It does not call `open` yet.
  Suite(std::string name, CatalogFactory open, SuiteOptions options);

  /// The first call runs the check. If that could not be completed, every test fails, so that no
  /// filter hides it.
  TestOutcome outcomeOf(std::string_view testName);

 private:
  [[nodiscard]] Report runCheck() const;

  std::string name_;
  CatalogFactory open_;
  SuiteOptions options_;
  std::optional<Report> report_;
};

}  // namespace catspec
