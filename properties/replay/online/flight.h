// A recorded call from when it is read until its place in the order is settled.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catspec/properties/races/company.h"
#include "catspec/properties/replay/online/footprint.h"
#include "catspec/properties/replay/online/trial_judge.h"
#include "catspec/properties/replay/online/version.h"

namespace catspec::online {

struct Ambiguity;

/// A time. The steps that have none are ranked after the latest time above them.
struct Moment {
  Micros time = 0;
  std::uint64_t rank = 0;

  friend auto operator<=>(const Moment&, const Moment&) = default;
};

inline constexpr Moment kNever{std::numeric_limits<Micros>::max(),
                               std::numeric_limits<std::uint64_t>::max()};

/// What a call on one table or view did to one version of it.
struct Transition {
  Version before;
  /// Nothing if the reply does not fit.
  std::optional<Version> after;
  Lessons lessons;
};

struct Flight {
  // From the trace.
  Step step;
  std::string text;
  Position position = 0;
  int client = 0;
  Moment start;
  Moment end;
  Footprint footprint;

  // From the calls that it overlaps.
  races::Company company;
  /// Whether another client may have changed meanwhile what it names.
  bool isOutdated = false;
  /// The rules for races that it puts to the test.
  RuleSet racesTested;
  /// Whether it lasts so long that its company is not all known at its start.
  bool isSlow = false;

  // From the search.
  races::Treatment treatment = races::Treatment::Strict;
  std::optional<Leniency> leniency;
  /// Its footprint as the catalog now stands, where that differs.
  std::optional<Footprint> reach;
  /// Whether it has taken effect in every order that is still possible.
  bool isPlaced = false;
  /// If it has in only some, those orders.
  std::shared_ptr<Ambiguity> ambiguity;
  /// Whether another write could come before or after it.
  bool isContended = false;
  /// The best that the judge has said of it in any place.
  std::optional<Verdict> verdict;
  std::vector<Transition> transitions;
  bool isGivenUp = false;
  /// Why it is inconclusive, if it is.
  std::optional<std::string_view> doubt;
  /// Of a lost write: how many calls that it bears on have been placed since it ended.
  int callsSince = 0;

  /// Whether its own client made it before `later`, where their times do not say so.
  [[nodiscard]] bool precedes(const Flight& later) const {
    return client == later.client && position < later.position &&
           (end == later.start || (start == later.start && end == later.end));
  }
  [[nodiscard]] const Footprint& footprintNow() const { return reach ? *reach : footprint; }
  [[nodiscard]] bool isLost() const { return treatment == races::Treatment::Pending; }
};

using SharedFlight = std::shared_ptr<Flight>;

}  // namespace catspec::online
