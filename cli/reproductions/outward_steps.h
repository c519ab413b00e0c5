// A finding's steps as someone without catspec must make them.
#pragma once

#include <vector>

#include "catspec/properties/session/scope.h"
#include "catspec/traces/files/trace.h"

namespace catspec::cli {

/// The steps with the user's table properties and namespace put in, no run's prefix, and secrets
/// masked. Steps that make that namespace come first, for a store that lacks it.
std::vector<Step> outwardSteps(const Trace& trace, const Confinement& confinement);

}  // namespace catspec::cli
