// Running traces again on a catalog, and shrinking those that fail there.
#pragma once

#include <span>

#include "catspec/properties/check.h"
#include "catspec/properties/replay/rerun.h"

namespace catspec {

struct AgainstOptions {
  SessionOptions session;
  /// Declared choices, in the stored form. Without them the catalog is probed; a trace's own
  /// profile is another catalog's, and is never used.
  std::optional<Properties> profile;
  /// Whether a trace's names are sent even if they could lead anywhere as a path.
  bool anyName = false;
  /// Whether each finding is cut down to its core.
  bool shrink = false;
  /// Whether the run goes by the recorded results, and gives the report a `migration`. Its findings
  /// then fail no run.
  bool migrate = false;
  /// The types that the target takes, if not those of its dialect.
  std::optional<TypeSystem> types{};
};

/// Runs each trace in a fresh scope, judges the new replies, and cleans up. The report's notes say
/// where the calls had to be adapted, and where legal replies differ from the recorded ones.
///
/// It does not throw for what the catalog does. A catalog that cannot be used, is lost, or has none
/// of the calls gives a report with a `failure`.
Report runAgainst(const CatalogFactory& open, std::span<const TraceFile> traces,
                  const AgainstOptions& options = {});

/// The same, in memory that follows the size of the catalog and not the length of the traces. Of a
/// run that is not short for a `RunLog`, only the slice of each finding is shrunk.
Report runAgainst(const CatalogFactory& open, std::span<TraceSource> traces,
                  const AgainstOptions& options = {});

}  // namespace catspec
