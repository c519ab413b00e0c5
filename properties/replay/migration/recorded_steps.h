// What a trace itself shows of how far each of its replies can be relied on.
#pragma once

#include <vector>

#include "catspec/model/judge/violation.h"
#include "catspec/properties/replay/trace_source.h"

namespace catspec {

/// For each step, whether it is not known to come before or after some call on a related name, as
/// the lines have them, where one of the two is a write.
std::vector<bool> contendedSteps(const TraceSource& trace);

/// The replies that the earlier steps fail to account for, as after another writer's change.
struct Unexplained {
  /// For each step, whether it has such a reply.
  std::vector<bool> steps;
  /// The rules that those replies go against.
  RuleSet rules;
};

/// The contended steps that changed nothing are passed over.
Unexplained unexplainedSteps(const TraceSource& trace, const std::vector<bool>& contended);

/// Whether the recorded reply shows that the call changed nothing.
bool hadNoEffect(const Step& step);

}  // namespace catspec
