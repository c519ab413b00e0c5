// One finding in report.html.
#pragma once

#include <string>

#include "catspec/cli/reports/publish.h"

namespace catspec::cli {

/// The id of the element of a report's finding. It follows from the signature, so links outlast a
/// new run.
std::string anchorOf(const Report& report, const Finding& finding);

/// That of the first finding with this one's signature.
std::string anchorOf(const Finding& finding);

/// The cause's lead as `findingAsHtml` has it, with a line for each of its other findings.
std::string causeAsHtml(const Report& report, const Cause& cause);

/// Its title, its steps, what was expected and what came, the timeline of a race, and its
/// reproduction. Paths are given from the report's folder.
std::string findingAsHtml(const Report& report, const Finding& finding,
                          const Publication& publication);

}  // namespace catspec::cli
