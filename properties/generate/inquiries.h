// The reads that ask more than what is at a name: the past, changelogs, projections, evolution.
#pragma once

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// Makes a call of `op`, with any calls that give it meaning. `LoadTable` stands for time travel,
/// `SupportsColumnChange` for a whole schema evolution and `Name` for any question about the
/// catalog itself.
void inquire(SequenceBuilder& builder, Op op);

}  // namespace catspec
