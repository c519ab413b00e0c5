// The trace that the proxy writes.
#pragma once

#include <chrono>
#include <deque>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "catspec/traces/codec/secrets.h"
#include "catspec/traces/files/trace_writer.h"

namespace catspec::proxy {

/// Tells the user something, in a sentence without its full stop.
using Warn = std::function<void(const std::string&)>;

/// Times steps, masks them and writes them. A failure ends the writing and throws nothing. It is
/// not thread-safe.
class TraceLog {
 public:
  /// A trace that is already at `path` is first moved to a free name beside it.
  TraceLog(const std::filesystem::path& path, const TraceHeader& header, Warn warn);

  /// Microseconds since the trace began. No two readings are equal.
  Micros now();

  /// Keeps these out of the steps to come.
  void hide(const Secrets& secrets);

  /// Writes a step that began at `start` and ends now. Its client is the first that was idle all
  /// that time, since a server holds no state for one. False if the step does not fit in a line.
  bool write(Step step, Micros start);

  /// Ends the writing for that reason.
  void stop(const std::string& problem);
  /// Why the writing has ended, if it has.
  [[nodiscard]] const std::optional<std::string>& problem() const { return problem_; }

 private:
  Timing timingFrom(Micros start);
  /// The step without secrets, if it fits in a line.
  std::optional<Step> masked(Step step);

  Warn warn_;
  std::optional<TraceWriter> writer_;
  std::optional<std::string> problem_;
  std::chrono::steady_clock::time_point origin_ = std::chrono::steady_clock::now();
  Micros lastReading_ = 0;
  /// By client.
  std::vector<Micros> busyUntil_;
  /// A server may hand out new credentials with every load, so only the latest are kept, and those
  /// that have turned up in a step.
  std::deque<std::string> latestSecrets_;
  Secrets echoedSecrets_;
};

}  // namespace catspec::proxy
