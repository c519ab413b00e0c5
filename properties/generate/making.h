// Making one move, with the reads before and after it.
#pragma once

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// Makes a write or an inquiry, at the builder's focus if it has one. `readRate`, from 0 to 3, is
/// how much the sequence likes to read: reads warm caches, so some sequences hardly do.
void make(SequenceBuilder& builder, Op op, unsigned readRate);

}  // namespace catspec
