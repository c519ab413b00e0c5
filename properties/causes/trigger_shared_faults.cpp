// The signs that two findings have one fault, though neither's trigger is in the other.
#include <algorithm>
#include <array>
#include <utility>

#include "catspec/properties/causes/trigger.h"

namespace catspec {
namespace {

/// The marks in names that are needed, whatever is named.
std::set<std::string> marksNeededBy(const Ingredients& needed) {
  std::set<std::string> marks;
  for (const auto& [circumstance, count] : needed.circumstances) {
    if (const std::size_t at = circumstance.find(kMarkedName); at != std::string::npos) {
      marks.insert(circumstance.substr(at));
    }
  }
  return marks;
}

}  // namespace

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
      outline.insert(feature.starts_with(kTypeFeature) ? std::string(kTypeFeature)
                     : feature.starts_with(kDefinitionWith)
                         ? feature.substr(kDefinitionWith.size())
                         : feature.substr(0, feature.find(" with '")));
    }
  }
  for (const std::string_view implied :
       {nameOf(signature_.op), kPropertyFeature, kNestingFeature}) {
    outline.erase(std::string(implied));
  }
  return outline;
}

/// Whether both break one rule, and need much the same for it.
bool Trigger::isAVariantOf(const Trigger& other) const {
  const Signature& its = other.signature_;
  const bool isOneRecommendation = harm_ == Harm::Advice && !damage_.error && !other.damage_.error;
  if (signature_ == its && (!isShrunk_ || !other.isShrunk_ || isOneRecommendation)) {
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
  if (damage_.kind == other.damage_.kind) {
    return std::cmp_greater_equal(2 * shared, fewest);
  }
  // An object that lingers may also show as the wrong content of its successor.
  return damage_.kind == Damage::Kind::Surplus && shared > 0 && std::cmp_equal(shared, fewest);
}

bool Trigger::sharesACircumstanceWith(const Trigger& other) const {
  if (!isShrunk_ || !other.isShrunk_ ||
      countIn(needed_.circumstances, other.needed_.circumstances) == 0) {
    return false;
  }
  // A batch that is judged by the table as it was before is taken or refused as chance has it.
  if (needed_.circumstances.contains(kRevisitingBatch) &&
      other.needed_.circumstances.contains(kRevisitingBatch)) {
    return true;
  }
  // A name that destroys its object explains any failure under that name.
  const bool isOfAName =
      !marksNeededBy(needed_).empty() || needed_.circumstances.contains(kFreedByCascade);
  return damage_.isLike(other.damage_) || (harm_ == Harm::DataLoss && isOfAName) ||
         (harm_ == Harm::Advice) != (other.harm_ == Harm::Advice) ||
         (damage_.kind != Damage::Kind::Failure && other.damage_.kind != Damage::Kind::Failure);
}

/// Whether both lack the same translation of an exception.
bool Trigger::sharesAnExceptionWith(const Trigger& other) const {
  const Damage& theirs = other.damage_;
  if (signature_ == other.signature_ && harm_ == Harm::WrongError && !damage_.exception.empty() &&
      damage_.exceptionType() == theirs.exceptionType()) {
    return true;
  }
  // One handler turns whatever it does not expect into the library's word for doubt.
  if (damage_.error == ErrorClass::Unknown && damage_.isLike(theirs) && !damage_.hasCommonType()) {
    return true;
  }
  if (damage_.message.empty() || !damage_.isLike(theirs) ||
      (harm_ >= Harm::WrongError) != (other.harm_ >= Harm::WrongError)) {
    return false;
  }
  const bool hasOwnType = !damage_.hasCommonType();
  const bool hasCode = damage_.exception.contains('[');
  return hasCode ||
         (hasOwnType && (damage_.due == theirs.due || damage_.message == theirs.message)) ||
         (damage_.message == theirs.message && signature_.op == other.signature_.op);
}

/// Whether a server fails in the same words on one kind of update, whichever call carries it.
bool Trigger::failsOnAnUpdateLike(const Trigger& other) const {
  return isShrunk_ && other.isShrunk_ && damage_.error == ErrorClass::Unknown &&
         damage_.isLike(other.damage_) && !damage_.message.empty() &&
         damage_.message == other.damage_.message && updatesAtFault_.size() == 1 &&
         other.updatesAtFault_.contains(*updatesAtFault_.begin());
}

/// Whether both are refused with one wrong class, in the same words, where much the same is due.
bool Trigger::sharesARefusalWith(const Trigger& other) const {
  const auto dueOf = [](const Damage& it) {
    return it.due == nameOf(ErrorClass::NoSuchView) ? std::string(nameOf(ErrorClass::NoSuchTable))
                                                    : it.due;
  };
  return !damage_.refusal.empty() && damage_.refusal == other.damage_.refusal &&
         damage_.kind == other.damage_.kind && dueOf(damage_) == dueOf(other.damage_);
}

/// Whether all that it takes is to give a column one detail, which is then not there.
bool Trigger::losesAGivenDetail() const {
  if (!isShrunk_ || damage_.kind != Damage::Kind::Content || needed_.actions.size() != 1 ||
      !needed_.circumstances.empty()) {
    return false;
  }
  const auto& facts = needed_.actions.front().facts;
  const auto isJust = [&facts](ChangeKind kind) {
    return facts.size() == 2 && facts.contains(nameOf(kind));
  };
  if (isJust(ChangeKind::UpdateColumnNullability) || isJust(ChangeKind::UpdateColumnComment) ||
      isJust(ChangeKind::UpdateColumnDefaultValue)) {
    return needed_.features.empty();
  }
  return needed_.features.size() == 1 &&
         (isJust(ChangeKind::AddColumn) || (facts.size() == 1 && signature_.op == Op::CreateTable));
}

/// Whether one detail of a column is lost, whichever call gives it.
bool Trigger::losesADetailLike(const Trigger& other) const {
  return losesAGivenDetail() && other.losesAGivenDetail() && signature_ != other.signature_ &&
         damage_ == other.damage_;
}

/// Whether the plainest change of all loses what the other's write loses.
bool Trigger::losesOnAnyWrite(const Trigger& other) const {
  Features features = needed_.features;
  features.erase(std::string(kPropertyFeature));
  return isShrunk_ && other.isShrunk_ && signature_.rule == Rule::AlterSetProperty &&
         !features.empty() && damage_.aspect != Rule::TableKeepsProperties &&
         damage_.kind == Damage::Kind::Content && damage_ == other.damage_ &&
         (hasAll(other.needed_.features, features) || signature_ == other.signature_);
}

/// Whether both get wrong, in one way, what every commit moves on and none sets.
bool Trigger::spoilsAnyCommitLike(const Trigger& other) const {
  constexpr std::array kOfEveryCommit{Rule::IcebergMetadataLocation, Rule::IcebergLogs,
                                      Rule::RestEtag};
  return damage_.kind == Damage::Kind::Content && damage_ == other.damage_ &&
         std::ranges::count(kOfEveryCommit, damage_.aspect) > 0;
}

/// Whether both list a namespace that is missing, or both take a definition that one rule forbids.
bool Trigger::lacksACheckLike(const Trigger& other) const {
  const auto accepts = [](const Trigger& it, Role role) {
    return it.isShrunk_ && it.damage_.kind == Damage::Kind::Acceptance &&
           it.needed_.actions.size() == 1 && it.needed_.circumstances.empty() &&
           describe(it.signature_.op).role == role;
  };
  return (accepts(*this, Role::Lists) && accepts(other, Role::Lists)) ||
         (accepts(*this, Role::Creates) && accepts(other, Role::Creates) &&
          signature_ == other.signature_ && damage_ == other.damage_ &&
          !describe(signature_.rule).isGeneral);
}

/// Whether both take a second field of one name, however it comes about.
bool Trigger::acceptsADuplicateLike(const Trigger& other) const {
  const auto acceptsADuplicate = [](const Trigger& it) {
    return it.damage_.kind == Damage::Kind::Acceptance && it.needed_.actions.size() == 1 &&
           it.needed_.actions.front().facts.contains(facts::kTakenField);
  };
  return acceptsADuplicate(*this) && acceptsADuplicate(other) &&
         specificity() == other.specificity();
}

/// One check of names, whatever it finds wrong, ends in one error. And one mark trips one parser,
/// however its exception is wrapped.
bool Trigger::refusesNamesLike(const Trigger& other) const {
  const auto refusesAName = [](const Trigger& it) {
    return it.isShrunk_ && it.harm_ == Harm::Advice && it.damage_.kind == Damage::Kind::Failure &&
           !marksNeededBy(it.needed_).empty();
  };
  const auto classOf = [](const Damage& it) { return std::min(*it.error, ErrorClass::Other); };
  return refusesAName(*this) && refusesAName(other) &&
         ((classOf(damage_) == classOf(other.damage_) &&
           damage_.exception == other.damage_.exception) ||
          marksNeededBy(needed_) == marksNeededBy(other.needed_));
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
  constexpr std::array kSigns{&Trigger::isAVariantOf,          &Trigger::sharesACircumstanceWith,
                              &Trigger::sharesAnExceptionWith, &Trigger::losesADetailLike,
                              &Trigger::losesOnAnyWrite,       &Trigger::acceptsADuplicateLike,
                              &Trigger::refusesNamesLike,      &Trigger::failsOnAnUpdateLike,
                              &Trigger::sharesARefusalWith,    &Trigger::spoilsAnyCommitLike,
                              &Trigger::lacksACheckLike};
  return std::ranges::any_of(
      kSigns, [&](auto sign) { return (this->*sign)(other) || (other.*sign)(*this); });
}

}  // namespace catspec
