// Finds the calls of a trace that were in flight together, whose order the file does not tell.
// It serves `OrderSearch` alone.
#pragma once

#include <cstddef>
#include <deque>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/model/judge/violation.h"

namespace catspec {

/// What is kept of a step that has been judged in the order of the lines.
struct JudgedStep {
  Position position = 0;
  /// As the file has it.
  std::string text;
  Timing timing;
  bool writes = false;
  bool isLost = false;
  /// Null for a legal reply.
  std::unique_ptr<Violation> violation;
};

/// Successive steps that overlap one another and no others. Most have one step.
struct Overlap {
  std::vector<JudgedStep> steps;
  /// Whether it overlaps a neighbour after all, because the look-ahead ran out.
  bool isCut = false;
  /// When its last call ended.
  Micros end = std::numeric_limits<Micros>::min();
};

/// Groups a stream of steps into overlaps. A line is written when its call ends, so a slow call
/// comes after the lines that it overlaps: hence steps are held back, up to `kLookAhead` of them or
/// `kLookAheadBytes` of their text. A step without an interval overlaps nothing by itself.
class OverlapFinder {
 public:
  static constexpr std::size_t kLookAhead = 1024;
  static constexpr std::size_t kLookAheadBytes = std::size_t{16} << 20U;

  void add(JudgedStep step);
  /// The oldest overlap, if it need not or cannot be held back any longer.
  std::optional<Overlap> take(bool atEnd);

 private:
  std::deque<Overlap> held_;
  std::size_t steps_ = 0;
  std::size_t bytes_ = 0;
  Micros takenUntil_ = std::numeric_limits<Micros>::min();
  Micros heldUntil_ = std::numeric_limits<Micros>::min();
};

// Former names.
using Tangle [[deprecated]] = Overlap;
using TangleFinder [[deprecated]] = OverlapFinder;

}  // namespace catspec
