// Turns the order of the lines into the order in which the calls began.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <tuple>
#include <vector>

#include "catspec/properties/replay/online/flight.h"

namespace catspec::online {

/// Holds each call back until all that it overlaps are known, and sums them up in its `company`. A
/// call that would hold back too many is given out as slow: it is taken to have rivals, and is told
/// of the others as they come.
class StartQueue {
 public:
  void add(SharedFlight flight);

  /// The next call to begin, or null if it has to wait. No call that began before `completeBefore`
  /// may be added afterwards.
  SharedFlight take(Moment completeBefore, bool isConcurrent, const CatalogInfo& catalog);

 private:
  [[nodiscard]] bool isFull() const;
  void meetLaterCalls(Flight& flight, const CatalogInfo& catalog);
  void meetSlowCalls(Flight& flight, const CatalogInfo& catalog);
  void accompany(Flight& flight, const Flight& other, const CatalogInfo& catalog);
  std::optional<Rule> raceBetween(const Flight& one, const Flight& other, bool related);

  std::deque<SharedFlight> waiting_;
  std::size_t bytes_ = 0;
  std::vector<SharedFlight> slow_;
  /// By two operations, and whether their names are related and the same.
  std::map<std::tuple<Op, Op, bool, bool>, std::optional<Rule>> races_;
};

}  // namespace catspec::online
