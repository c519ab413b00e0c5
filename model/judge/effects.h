// Applying outcomes to the state and the profile, and giving up what can no longer be trusted.
#pragma once

#include <span>

#include "catspec/model/judge/outcome.h"
#include "catspec/model/rules/profile.h"
#include "catspec/model/state/state.h"

namespace catspec {

/// Moves to what holds whichever of the outcomes came about; there must be at least one. With
/// several, each name keeps only what they agree on.
void applyOutcomes(std::span<const Outcome* const> outcomes, State& state, Profile& profile);

/// Forgets what is at a key and under it, so that any reply about it is taken as news.
void forget(State& state, const Key& key);

/// Forgets the definition and properties of what is at a key, but not that it is there.
void forgetContent(State& state, const Key& key);

}  // namespace catspec
