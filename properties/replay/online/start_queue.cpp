#include "catspec/properties/replay/online/start_queue.h"

#include <algorithm>
#include <array>

#include "catspec/properties/races/blame.h"
#include "catspec/properties/replay/online/line_clock.h"

namespace catspec::online {
namespace {

/// How many times the clock's look-ahead may be held back.
constexpr std::size_t kMostLookAheads = 4;

bool isWrite(const Flight& flight) { return describe(flight.step.call.op).writes; }

bool wereInFlightTogether(const Flight& one, const Flight& other) {
  return !one.precedes(other) && !other.precedes(one);
}

}  // namespace

void StartQueue::add(SharedFlight flight) {
  bytes_ += flight->text.size();
  const auto before = std::find_if(waiting_.rbegin(), waiting_.rend(), [&](const SharedFlight& it) {
    return std::tie(it->start, it->position) < std::tie(flight->start, flight->position);
  });
  waiting_.insert(before.base(), std::move(flight));
}

bool StartQueue::isFull() const {
  return waiting_.size() > kMostLookAheads * LineClock::kLookAhead ||
         bytes_ > kMostLookAheads * LineClock::kLookAheadBytes;
}

SharedFlight StartQueue::take(Moment completeBefore, bool isConcurrent,
                              const CatalogInfo& catalog) {
  if (waiting_.empty()) {
    return nullptr;
  }
  const bool isComplete = waiting_.front()->end < completeBefore;
  if (!isComplete && !(isFull() && waiting_.front()->start.time <= completeBefore.time)) {
    return nullptr;
  }
  SharedFlight flight = std::move(waiting_.front());
  waiting_.pop_front();
  bytes_ -= flight->text.size();
  if (!isConcurrent) {
    return flight;
  }
  flight->isSlow = !isComplete;
  meetSlowCalls(*flight, catalog);
  meetLaterCalls(*flight, catalog);
  if (flight->isSlow) {
    flight->company.any = flight->isOutdated = true;
    flight->company.rivals += 2;
    // With more than these in flight, the search gives up.
    if (slow_.size() <= races::kMostInFlight) {
      slow_.push_back(flight);
    }
  }
  return flight;
}

void StartQueue::meetLaterCalls(Flight& flight, const CatalogInfo& catalog) {
  for (const SharedFlight& later : waiting_) {
    if (flight.end < later->start) {
      return;
    }
    if (wereInFlightTogether(flight, *later)) {
      accompany(flight, *later, catalog);
      if (!flight.isSlow) {
        accompany(*later, flight, catalog);
      }
    }
  }
}

void StartQueue::meetSlowCalls(Flight& flight, const CatalogInfo& catalog) {
  std::erase_if(slow_, [&](const SharedFlight& it) { return it->end < flight.start; });
  for (const SharedFlight& slow : slow_) {
    if (wereInFlightTogether(flight, *slow)) {
      accompany(flight, *slow, catalog);
      accompany(*slow, flight, catalog);
    }
  }
}

void StartQueue::accompany(Flight& flight, const Flight& other, const CatalogInfo& catalog) {
  flight.company.any = true;
  if (!isWrite(other)) {
    return;
  }
  const bool related = areRelated(flight.footprint, other.footprint);
  if (related) {
    flight.company.addRival(other.step.call, other.footprint.paths.size(), catalog);
    flight.isOutdated = flight.isOutdated ||
                        (other.client != flight.client &&
                         (other.step.reply->isBareFailure() || !races::changedNothing(other.step)));
  }
  if (related || (isWrite(flight) && shareTopLevel(flight.footprint, other.footprint))) {
    if (const std::optional<Rule> rule = raceBetween(flight, other, related)) {
      flight.racesTested.insert(*rule);
    }
  }
}

std::optional<Rule> StartQueue::raceBetween(const Flight& one, const Flight& other, bool related) {
  const auto [known, isNew] = races_.try_emplace(
      {one.step.call.op, other.step.call.op, related, sharePath(one.footprint, other.footprint)});
  if (isNew) {
    const std::array steps{one.step, other.step};
    known->second = races::ruleTestedBy(races::Timeline(steps), 0, 1);
  }
  return known->second;
}

}  // namespace catspec::online
