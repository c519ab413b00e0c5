// The checks that follow the search: two clients in turn, races, and crashes.
#pragma once

#include <algorithm>
#include <functional>

#include "catspec/properties/check.h"
#include "catspec/properties/generate/dice.h"
#include "catspec/properties/session/sequence.h"

namespace catspec::races {

/// What one of these checks works with.
struct CheckContext {
  /// Its profile has been probed. It takes the rules' hits.
  Session& session;
  Dice& dice;
  /// Takes findings, notes, what was inconclusive or undecided, and the calls that the session did
  /// not make itself.
  Report& report;
  /// Whether the time is up.
  std::function<bool()> isOver;
  /// Looks into a sequence of one client, which may show what was taken for a race.
  std::function<void(const Sequence&)> review;
  /// Told of each new finding.
  std::function<void(const Finding&)> onFinding;

  void hit(Rule rule) const { ++session.hits[static_cast<std::size_t>(rule)]; }
  void add(Finding finding) const {
    if (addFinding(report.findings, std::move(finding))) {
      onFinding(report.findings.back());
    }
  }
  [[nodiscard]] bool hasFound(const Signature& signature) const {
    return std::ranges::count(report.findings, signature, &Finding::signature) > 0;
  }
};

/// One client reads, another writes, and the first reads again. Settles the choice `caches`.
/// Throws TargetError if the clients do not share a store.
void checkCaches(const CheckContext& context);

/// Runs races, and repeats and shrinks those that no order explains.
void checkRaces(const CheckContext& context, const RaceOptions& options);

/// Kills the session's catalog during writes. False if it did not start again, and so is gone.
/// Throws TargetError if its store does not outlive even a kill between calls.
bool checkCrashes(const CheckContext& context, const CrashOptions& options);

// Former names.
using Trial [[deprecated]] = CheckContext;

}  // namespace catspec::races
