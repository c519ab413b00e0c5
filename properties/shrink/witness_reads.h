// The plainest reads that could show what a script has done.
#pragma once

#include <vector>

#include "catspec/properties/session/session.h"
#include "catspec/properties/shrink/forecast.h"

namespace catspec {

/// Reads of the names in a script's last call and last write, for the state before that last call.
/// They come in one fixed order, so that a fault which many calls can show is always reported
/// through the same one.
std::vector<Call> witnessReads(const Session& session, const Premises& premises,
                               const Script& script);

}  // namespace catspec
