#include "catspec/cli/commands/trace_runs.h"

#include <algorithm>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/interrupt.h"
#include "catspec/cli/targets/target_table.h"

namespace catspec::cli {

void refuseToOverwrite(const std::vector<std::string>& traces, const std::filesystem::path& out) {
  for (const std::string& trace : traces) {
    std::error_code missing;
    const std::filesystem::path folder = std::filesystem::canonical(trace, missing).parent_path();
    if (!out.empty() && (std::filesystem::equivalent(trace, out, missing) ||
                         std::filesystem::equivalent(folder, out / "findings", missing))) {
      throw UsageError("--out would overwrite " + traceName(trace) + "; give another place");
    }
  }
}

TargetOptions inDialectOf(const TraceSource& trace, TargetOptions options) {
  const std::vector<Dialect>& dialects = targetTypeOf(options.spec).dialects;
  const Dialect recorded = trace.header().catalog.dialect;
  if (options.dialect.empty() && std::ranges::count(dialects, recorded) > 0 &&
      recorded != dialects.front()) {
    options.dialect = nameOf(recorded);
  }
  return options;
}

AgainstOptions againstOptionsFor(const Target& target) {
  AgainstOptions options{.session = target.sessionOptions(),
                         .anyName = target.options().unsafeNames};
  options.session.shouldStop = isInterrupted;
  if (target.type().takesIcebergTypes) {
    options.types = TypeSystem::Iceberg;
  }
  return options;
}

Report runTraces(std::span<TraceSource> traces, Target& target, const AgainstOptions& options,
                 Publication& publication) {
  discardVerdict(publication.folder);
  catchInterrupts();
  Report report = runAgainst([&target] { return target.open(); }, traces, options);
  report.target = target.name();
  if (report.failure) {
    report.failure = target.scrubbed(*report.failure);
  }
  publication.against = target.commandLine();
  publication.configured = target.shortCommandLine();
  return report;
}

}  // namespace catspec::cli
