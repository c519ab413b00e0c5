// How a check shares out its time.
#pragma once

#include <atomic>
#include <chrono>
#include <cstddef>
#include <optional>

#include "catspec/properties/check.h"

namespace catspec {

/// The phases of a check take equal shares of what is left when each begins. The end is kept for
/// shrinking the last finding, the sweep and what the caller has to do afterwards. Without a limit,
/// time never runs out. Any thread may ask.
class Timetable {
 public:
  using Clock = std::chrono::steady_clock;

  /// `options` must outlive it.
  explicit Timetable(const CheckOptions& options) : options_(options) {}

  /// Starts the clock, now that the catalog is up.
  void start();
  /// Begins the search, the races or the crashes, for no longer than `most`.
  void beginPhase(std::optional<std::chrono::milliseconds> most = {});
  /// From now on, calls that are under way are not cut off.
  void letCallsFinish() { cutsOffCalls_ = false; }
  void noteFinding() { ++findings_; }

  /// Whether the phase should begin nothing new.
  [[nodiscard]] bool isPhaseOver() const;
  /// How long the phase may still begin something new.
  [[nodiscard]] Clock::duration timeLeftInPhase() const;
  /// The search's equal share of the whole time, if there is a limit.
  [[nodiscard]] std::optional<Clock::duration> timeForSearch() const;
  /// How long calls may still be made.
  [[nodiscard]] Clock::duration timeForCalls() const;
  /// When all must be done.
  [[nodiscard]] std::optional<Clock::time_point> deadline() const { return deadline_; }

 private:
  [[nodiscard]] Clock::time_point endOfCalls() const;
  [[nodiscard]] int phases() const;

  const CheckOptions& options_;
  Clock::time_point opened_ = Clock::now();
  std::chrono::milliseconds startUp_{};
  std::optional<Clock::time_point> deadline_;
  std::optional<Clock::time_point> endOfPhase_;
  int phasesBegun_ = 0;
  std::atomic<std::size_t> findings_ = 0;
  bool cutsOffCalls_ = true;
};

}  // namespace catspec
