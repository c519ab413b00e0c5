#include "catspec/properties/causes/trigger.h"

#include <algorithm>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/traces/replay/premises.h"

namespace catspec {
namespace {

using Kind = Damage::Kind;

/// Two faults seldom need the same trigger of this specificity, so its damage may take any form.
constexpr int kTellingSpecificity = 3;

int countIncluding(const std::vector<Action>& actions, const Action& wanted) {
  return static_cast<int>(
      std::ranges::count_if(actions, [&](const Action& it) { return it.includes(wanted); }));
}

/// The kinds of Iceberg's updates that a call has, or that a client of Iceberg makes of it.
std::set<std::string_view> updatesOf(const Call& call) {
  std::set<std::string_view> updates;
  for (const iceberg::Commit& commit : iceberg::requestOf(call).commits) {
    std::ranges::transform(commit.updates, std::inserter(updates, updates.end()), iceberg::nameOf);
  }
  if (call.op == Op::ReplaceView ||
      std::ranges::any_of(call.changes, [](const Change& it) { return !it.field.empty(); })) {
    updates.insert(iceberg::AddSchema::kAction);
  }
  return updates;
}

}  // namespace

Trigger::Trigger(const Finding& finding)
    : signature_(finding.signature()),
      symptom_(finding.violation.symptom),
      harm_(finding.harm()),
      isShrunk_(finding.hasSureTrigger()),
      isTimed_(finding.isTimed()),
      stepAtFault_(finding.stepAtFault()),
      all_(ingredientsOf(premisesOf(finding.trace.header), finding.trace.steps)),
      needed_(ingredientsNeededBy(finding)),
      damage_(damageOf(finding.trace.steps, finding.violation)) {
  const std::vector<Step>& steps = finding.trace.steps;
  if (!steps.empty()) {
    updatesAtFault_ = updatesOf(steps[stepAtFault_].call);
  }
  std::erase_if(needed_.actions, [&](const Action& action) {
    const bool onlyShows =
        action.step + 1 == steps.size() && !describe(steps.back().call.op).writes;
    return action.step != stepAtFault_ && (action.isSetUp || onlyShows);
  });
}

bool Trigger::isIn(const Ingredients& sequence) const {
  // A greater number is a feature.
  constexpr int kMostCounted = 2;
  return hasAll(sequence.features, needed_.features) &&
         hasAll(sequence.circumstances, needed_.circumstances) &&
         std::ranges::all_of(needed_.actions, [&](const Action& action) {
           return countIncluding(sequence.actions, action) >=
                  std::min(countIncluding(needed_.actions, action), kMostCounted);
         });
}

int Trigger::shareOf(const Ingredients& sequence) const {
  int share = countIn(sequence.features, needed_.features) +
              countIn(sequence.circumstances, sequence.circumstances);
  for (const Action& action : needed_.actions) {
    share += countIncluding(sequence.actions, action);
  }
  return share;
}

int Trigger::specificity() const {
  std::set<std::string_view> facts;
  for (const Action& action : needed_.actions) {
    facts.insert(action.facts.begin(), action.facts.end());
  }
  // These are the plain calls of a catalog that speaks in Iceberg's terms.
  for (const Op op :
       {Op::CreateIcebergTable, Op::CreateIcebergView, Op::UpdateTable, Op::UpdateView}) {
    facts.erase(nameOf(op));
  }
  return static_cast<int>(facts.size() + needed_.features.size() +
                          2 * needed_.circumstances.size()) -
         1;
}

/// Whether the other's step at fault is this one's, or that and more.
bool Trigger::isAtFaultIn(const Trigger& other) const {
  return std::ranges::all_of(needed_.actions, [&](const Action& mine) {
    return mine.step != stepAtFault_ ||
           std::ranges::any_of(other.all_.actions, [&](const Action& theirs) {
             return theirs.step == other.stepAtFault_ && theirs.includes(mine);
           });
  });
}

bool Trigger::isRefusedWrite() const {
  return std::ranges::any_of(needed_.actions, [this](const Action& it) {
    return it.step == stepAtFault_ && it.facts.contains(facts::kRefused);
  });
}

/// The less a trigger needs, the more alike the damage must be.
bool Trigger::canLeadTo(const Trigger& other) const {
  const Damage& theirs = other.damage_;
  const bool isPlain = specificity() == 0;
  const bool isTelling = specificity() >= kTellingSpecificity;
  if (signature_ == other.signature_ &&
      (damage_.isLike(theirs) || (isTelling && damage_.exception == theirs.exception))) {
    return true;
  }
  if (harm_ > Harm::WrongState || !describe(signature_.op).writes) {
    // It leaves nothing behind, so only the same call can show it again.
    return harm_ <= std::max(other.harm_, Harm::WrongState) && isAtFaultIn(other) &&
           damage_.isLike(theirs) && (damage_.error == theirs.error || isTelling);
  }
  if (other.harm_ == Harm::Advice && !isPlain) {
    return true;
  }
  if (damage_.isOfPresence()) {
    return theirs.kind == damage_.kind || (theirs.kind == Kind::Acceptance && isAtFaultIn(other)) ||
           (!isPlain && (theirs.kind != Kind::Content || harm_ == Harm::DataLoss || isTelling));
  }
  if (damage_.kind == Kind::Acceptance) {
    return !isAtFaultIn(other) || theirs.kind == Kind::Acceptance || isTelling;
  }
  if (isAtFaultIn(other)) {
    return damage_.isLike(theirs) || isTelling || (specificity() > 1 && !theirs.isOfPresence());
  }
  // The other comes after the damage is done.
  return (damage_.isLike(theirs) && damage_.wording == theirs.wording) ||
         (isRefusedWrite() && (theirs.kind == Kind::Content || theirs.kind == Kind::Acceptance)) ||
         (harm_ == Harm::DataLoss && !isPlain);
}

/// Whether the other makes this failing call, and a later one then fails in the same words.
bool Trigger::failsAgainIn(const Trigger& other) const {
  return !damage_.message.empty() && damage_.message == other.damage_.message &&
         !isAtFaultIn(other);
}

/// A change that is lost or goes astray is not checked either, whatever it took to see it lost.
bool Trigger::isLeftUncheckedIn(const Trigger& other) const {
  return damage_.kind == Kind::Content && other.damage_.kind == Kind::Acceptance &&
         needed_.actions.size() == 1 && needed_.circumstances.empty() &&
         needed_.actions.front().facts.contains(facts::kNestedField) && isAtFaultIn(other);
}

/// A staged table that is there before its commit makes the commit or the abort go wrong too.
bool Trigger::stagesTooEarlyFor(const Trigger& other) const {
  return signature_.rule == Rule::StagingInvisible && harm_ <= Harm::WrongState &&
         specificity() == 0 && describe(other.signature_.rule).group() == "staging" &&
         other.harm_ <= Harm::WrongState;
}

bool Trigger::explains(const Trigger& other) const {
  // What a longer sequence happens to hold proves nothing.
  if (isTimed_ || other.isTimed_ ||
      (!other.isShrunk_ && signature_ != other.signature_ && symptom_ != other.symptom_)) {
    return false;
  }
  return (isIn(other.all_) && (canLeadTo(other) || failsAgainIn(other))) ||
         isLeftUncheckedIn(other) || stagesTooEarlyFor(other);
}

}  // namespace catspec
