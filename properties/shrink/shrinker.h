// Cuts a failing sequence down, spending as few catalog calls as it can.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <span>
#include <vector>

#include "catspec/properties/causes/trigger.h"
#include "catspec/properties/finding.h"
#include "catspec/properties/session/sequence.h"
#include "catspec/properties/shrink/forecast.h"

namespace catspec {

/// Shrinks one incident while its symptom stays the same.
///
/// It slices by the model first, then removes steps by delta debugging, takes shortcuts, looks for
/// the first plain read that shows the fault, simplifies definitions, nesting and names, and
/// confirms the result. The model vets each candidate before it costs a call. The result is minimal
/// only among the candidates that it tries, and it gives up after `kBudget` calls plus thirty times
/// the length.
class Shrinker {
 public:
  static constexpr std::uint64_t kBudget = 1500;

  /// `steps` ran from `premises`, and go at least as far as the incident.
  Shrinker(Session& session, Premises premises, const std::vector<Step>& steps,
           const Incident& incident);

  /// Whether the incident is the catalog's: it needs no rerun, or it comes again in too many of
  /// them for chance. Unless `thorough`, only a few short parts of the sequence are run again.
  bool confirm(bool thorough);

  /// Whether it is known to be the catalog's. Otherwise its finding accuses no one.
  [[nodiscard]] bool isConfirmed() const { return confirmed_; }

  /// Confirms it first. Throws Interrupted, OutOfTime or TargetError, after which `finding` still
  /// has the best so far.
  void shrink() { shrink({}); }
  /// The same, but while one of `found` explains the sequence, its calls are only rewritten in ways
  /// that take that trigger out. So another symptom of a fault is not polished.
  void shrink(std::span<const Trigger> found);

  [[nodiscard]] Finding finding() const;
  /// Whether it showed only in the wake of another violation, and so is no finding of its own.
  [[nodiscard]] bool isMereFollowOn() const { return followsAnother_ && !shownAgain_; }

 private:
  /// A run that showed a violation at its last step.
  struct Failure {
    Script script;
    Violation violation;
    bool needsRerun = false;
  };

  template <typename Wanted>
  std::optional<Failure> run(const Script& script, Wanted wanted);
  std::optional<Failure> reproduce(const Script& script);
  bool recursBeyondChance();
  bool adopt(Script candidate);
  [[nodiscard]] Script withoutMisleadingSteps() const;
  bool startFromASlice(std::size_t longest = SIZE_MAX);
  Rate measure(int runs);
  void removeSteps();
  void thinOutCrowds();
  void rewrite(std::vector<Script> (*candidates)(const Script&));
  bool findRootCause();
  bool findEarlierLoss();
  /// Goes on with a failure of another symptom, if there is one.
  bool turnTo(std::optional<Failure> other);
  void simplify();
  void suspectAFoundFault();
  [[nodiscard]] bool isARepeat() const;
  [[nodiscard]] bool isWorthTrying(const Script& candidate) const;
  void tryWithNamespacesCreated();

  Session& session_;
  Premises premises_;
  Failure best_;
  std::optional<Forecast> forecast_;
  std::set<std::size_t> tried_;
  std::set<std::size_t> triedForRootCause_;
  std::uint64_t lastCall_ = 0;
  int attempts_ = 1;
  bool followsAnother_ = false;
  bool shownAgain_ = false;
  bool confirmed_ = false;
  std::optional<Rate> rate_;
  std::span<const Trigger> found_;
  /// The one of those that explains the sequence as it is now, if any does.
  const Trigger* suspect_ = nullptr;
  bool isSliced_ = false;
  bool isShrunk_ = false;
  bool needsUncreatedNamespace_ = false;
};

}  // namespace catspec
