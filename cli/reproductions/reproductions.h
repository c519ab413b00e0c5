// Findings as programs that a maintainer can run without catspec.
#pragma once

#include <chrono>

#include "catspec/cli/targets/target.h"
#include "catspec/properties/report.h"

namespace catspec::cli {

/// Gives each finding but a crash a reproduction, if the target is of a kind that has them: Python
/// for PyIceberg and pypaimon, Java for Spark, a shell script for Iceberg REST. One that cannot be
/// made becomes a note. It stops at Ctrl-C, and at the report's deadline.
void addReproductions(Report& report, const Target& target);

/// About how long that takes for one finding.
std::chrono::milliseconds timeForReproduction(const Target& target);

}  // namespace catspec::cli
