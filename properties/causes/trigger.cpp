#include "catspec/properties/causes/trigger.h"

#include <algorithm>
#include <utility>

#include "catspec/traces/replay/premises.h"

namespace catspec {
namespace {

using Kind = Damage::Kind;

/// Two faults seldom need the same trigger of this specificity, so its damage may take any form.
constexpr int kTellingSpecificity = 3;

bool hasAll(const Features& features, const Features& wanted) {
  return std::ranges::all_of(wanted, [&](const auto& it) {
    // It may take a second property to show what became of the first.
    const int fewest = it.first == kPropertyFeature ? std::min(it.second, 2) : 1;
    const auto found = features.find(it.first);
    return found != features.end() && found->second >= fewest;
  });
}

int countIn(const Features& features, const Features& wanted) {
  int count = 0;
  for (const auto& [feature, occurrences] : features) {
    count += wanted.contains(feature) ? occurrences : 0;
  }
  return count;
}

int countIncluding(const std::vector<Action>& actions, const Action& wanted) {
  return static_cast<int>(
      std::ranges::count_if(actions, [&](const Action& it) { return it.includes(wanted); }));
}

std::string dueErrorOf(const Violation& violation) {
  for (std::size_t error = 0; error < kErrorClassCount; ++error) {
    if (const std::string_view name = nameOf(static_cast<ErrorClass>(error));
        violation.allowed.contains(name)) {
      return std::string(name);
    }
  }
  return "";
}

}  // namespace

Trigger::Trigger(const Finding& finding)
    : signature_(finding.signature()),
      symptom_(finding.violation.symptom),
      harm_(finding.harm()),
      isShrunk_(finding.isShrunk && !finding.rate),
      isTimed_(finding.isTimed()),
      stepAtFault_(finding.stepAtFault()),
      due_(dueErrorOf(finding.violation)),
      all_(ingredientsOf(premisesOf(finding.trace.header), finding.trace.steps)),
      needed_(ingredientsNeededBy(finding)),
      damage_(damageOf(finding.trace.steps, finding.violation)) {
  const std::vector<Step>& steps = finding.trace.steps;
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
    return theirs.kind == damage_.kind ||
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

/// A change that is lost or goes astray is not checked either, whatever it took to see it lost.
bool Trigger::isLeftUncheckedIn(const Trigger& other) const {
  return damage_.kind == Kind::Content && other.damage_.kind == Kind::Acceptance &&
         needed_.actions.size() == 1 && needed_.circumstances.empty() &&
         needed_.actions.front().facts.contains(facts::kNestedField) && isAtFaultIn(other);
}

bool Trigger::explains(const Trigger& other) const {
  // What a longer sequence happens to hold proves nothing.
  if (isTimed_ || other.isTimed_ ||
      (!other.isShrunk_ && signature_ != other.signature_ && symptom_ != other.symptom_)) {
    return false;
  }
  return (isIn(other.all_) && canLeadTo(other)) || isLeftUncheckedIn(other);
}

/// What it needs, less what its rule implies, and with no regard to which type or mark.
std::set<std::string> Trigger::outline() const {
  std::set<std::string> outline;
  for (const Action& action : needed_.actions) {
    std::ranges::copy_if(action.facts, std::inserter(outline, outline.end()),
                         [&](const auto& fact) {
                           return action.step != stepAtFault_ ||
                                  signature_.rule == Rule::AlterInOrder || !changeKindNamed(fact);
                         });
  }
  for (const Features* each : {&needed_.features, &needed_.circumstances}) {
    for (const auto& [feature, count] : *each) {
      outline.insert(feature.starts_with(kTypeFeature)
                         ? std::string(kTypeFeature)
                         : feature.substr(0, feature.find(" with '")));
    }
  }
  for (const std::string_view implied :
       {nameOf(signature_.op), kPropertyFeature, kNestingFeature}) {
    outline.erase(std::string(implied));
  }
  return outline;
}

bool Trigger::isAVariantOf(const Trigger& other) const {
  const Signature& its = other.signature_;
  if (signature_ == its && (!isShrunk_ || !other.isShrunk_)) {
    return true;
  }
  if (signature_.rule != its.rule || signature_.mismatch != its.mismatch ||
      (signature_.op != its.op && describe(its.rule).isGeneral) ||
      damage_.exception != other.damage_.exception) {
    return false;
  }
  const std::set<std::string> mine = outline();
  const std::set<std::string> theirs = other.outline();
  const auto shared =
      std::ranges::count_if(mine, [&](const auto& it) { return theirs.contains(it); });
  const std::size_t fewest = std::min(mine.size(), theirs.size());
  // A stale or half-changed object is wrong in whichever part happens to differ.
  return damage_.kind == other.damage_.kind
             ? std::cmp_greater_equal(2 * shared, fewest)
             : shared > 0 && std::cmp_equal(shared, fewest) && specificity() > 0 &&
                   other.specificity() > 0 &&
                   (damage_.kind == Kind::Surplus || other.damage_.kind == Kind::Surplus);
}

bool Trigger::sharesACircumstanceWith(const Trigger& other) const {
  return isShrunk_ && other.isShrunk_ &&
         countIn(needed_.circumstances, other.needed_.circumstances) > 0 &&
         (damage_.isLike(other.damage_) ||
          (harm_ != Harm::Advice) != (other.harm_ != Harm::Advice) ||
          (damage_.kind != Kind::Failure && other.damage_.kind != Kind::Failure));
}

bool Trigger::sharesAnExceptionWith(const Trigger& other) const {
  const Damage& theirs = other.damage_;
  if (damage_.message.empty() || !damage_.isLike(theirs) ||
      (harm_ >= Harm::WrongError) != (other.harm_ >= Harm::WrongError)) {
    return false;
  }
  // A type of the language's own says nothing of where it comes from.
  const bool hasOwnType =
      damage_.exception.contains('.') && !damage_.exception.starts_with("java.");
  const bool hasCode = damage_.exception.contains('[');
  return hasCode || (hasOwnType && (due_ == other.due_ || damage_.message == theirs.message)) ||
         (damage_.message == theirs.message && signature_.op == other.signature_.op);
}

bool Trigger::sharesALockWith(const Trigger& other) const {
  // Contests for names take one lock, whatever the calls.
  const auto lockBehind = [](Rule rule) {
    return rule == Rule::RaceNamespaceDrop || rule == Rule::RaceSiblings ? Rule::RaceOneName : rule;
  };
  return lockBehind(signature_.rule) == lockBehind(other.signature_.rule) &&
         signature_.severity() == other.signature_.severity() &&
         (describe(signature_.rule).group() == "race" || signature_.op == other.signature_.op ||
          describe(signature_.rule).group() == "cache");
}

bool Trigger::sharesAFaultWith(const Trigger& other) const {
  if (isTimed_ || other.isTimed_) {
    return isTimed_ == other.isTimed_ && sharesALockWith(other);
  }
  return isAVariantOf(other) || sharesACircumstanceWith(other) || sharesAnExceptionWith(other);
}

}  // namespace catspec
