// The reads that end each input.
#pragma once

#include "catspec/properties/session/sequence.h"

namespace catspec::fuzz {

/// Lists each namespace and loads each name that a write of the sequence has named, so that a wrong
/// effect shows even if mutation has taken away the reads that followed it.
void readBack(Sequence& sequence);

}  // namespace catspec::fuzz
