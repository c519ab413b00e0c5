// The one judge. Checking, replay, fuzzing and exploration all put replies before it.
#pragma once

#include <cstddef>
#include <vector>

#include "catspec/model/judge/diagnosis.h"
#include "catspec/model/judge/ruling.h"
#include "catspec/model/judge/violation.h"
#include "catspec/model/rules/profile.h"
#include "catspec/model/state/state.h"

namespace catspec {

/// What is known before the first call.
struct Premises {
  /// Of this, the dialect and the version of the contract matter.
  CatalogInfo catalog;
  Profile profile{catalog.dialect};
  /// Whether the catalog holds nothing but `namespaces`, which are empty. Otherwise a name is
  /// unknown until a reply shows it.
  bool empty = true;
  std::vector<Namespace> namespaces;
  /// The contract to judge by, if not catspec's own. Tests use it to try a changed rule.
  Ruling::Specification contract = nullptr;
};

/// Follows one history of calls and replies, and says of each reply whether the contract allows it.
/// It is pure: the same history gives the same verdicts.
///
/// A reply is accused only if no legal profile and no unknown fact could explain it. After a
/// violation the judge gives up what the reply cast doubt on, and goes on.
class Judge {
 public:
  /// A point that the judge can return to.
  struct Checkpoint {
    std::size_t journal = 0;
    Profile profile;
    Recent recent;
  };

  explicit Judge(Premises premises);

  /// Judges the next reply, and moves on to the state after it. `position` must grow from call to
  /// call; by default it counts them. A reply whose effect is unknown leaves both outcomes open,
  /// and accuses only if it is `Recurring`. Any other is taken at its word, a bare `Other` too.
  Verdict judge(const Call& call, const Reply& reply, Position position = 0);

  /// Every outcome that the contract allows a call now. They are valid while `call` lives and the
  /// judge does not move.
  [[nodiscard]] Allowed allowed(const Call& call) const;

  /// Moves on as if the call had done its work, unseen. False, with no move, if it cannot.
  bool assumeSuccess(const Call& call, Position position = 0);

  [[nodiscard]] const State& state() const { return state_; }
  [[nodiscard]] const Profile& profile() const { return profile_; }
  [[nodiscard]] const CatalogInfo& catalog() const { return catalog_; }
  /// For a search that keeps the results of several orders, and puts each before the judge in turn.
  State& stateToAmend() { return state_; }
  Profile& profileToAmend() { return profile_; }

  /// Undoing costs what the calls since the checkpoint changed, not the size of the state.
  Checkpoint checkpoint();
  void rollback(const Checkpoint& checkpoint);

 private:
  [[nodiscard]] Circumstances circumstances(const Call& call, Position position) const;
  Circumstances begin(const Call& call, Position position);
  Verdict hear(const Circumstances& given, const Reply& reply);
  std::optional<Violation> containedViolation(const Circumstances& given, const Reply& reply,
                                              const Allowed& allowed,
                                              std::vector<const Outcome*>& matching,
                                              RuleSet& reached) const;
  Verdict accept(const Call& call, const Reply& reply, const Allowed& allowed,
                 const std::vector<const Outcome*>& matching);
  Verdict accuse(const Call& call, const Allowed& allowed, const Rejection* rejection,
                 Diagnosis diagnosis);
  bool applySuccess(const Allowed& allowed);
  void allowEither(const Allowed& allowed);
  void recordWrite(const Call& call, const Allowed& allowed, const Outcome* outcome, Rule rule);
  RuleSet recordRead(const Call& call, const Reply& reply, const Key& subject);

  Ruling::Specification contract_;
  CatalogInfo catalog_;
  bool beganEmpty_;
  Profile profile_;
  State state_;
  Recent recent_;
  Position position_ = 0;
};

}  // namespace catspec
