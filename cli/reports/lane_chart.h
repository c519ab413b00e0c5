// Where the calls of a race go in a drawing with a lane for each client.
#pragma once

#include <cstddef>
#include <map>
#include <span>
#include <vector>

#include "catspec/cli/reports/step_lines.h"

namespace catspec::cli {

/// The columns keep the order of starts and ends but not their distance, so two bars overlap if the
/// calls did, however briefly.
struct LaneChart {
  struct Bar {
    const StepLine* step = nullptr;
    /// Both ends belong to the bar, which has room for the step's number.
    std::size_t first = 0;
    std::size_t last = 0;
  };

  /// By client, each from left to right.
  std::map<int, std::vector<Bar>> lanes;
  std::size_t width = 0;
};

/// Lays out the steps that have a timing, and points into `steps`. There are no lanes unless two
/// clients take part.
LaneChart laneChartOf(std::span<const StepLine> steps);

// Former names.
using Timeline [[deprecated]] = LaneChart;
[[deprecated]] inline constexpr auto& timelineOf = laneChartOf;

}  // namespace catspec::cli
