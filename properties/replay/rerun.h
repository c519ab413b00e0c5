// One trace, run again on a catalog.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "catspec/properties/replay/line_tally.h"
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
};

/// Sets up what a trace found already there, and sends its calls one at a time, in a fresh scope.
class Rerun {
 public:
  /// `anyName` is as for `adapt`.
  Rerun(Session& session, const TraceFile& file, bool anyName, RerunRemarks& remarks)
      : file_(file), anyName_(anyName), remarks_(remarks), sequence_(session) {}

  /// Throws Interrupted or TargetError, after which the sequence still has what was run.
  void run();

  [[nodiscard]] Sequence& sequence() { return sequence_; }
  /// For each step of the sequence, the line that it was sent for.
  [[nodiscard]] const std::vector<Position>& lines() const { return lines_; }

 private:
  void setUp();
  void runStep(const Step& recorded, Position line);
  /// Adapts and sends a call. Null if it is skipped.
  const Reply* send(const Step& step, Position line);
  void commitUnseenData(const Step& recorded, Position line);

  const TraceFile& file_;
  bool anyName_;
  RerunRemarks& remarks_;
  Sequence sequence_;
  Rebinder rebinder_;
  std::vector<Position> lines_;
  /// The version that each table was last recorded with, if no write has been recorded since.
  std::map<Identifier, std::optional<std::string>> versions_;
};

}  // namespace catspec
