// What the commands that run traces on a target share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "catspec/cli/reports/publish.h"
#include "catspec/cli/targets/target.h"
#include "catspec/properties/replay/against.h"

namespace catspec::cli {

/// Reports take the place of an earlier run's findings, which must not be what is being read.
/// Throws UsageError.
void refuseToOverwrite(const std::vector<std::string>& traces, const std::filesystem::path& out);

/// A target that has several dialects takes the trace's, unless the user chose one.
TargetOptions inDialectOf(const TraceSource& trace, TargetOptions options);

/// Those for a run on the target that Ctrl-C stops.
AgainstOptions againstOptionsFor(const Target& target);

/// Runs the traces, and names the target in the report and the publication.
Report runTraces(std::span<TraceSource> traces, Target& target, const AgainstOptions& options,
                 Publication& publication);

}  // namespace catspec::cli
