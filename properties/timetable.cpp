#include "catspec/properties/timetable.h"

#include <algorithm>

namespace catspec {
namespace {

/// The sweep gets one part in so many of the time, and so does shrinking after the last phase.
constexpr int kPartsForSweep = 50;
constexpr int kPartsForLastFinding = 20;

}  // namespace

void Timetable::start() {
  const Clock::time_point now = Clock::now();
  startUp_ = std::chrono::duration_cast<std::chrono::milliseconds>(now - opened_);
  if (options_.time) {
    deadline_ = now + *options_.time;
  }
}

Timetable::Clock::time_point Timetable::endOfCalls() const {
  const std::chrono::milliseconds time = options_.time.value_or(std::chrono::milliseconds());
  const std::chrono::milliseconds afterwards =
      options_.timeAfterwards ? std::min(options_.timeAfterwards(findings_, startUp_), time / 2)
                              : std::chrono::milliseconds();
  return deadline_.value_or(Clock::time_point::max()) - afterwards - time / kPartsForSweep;
}

int Timetable::phases() const {
  return 1 + (options_.race.clients > 1 ? 1 : 0) + (options_.crash.kill ? 1 : 0);
}

void Timetable::beginPhase(std::optional<std::chrono::milliseconds> most) {
  const Clock::time_point now = Clock::now();
  endOfPhase_ = most ? std::optional(now + *most) : std::nullopt;
  if (deadline_) {
    const Clock::time_point share = now + (endOfCalls() - now) / (phases() - phasesBegun_);
    endOfPhase_ = std::min(share, endOfPhase_.value_or(share));
  }
  ++phasesBegun_;
}

bool Timetable::isPhaseOver() const { return timeLeftInPhase() <= Clock::duration::zero(); }

Timetable::Clock::duration Timetable::timeLeftInPhase() const {
  if (!endOfPhase_) {
    return Clock::duration::max();
  }
  const auto slack = options_.time.value_or(std::chrono::milliseconds()) / kPartsForLastFinding;
  return std::min(*endOfPhase_, endOfCalls() - slack) - Clock::now();
}

std::optional<Timetable::Clock::duration> Timetable::timeForSearch() const {
  return options_.time ? std::optional(Clock::duration(*options_.time) / phases()) : std::nullopt;
}

Timetable::Clock::duration Timetable::timeForCalls() const {
  return deadline_ && cutsOffCalls_ ? endOfCalls() - Clock::now() : Clock::duration::max();
}

}  // namespace catspec
