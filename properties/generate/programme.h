// The sequences that every search plays, whatever the dice say: the crowds and the roll call.
#pragma once

#include <cstddef>
#include <cstdint>

#include "catspec/properties/generate/sequence_builder.h"

namespace catspec {

/// One of the searches that share a campaign, as jobs or shards.
struct Share {
  /// Counted from 0.
  std::uint64_t part = 0;
  std::uint64_t parts = 1;
};

/// Keeps the place of one search in the programme. The searches of a campaign divide it between
/// them, so that together they get as far as one search with all the calls would.
class Programme {
 public:
  explicit Programme(Share share = {}) : share_(share), crowd_(share.part), turn_(share.part) {}

  /// Plays what is due after `calls` calls of this search, if that fits in `mostCalls`. False if it
  /// made no call.
  bool playWhatIsDue(SequenceBuilder& builder, std::uint64_t calls, std::uint64_t mostCalls);

 private:
  Share share_;
  std::size_t crowd_;
  std::size_t turn_;
  std::uint64_t callsInTurns_ = 0;
};

}  // namespace catspec
