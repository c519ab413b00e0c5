// Telling a target's own bare failures from the network's, while a job's calls are under way.
#pragma once

#include <cstdint>
#include <set>
#include <string>
#include <utility>

#include "catspec/properties/session/session.h"

namespace catspec {

/// Has a call that went unanswered sent again, until it is answered or has failed too often for
/// chance while the control calls work.
class Resender {
 public:
  explicit Resender(Session& session) : session_(session) {}

  /// Is shown every step. Throws TargetError if the catalog is lost.
  bool wantsAgain(const Step& sent);

  /// Of the last call: whether it ended in a bare failure that is the catalog's,
  [[nodiscard]] bool failedSteadily() const { return failedSteadily_; }
  /// and whether it was answered only after it had gone unanswered, perhaps with effect.
  [[nodiscard]] bool wasAnsweredLate() const { return wasAnsweredLate_; }

 private:
  [[nodiscard]] bool isBeyondChance() const;

  Session& session_;
  std::uint64_t answered_ = 0;
  /// The failures that did not come again, or were the network's by their attribution.
  std::uint64_t passing_ = 0;
  /// How often the present call has failed.
  int failures_ = 0;
  bool failedSteadily_ = false;
  bool wasAnsweredLate_ = false;
  /// The operation and the start of the message of each failure that was steady.
  std::set<std::pair<Op, std::string>> steady_;
};

}  // namespace catspec
