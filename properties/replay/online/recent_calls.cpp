#include "catspec/properties/replay/online/recent_calls.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "catspec/traces/codec/codec.h"

namespace catspec::online {
namespace {

constexpr std::size_t kLongestShortHistory = 200;
/// How many related calls `around` gives.
constexpr int kMostRelatedReads = 12;
constexpr int kMostRelatedWrites = 24;

std::size_t hashOfPath(std::string_view path) { return std::hash<std::string_view>()(path); }

}  // namespace

/// Tells whether a held call is at, above or, for a listing, directly below the names of a call.
class RecentCalls::Relation {
 public:
  explicit Relation(const Footprint& footprint) {
    for (std::string_view path : footprint.paths) {
      listed_ = footprint.usesShapeBelow ? std::optional(hashOfPath(path)) : std::nullopt;
      for (; !path.empty(); path = parentOf(path)) {
        atOrAbove_.push_back(hashOfPath(path));
      }
    }
  }

  [[nodiscard]] bool holdsFor(const Names& names) const {
    return std::ranges::find_first_of(atOrAbove_, names.own) != atOrAbove_.end() ||
           (listed_ && std::ranges::count(names.homes, *listed_) > 0);
  }

 private:
  std::vector<std::size_t> atOrAbove_;
  std::optional<std::size_t> listed_;
};

void RecentCalls::add(Flight& call) {
  Held& held = calls_.emplace_back(call.position, std::move(call.text));
  held.writes = describe(call.step.call.op).writes;
  if (const std::vector<Path>& paths = call.footprint.paths; !paths.empty() && !paths[0].empty()) {
    held.names = {{hashOfPath(paths.front()), hashOfPath(paths.back())},
                  {hashOfPath(parentOf(paths.front())), hashOfPath(parentOf(paths.back()))}};
  }
  bytes_ += held.text.size();
  while (calls_.size() > StepWindow::kMostSteps || bytes_ > StepWindow::kMostBytes) {
    bytes_ -= calls_.front().text.size();
    calls_.pop_front();
    isWhole_ = false;
  }
}

const RecentCalls::Held* RecentCalls::find(Position position) const {
  const auto found = std::ranges::find(calls_.rbegin(), calls_.rend(), position, &Held::position);
  return found != calls_.rend() ? &*found : nullptr;
}

std::optional<Step> RecentCalls::at(Position position) const {
  const Held* const held = find(position);
  return held != nullptr ? std::optional(decodeStep(held->text)) : std::nullopt;
}

bool RecentCalls::isApartFrom(const Flight& call, Position position) const {
  const Held* const held = find(position);
  return held != nullptr && !Relation(call.footprint).holdsFor(held->names);
}

bool RecentCalls::isShortHistory() const {
  return isWhole_ && calls_.size() <= kLongestShortHistory;
}

StepWindow::Content RecentCalls::around(const Flight& call,
                                        std::span<const Position> positions) const {
  const Relation relation(call.footprint);
  std::map<Position, Step> steps{{call.position, call.step}};
  int reads = 0;
  int writes = 0;
  for (const Held& held : calls_ | std::views::reverse) {
    const bool isNear =
        relation.holdsFor(held.names) &&
        (held.writes ? ++writes <= kMostRelatedWrites : ++reads <= kMostRelatedReads);
    if (held.position != call.position &&
        (isNear || isShortHistory() || std::ranges::count(positions, held.position) > 0)) {
      steps.emplace(held.position, decodeStep(held.text));
    }
  }
  StepWindow::Content content;
  for (auto& [position, step] : steps) {
    content.positions.push_back(position);
    content.steps.push_back(std::move(step));
  }
  return content;
}

}  // namespace catspec::online
