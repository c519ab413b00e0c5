#include "catspec/properties/session/failure_log.h"

#include <algorithm>
#include <boost/math/distributions/binomial.hpp>

#include "catspec/model/contract/printable.h"

namespace catspec {
namespace {

/// A run is taken to begin with one failure in so many calls, lest a lucky start prove too much.
constexpr double kAssumedCalls = 100;
/// A call may take two requests, and the measured share of failures may be too low.
constexpr double kChanceMargin = 3;
/// The risk of a false alarm from a run's first suspect. The n-th gets an n-th of it.
constexpr double kRiskOfFalseAlarm = 1e-4;
constexpr std::size_t kLongestCause = 300;

}  // namespace

void FailureLog::note(const Call& call, const Reply& reply) {
  ++calls_;
  if (!reply.error) {
    worked_.set(static_cast<std::size_t>(call.op));
  } else if (isObstructed(reply)) {
    obstructions_.try_emplace({call.op, reply.attribution}, reasonFor(call.op, reply));
  } else if (isUnanswered(reply) && reply.hasUnknownEffect()) {
    ++failures_;
  }
}

void FailureLog::noteSuspect(const Reply& reply, const Signature& signature) {
  failures_ += reply.hasUnknownEffect() ? 0 : 1;
  ++suspects_[signature];
}

void FailureLog::discountSuspect(const Signature& signature) {
  if (std::uint64_t& calls = suspects_[signature]; calls > 0) {
    --calls;
    --failures_;
  }
}

std::uint64_t FailureLog::unanswered() const {
  std::uint64_t count = failures_;
  for (const auto& [signature, calls] : suspects_) {
    count -= recurring_.contains(signature) ? calls : 0;
  }
  return count;
}

bool FailureLog::isBeyondChance(const Signature& suspect, int shown, int runs,
                                std::size_t calls) const {
  const auto own = suspects_.find(suspect);
  const bool isCounted = own != suspects_.end() && !recurring_.contains(suspect);
  const auto others = static_cast<double>(unanswered() - (isCounted ? own->second : 0) + 1);
  const double share = others / (static_cast<double>(calls_) + kAssumedCalls);
  const double chance = std::min(kChanceMargin * share * static_cast<double>(calls), 0.5);
  return chanceOfAtLeast(shown, runs, chance) < kRiskOfFalseAlarm / others;
}

std::string reasonFor(Op op, const Reply& obstructed) {
  const bool denied = obstructed.attribution == Attribution::Denied;
  const char* const otherwise = obstructed.wasWithheld() ? " is not sent" : " fails in the set-up";
  return std::string(nameOf(op)) + (denied ? " is denied" : otherwise) +
         (obstructed.message.empty() ? ""
                                     : " (" + printable(obstructed.message, kLongestCause) + ")");
}

double chanceOfAtLeast(int shown, int runs, double chance) {
  return shown <= 0 ? 1 : cdf(complement(boost::math::binomial(runs, chance), shown - 1));
}

}  // namespace catspec
