// The latest steps of a trace, kept so that a finding can show the lines that led to it.
#pragma once

#include <algorithm>
#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/model/state/entry.h"

namespace catspec {

/// A position tells the line of its step, and sets apart the steps that share a line.
inline constexpr unsigned kStepsInALineBits = 24;

/// The position of a step on `line` that follows the step at `last`.
constexpr Position positionAfter(Position last, std::size_t line) {
  return std::max(last + 1, Position{line} << kStepsInALineBits);
}

constexpr Position lineOf(Position position) { return position >> kStepsInALineBits; }

/// Holds the text of the last `kMostSteps` steps, or as many of them as fit in `kMostBytes`.
class StepWindow {
 public:
  static constexpr std::size_t kMostSteps = 20'000;
  static constexpr std::size_t kMostBytes = std::size_t{16} << 20U;

  /// Steps with their positions.
  struct Content {
    std::vector<Step> steps;
    std::vector<Position> positions;
  };

  /// Positions must grow, and `text` must be a step. `afterPause` says that the earlier calls had
  /// all ended when this one and the later ones began.
  void add(Position position, std::string text, bool afterPause);
  /// The step at a position, if it is still held.
  [[nodiscard]] std::optional<Step> at(Position position) const;
  /// What is held, from the first step that came after a pause.
  [[nodiscard]] Content content() const;

  [[nodiscard]] std::size_t size() const { return steps_.size(); }
  /// Whether it has every step that was added.
  [[nodiscard]] bool isWhole() const { return whole_; }
  /// Whether nine tenths of a limit are reached.
  [[nodiscard]] bool isNearlyFull() const {
    return steps_.size() > kMostSteps / 10 * 9 || bytes_ > kMostBytes / 10 * 9;
  }

 private:
  struct Held {
    Position position = 0;
    std::string text;
    bool afterPause = true;
  };

  std::deque<Held> steps_;
  std::size_t bytes_ = 0;
  bool whole_ = true;
};

}  // namespace catspec
