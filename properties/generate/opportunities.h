// Calls that are made because the state happens to be right for them.
#pragma once

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// Some states are brief and rare, such as a name just renamed away. This looks at every operation
/// on the names around the last write, and makes one if it would meet a fact that it hardly ever
/// has.
bool seizeAnOpportunity(SequenceBuilder& builder, unsigned readRate);

}  // namespace catspec
