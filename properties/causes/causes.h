// Findings grouped by the fault behind them.
#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "catspec/properties/finding.h"

namespace catspec {

/// One fault, with all the findings that it gave. They are all known, or none is.
struct Cause {
  /// The worst of its findings'.
  Harm harm = Harm::WrongState;
  SqlReach reach = SqlReach::Untried;
  /// Indexes of findings. The one to show comes first: the plainest of the worst.
  std::vector<std::size_t> findings;
};

/// The worst harm first, and within a harm those that SQL reaches. It calls no catalog.
std::vector<Cause> causesOf(std::span<const Finding> findings);

/// For each finding, the index of the one among `accepted` whose fault it also has, if any. A loss
/// of data is never laid to a finding that lost none.
std::vector<std::optional<std::size_t>> tracedTo(std::span<const Finding> accepted,
                                                 std::span<const Finding> findings);

}  // namespace catspec
