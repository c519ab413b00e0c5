#include "catspec/properties/probe/probe_scripts.h"

#include <array>

#include "catspec/properties/probe/scripts/scripts.h"

namespace catspec {

std::span<const ProbeScript> probeScripts() {
  using namespace probing;
  static constexpr auto kScripts = std::to_array<ProbeScript>(
      {firstObjects, controlCalls, whatItSaysOfItself, namespaces, missingNamespaces, tableRenames,
       viewRenames, letterCase, changes, batches, returns, definitions, history, preconditions,
       nonEmptyNamespaces});
  return kScripts;
}

}  // namespace catspec
