// Contract coverage: each rule, how often it was reached, on which catalog.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>
#include <vector>

#include "catspec/cli/reports/merge/comparison.h"

namespace catspec::cli {

/// The files are this with `.json` and `.html`.
inline constexpr std::string_view kCoverageFileStem = "contract-coverage";

/// The replies that bore the rule out, and its findings. It is 0 for a rule that does not count on
/// this catalog.
std::uint64_t timesReached(const Report& report, Rule rule);

/// How far some catalogs together took a rule.
enum class Reach : std::uint8_t {
  /// It applies to one of them, and was reached on none.
  Unreached,
  /// It applies to none of them.
  Inapplicable,
  Reached,
};

/// `unreached`, `inapplicable` or `reached`.
std::string_view nameOf(Reach reach);

/// Those of all the rules, in every dialect, that they took so far.
std::vector<const Clause*> rulesOf(Comparison catalogs, Reach reach);

/// Writes both files into `folder`. Throws UsageError.
void writeCoverageFiles(Comparison catalogs, const std::filesystem::path& folder);

/// Which rules must have been reached. By default, all.
struct CoverageDemand {
  bool onlyApplicable = false;
  RuleSet except;
};

/// Prints how many rules were reached and, on standard error, each that falls short of the demand.
/// True if none does.
bool holdToCoverage(Comparison catalogs, const CoverageDemand& demand);

}  // namespace catspec::cli
