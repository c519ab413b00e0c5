// A finding's steps as someone without catspec must make them.
#pragma once

#include <vector>

#include "catspec/properties/session/scope.h"
#include "catspec/traces/files/trace.h"

namespace catspec::cli {

/// The steps that make the user's namespace, for a store that lacks it. They fail in one that has
/// it.
std::vector<Step> groundworkOf(const Trace& trace, const Confinement& confinement);

/// The steps with the user's table properties and namespace put in, no run's prefix, and secrets
/// masked. The groundwork comes first.
std::vector<Step> outwardSteps(const Trace& trace, const Confinement& confinement);

}  // namespace catspec::cli
