#include "catspec/properties/session/health.h"

#include <algorithm>
#include <thread>

#include "catspec/model/contract/printable.h"
#include "catspec/properties/session/session.h"

namespace catspec {
namespace {

using namespace std::chrono_literals;

/// A failure weighs as much as so many answers, so concern grows where a fifth of the calls fail.
constexpr std::size_t kWeightOfFailure = 4;
/// So many failures in a row call for a check. Each check that finds all well doubles that, so
/// often.
constexpr std::size_t kFailuresBeforeCheck = 4;
constexpr unsigned kMostDoublings = 3;

/// The catalog is lost after so many failed control calls in a row, with these pauses between them,
constexpr std::size_t kLongestControlStreak = 24;
constexpr auto kPauseStep = 10ms;
/// or if three or more calls in a row have been waited for so long,
constexpr auto kLongestSilence = 20s;
/// or if in so many rounds they never all work,
constexpr int kMostControlRounds = 12;
/// or if a quarter of them fail, of at least so many.
constexpr std::size_t kSmallestSample = 40;

/// Where there are no control calls, it is lost after so many failures in a row.
constexpr std::size_t kLongestStreak = 50;
/// Once it is lost, clean-up goes on until so many calls in a row have failed.
constexpr std::size_t kLongestStreakAfterLoss = 4;

bool showsTrouble(const Reply& reply) { return isUnanswered(reply) || isObstructed(reply); }

}  // namespace

void Health::observe(const Reply& reply, Clock::duration took) {
  if (showsTrouble(reply)) {
    concern_ += kWeightOfFailure;
    ++streak_;
    // A slow refusal is no silence.
    silence_ += reply.hasUnknownEffect() ? took : Clock::duration();
    lastFailure_ = reply.message.empty() ? nameOf(*reply.error) : reply.message;
  } else if (reply.attribution != Attribution::NotSent) {
    concern_ -= concern_ > 0 ? 1 : 0;
    streak_ = 0;
    silence_ = {};
  }
}

bool Health::hasBeenSilent() const { return streak_ >= 3 && silence_ >= kLongestSilence; }

void Health::checkIfDue(Session& session) {
  if (loss_ && (streak_ >= kLongestStreakAfterLoss || hasBeenSilent())) {
    throw TargetError(*loss_);
  }
  if (loss_ || checking_) {
    return;
  }
  if (controlCalls.empty()) {
    if (streak_ >= kLongestStreak || hasBeenSilent()) {
      giveUp("the last " + std::to_string(streak_) + " calls failed");
    }
  } else if (concern_ >= (kWeightOfFailure * kFailuresBeforeCheck) << calm_ ||
             silence_ >= kLongestSilence / 4) {
    check(session);
  }
}

void Health::check(Session& session) {
  if (loss_) {
    throw TargetError(*loss_);
  }
  checking_ = true;
  // Until the first answer, the control calls only continue what called for them.
  std::size_t streak = streak_ > 0 ? 1 : 0;
  int rounds = 1;
  for (; !sendControlCalls(session, streak); ++rounds) {
    if (rounds == kMostControlRounds) {
      giveUp("plain calls that worked at first go on failing");
    }
    if (sampled_ >= kSmallestSample && 4 * sampledFailures_ >= sampled_) {
      giveUp(std::to_string(sampledFailures_) + " of " + std::to_string(sampled_) +
             " plain calls that worked at first have failed");
    }
  }
  checking_ = false;
  concern_ = 0;
  calm_ = rounds == 1 ? std::min(calm_ + 1, kMostDoublings) : 0;
  if (sampled_ > 2 * kSmallestSample) {
    sampled_ /= 2;
    sampledFailures_ /= 2;
  }
}

bool Health::sendControlCalls(Session& session, std::size_t& streak) {
  const Scope scope = session.freshScope();
  bool allWorked = true;
  for (const Call& call : controlCalls) {
    const bool failed = showsTrouble(session.send(scope.outward(call)));
    // An outage is one event, so only a call that follows an answer tells of the share.
    if (streak == 0) {
      ++sampled_;
      sampledFailures_ += failed ? 1 : 0;
    }
    streak = failed ? streak + 1 : 0;
    allWorked = allWorked && !failed;
    if (streak > kLongestControlStreak || hasBeenSilent()) {
      giveUp("the last " + std::to_string(streak_) + " calls failed, plain ones too");
    }
    std::this_thread::sleep_for(kPauseStep * streak);
  }
  return allWorked;
}

void Health::giveUp(const std::string& sign) {
  loss_ =
      "the catalog is lost: " + sign + ". The last failure was: " + printable(lastFailure_, 600);
  throw TargetError(*loss_);
}

}  // namespace catspec
