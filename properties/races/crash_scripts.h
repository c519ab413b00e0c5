// The writes that are cut short, and what is asked of the catalog afterwards.
#pragma once

#include <vector>

#include "catspec/properties/session/session.h"

namespace catspec::races {

struct CrashScript {
  /// These are answered before the crash.
  std::vector<Call> setUp;
  /// The call during which the catalog is killed.
  Call victim;
  /// Reads of what the victim does not concern, and then of everything.
  std::vector<Call> bystanders;
  std::vector<Call> audit;
  /// Calls that put the victim's names to use, whether it took effect or not.
  std::vector<Call> reuse;
};

/// One script for each kind of write. Some may have calls that the catalog lacks.
std::vector<CrashScript> crashScripts(const Session& session);

}  // namespace catspec::races
