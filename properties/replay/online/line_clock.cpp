#include "catspec/properties/replay/online/line_clock.h"

#include <algorithm>
#include <utility>

namespace catspec::online {

LineClock::Stamp LineClock::stamp(const std::optional<Timing>& timing, std::size_t bytes) {
  const auto [client, start, end] = timing.value_or(Timing{});
  const Moment next{latest_.time, latest_.rank + 1};
  Stamp stamp = start == 0 && end == 0 ? Stamp{next, next} : Stamp{{start}, {end}};
  stamp.isLate = stamp.start.time < completeBefore_.time;
  isConcurrent_ = isConcurrent_ || stamp.start.time < latest_.time ||
                  std::exchange(client_, client).value_or(client) != client;
  latest_ = std::max(latest_, stamp.end);

  recent_.emplace_back(stamp.start, bytes);
  bytes_ += bytes;
  while (recent_.size() > kLookAhead || bytes_ > kLookAheadBytes) {
    completeBefore_ = std::max(completeBefore_, recent_.front().first);
    bytes_ -= recent_.front().second;
    recent_.pop_front();
  }
  return stamp;
}

}  // namespace catspec::online
