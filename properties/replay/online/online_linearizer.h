// Judges a concurrent history of any length as it streams by.
//
// It keeps every state that some order of the calls so far can have led to, as a product of small
// independent parts (ambiguity.h). Each call that ends narrows the parts that it touches
// (placement.h), and a reply that fits none of their states is a violation. So no choice of order
// is ever taken back, and no call is needed again once it has ended.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "catspec/properties/replay/online/client_caches.h"
#include "catspec/properties/replay/online/dormant_writes.h"
#include "catspec/properties/replay/online/placement.h"

namespace catspec::online {

class OnlineLinearizer {
 public:
  /// Is told of each call once, when it ends.
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void judged(const Flight& call, Verdict verdict) = 0;
    /// The reason completes "inconclusive, since".
    virtual void undecided(const Flight& call, std::string_view reason) = 0;
  };

  /// Both must outlive it.
  OnlineLinearizer(Judge& judge, Listener& listener)
      : judge_(judge), listener_(listener), trial_(judge), ambiguities_(judge) {}

  /// Ends the calls that came before this one.
  void advanceToStartOf(const Flight& call);
  /// Takes the next call to begin, after advancing to its start. Until a history is concurrent,
  /// each call goes straight to the judge.
  void begin(const SharedFlight& call, bool isConcurrent);
  /// Ends the calls that are still in flight.
  void finish() { advanceTo(kNever); }

 private:
  void advanceTo(Moment moment);
  void claimKeysOf(const Flight& write);
  void treat(Flight& call);
  void end(const SharedFlight& call);
  void conclude(Flight& call);

  [[nodiscard]] PlacementProblem problemOf(Flight& call, bool withLingering);
  void blurWhatItErases(const Flight& call);
  void settle(Flight& call);
  bool settleAlone(const PlacementProblem& problem);
  void settleContradiction(Flight& call, PlacementProblem problem);
  bool wakeOneOf(const std::vector<SharedFlight>& suspects, Flight& call);
  void allowForAnyOf(const std::vector<SharedFlight>& explaining, Flight& call);
  void adopt(const PlacementProblem& problem, Placements placements);

  [[nodiscard]] bool isLingering(const Flight& call) const;
  void reviewLingering(const PlacementProblem& problem);
  void retire(Flight& lost);
  void putToSleep(const Flight& lost);

  void giveUp(Flight& call);
  void giveUpOne(Flight& call);
  void giveUpAll();

  Judge& judge_;
  Listener& listener_;
  TrialJudge trial_;
  Ambiguities ambiguities_;
  /// The calls in flight. A lost write *lingers* here after its end, until it is seen to have taken
  /// effect or becomes dormant.
  std::vector<SharedFlight> calls_;
  /// The calls in flight alone, with the next to end last.
  std::vector<SharedFlight> byEnd_;
  DormantWrites dormant_;
  ClientCaches caches_;
  std::uint64_t effort_ = kMostEffort;
  bool isInitialized_ = false;
  bool pastMatters_ = false;

  /// How many calls the search may try for each that begins, and how many it may save up.
  static constexpr std::uint64_t kEffortPerCall = 4'000;
  static constexpr std::uint64_t kMostEffort = 1'000'000;
};

}  // namespace catspec::online
