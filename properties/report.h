// What a run found, and what it did not get to.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/properties/blocker.h"
#include "catspec/properties/causes/causes.h"
#include "catspec/properties/finding.h"
#include "catspec/properties/plan/goal_tally.h"
#include "catspec/properties/session/session.h"

namespace catspec {

/// Where a rule stands after a run.
enum class RuleStatus : std::uint8_t { Held, Broken, Unsupported, Unreached };

/// `held`, `broken`, `unsupported` or `unreached`.
std::string_view nameOf(RuleStatus status);

/// What the cases of one invariant came to.
struct InvariantTally {
  /// The cases that passed or failed.
  std::uint64_t cases = 0;
  /// Those that said nothing, such as for a lost reply or a refusal.
  std::uint64_t discarded = 0;
  /// The findings that break it, those under skipped rules too.
  std::set<Signature> brokenBy;
  /// Why the catalog is not held to it, if that does not follow from the rest of the report.
  std::optional<std::string> exemption;
};

/// Where an invariant stands after a run.
struct InvariantResult {
  /// Such as `single-namespace`.
  std::string_view id;
  std::string_view statement;
  RuleStatus status = RuleStatus::Unreached;
  /// Why it is unsupported or unreached; otherwise empty. It may quote the catalog.
  std::string reason;
  std::uint64_t cases = 0;
  /// The findings that break it, as indexes into the report's.
  std::vector<std::size_t> findings;
};

struct Report {
  /// What was checked, as the user named it, with secrets masked.
  std::string target;
  CatalogInfo catalog;
  Profile profile;
  /// The id in the names of all that the run made.
  std::string run;
  std::uint64_t seed = 0;
  /// Every call to the catalog: probe, search, shrinking and clean-up.
  std::uint64_t calls = 0;
  RuleHits hits{};
  std::vector<Finding> findings;
  std::vector<std::string> leftovers;
  /// Whether the run could make no namespaces, being confined to one.
  bool confined = false;
  bool interrupted = false;
  /// Why the run could not go on, if it could not.
  std::optional<std::string> failure;
  /// The rules that the user left out.
  RuleSet skipped;
  /// Replies and histories that could be neither accused nor cleared.
  std::uint64_t inconclusive = 0;
  /// What the run set out to decide and could not, a sentence each. Then it is no pass.
  std::vector<std::string> undecided;
  /// What used to work and no longer does, though the contract allows that. Each fails the run.
  std::vector<std::string> regressions;
  /// Whatever else the user should know, a sentence each.
  std::vector<std::string> notes;
  /// The calls that got no answer, or a bare failure that was not seen to come again.
  std::uint64_t unanswered = 0;
  /// The rules that the operator or the set-up kept calls from, with the reason.
  std::map<Rule, std::string> untested;
  /// When the run's time is up, if it has a limit. This is not stored.
  std::optional<std::chrono::steady_clock::time_point> deadline;
  /// By the invariant's id. Only a check has them.
  std::map<std::string, InvariantTally, std::less<>> invariantTallies{};
  /// How many replies leaned on each leniency.
  LeniencyCounts leniencies{};
  /// Only a check has goals.
  GoalTally goals{};
  /// Set if the run asked whether the catalog would serve a recorded job. Each blocker fails it.
  std::optional<Migration> migration{};
  /// Of any other run of traces: the calls that worked in them, and now fail or cannot be sent.
  std::uint64_t nowFailing = 0;

  /// The findings by the fault behind them, the worst first.
  [[nodiscard]] std::vector<Cause> causes() const { return causesOf(findings); }
  /// The four invariants, or none if the report is not of a check.
  [[nodiscard]] std::vector<InvariantResult> invariants() const;
  [[nodiscard]] RuleStatus status(Rule rule) const;
  /// Why the rule does not apply to this catalog, or nothing if it does.
  [[nodiscard]] std::optional<std::string> exemption(Rule rule) const;
  /// Whether there is a regression, a blocker, or a finding that fails the run.
  [[nodiscard]] bool deviates() const;
  /// Whether the run came to its end and left nothing undecided.
  [[nodiscard]] bool isConclusive() const { return !failure && !interrupted && undecided.empty(); }

  /// Adds what a session has counted, left behind and failed to test. If its catalog was lost, that
  /// is the failure.
  void addAccountOf(const Session& session);
  /// The part of that which is about calls without an answer.
  void addFailures(const FailureLog& failures);

  /// Runs a stage of a run. If it throws, the run was interrupted, used up its time or failed; the
  /// first failure is kept.
  void noteHowItEnds(const std::function<void()>& stage);

  /// Sets the least harm with which the findings fail the run.
  void failOn(Harm least);

  /// Adds another run on the same catalog, keeping each finding once.
  void merge(Report other);
  /// Puts the gravest findings first, and then follows the rule table.
  void sortFindings();
};

}  // namespace catspec
