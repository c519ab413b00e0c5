// The report.html of a comparison.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "catspec/cli/reports/merge/comparison.h"

namespace catspec::cli {

/// A table with a row for each rule and a column for each catalog, or nothing without rules.
/// `cellAsHtml` gives a cell's content from the catalog's index.
std::string matrixAsHtml(Comparison catalogs, const std::vector<const Clause*>& rules,
                         const std::function<std::string(std::size_t, Rule)>& cellAsHtml);

/// Each catalog's verdict and a table of rules by catalog, with links to their own pages.
std::string comparisonAsHtml(Comparison catalogs);

}  // namespace catspec::cli
