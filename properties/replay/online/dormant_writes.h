// The lost writes that the search no longer follows, though each may still take effect.
#pragma once

#include <cstddef>
#include <deque>
#include <span>
#include <vector>

#include "catspec/properties/replay/online/flight.h"

namespace catspec::online {

/// Keeps the last `kMost`, to be asked before a reply is accused.
class DormantWrites {
 public:
  static constexpr std::size_t kMost = 1024;

  void add(const SharedFlight& write);
  void remove(const Flight& write);
  /// Is shown each call, since a rename takes along what a lost write may have done.
  void observe(const Flight& call);

  /// Those that may be why the first of these calls fits nowhere among the others, newest first.
  [[nodiscard]] std::vector<SharedFlight> suspectsFor(std::span<Flight* const> calls) const;

 private:
  struct Dormant {
    SharedFlight write;
    /// Where its effect may be by now.
    Footprint whereabouts;
  };

  std::deque<Dormant> writes_;
};

}  // namespace catspec::online
