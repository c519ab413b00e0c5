#include "catspec/cli/reports/lane_chart.h"

#include <algorithm>
#include <tuple>

namespace catspec::cli {

LaneChart laneChartOf(std::span<const StepLine> steps) {
  // At one instant starts come first, since calls that touch may have overlapped.
  std::vector<std::tuple<Micros, bool, const StepLine*>> events;
  for (const StepLine& step : steps) {
    if (step.timing) {
      events.emplace_back(step.timing->start, false, &step);
      events.emplace_back(std::max(step.timing->start, step.timing->end), true, &step);
    }
  }
  std::ranges::sort(events);

  LaneChart chart;
  for (const auto& [time, ends, step] : events) {
    std::vector<LaneChart::Bar>& lane = chart.lanes[step->timing->client];
    // A client makes one call at a time, so its next start also ends a call.
    if (!lane.empty() && lane.back().last == 0 && (!ends || lane.back().step == step)) {
      LaneChart::Bar& bar = lane.back();
      bar.last = std::max(chart.width, bar.first + std::to_string(bar.step->number).size() + 3);
      chart.width = bar.last + 2;
    }
    if (!ends) {
      lane.push_back({.step = step, .first = chart.width});
      chart.width += 2;
    }
  }
  return chart.lanes.size() > 1 ? chart : LaneChart{};
}

}  // namespace catspec::cli
