// The order in which findings get their SQL trials and their programs.
#pragma once

#include <vector>

#include "catspec/properties/report.h"

namespace catspec::cli {

/// All findings: the first of each cause, worst first, then the second of each, and so on. So if
/// the time runs out, no cause goes without for the sake of another's second finding.
std::vector<Finding*> oneOfEachCauseFirst(Report& report);

}  // namespace catspec::cli
