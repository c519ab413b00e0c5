// From the violations at lines of traces to findings, each signature once.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "catspec/properties/finding.h"
#include "catspec/properties/replay/line_tally.h"

namespace catspec {

/// Lines of a trace, the last of which shows a violation.
struct Excerpt {
  Trace trace;
  /// For each step, its line in the file.
  std::vector<Position> lines;
  std::string hint;
  std::uint64_t callsToFind = 0;

  void add(Step step, Position line) {
    trace.steps.push_back(std::move(step));
    lines.push_back(line);
  }
};

class Sightings {
 public:
  /// Counts a line. True if its signature is new, and so wants `illustrate`.
  bool count(const Signature& signature, const std::string& file, Position line);
  /// Makes the finding of a signature, with its secrets masked. The violation's positions are lines
  /// of the excerpt.
  void illustrate(Violation violation, const std::string& file, Excerpt excerpt);

  /// Each with its count, and with a hint that names its other lines.
  [[nodiscard]] std::vector<Finding> findings() const;

 private:
  std::map<Signature, LineTally> lines_;
  std::vector<Finding> findings_;
};

/// For a violation that another writer could explain.
inline constexpr const char* kSharedHint =
    "If others wrote to the catalog meanwhile, give --shared.";

/// Adds a sentence to a hint.
void addSentence(std::string& hint, const std::string& sentence);

}  // namespace catspec
