// How far a write reaches, given what the catalog now holds.
#pragma once

#include <span>

#include "catspec/properties/replay/online/ambiguity.h"

namespace catspec::online {

/// Sets the `reach` of each call that is still to be placed. A namespace that nobody is known to
/// have created may come and go with what is in it. So a write that could fill or empty one also
/// writes that namespace, and conflicts with every call in it.
void updateReach(std::span<const SharedFlight> calls, const State& state,
                 const Ambiguities& ambiguities);

}  // namespace catspec::online
