// contract-coverage.html.
#pragma once

#include <string>

#include "catspec/cli/reports/merge/comparison.h"

namespace catspec::cli {

/// How often each rule was reached on each catalog, with the rules that none reached first.
std::string coverageAsHtml(Comparison catalogs);

}  // namespace catspec::cli
