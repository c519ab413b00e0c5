// Bare failures that racers get at a rate.
#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "catspec/properties/races/check_context.h"
#include "catspec/properties/races/race_runner.h"

namespace catspec::races {

/// Collects the races in which a racer got a bare failure. Afterwards it runs them again, and
/// reports the failures that come too often for the network to explain.
class LoserCheck {
 public:
  LoserCheck(const CheckContext& context, RaceRunner& runner)
      : context_(context), runner_(runner) {}

  /// Is shown each run that some order explains.
  void observe(const Race& race, const RaceRun& raceRun);

  /// Throws Interrupted, OutOfTime or TargetError.
  void report();

 private:
  std::vector<Anomaly> faultsIn(const RaceRun& raceRun);
  void lookInto(const Signature& signature, const std::vector<Race>& races);
  bool failsInTurn(const Race& race, const Call& call);
  [[nodiscard]] bool isMerelyBusy(const Rate& rate, std::size_t racers) const;

  const CheckContext& context_;
  RaceRunner& runner_;
  std::map<Signature, std::vector<Race>> suspects_;
  /// The writes that overlapped others, and those of them that got an `Other` without having lost.
  std::uint64_t overlapping_ = 0;
  std::uint64_t busy_ = 0;
};

}  // namespace catspec::races
