// One finding as lines of text.
#pragma once

#include <string>

#include "catspec/cli/reports/publish.h"
#include "catspec/cli/reports/terminal/ink.h"

namespace catspec::cli {

/// The rule, the steps, the timeline of a race and, if there is a folder, how to see it again.
std::string findingAsText(const Report& report, const Finding& finding,
                          const Publication& publication, Pen pen);

}  // namespace catspec::cli
