// The allowances of allowances.h for one step, by a summary of the calls that overlap it.
#pragma once

#include <cstddef>
#include <optional>

#include "catspec/properties/races/allowances.h"

namespace catspec::races {

/// The calls that were in flight with a step. Its *rivals* are the writes to related names.
struct Company {
  bool any = false;
  std::size_t rivals = 0;
  bool hasRivalOfSeveralNames = false;
  bool hasRivalMark = false;
  /// The leniency by which a rival may be seen half done.
  std::optional<Leniency> rivalInSteps;

  void addRival(const Call& call, std::size_t names, const CatalogInfo& catalog);
};

/// A step's treatment, and the leniency that it is owed to.
struct Allowance {
  Treatment treatment = Treatment::Strict;
  std::optional<Leniency> leniency{};
};

/// It leaves caches aside.
Allowance allowanceFor(const Step& step, const Company& company, const CatalogInfo& catalog);

/// Whether, by its reply, a step changed nothing: a read, a failure or a `false`.
bool changedNothing(const Step& step);

}  // namespace catspec::races
