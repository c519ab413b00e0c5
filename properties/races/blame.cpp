#include "catspec/properties/races/blame.h"

#include <algorithm>

namespace catspec::races {
namespace {

bool updatesInPlace(Op op) {
  const Role role = describe(op).role;
  return role == Role::Alters || role == Role::CreatesOrReplaces;
}

bool shareTopLevel(const Event& one, const Event& other) {
  return !one.paths.empty() && !other.paths.empty() && !one.paths[0].empty() &&
         !other.paths[0].empty() && one.paths[0].front() == other.paths[0].front();
}

/// A race shows differently from run to run, so its signature has only what its calls settle.
Blame raceBetween(const Timeline& timeline, Rule rule, std::size_t write, std::size_t other) {
  Op op = timeline.step(write).call.op;
  if (rule == Rule::RaceSiblings || rule == Rule::RaceNamespaceDrop) {
    op = describe(rule).op;
  } else if (timeline[other].writes) {
    op = std::min(op, timeline.step(other).call.op);
  }
  return {{rule, op, Mismatch::WrongEffect}, {std::min(write, other), std::max(write, other)}};
}

/// When the same client last made the same call undisturbed, and so saw that all was still well.
std::int64_t lastCalmLook(const Timeline& timeline, std::size_t step) {
  const Event& event = timeline[step];
  std::int64_t latest = 0;
  for (std::size_t index = 0; index < timeline.size() && !event.writes; ++index) {
    const Event& other = timeline[index];
    if (other.end < event.start && other.overlapping.empty() && other.client == event.client &&
        timeline.step(index).call == timeline.step(step).call) {
      latest = std::max(latest, other.start);
    }
  }
  return latest;
}

std::optional<Blame> raceBehind(const Timeline& timeline, std::size_t step) {
  const Event& event = timeline[step];
  const std::int64_t since = lastCalmLook(timeline, step);
  std::optional<Blame> best;
  int bestWeight = 0;
  for (const std::size_t write : timeline.byStart()) {
    const Event& first = timeline[write];
    if (!first.writes || first.end < since || first.start > event.end ||
        !areRelated(first, event)) {
      continue;
    }
    for (const std::size_t other : first.overlapping) {
      const Event& second = timeline[other];
      const std::optional<Rule> rule = ruleTestedBy(timeline, write, other);
      if (!rule || second.start > event.end || (!second.writes && other != step)) {
        continue;
      }
      // Two writes that both took effect explain more than a read in between, and that explains
      // more than a write that failed.
      const bool bothWrote = !first.passive && !second.passive;
      const int weight = (bothWrote ? 4 : 0) + (second.writes ? 0 : 3) +
                         (rule == Rule::RaceSiblings ? 0 : 2) + (first.passive ? 0 : 1);
      if (weight >= bestWeight) {
        bestWeight = weight;
        best = raceBetween(timeline, *rule, write, other);
      }
    }
  }
  return best;
}

std::optional<Blame> cacheBehind(const Timeline& timeline, std::size_t step) {
  const Event& event = timeline[step];
  std::optional<std::size_t> lastTouch;
  std::optional<Blame> blame;
  for (const std::size_t index : timeline.byStart()) {
    const Event& other = timeline[index];
    const Op op = timeline.step(index).call.op;
    if (other.end >= event.start || !shareName(other, event)) {
      continue;
    }
    if (other.client != event.client) {
      if (lastTouch && !other.passive) {
        blame = {{Rule::CacheOtherClient, timeline.step(step).call.op, Mismatch::WrongAnswer},
                 {*lastTouch, index}};
      }
    } else if (blame && describe(op).role == Role::Invalidates) {
      blame->signature = {
          op == Op::InvalidateTable ? Rule::CacheInvalidateTable : Rule::CacheInvalidateView, op,
          Mismatch::WrongEffect};
      blame->steps.push_back(index);
    } else {
      lastTouch = index;
      blame = other.passive ? blame : std::nullopt;
    }
  }
  return blame;
}

}  // namespace

std::optional<Rule> ruleTestedBy(const Timeline& timeline, std::size_t one, std::size_t other) {
  const Event& first = timeline[one];
  const Event& second = timeline[other];
  const Op firstOp = timeline.step(one).call.op;
  const Op secondOp = timeline.step(other).call.op;
  if (!first.writes || !second.writes) {
    return (first.writes || second.writes) && areRelated(first, second)
               ? std::optional(Rule::RaceHalfDone)
               : std::nullopt;
  }
  if (shareName(first, second)) {
    return updatesInPlace(firstOp) && updatesInPlace(secondOp) ? Rule::RaceLostUpdate
                                                               : Rule::RaceOneName;
  }
  if ((firstOp == Op::DropNamespace || secondOp == Op::DropNamespace) &&
      areRelated(first, second)) {
    return Rule::RaceNamespaceDrop;
  }
  return shareTopLevel(first, second) ? std::optional(Rule::RaceSiblings) : std::nullopt;
}

std::optional<Blame> blameFor(const Timeline& timeline, std::size_t step) {
  std::optional<Blame> race = raceBehind(timeline, step);
  return race ? race : cacheBehind(timeline, step);
}

}  // namespace catspec::races
