// Which rule a history breaks when no order explains one of its steps.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "catspec/model/judge/violation.h"
#include "catspec/properties/races/timeline.h"

namespace catspec::races {

/// The rule that two overlapping steps put to the test, if there is one.
std::optional<Rule> ruleTestedBy(const Timeline& timeline, std::size_t one, std::size_t other);

/// A rule for several clients, and the steps that bring it into play.
struct Blame {
  Signature signature;
  std::vector<std::size_t> steps;
};

/// The race, or failing that the other client's write, that bears on a step. Nothing if it is as
/// though one client had been at work.
std::optional<Blame> blameFor(const Timeline& timeline, std::size_t step);

}  // namespace catspec::races
