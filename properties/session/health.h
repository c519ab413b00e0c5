// Telling a catalog that is lost from one that fails some calls.
#pragma once

#include <chrono>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "catspec/model/contract/call.h"
#include "catspec/model/contract/reply.h"

namespace catspec {

class Session;

/// Many failures prove nothing, since a run seeks out what a catalog gets wrong. So when they mount
/// up, the control calls are sent: plain ones, which worked when the run began. The catalog is lost
/// if those go on failing, or fail often.
class Health {
 public:
  using Clock = std::chrono::steady_clock;

  /// Is told of every reply, and of how long it took.
  void observe(const Reply& reply, Clock::duration took);
  /// Runs `check` if failures have mounted up. Throws TargetError if no call is worth sending.
  void checkIfDue(Session& session);
  /// Sends the control calls until they all work, which waits out a short outage. Throws
  /// TargetError if the catalog is lost.
  void check(Session& session);

  /// Why the catalog is taken for lost, once it is.
  [[nodiscard]] const std::optional<std::string>& loss() const { return loss_; }

  /// With the names of a sequence, starting from nothing. Without any, only a long streak of
  /// failures counts as a loss.
  std::vector<Call> controlCalls;

 private:
  bool sendControlCalls(Session& session, std::size_t& streak);
  [[nodiscard]] bool hasBeenSilent() const;
  [[noreturn]] void giveUp(const std::string& sign);

  /// It rises with each failure and falls with each answer.
  std::size_t concern_ = 0;
  /// How many checks in a row have found nothing wrong.
  unsigned calm_ = 0;
  /// The calls that have failed since the last answer, and how long they took.
  std::size_t streak_ = 0;
  Clock::duration silence_{};
  std::string lastFailure_;
  /// The recent control calls that were sent while the catalog was answering.
  std::size_t sampled_ = 0;
  std::size_t sampledFailures_ = 0;
  bool checking_ = false;
  std::optional<std::string> loss_;
};

}  // namespace catspec
