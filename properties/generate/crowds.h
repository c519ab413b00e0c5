// Sequences with enough of one thing to pass a page size or a limit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// Many calls of one operation in one place.
struct Crowd {
  Op op = Op::CreateTable;
  std::size_t size = 0;
  /// How many calls the search has made when this is due.
  std::uint64_t due = 0;
};

/// When a search makes which crowd. They cost about a fifth of the calls up to any point.
std::span<const Crowd> crowdSchedule();

/// Makes the crowd, lists it, takes some away and lists it again, and drops it all.
void playCrowd(SequenceBuilder& builder, const Crowd& crowd);

}  // namespace catspec
