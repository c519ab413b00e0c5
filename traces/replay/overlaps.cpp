#include "catspec/traces/replay/overlaps.h"

#include <algorithm>
#include <iterator>

namespace catspec {

void OverlapFinder::add(JudgedStep step) {
  ++steps_;
  bytes_ += step.text.size();
  const Timing timing = step.timing;
  const bool timed = timing.start != 0 || timing.end != 0;
  Overlap& added = held_.emplace_back();
  added.steps.push_back(std::move(step));
  added.isCut = timed && timing.start < takenUntil_;
  // Ends never fall from one overlap to the next, so those that it overlaps are the last ones.
  heldUntil_ = timed ? std::max(heldUntil_, timing.end) : heldUntil_;
  added.end = heldUntil_;
  if (!timed) {
    return;
  }
  const auto first = std::ranges::find_if(held_.rbegin() + 1, held_.rend(), [&](const Overlap& it) {
                       return it.end <= timing.start;
                     }).base();
  for (auto later = first + 1; later != held_.end(); ++later) {
    std::ranges::move(later->steps, std::back_inserter(first->steps));
    first->isCut = first->isCut || later->isCut;
  }
  first->end = heldUntil_;
  held_.erase(first + 1, held_.end());
}

std::optional<Overlap> OverlapFinder::take(bool atEnd) {
  const bool hasIntervals = heldUntil_ != std::numeric_limits<Micros>::min();
  if (held_.empty() ||
      (!atEnd && hasIntervals && steps_ <= kLookAhead && bytes_ <= kLookAheadBytes)) {
    return std::nullopt;
  }
  Overlap overlap = std::move(held_.front());
  held_.pop_front();
  steps_ -= overlap.steps.size();
  for (const JudgedStep& step : overlap.steps) {
    bytes_ -= step.text.size();
  }
  takenUntil_ = overlap.end;
  overlap.isCut = overlap.isCut || (!atEnd && held_.empty() && overlap.steps.size() > 1);
  return overlap;
}

}  // namespace catspec
