// Whether a write did its work, by its reply alone.
#pragma once

#include "catspec/model/contract/step.h"

namespace catspec {

/// Whether the reply to a write is neither an error nor the answer that nothing was done.
inline bool tookEffect(const Reply& reply) {
  const bool* const answer = reply.get<bool>();
  return !reply.error && (answer == nullptr || *answer);
}

/// Whether a step is a write that did its work.
inline bool tookEffect(const Step& step) {
  return describe(step.call.op).writes && step.reply && tookEffect(*step.reply);
}

}  // namespace catspec
