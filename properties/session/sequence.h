// One sequence of calls: run in a scope of its own, judged as it goes, and cleaned up after.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "catspec/properties/session/session.h"

namespace catspec {

/// A violation, and the step that showed it.
struct Incident {
  std::size_t step = 0;
  Violation violation;
  /// Whether it is one only if the sequence's bare failures are the catalog's, which a rerun must
  /// show. Otherwise it stands whatever those calls did.
  bool needsRerun = false;
};

/// Gives each bare failure among the steps that attribution.
void attributeBareFailures(std::span<Step> steps, Attribution attribution);

/// Runs calls on a session's catalog, starting from nothing. Names are without the scope's prefix.
class Sequence {
 public:
  /// The position of the first step: its line in a trace that has a header.
  static constexpr Position kFirstPosition = 2;

  Sequence(Session& session, Premises premises);
  explicit Sequence(Session& session) : Sequence(session, session.premises()) {}
  Sequence(const Sequence&) = delete;
  Sequence& operator=(const Sequence&) = delete;
  /// Cleans up, if that has not been done.
  ~Sequence();

  /// Sends a call and judges its reply, which is valid until the next call. `initialize` is
  /// answered from the session, and a call that cannot be confined with `Unsupported`. Throws
  /// Interrupted, OutOfTime or TargetError.
  const Reply& run(Call call);

  /// Whether `run` would send the call to the catalog.
  [[nodiscard]] bool admits(const Call& call) const;

  /// Drops the steps so far, with their incidents, so that a long sequence needs no more memory
  /// than a short one. Indices of steps start from 0 again, and positions go on.
  void forgetSteps();

  /// Removes what the sequence made. What cannot be removed goes to the session's leftovers.
  void cleanUp();

  [[nodiscard]] Session& session() const { return session_; }
  [[nodiscard]] const Premises& premises() const { return premises_; }
  [[nodiscard]] const Judge& judge() const { return judge_; }
  [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }
  [[nodiscard]] const Verdict& lastVerdict() const { return verdict_; }
  [[nodiscard]] const std::vector<Incident>& incidents() const { return incidents_; }
  /// Whether the catalog may hold what no legal state does, so that going on is pointless.
  [[nodiscard]] bool isCorrupted() const { return corrupted_; }

  /// The indices of the steps that failed in a way that the network may be to blame for.
  [[nodiscard]] const std::vector<std::size_t>& unansweredSteps() const { return unanswered_; }
  /// The profile as the sequence has narrowed it, with nothing concluded from those steps.
  [[nodiscard]] const Profile& certainProfile() const {
    return (cautiousJudge_ ? *cautiousJudge_ : judge_).profile();
  }
  /// The steps up to an incident, with bare failures attributed so that judging them gives it
  /// again.
  [[nodiscard]] std::vector<Step> stepsTo(const Incident& incident) const;

 private:
  void judgeReply(const Call& call, const Reply& reply);
  bool remove(const Key& key, Kinds kinds);
  void removeChildren(const Key& ns);

  Session& session_;
  Premises premises_;
  Scope scope_;
  /// It takes each bare failure for the catalog's.
  Judge judge_;
  /// From the first bare failure on, a judge that takes each for the network's.
  std::optional<Judge> cautiousJudge_;
  std::vector<std::size_t> unanswered_;
  /// About how many objects there are to remove.
  std::size_t objects_ = 0;
  std::vector<Step> steps_;
  std::size_t forgotten_ = 0;
  Verdict verdict_;
  std::vector<Incident> incidents_;
  bool corrupted_ = false;
  bool clean_ = true;
};

}  // namespace catspec
