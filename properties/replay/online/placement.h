// The step of the search that is taken when a call ends: it must have taken effect by now.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "catspec/properties/replay/online/ambiguity.h"

namespace catspec::online {

/// A call that has ended, and all that bears on it.
struct PlacementProblem {
  /// The call is the first. Any of the others, which are in flight, may come before it.
  std::vector<Flight*> calls;
  /// Those that the calls are in, or can see.
  std::vector<SharedAmbiguity> ambiguities;
  /// Whether the call passes wherever it stands, since it is about to be accused.
  bool isExcused = false;
  /// Whether it takes effect also where it already has.
  bool isRepeated = false;
  /// Whether any call may ask for a table's past. If not, orders that end alike count as one.
  bool pastMatters = false;
};

struct Placements {
  enum class Result : std::uint8_t { Found, Impossible, Exhausted };

  Result result = Result::Exhausted;
  /// If found: every way that things may stand just after the call.
  Ambiguity after;
  /// Of an excused call: what is wrong with it where it comes closest to fitting.
  std::optional<Violation> violation;
};

/// Follows every order of the calls up to the first, and leaves the judge as it was. It adds to the
/// problem each ambiguity that a call turns out to write to. Each call that is tried takes one from
/// `effort`.
Placements place(TrialJudge& trial, const Ambiguities& ambiguities, PlacementProblem& problem,
                 std::uint64_t& effort);

}  // namespace catspec::online
