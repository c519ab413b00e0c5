// Several catalogs side by side.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "catspec/cli/reports/files/stored_run.h"

namespace catspec::cli {

/// One merged report for each catalog.
using Comparison = std::span<const StoredRun>;

/// The worst of the catalogs' exit statuses.
int exitStatusOf(Comparison catalogs);

/// Where a catalog's own reports go, from the comparison's folder: `catalogs/2-sqlite`.
std::string folderOf(Comparison catalogs, std::size_t index);

/// The head of a catalog's column: its number, its target cut to `limit` bytes, and its dialect if
/// they do not all have the same.
std::string labelOf(Comparison catalogs, std::size_t index, std::size_t limit);

/// The rules that some catalog's dialect has.
std::vector<const Clause*> rulesOf(Comparison catalogs);

/// How the catalogs stand on one rule. Those whose dialect lacks it do not count.
enum class Accord : std::uint8_t { BrokenBySome, Different, Alike };

/// The rules of `rulesOf` on which they stand so.
std::vector<const Clause*> rulesOf(Comparison catalogs, Accord accord);

/// Prints the rules on which they are not alike and each verdict, and writes the files if `folder`
/// is not empty. Throws UsageError.
void publishComparison(Comparison catalogs, const std::filesystem::path& folder);

}  // namespace catspec::cli
