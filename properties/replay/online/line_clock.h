// How far in time the lines of a trace have come.
#pragma once

#include <cstddef>
#include <deque>
#include <limits>
#include <optional>

#include "catspec/properties/replay/online/flight.h"

namespace catspec::online {

/// A recorder writes a line when its call ends, so after the lines of calls that began later. The
/// clock waits `kLookAhead` lines, or `kLookAheadBytes` of them, for such a line.
class LineClock {
 public:
  static constexpr std::size_t kLookAhead = 512;
  static constexpr std::size_t kLookAheadBytes = std::size_t{4} << 20U;

  struct Stamp {
    Moment start;
    Moment end;
    /// Whether it began before `completeBefore`, so that it has not been waited for.
    bool isLate = false;
  };

  /// Takes the next line. One without times follows all above it.
  Stamp stamp(const std::optional<Timing>& timing, std::size_t bytes);

  /// Each call that began before this has been stamped, or will be late.
  [[nodiscard]] Moment completeBefore() const { return completeBefore_; }
  /// Whether there have been several clients, or calls that were not made one after the other.
  [[nodiscard]] bool isConcurrent() const { return isConcurrent_; }

 private:
  static constexpr Moment kEarliest{std::numeric_limits<Micros>::min()};

  std::deque<std::pair<Moment, std::size_t>> recent_;
  std::size_t bytes_ = 0;
  Moment completeBefore_ = kEarliest;
  Moment latest_ = kEarliest;
  std::optional<int> client_;
  bool isConcurrent_ = false;
};

}  // namespace catspec::online
