// Judging traces as they were recorded, without a catalog.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <span>

#include "catspec/properties/report.h"

namespace catspec {

struct RecordedOptions {
  /// Declared choices, in the stored form. They overrule a header's.
  Properties profile;
  /// Overrules a header's.
  std::optional<Dialect> dialect;
  /// Whether others wrote to the catalog meanwhile. What that could explain is then inconclusive.
  bool shared = false;
  /// Asked before each step.
  std::function<bool()> shouldStop;
};

/// Streams each trace (`-` is standard input) past a judge of its own. Memory follows the size of
/// the catalog, not the length of the trace. Calls that overlap in time pass if some order of them
/// explains every reply.
///
/// A trace that is malformed, has no steps or has a step without a reply gives a report with a
/// `failure`, and with all that was found until then.
Report judgeRecorded(std::span<const std::filesystem::path> traces,
                     const RecordedOptions& options = {});

}  // namespace catspec
