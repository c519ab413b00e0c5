// Whether a catalog would serve a recorded job.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catspec/model/contract/mark.h"
#include "catspec/properties/replay/migration/divergences.h"
#include "catspec/properties/replay/migration/refusal_trials.h"
#include "catspec/properties/replay/migration/uncompared_faults.h"
#include "catspec/properties/replay/rerun.h"

namespace catspec {

/// Drives a rerun, holds each result against the recorded one, and lays each difference to a cause:
/// to an earlier divergence if one explains it, and else to a new blocker or doubt.
/// docs/reference/traces.md has the rules.
class Assessment {
 public:
  /// Both must outlive it.
  Assessment(Session& session, const TraceSource& trace);

  /// Throws Interrupted or TargetError, after which it has what was run.
  void run(Rerun& rerun);

  /// Adds to the report's migration, which must be set, and to its undecided matters and notes.
  void addTo(Report& report) const;

 private:
  using CauseIds = std::vector<CauseTally::Id>;

  /// A recorded call, and what came of it on the target.
  struct Comparison {
    const Step& recorded;
    Position line = 0;
    std::vector<Key> subjects;
    Attempt attempt{};
    /// Whether a race decided its result.
    bool isContended = false;
    /// Whether the trace's own calls account for its recorded reply.
    bool isExplained = true;
    bool failedSteadily = false;
    bool wasAnsweredLate = false;

    [[nodiscard]] const Call& call() const { return recorded.call; }
    [[nodiscard]] const Reply& before() const { return *recorded.reply; }
    /// Only if it was sent.
    [[nodiscard]] const Reply& now() const { return *attempt.sent->reply; }
  };

  // assessment.cpp: going through the trace.
  void setUp(const SetUpCall& found);
  void take(Comparison comparison);
  void takeMark(const Mark& mark, Position line);
  void noteGivenKeys(const Comparison& comparison);
  /// These give the cause if the call has not done on the target what it did in the trace.
  std::optional<CauseTally::Id> compare(const Comparison& comparison);
  std::optional<CauseTally::Id> compareGaps(const Comparison& comparison);
  std::optional<CauseTally::Id> compareEndings(const Comparison& comparison);
  void startAfresh(const Comparison& comparison);
  void compareContent(const Comparison& comparison);
  void chargeFault(const Comparison& comparison, const UncomparedFault& fault);
  void followWrite(const Comparison& comparison, std::optional<CauseTally::Id> failure);
  void followAlteration(const Comparison& comparison);
  CauseTally::Id charge(const Comparison& comparison, const CauseIds& causes,
                        const std::optional<Divergence>& earlier);
  void diverge(const Comparison& comparison, const ObjectParts& parts, CauseTally::Id cause);
  [[nodiscard]] Blocker::Example exampleOf(const Comparison& comparison) const;

  // attribution.cpp: finding the cause.
  [[nodiscard]] std::optional<Divergence> divergenceBehind(const Comparison& comparison) const;
  /// The table whose metadata table or selector a read names, if it does.
  [[nodiscard]] std::optional<Key> ownerOfHiddenName(const Call& call) const;
  [[nodiscard]] bool needsNoParticularAnswer(const Comparison& comparison) const;
  /// Whether it is a read that finds its object in one catalog alone.
  [[nodiscard]] bool showsOtherPresence(const Comparison& comparison) const;
  [[nodiscard]] bool matters(const Discrepancy& discrepancy, const Comparison& comparison,
                             const std::vector<Discrepancy>& all) const;
  CauseIds causesOfGaps(const std::vector<Gap>& gaps);
  CauseIds causesOfEnding(const Comparison& comparison);
  CauseTally::Id causeOfContent(const Comparison& comparison, const Discrepancy& discrepancy);
  CauseTally::Id causeOfSuccess(const Comparison& comparison);
  [[nodiscard]] std::optional<std::string> doubtAboutEnding(const Comparison& comparison) const;
  [[nodiscard]] bool lacksTimeTravel(const Comparison& comparison) const;
  [[nodiscard]] bool missesHistory(const Comparison& comparison) const;

  Session& session_;
  const TraceSource& trace_;
  Rerun* rerun_ = nullptr;
  Resender resender_;
  RefusalTrials trials_;
  CauseTally tally_;
  Divergences divergences_;
  /// The rules that the recorded replies go against.
  RuleSet brokenWhenRecorded_;
  /// The first among the calls that have been sent for the present line.
  std::optional<UncomparedFault> fault_;
  std::uint64_t compared_ = 0;
  Remarks remarks_;
};

/// Titles of the doubts that have more than one source.
namespace doubts {
inline constexpr const char* kUnexplained =
    "the trace's own calls do not explain the recorded reply, so another writer or a fault of the "
    "recorded catalog is behind it";
inline constexpr const char* kUnknownStart =
    "the trace does not show all that an object had at its start";
inline constexpr const char* kOtherPast =
    "they need a table's past or its data, which the target's copy does not have";
inline constexpr const char* kReplyLost = "the target's reply was lost";
inline constexpr const char* kOtherIds =
    "they are commits that are numbered for the recorded server, and the target gives other ids";
}  // namespace doubts

}  // namespace catspec
