// What a script must find in the responses of one round to have reproduced a race.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "catspec/impls/iceberg_rest/wire.h"
#include "catspec/model/contract/step.h"

namespace catspec::iceberg_rest {

/// For each step, an object with the `status` of its last response and the parts of that response
/// that its recorded reply has. Throws `TargetError` for a reply that no response shows.
std::vector<Json> recordedOutcomes(std::span<const Step> steps);

/// A jq program that reads a line `STATUS BODY` for each step, and says whether they fit those
/// objects, which are in `$found`. `$p` is the scratch prefix, and `$keys` has the property keys
/// that the steps use.
extern const std::string_view kOutcomesFilter;

}  // namespace catspec::iceberg_rest
