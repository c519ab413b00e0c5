// Whether a user of Spark SQL can meet a run's findings.
#pragma once

#include <chrono>
#include <cstddef>

#include "catspec/cli/targets/target.h"
#include "catspec/properties/report.h"

namespace catspec::cli {

/// Sets `sql` of each finding, if the target speaks SQL. `options` are those of the run, whose
/// catalog must be closed: it starts the target once more, unless no finding can be tried. What it
/// leaves behind goes to the report's leftovers. It stops at Ctrl-C and at the report's deadline,
/// and whatever goes wrong only leaves findings untried, with the reason.
void addSqlTrials(Report& report, Target& target, SessionOptions options);

/// About how long that takes for so many findings, on a target that took `startUp` to start.
std::chrono::milliseconds timeForSqlTrials(const Target& target, std::size_t findings,
                                           std::chrono::milliseconds startUp);

}  // namespace catspec::cli
