// Running a known deviation's trace again.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "catspec/cli/known/known_file.h"
#include "catspec/properties/report.h"

namespace catspec::cli {

struct Recheck {
  enum class Result : std::uint8_t { Present, Gone, NotRun };

  Result result = Result::Gone;
  /// Why the trace was not run.
  std::string obstacle;
  /// If it is present: the finding as the trace gives it now, and as that shrinks.
  std::vector<Finding> shown{};
};

/// Runs the entry's calls in a fresh scope. Adds to `findings` the deviation, if it shows, and any
/// other that the calls show. Throws Interrupted or TargetError.
Recheck recheck(Session& session, const KnownDeviation& entry, std::vector<Finding>& findings);

}  // namespace catspec::cli
