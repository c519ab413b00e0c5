#include "catspec/properties/generate/programme.h"

#include "catspec/properties/generate/crowds.h"
#include "catspec/properties/generate/roll_call/roll_call.h"

namespace catspec {
namespace {

/// The roll call starts once chance has found what it finds quickly, and takes two calls in five.
constexpr std::uint64_t kRollCallStarts = 3000;
constexpr std::uint64_t kPercentInTurns = 40;

}  // namespace

bool Programme::playWhatIsDue(SequenceBuilder& builder, std::uint64_t calls,
                              std::uint64_t mostCalls) {
  const std::vector<Step>& steps = builder.sequence().steps();
  const std::span<const Crowd> crowds = crowdSchedule();
  while (steps.empty() && crowd_ < crowds.size() && crowds[crowd_].due <= calls * share_.parts &&
         2 * crowds[crowd_].size <= mostCalls) {
    playCrowd(builder, crowds[std::exchange(crowd_, crowd_ + share_.parts)]);
  }
  while (steps.empty() && turn_ < roll_call::turns().size() &&
         kRollCallStarts / share_.parts + 100 * callsInTurns_ / kPercentInTurns <= calls) {
    roll_call::turns()[std::exchange(turn_, turn_ + share_.parts)](builder);
    callsInTurns_ += steps.size();
  }
  return !steps.empty();
}

}  // namespace catspec
