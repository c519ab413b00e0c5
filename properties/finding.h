// One deviation, with the shortest sequence found for it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/violation.h"
#include "catspec/traces/files/trace.h"

namespace catspec {

/// How often a finding's sequence showed it.
struct Rate {
  int shown = 0;
  int runs = 0;
};

/// A program that shows a finding without catspec.
struct Reproduction {
  /// `py`, `java` or `sh`.
  std::string extension;
  std::string text;
};

/// Whether a user of Spark SQL can meet a finding. Those that they can come first.
enum class Reach : std::uint8_t { Sql, Untried, ApiOnly };

/// What came of saying a finding's sequence in Spark SQL.
struct SqlTrial {
  Reach reach = Reach::Untried;
  /// Why SQL did not show it or was not tried, in a sentence. It may quote the catalog.
  std::string reason;
  /// The statements that show it, if SQL does.
  std::string script;
};

/// Where in a recorded trace a finding is.
struct Sighting {
  std::string file;
  /// For each step of the finding's trace, its line in that file.
  std::vector<Position> lines;
  /// How many lines had this signature.
  std::uint64_t count = 1;
};

struct Finding {
  /// Of the trace's last step. Its positions are lines of the trace, whose header is line 1.
  Violation violation;
  /// Judging this as recorded gives the violation again.
  Trace trace;
  /// The catalog calls that the run had made when it first met it, shrinking aside.
  std::uint64_t callsToFind = 0;
  std::uint64_t callsToShrink = 0;
  /// Set if the sequence does not show it every time.
  std::optional<Rate> rate;
  /// Set if it comes from a recorded trace. Its own trace is then an excerpt.
  std::optional<Sighting> sighting;
  /// One more sentence for the reader, such as a flag that might explain it away.
  std::string hint;
  /// Set if the user has accepted it: their reason. It then fails no run.
  std::optional<std::string> knownReason;
  std::optional<Reproduction> reproduction;
  SqlTrial sql{};

  [[nodiscard]] const Signature& signature() const { return violation.signature; }
};

/// Adds a finding to a list that has each signature once, keeping the shorter and steadier of two.
/// True if the signature is new.
bool addFinding(std::vector<Finding>& findings, Finding finding);

}  // namespace catspec
