// What the judge gives up at a mark.
#pragma once

#include "catspec/model/contract/mark.h"
#include "catspec/model/rules/profile.h"
#include "catspec/model/state/state.h"

namespace catspec {

/// Forgets what the mark says may have changed, under each spelling that may be the marked name.
void forgetMarked(State& state, const Choices& choices, const Mark& mark);

}  // namespace catspec
