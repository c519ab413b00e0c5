#include "catspec/properties/races/timeline.h"

#include <algorithm>
#include <map>
#include <numeric>

#include "catspec/model/state/key.h"
#include "catspec/properties/races/company.h"

namespace catspec::races {
namespace {

Namespace foldedPath(Namespace levels) {
  for (std::string& level : levels) {
    level = std::string(Key().child(kind::kNamespace, level).folded().name());
  }
  return levels;
}

std::vector<Namespace> pathsOf(const Call& call) {
  const Operation& operation = describe(call.op);
  std::vector<Namespace> paths;
  if (operation.takes(args::kNamespace)) {
    paths.push_back(foldedPath(call.ns));
  }
  forEachIdentifier(call, [&](const Identifier& ident) {
    Namespace levels = ident.ns;
    levels.push_back(ident.name);
    paths.push_back(foldedPath(std::move(levels)));
  });
  return paths;
}

template <typename Test>
bool anyTwoPaths(const Event& one, const Event& other, Test test) {
  return std::ranges::any_of(one.paths, [&](const Namespace& mine) {
    return std::ranges::any_of(other.paths, [&](const Namespace& it) { return test(mine, it); });
  });
}

bool isNextOfClient(const Event& earlier, const Event& later) {
  return earlier.client == later.client &&
         (earlier.end == later.start || (earlier.start == later.start && earlier.end == later.end));
}

}  // namespace

bool changedNothing(const Step& step) {
  if (!describe(step.call.op).writes || !step.reply) {
    return true;
  }
  return step.reply->error ? !step.reply->hasUnknownEffect() : *step.reply == Reply::ok(false);
}

bool shareName(const Event& one, const Event& other) {
  return anyTwoPaths(one, other, std::equal_to());
}

bool areRelated(const Event& one, const Event& other) {
  return anyTwoPaths(one, other, [](const Namespace& mine, const Namespace& theirs) {
    const auto [left, right] = std::ranges::mismatch(mine, theirs);
    return left == mine.end() || right == theirs.end();
  });
}

Timeline::Timeline(std::span<const Step> steps)
    : steps_(steps), events_(steps.size()), byStart_(steps.size()) {
  rankTimes();
  std::map<int, std::size_t> lastOfClient;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    Event& event = events_[index];
    event.client = steps[index].timing ? steps[index].timing->client : 0;
    event.paths = pathsOf(steps[index].call);
    event.writes = describe(steps[index].call.op).writes;
    event.passive = changedNothing(steps[index]);
    const auto [last, isFirst] = lastOfClient.try_emplace(event.client, index);
    if (!isFirst && isNextOfClient(events_[last->second], event)) {
      event.follows = last->second;
    }
    last->second = index;
  }
  std::iota(byStart_.begin(), byStart_.end(), 0);
  std::ranges::stable_sort(byStart_, {}, [this](std::size_t it) { return events_[it].start; });
  findOverlaps();
}

void Timeline::rankTimes() {
  std::vector<Micros> times;
  for (const Step& step : steps_) {
    if (step.timing) {
      times.insert(times.end(), {step.timing->start, step.timing->end});
    }
  }
  std::ranges::sort(times);
  // Between two times there is room for every step that has none.
  const auto rank = [&](Micros time) {
    return (std::ranges::lower_bound(times, time) - times.begin() + 1) * (std::ssize(steps_) + 1);
  };
  std::int64_t latest = 0;
  for (std::size_t index = 0; index < steps_.size(); ++index) {
    const std::optional<Timing>& timing = steps_[index].timing;
    Event& event = events_[index];
    event.start = timing ? rank(timing->start) : latest + 1;
    event.end = timing ? std::max(event.start, rank(timing->end)) : event.start;
    latest = std::max(latest, event.end);
  }
}

void Timeline::findOverlaps() {
  std::vector<std::size_t> inFlight;
  for (const std::size_t index : byStart_) {
    Event& event = events_[index];
    std::erase_if(inFlight, [&](std::size_t it) { return events_[it].end < event.start; });
    if (inFlight.size() >= kMostInFlight) {
      crowded_ = true;
      return;
    }
    for (const std::size_t other : inFlight) {
      if (!isNextOfClient(events_[other], event)) {
        event.overlapping.push_back(other);
        events_[other].overlapping.push_back(index);
      }
    }
    inFlight.push_back(index);
  }
}

std::vector<std::vector<std::size_t>> Timeline::independentParts() const {
  // A forest over the events: each is joined to the first one under each of its top-level names.
  std::vector<std::size_t> parents(size());
  std::iota(parents.begin(), parents.end(), 0);
  const auto rootOf = [&parents](std::size_t index) {
    while (parents[index] != index) {
      index = parents[index] = parents[parents[index]];
    }
    return index;
  };
  std::map<std::optional<std::string>, std::size_t> firsts;
  const auto join = [&](std::size_t index, std::optional<std::string> top) {
    const std::size_t first = rootOf(firsts.try_emplace(std::move(top), index).first->second);
    parents[rootOf(index)] = first;
  };
  for (std::size_t index = 0; index < size(); ++index) {
    if (events_[index].paths.empty()) {
      join(index, std::nullopt);
    }
    for (const Namespace& path : events_[index].paths) {
      if (path.empty()) {
        return {byStart_};
      }
      join(index, path.front());
    }
  }
  std::vector<std::vector<std::size_t>> parts;
  std::map<std::size_t, std::size_t> partOfRoot;
  for (const std::size_t index : byStart_) {
    const auto [part, isNew] = partOfRoot.try_emplace(rootOf(index), parts.size());
    (isNew ? parts.emplace_back() : parts[part->second]).push_back(index);
  }
  return parts;
}

}  // namespace catspec::races
