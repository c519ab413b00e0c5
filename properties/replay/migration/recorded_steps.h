// What a trace itself shows of how far each of its replies can be relied on.
#pragma once

#include <vector>

#include "catspec/properties/replay/trace_source.h"

namespace catspec {

/// For each step, whether it is not known to come before or after some call on a related name, as
/// the lines have them, where one of the two is a write.
std::vector<bool> contendedSteps(const TraceSource& trace);

/// For each step, whether the earlier ones fail to account for its reply, as after another writer's
/// change. The contended steps that changed nothing are passed over.
std::vector<bool> unexplainedSteps(const TraceSource& trace, const std::vector<bool>& contended);

/// Whether the recorded reply shows that the call changed nothing.
bool hadNoEffect(const Step& step);

}  // namespace catspec
