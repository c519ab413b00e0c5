// The profile in report.html.
#pragma once

#include <string>

#include "catspec/properties/report.h"

namespace catspec::cli {

/// What the catalog has and lacks, its choices and its types; empty if nothing was learned.
std::string profileAsHtml(const Report& report);

}  // namespace catspec::cli
