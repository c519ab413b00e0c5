// The failures in a recorded trace, which cannot be run again to see whose they are.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <tuple>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/judge.h"
#include "catspec/properties/races/company.h"
#include "catspec/properties/replay/line_tally.h"
#include "catspec/properties/report.h"
#include "catspec/traces/files/trace_header.h"

namespace catspec {

/// Attributes the bare failures of one trace, and tells whether enough else was judged.
class RecordedFailures {
 public:
  RecordedFailures(const TraceHeader& header, std::string file);

  /// Readies a step for the judge. A bare failure becomes `Recurring` once the same call has had it
  /// too often for chance, while others were answered; and else `Transient`. The reply to a call
  /// that the dialect lacks becomes unknown. True if the step was changed.
  bool attribute(Step& step, const Judge& judge, Position line, const races::Company& company = {});

  /// Is told what the judge made of the step.
  void note(const Verdict& verdict);

  /// Is told that the search gave up on a step, which already makes the trace no pass.
  void noteGivenUp() { hasGivenUp_ = true; }

  /// Adds the counts and notes, and why the trace is no pass if it is none.
  void concludeInto(Report& report) const;

 private:
  /// The bare failures of one call since it was last answered.
  struct Repeats {
    int count = 0;
    std::uint64_t answeredBefore = 0;
  };

  bool recurs(const Call& call);

  std::string file_;
  /// Whether catspec wrote the trace for a finding, at a time when a bare `Other` had no mark.
  bool isUnmarkedFinding_;
  FailureLog failures_;
  std::map<std::tuple<Op, Namespace, Identifier>, Repeats> repeats_;
  LineTally unansweredLines_;
  LineTally markedLines_;
  Remarks foreignCalls_;
  std::uint64_t answered_ = 0;
  std::uint64_t judged_ = 0;
  bool hasGivenUp_ = false;
  /// The lines that failed for a reason that is not the catalog's, in all and at the end.
  std::uint64_t failed_ = 0;
  std::uint64_t streak_ = 0;
  Position streakFrom_ = 0;
};

}  // namespace catspec
