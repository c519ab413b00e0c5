// The calls of a run that got no answer to judge, and why.
#pragma once

#include <bitset>
#include <cstdint>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "catspec/model/contract/call.h"
#include "catspec/model/contract/reply.h"
#include "catspec/model/judge/violation.h"

namespace catspec {

/// Whether the reply is a failure that the network may be to blame for.
inline bool isUnanswered(const Reply& reply) {
  return reply.isBareFailure() || reply.attribution == Attribution::Transient;
}

/// Whether the operator or the set-up kept the catalog from answering.
inline bool isObstructed(const Reply& reply) {
  return reply.attribution == Attribution::Denied || reply.attribution == Attribution::SetUp;
}

class FailureLog {
 public:
  /// Is told of every call.
  void note(const Call& call, const Reply& reply);
  /// Is also told of each bare failure that would be a violation if it were the catalog's. Until
  /// then, a bare `Other` passes for a refusal.
  void noteSuspect(const Reply& reply, const Signature& signature);
  /// Takes a failure out of the count, since the same call has gone on failing.
  void discount(const Reply& reply) { failures_ -= reply.hasUnknownEffect() ? 1 : 0; }
  /// The same for one that was noted as a suspect.
  void discountSuspect(const Signature& signature);
  /// The bare failures with this signature have proved to be the catalog's.
  void noteRecurring(const Signature& signature) { recurring_.insert(signature); }
  [[nodiscard]] bool isRecurring(const Signature& it) const { return recurring_.contains(it); }

  /// How many calls got no answer, through no proven fault of the catalog's.
  [[nodiscard]] std::uint64_t unanswered() const;
  /// Whether a suspect came again too often for the failures that hit the run's other calls to
  /// explain it: in `shown` of `runs` reruns, in each of which any of `calls` calls could show it.
  [[nodiscard]] bool isBeyondChance(const Signature& suspect, int shown, int runs,
                                    std::size_t calls = 1) const;

  /// Whether a call of the operation has ever succeeded.
  [[nodiscard]] bool hasWorked(Op op) const { return worked_[static_cast<std::size_t>(op)]; }
  /// For each operation that was `Denied` or failed in the `SetUp`, the first reason.
  [[nodiscard]] const std::map<std::pair<Op, Attribution>, std::string>& obstructions() const {
    return obstructions_;
  }

 private:
  std::uint64_t calls_ = 0;
  std::uint64_t failures_ = 0;
  std::map<Signature, std::uint64_t> suspects_;
  std::set<Signature> recurring_;
  std::bitset<kOpCount> worked_;
  std::map<std::pair<Op, Attribution>, std::string> obstructions_;
};

/// Why an obstructed call was not answered, such as `purgeTable is denied (HTTP 403)`.
std::string reasonFor(Op op, const Reply& obstructed);

/// The probability of at least `shown` successes in `runs` trials, each with that chance.
double chanceOfAtLeast(int shown, int runs, double chance);

}  // namespace catspec
