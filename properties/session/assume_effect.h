// Takes the model through a write that is known to have done its work.
#pragma once

#include <algorithm>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/judge.h"

namespace catspec {

/// Whether the model has an outcome for a write that is no error, nor the answer that nothing was
/// done.
inline bool canWork(const Judge& judge, const Call& call) {
  return std::ranges::any_of(judge.allowed(call).outcomes, [](const Outcome& outcome) {
    return !outcome.pattern.isError() && outcome.pattern.answer != false;
  });
}

/// For a step that `tookEffect`, perhaps in another sequence. False, with no move, if it cannot
/// here.
inline bool assumeEffect(Judge& judge, const Step& step) {
  // A staging succeeds by either answer, each with its own effect.
  if (describe(step.call.op).role == Role::Stages && step.reply->get<bool>() != nullptr) {
    judge.judge(step.call, *step.reply);
    return true;
  }
  return judge.assumeSuccess(step.call);
}

}  // namespace catspec
