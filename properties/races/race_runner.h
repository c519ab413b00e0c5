// Runs a race, and judges what came of it.
#pragma once

#include <optional>
#include <vector>

#include "catspec/properties/races/history.h"
#include "catspec/properties/races/race_scripts.h"

namespace catspec::races {

/// One run of a race.
struct RaceRun {
  std::vector<Step> steps;
  HistoryVerdict verdict;
  /// Whether there is an anomaly only if the racers' bare failures are the catalog's.
  bool needsRerun = false;

  /// The first step that no order explains, if there is one.
  [[nodiscard]] const Anomaly* anomaly() const {
    return verdict.anomalies.empty() ? nullptr : &verdict.anomalies.front();
  }
};

/// The lanes of a race in one order: for each call, the index of the lane that it is taken from.
using Interleaving = std::vector<std::size_t>;

/// The order in which each lane runs to its end before the next begins.
Interleaving laneByLane(const Race& race);

class RaceRunner {
 public:
  RaceRunner(Session& session, unsigned clients) : clients_(session, clients) {}

  /// Whether the catalog has every call of the race, and the run may make it.
  [[nodiscard]] bool admits(const Race& race);
  /// Runs it in a fresh scope, which is then cleaned up. Nothing if the set-up failed twice.
  std::optional<RaceRun> run(const Race& race) { return runWith(race, nullptr); }
  /// The same, with each call waiting for the one before.
  std::optional<RaceRun> runInTurn(const Race& race, const Interleaving& order) {
    return runWith(race, &order);
  }

  /// Those of clients other than the session's own.
  [[nodiscard]] std::uint64_t calls() const { return clients_.calls(); }

 private:
  std::optional<RaceRun> runWith(const Race& race, const Interleaving* order, bool isRetry = false);

  Clients clients_;
};

// Former names.
using Heat [[deprecated]] = RaceRun;
using RaceTrack [[deprecated]] = RaceRunner;

}  // namespace catspec::races
