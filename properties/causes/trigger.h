// What a finding cannot do without, and when two findings have the same fault behind them.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/properties/causes/damage.h"
#include "catspec/properties/causes/ingredients.h"
#include "catspec/properties/finding.h"

namespace catspec {

/// The shrinker has tried a finding's sequence without each of its ingredients. So one that still
/// has another finding's trigger in it goes away when that trigger is taken out.
class Trigger {
 public:
  explicit Trigger(const Finding& finding);

  /// Whether the other finding needs this trigger, and its damage can follow from this one's.
  [[nodiscard]] bool explains(const Trigger& other) const;
  /// Whether one fix would end both, though neither trigger need be in the other: they break one
  /// rule in much the same way, need the same circumstance or lock, or let the same exception out.
  [[nodiscard]] bool sharesAFaultWith(const Trigger& other) const;

  /// Whether a sequence has all that this needs.
  [[nodiscard]] bool isIn(const Ingredients& sequence) const;
  /// How much of a sequence is what this needs, or a circumstance. Taking any of it out lowers it.
  [[nodiscard]] int shareOf(const Ingredients& sequence) const;
  /// How much it needs beyond one plain call on plain objects.
  [[nodiscard]] int specificity() const;

  [[nodiscard]] const Signature& signature() const { return signature_; }
  [[nodiscard]] Harm harm() const { return harm_; }

 private:
  // What `explains` goes by.
  [[nodiscard]] bool isAtFaultIn(const Trigger& other) const;
  [[nodiscard]] bool isRefusedWrite() const;
  [[nodiscard]] bool canLeadTo(const Trigger& other) const;
  [[nodiscard]] bool failsAgainIn(const Trigger& other) const;
  [[nodiscard]] bool isLeftUncheckedIn(const Trigger& other) const;
  [[nodiscard]] bool stagesTooEarlyFor(const Trigger& other) const;

  // What `sharesAFaultWith` goes by, in trigger_shared_faults.cpp.
  [[nodiscard]] std::set<std::string> outline() const;
  [[nodiscard]] bool isAVariantOf(const Trigger& other) const;
  [[nodiscard]] bool sharesACircumstanceWith(const Trigger& other) const;
  [[nodiscard]] bool sharesAnExceptionWith(const Trigger& other) const;
  [[nodiscard]] bool failsOnAnUpdateLike(const Trigger& other) const;
  [[nodiscard]] bool sharesARefusalWith(const Trigger& other) const;
  [[nodiscard]] bool losesAGivenDetail() const;
  [[nodiscard]] bool losesADetailLike(const Trigger& other) const;
  [[nodiscard]] bool losesOnAnyWrite(const Trigger& other) const;
  [[nodiscard]] bool spoilsAnyCommitLike(const Trigger& other) const;
  [[nodiscard]] bool lacksACheckLike(const Trigger& other) const;
  [[nodiscard]] bool acceptsADuplicateLike(const Trigger& other) const;
  [[nodiscard]] bool refusesNamesLike(const Trigger& other) const;
  [[nodiscard]] bool sharesALockWith(const Trigger& other) const;

  Signature signature_;
  Signature symptom_;
  Harm harm_;
  /// Whether its ingredients are known to be needed: it is shrunk, and shows every time.
  bool isShrunk_;
  bool isTimed_;
  std::size_t stepAtFault_;
  Ingredients all_;
  /// Less the plain set-up, and the read that only shows the fault.
  Ingredients needed_;
  Damage damage_;
  /// The kinds of Iceberg's updates in the step at fault.
  std::set<std::string_view> updatesAtFault_;
};

}  // namespace catspec
