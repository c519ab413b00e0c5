// The cases that a check gives the invariants: a few plain calls on a few names.
#pragma once

#include <rapidcheck/Gen.h>

#include "catspec/properties/invariants/call_sequences.h"
#include "catspec/properties/invariants/promises.h"

namespace catspec {

/// Cases for a probed catalog that can make tables or views. Each makes a namespace and a table or
/// a view in it, or one of each, and goes on with one to five calls as RapidCheck's size grows.
rc::Gen<CallSequence> shortCases(const Session& session, Promise::Needs needs);

}  // namespace catspec
