// Proposing writes, with targets chosen by what the model has there.
#pragma once

#include <optional>

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// The first topic of the facts about where a rename goes.
inline constexpr unsigned kDestinationTopic = 10;

/// A slot for a call that is meant for `wanted`: mostly one that holds it, and else one that holds
/// the other kind, was just emptied, was never used, lies in a missing namespace or is akin to a
/// live one. With `kAbsent`, mostly a free one.
std::size_t pickSlot(SequenceBuilder& builder, Kinds wanted);

/// The most novel of several calls of a writing operation, if the sequence has anything to aim it
/// at.
std::optional<Proposal> proposeWrite(SequenceBuilder& builder, Op op);

}  // namespace catspec
