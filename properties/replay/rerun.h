// One trace, run again on a catalog.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catspec/properties/replay/adaptation.h"
#include "catspec/properties/replay/commit_ids.h"
#include "catspec/properties/replay/engine_types.h"
#include "catspec/properties/replay/found_objects.h"
#include "catspec/properties/replay/line_tally.h"
#include "catspec/properties/replay/run_log.h"
#include "catspec/properties/replay/trace_source.h"
#include "catspec/properties/session/sequence.h"
#include "catspec/traces/files/trace.h"
#include "catspec/traces/replay/rebinder.h"

namespace catspec {

/// A whole trace, with where its steps are.
struct TraceFile {
  /// As messages call it.
  std::string name;
  Trace trace;
  std::vector<Position> lines;
  std::vector<std::string> warnings;
};

/// Throws FormatError, also for a trace without steps.
TraceFile readTraceFile(const std::filesystem::path& path);

/// What reruns have to tell, beside their violations.
struct RerunRemarks {
  /// Where the calls that were sent are not the recorded ones.
  Remarks adaptations;
  /// Where a legal reply is not the recorded one.
  Remarks differences;
  std::uint64_t setUp = 0;
  std::uint64_t commits = 0;
  /// Of the recorded steps, how many were sent, and how many of those had a reply to compare.
  std::uint64_t sent = 0;
  std::uint64_t compared = 0;
  /// How many of the sent steps bore on a rule.
  std::uint64_t judged = 0;
  /// How many steps worked in the trace, and now fail or cannot be sent.
  std::uint64_t nowFailing = 0;
};

struct RerunOptions {
  /// As for `adapt`.
  bool anyName = false;
  /// The types that the target takes, if not those of its dialect. It is then no engine's plugin.
  std::optional<TypeSystem> types;
  /// Whether the sequence keeps its steps for as long as the log is short.
  bool keepsShortRun = false;
};

/// What came of one recorded call.
struct Attempt {
  /// The call that stood for it, with its reply; null if none was sent. It is valid until the next.
  const Step* sent = nullptr;
  /// What the job would miss in that.
  std::vector<Gap> gaps;
  /// Whether a table was dropped and created in place of being replaced.
  bool wasRecreated = false;
  /// Whether each version, time and id in it is known to be the target's own.
  bool isRebound = true;
  /// Whether it left a data commit out.
  bool missesData = false;
};

/// Sets up what a trace found already there, and sends its calls one at a time, in a fresh scope.
class Rerun {
 public:
  /// Its sequence keeps every step. `anyName` is as for `adapt`.
  Rerun(Session& session, const TraceFile& file, bool anyName, RerunRemarks& remarks);
  /// Its steps go to `log`, and its sequence forgets them. All must outlive it.
  Rerun(Session& session, const TraceSource& trace, const RerunOptions& options,
        RerunRemarks& remarks, RunLog& log);

  /// Throws Interrupted or TargetError, after which the sequence still has what was run.
  void run();

  /// The two parts of `run`, for one who does their own comparing. They throw likewise.
  Attempt setUp(const SetUpCall& found);
  Attempt runStep(const Step& recorded, Position line);

  /// Those that the target is sent.
  [[nodiscard]] TypeSystem types() const {
    return options_.types.value_or(typeSystemOf(sequence_.session().info().dialect));
  }
  [[nodiscard]] Sequence& sequence() { return sequence_; }
  /// Without a log: for each step of the sequence, the line that it was sent for.
  [[nodiscard]] const std::vector<Position>& lines() const { return lines_; }

  /// If set, it is shown each step, and says whether that call is to be sent again.
  std::function<bool(const Step&)> wantsAgain;

 private:
  void compare(const Step& recorded, const Attempt& attempt, Position line);
  /// Adapts and sends a call.
  Attempt send(Step step, Position line);
  const Step& sendAsItIs(const Call& call, Position line);
  bool fitsInScope(Call& call, Position line);
  Attempt doWithoutStaging(const Step& recorded, Position line);
  void commitUnseenData(const Step& recorded, Position line);

  std::unique_ptr<TraceSource> ownTrace_;
  const TraceSource& trace_;
  RerunOptions options_;
  RerunRemarks& remarks_;
  RunLog* log_ = nullptr;
  Sequence sequence_;
  Rebinder rebinder_;
  CommitIds commitIds_;
  std::vector<Position> lines_;
  /// The version that each table was last recorded with, if no write has been recorded since.
  std::map<Identifier, std::optional<std::string>> versions_;
  /// What the trace has staged, for a target that stages nothing.
  std::map<Identifier, Call> staged_;
};

}  // namespace catspec
