// What a write was due that failed, without saying why, in a race.
#pragma once

#include <cstddef>
#include <optional>

#include "catspec/model/judge/judge.h"
#include "catspec/properties/races/history.h"
#include "catspec/properties/races/timeline.h"

namespace catspec::races {

/// What is wrong with a step's `Other` or `Unknown`, if the catalog gives it at a rate. Where the
/// call lost to another, so that the contract names its error, that is a wrong class. Otherwise an
/// `Other` may be a catalog's way to say that it is busy, and an `Unknown` is against advice.
/// Nothing for a step that overlaps no other.
std::optional<Anomaly> faultOfLoser(const Premises& premises, const Timeline& timeline,
                                    std::size_t step);

}  // namespace catspec::races
