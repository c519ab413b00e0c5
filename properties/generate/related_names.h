// Making sure that the related names of a sequence come to meet, which chance alone seldom does.
#pragma once

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// For each pair of related names: fills one, looks for it under the other, fills that too, and
/// reads both back.
void setUpRelatedNames(SequenceBuilder& builder);

/// Drops one of each pair that is still whole, so that the last reads can look for the other.
void dropOneOfEachPair(SequenceBuilder& builder);

// Former names.
[[deprecated]] inline constexpr auto& setUpTwins = setUpRelatedNames;
[[deprecated]] inline constexpr auto& partTwins = dropOneOfEachPair;

}  // namespace catspec
