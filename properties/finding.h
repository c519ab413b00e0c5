// One deviation, with the shortest sequence found for it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/violation.h"
#include "catspec/properties/causes/harm.h"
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
enum class SqlReach : std::uint8_t { Sql, Untried, ApiOnly };

/// What came of saying a finding's sequence in Spark SQL.
struct SqlTrial {
  SqlReach reach = SqlReach::Untried;
  /// Why SQL did not show it or was not tried, in a sentence. It may quote the catalog.
  std::string reason;
  /// The statements that show it, if SQL does.
  std::string script;
};

/// What was left in the catalog after a finding's sequence.
struct Aftermath {
  Harm harm = Harm::WrongState;
  /// What is lost, in a sentence; otherwise empty.
  std::string loss;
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
  /// Set if the catalog was looked at after the sequence.
  std::optional<Aftermath> aftermath{};
  /// Whether the shrinker came to its end, so that what the sequence has is needed.
  bool isShrunk = false;
  /// Whether it goes away once each namespace that the sequence uses is created first.
  bool needsUncreatedNamespace = false;
  /// Other ways in which the same fault gave this signature. They are not stored in a report.
  std::vector<Finding> variants{};
  /// The least harm with which it fails its run.
  Harm failOn = Harm::WrongError;

  [[nodiscard]] const Signature& signature() const { return violation.signature; }
  /// By the aftermath, or else by what the trace itself shows.
  [[nodiscard]] Harm harm() const;
  [[nodiscard]] bool failsTheRun() const { return !knownReason && harm() <= failOn; }
  /// Whether the step with that index is one of the earlier calls that decide what was allowed.
  [[nodiscard]] bool restsOn(std::size_t index) const;
  /// Only a steady sequence that is fully shrunk is known to need all that it has.
  [[nodiscard]] bool hasSureTrigger() const { return isShrunk && !rate; }
  /// The index of the step at fault: the last, or the earlier write whose effect the last shows.
  [[nodiscard]] std::size_t stepAtFault() const;
  /// Whether it is of several clients or of a crash, so that its calls in turn would not show it.
  [[nodiscard]] bool isTimed() const { return !trace.steps.empty() && trace.steps.back().timing; }
};

/// `sql`, `untried` or `api-only`.
std::string_view nameOf(SqlReach reach);
/// The reach of that name, if there is one.
std::optional<SqlReach> reachNamed(std::string_view name);

/// Adds a finding to a list that has each signature once for each fault. Of two it keeps the worse,
/// and then the steadier and plainer, with the other as a variant if that has another trigger. It
/// is known only if both are. True if it is new.
bool addFinding(std::vector<Finding>& findings, Finding finding);

}  // namespace catspec
