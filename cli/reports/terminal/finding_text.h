// One finding as lines of text.
#pragma once

#include <string>

#include "catspec/cli/reports/publish.h"
#include "catspec/cli/reports/terminal/ink.h"

namespace catspec::cli {

/// The cause's lead as `findingAsText` has it, with the other rules that the cause breaks.
std::string causeAsText(const Report& report, const Cause& cause, const Publication& publication,
                        Pen pen);

/// The title, the rule, the steps, the timeline of a race and, if there is a folder, how to see it
/// again.
std::string findingAsText(const Report& report, const Finding& finding,
                          const Publication& publication, Pen pen);

}  // namespace catspec::cli
