// The invariants' part of a check: their cases run in the check's session, before the judge.
#pragma once

#include <rapidcheck/Random.h>

#include <chrono>
#include <cstdint>
#include <exception>
#include <functional>

#include "catspec/properties/report.h"
#include "catspec/properties/shrink/investigator.h"

namespace catspec {

/// Reviews a sequence, and then throws what stopped it, if anything did. That is the failure to
/// report, whatever shrinking then runs into.
void reviewThenRethrow(Investigator& investigator, const Sequence& sequence,
                       const std::exception_ptr& stopped);

/// What the cases may spend, their clean-up included. Shrinking comes on top, and looking into a
/// wrong error may overrun it by one rerun.
struct InvariantBudget {
  std::uint64_t calls = 0;
  std::chrono::steady_clock::duration time = std::chrono::steady_clock::duration::max();
  /// Asked before each call, if set.
  std::function<bool()> isOver;
  /// The invariant to begin with, so that jobs with little to spend do not all test the same.
  std::size_t first = 0;
};

/// Has RapidCheck generate up to 100 cases for each invariant that binds the session's catalog and
/// that no finding has broken yet. The investigator reviews every sequence. `report` gets the
/// tallies, and the finding of a failed case if the investigator passed it over. Throws
/// Interrupted, OutOfTime or TargetError.
void checkInvariants(Session& session, Investigator& investigator, Report& report,
                     rc::Random random, const InvariantBudget& budget);

}  // namespace catspec
