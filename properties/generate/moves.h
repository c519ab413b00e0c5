// The moves that a sequence is made of, and how often each is made.
#pragma once

#include <span>
#include <vector>

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// A write or an inquiry, and how much there is to find with it.
struct WeightedOp {
  Op op;
  unsigned weight;
  /// The kind that must be somewhere for it to be worth much.
  Kinds needs = 0;
  /// What the catalog must have for it to be worth much.
  Choice wants = Choice::Nothing;
};

std::span<const WeightedOp> moves();

/// Whether the move can be made on this catalog, in this scope.
bool isOffered(const SequenceBuilder& builder, const WeightedOp& move);
/// Whether the catalog lacks what would make the move worth much.
bool isLacking(const SequenceBuilder& builder, const WeightedOp& move);

/// A weight for each move.
using Weights = std::vector<unsigned>;

/// One sequence's own weights: some moves left out, and some favoured.
Weights drawWeights(const SequenceBuilder& builder);
/// The weights of a sequence that is all about the definitions and the history of a few tables.
Weights definitionWeights(const SequenceBuilder& builder);
/// The weights for now: a sequence that has little yet builds before it tests.
Weights weighFor(const SequenceBuilder& builder, Weights weights);

// Former names.
using Move [[deprecated]] = WeightedOp;
[[deprecated]] inline constexpr auto& workshopWeights = definitionWeights;

}  // namespace catspec
