// The language in which each operation's part of the contract is written.
#pragma once

#include <cstddef>
#include <functional>
#include <string_view>
#include <vector>

#include "catspec/model/contract/call.h"
#include "catspec/model/judge/outcome.h"
#include "catspec/model/rules/profile.h"
#include "catspec/model/state/letter_case.h"
#include "catspec/model/state/state.h"

namespace catspec {

/// All that a ruling is made on.
struct Circumstances {
  const State& state;
  const Profile& profile;
  const CatalogInfo& catalog;
  const Call& call;
  Position position = 0;
  /// Whether data is committed only by `commitData`. In a recorded job it is committed unseen.
  bool commitsAreSeen = true;
};

/// What a name in a call resolves to.
struct Place {
  Key key;
  /// `kAbsent`, or the one kind that is there.
  Kinds holds = kind::kAbsent;
  /// Whether the namespace directly above it exists.
  bool parentExists = false;
  /// Whether a step of it that does not exist is one that a catalog may refuse.
  bool refusable = false;
  /// If so, the leniency under which it may.
  Leniency excuse = Leniency::RefuseName;

  [[nodiscard]] bool exists() const { return holds != kind::kAbsent; }
};

/// Everything that a call may do, and the keys that it names.
struct Allowed {
  std::vector<Outcome> outcomes;
  /// The last is the one that it is chiefly about.
  std::vector<Key> subjects;
};

/// Works out the outcomes of one call.
///
/// An operation's specification asks questions and states consequences as though everything were
/// known. When it asks about something that is not (an unsettled choice, a name not yet seen), it
/// is run again for each possible answer, and the outcomes of each run carry what was assumed.
/// Preconditions are pooled: each that fails adds its errors, and any of them may be the reply.
class Ruling {
 public:
  using Specification = void (*)(Ruling&, const Call&);

  /// Runs a specification for every combination of answers that it depends on.
  static Allowed enumerate(const Circumstances& circumstances, Specification specify);

  [[nodiscard]] const Circumstances& given() const { return given_; }
  [[nodiscard]] Dialect dialect() const { return given_.catalog.dialect; }

  // Questions.

  /// Whether a rule is in this catalog's contract.
  [[nodiscard]] bool binds(Rule rule) const { return describe(rule).binds(given_.catalog); }
  /// Whether a leniency is.
  [[nodiscard]] bool grants(Leniency leniency) const {
    return describe(leniency).isGrantedTo(given_.catalog);
  }
  /// Whether a choice goes one of these ways. If the answer is a leniency, what follows leans on
  /// it.
  bool chose(Choice choice, Ways ways);
  /// Whether the choice had been settled that way before this call.
  [[nodiscard]] bool settled(Choice choice, Ways one) const;
  /// A question that the contract leaves open each time: both answers are followed.
  bool eitherWay() { return branch(2) == 0; }
  Place locate(const Namespace& ns);
  Place locate(const Identifier& ident);
  /// Whether anything is in a namespace, as the effect so far leaves it.
  bool hasContent(const Key& ns);
  /// Whether two twins are the same name.
  bool sameName(CaseChoices kind, std::string_view one, std::string_view other);
  /// The entry at a key, as the effect so far leaves it. This settles nothing.
  [[nodiscard]] Entry entry(const Key& key) const;

  // Consequences. An error that the dialect does not tell from others stands for any error.

  /// A precondition fails, and the call may say so with one of these errors.
  void fail(Rule rule, Errors errors);
  /// A precondition fails, and the call may say so with a result. The outcome stays valid until the
  /// next consequence.
  Outcome& answerInstead(Rule rule, Pattern pattern);
  /// The catalog may decline the call. The outcome stays valid until the next consequence.
  Outcome& mayRefuse(Leniency leniency, Errors errors);
  /// The same, where declining with another error breaks `rule`.
  Outcome& mayRefuse(Rule rule, Errors errors);
  /// The call may also fail as the contract has it fail, which takes no leniency.
  void mayFail(Errors errors) { mayRefuse(kNoRule, errors); }
  /// The catalog may decline the call for want of something, unless it has shown that it has it.
  void mayLack(Choice choice, Errors errors);
  /// Allows the errors if the catalog has chosen to go without something, and requires them if it
  /// is only now showing so. True if it has the thing.
  bool optional(Choice choice, Errors errors) { return optional(choice, kNoRule, errors); }
  /// The same, where declining with another error breaks `rule`.
  bool optional(Choice choice, Rule rule, Errors errors);
  /// Whether the leniency is granted. If so, what follows leans on it.
  bool leanOn(Leniency leniency);
  /// Whether a precondition has failed.
  [[nodiscard]] bool blocked() const { return blocked_; }

  /// Adds to the effect.
  void write(const Key& key, Entry entry);
  /// Adds to the effect that a name and all under it are gone.
  void erase(const Key& key);
  /// Notes that success shows the catalog to accept or have something.
  void shows(Choice observed) { shown_.push_back(observed); }
  /// Unless blocked, the call may succeed with the effect so far. The outcome, or else a dummy,
  /// stays valid until the next consequence.
  Outcome& succeed(Rule rule, Pattern pattern);
  /// The same for a call whose success bears out no rule.
  Outcome& succeed(Pattern pattern) { return succeed(kNoRule, std::move(pattern)); }
  /// The contract does not cover the call: any reply will do, and a result has the effect so far.
  void leaveOpen(Leniency leniency = Leniency::AnswerUncoveredCall);

 private:
  struct Decision {
    std::size_t taken = 0;
    std::size_t count = 0;
  };

  Ruling(const Circumstances& given, std::vector<Decision>& decisions, Allowed& allowed);

  std::size_t branch(std::size_t count);
  bool decide(Choice choice, Ways ways);
  Place descend(const Place& parent, Kinds keyspace, const std::string& name);
  Place descendTo(const Namespace& ns);
  bool passesForMissing(const Key& ns);
  Key resolveCase(const Key& key);
  Kinds settlePresence(const Key& key);
  void assume(const Key& key, Entry entry);
  void assumeEmpty(const Key& ns);
  [[nodiscard]] const Entry* findEntry(const Key& key) const;
  Outcome& add(Outcome::Nature nature, Rule rule, Pattern pattern);
  void addSubject(const Key& key);
  void allowForLostFiles();
  void finish();

  const Circumstances& given_;
  std::vector<Decision>& decisions_;
  std::size_t nextDecision_ = 0;
  Allowed& allowed_;
  std::size_t firstOutcome_;
  Choices choices_;
  std::vector<Write> assumed_;
  std::vector<Write> effect_;
  std::vector<Choice> shown_;
  LeniencySet leanedOn_;
  /// The keys that the call reached by another spelling.
  std::vector<Key> respelled_;
  /// The tables and views that the call has found, and whose files may be gone.
  std::vector<Key> lackingFiles_;
  bool blocked_ = false;
  std::optional<Outcome> dummy_;
};

}  // namespace catspec
