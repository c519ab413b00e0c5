// A race as a shell script, whose racers are background jobs.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "catspec/impls/iceberg_rest/iceberg_rest.h"
#include "catspec/model/contract/step.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::iceberg_rest {

/// Whether calls of two clients overlap.
bool isRace(std::span<const Step> steps);

/// What `curlReproduction` gives for such steps. A call that was answered before another was sent
/// is so in each round, so the recorded replies are no more legal there than in the finding.
std::string curlRace(const RestOptions& target, Properties options, std::span<const Step> steps,
                     std::string_view comment, const Secrets& secrets);

}  // namespace catspec::iceberg_rest
