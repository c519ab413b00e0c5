// report.html.
#pragma once

#include <string>

#include "catspec/cli/reports/publish.h"

namespace catspec::cli {

/// One page that needs no other file and no script.
std::string reportAsHtml(const Report& report, const Publication& publication);

/// A badge for each grade that some rule has, with their number.
std::string tallyAsHtml(const Report& report);

}  // namespace catspec::cli
