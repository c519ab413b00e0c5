#include "catspec/properties/replay/migration/resender.h"

#include <algorithm>
#include <cmath>

namespace catspec {
namespace {

/// A call that the network is known to have lost is sent so often, and any other at most so often.
constexpr int kMostSendingsOfALostCall = 3;
constexpr int kMostSendings = 24;
constexpr std::size_t kMessageStart = 24;
constexpr std::size_t kMostSteadyFailuresKept = 1'000;

}  // namespace

bool Resender::wantsAgain(const Step& sent) {
  const Reply& reply = *sent.reply;
  failedSteadily_ = false;
  wasAnsweredLate_ = false;
  if (!isUnanswered(reply)) {
    ++answered_;
    wasAnsweredLate_ = failures_ > 0;
    passing_ += std::exchange(failures_, 0);
    return false;
  }
  ++failures_;
  std::pair failure{sent.call.op, reply.message.substr(0, kMessageStart)};
  const bool isFamiliar = reply.isBareFailure() && steady_.contains(failure);
  if (reply.isBareFailure() && failures_ > 1 && (isFamiliar || isBeyondChance())) {
    if (steady_.size() < kMostSteadyFailuresKept) {
      steady_.insert(std::move(failure));
    }
    failedSteadily_ = true;
    failures_ = 0;
    return false;
  }
  if (failures_ >= (reply.isBareFailure() ? kMostSendings : kMostSendingsOfALostCall)) {
    passing_ += std::exchange(failures_, 0);
    return false;
  }
  if (!isFamiliar) {
    session_.health.check(session_);
  }
  return true;
}

/// With the margins of `FailureLog::isBeyondChance`.
bool Resender::isBeyondChance() const {
  const auto others = static_cast<double>(passing_ + 1);
  const double chance = std::min(3 * others / static_cast<double>(answered_ + 100), 0.5);
  return failures_ > 2 && std::pow(chance, failures_ - 1) < 1e-4 / others;
}

}  // namespace catspec
