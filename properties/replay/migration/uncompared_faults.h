// A target's deviations in the parts of a result that two catalogs may differ in.
#pragma once

#include <optional>

#include "catspec/properties/session/sequence.h"

namespace catspec {

/// A wrong id, version, changelog, file or piece of Iceberg's metadata. No comparison with the
/// recorded reply can show it, but the target's judge does.
struct UncomparedFault {
  Rule rule = kNoRule;
  /// Whether the reply lacks data that was committed.
  bool missesData = false;
};

/// That in the result of the sequence's last step, if it has one whatever any lost call did.
std::optional<UncomparedFault> uncomparedFaultOfLastStep(const Sequence& sequence);

}  // namespace catspec
