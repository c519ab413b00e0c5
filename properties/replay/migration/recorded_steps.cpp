#include "catspec/properties/replay/migration/recorded_steps.h"

#include <algorithm>
#include <deque>
#include <limits>

#include "catspec/model/contract/mark.h"
#include "catspec/model/judge/judge.h"
#include "catspec/properties/replay/subjects.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec {
namespace {

/// A call is held against so many reads and so many writes on earlier lines.
constexpr std::size_t kCallsLookedBackOn = 4'096;

struct TimedCall {
  std::size_t index = 0;
  Timing timing;
  Role role = Role::Describes;
  bool reshapes = false;
  std::vector<Key> subjects;
  /// The latest end of this call and all before it in its list.
  Micros latestEnd = 0;
};

bool bearsOnWhatIsBelow(const TimedCall& above, const TimedCall& below) {
  return above.reshapes ||
         (below.reshapes && above.role != Role::Loads && above.role != Role::Alters);
}

bool areRelated(const TimedCall& one, const TimedCall& other) {
  return std::ranges::any_of(one.subjects, [&](const Key& mine) {
    return std::ranges::any_of(other.subjects, [&](const Key& theirs) {
      return mine == theirs || (isBelow(theirs, mine) && bearsOnWhatIsBelow(one, other)) ||
             (isBelow(mine, theirs) && bearsOnWhatIsBelow(other, one));
    });
  });
}

class RecentCalls {
 public:
  void markOverlaps(const TimedCall& call, std::vector<bool>& contended) const {
    const Timing& timing = call.timing;
    auto earlier = calls_.rbegin();
    for (; earlier != calls_.rend() && earlier->latestEnd >= timing.start; ++earlier) {
      const Micros end = earlier->timing.end;
      if ((end > timing.start ||
           (end == timing.start && earlier->timing.client != timing.client)) &&
          areRelated(*earlier, call)) {
        contended[earlier->index] = contended[call.index] = true;
      }
    }
    if (earlier == calls_.rend() && latestForgottenEnd_ > timing.start) {
      contended[call.index] = true;
    }
  }

  void add(TimedCall call) {
    call.latestEnd = std::max(call.timing.end, calls_.empty() ? 0 : calls_.back().latestEnd);
    calls_.push_back(std::move(call));
    if (calls_.size() > kCallsLookedBackOn) {
      latestForgottenEnd_ = calls_.front().latestEnd;
      calls_.pop_front();
    }
  }

 private:
  std::deque<TimedCall> calls_;
  Micros latestForgottenEnd_ = std::numeric_limits<Micros>::min();
};

}  // namespace

std::vector<bool> contendedSteps(const TraceSource& trace) {
  std::vector<bool> contended;
  RecentCalls reads;
  RecentCalls writes;
  trace.forEach([&](const Step& step, Position) {
    contended.push_back(false);
    const Operation& operation = describe(step.call.op);
    const std::optional<Mark> mark = markIn(step.call);
    if (!step.timing || operation.role == Role::Describes ||
        (mark && mark->changed == Changed::History)) {
      return;
    }
    TimedCall call{contended.size() - 1, *step.timing, operation.role,
                   mark || changesWhatExists(operation.op), subjectsOf(step.call)};
    std::ranges::transform(call.subjects, call.subjects.begin(), foldedWhole);
    writes.markOverlaps(call, contended);
    if (operation.writes) {
      reads.markOverlaps(call, contended);
    }
    (operation.writes ? writes : reads).add(std::move(call));
  });
  return contended;
}

Unexplained unexplainedSteps(const TraceSource& trace, const std::vector<bool>& contended) {
  const TraceHeader& header = trace.header();
  const Dialect dialect = header.catalog.dialect;
  Judge judge({header.catalog, Profile(dialect), header.empty, header.namespaces});
  Unexplained unexplained;
  trace.forEach([&](Step& step, Position) {
    const bool isPassedOver =
        !step.reply || (!markIn(step.call) && !describe(step.call.op).isIn(dialect)) ||
        (contended[unexplained.steps.size()] && !markIn(step.call) && hadNoEffect(step));
    if (!isPassedOver && step.reply->isBareFailure()) {
      step.reply->attribution = Attribution::Transient;
    }
    const Verdict verdict = isPassedOver ? Verdict() : judge.judge(step.call, *step.reply);
    const bool isWrong = verdict.violation && verdict.violation->signature.isOfState();
    unexplained.steps.push_back(verdict.followOn || isWrong);
    if (isWrong) {
      unexplained.rules.insert(verdict.violation->symptom.rule);
    }
  });
  return unexplained;
}

bool hadNoEffect(const Step& step) {
  return !describe(step.call.op).writes || (!tookEffect(step) && !step.reply->hasUnknownEffect());
}

}  // namespace catspec
