// The calls of a trace in the order in which they began, whatever the order of its lines.
#pragma once

#include <cstdint>
#include <exception>
#include <filesystem>
#include <functional>
#include <optional>
#include <vector>

#include "catspec/properties/replay/online/line_clock.h"
#include "catspec/properties/replay/online/start_queue.h"
#include "catspec/properties/replay/spool.h"
#include "catspec/traces/files/trace_reader.h"

namespace catspec::online {

/// Most traces are read once. A line that comes too late for the look-ahead, as that of a very slow
/// call does, spoils what was made of the calls around it. Then the rest is only searched for more
/// such lines, and the trace has to be read a second time, with each of them in its place.
class CallStream {
 public:
  static constexpr std::size_t kMostLateLines = 1'000'000;

  struct Options {
    /// Whether to give the calls in the order of the lines, as though each followed the last.
    bool ignoresTimes = false;
    /// Asked before each line and each call.
    std::function<bool()> shouldStop;
  };

  CallStream(const std::filesystem::path& path, Options options);

  [[nodiscard]] const TraceHeader& header() const { return header_; }
  /// Null at the end of this reading. Throws `Interrupted`, and FormatError past `kMostLateLines`.
  SharedFlight next(const CatalogInfo& catalog);
  /// Whether calls have overlapped or come from several clients, up to the look-ahead.
  [[nodiscard]] bool isConcurrent() const { return isConcurrent_; }

  /// Whether a line came too late, so that nothing which was made of this reading holds.
  [[nodiscard]] bool isSpoiled() const { return !isSecondReading_ && !late_.empty(); }
  /// Begins the second reading, at the end of a spoiled one. Throws std::system_error if a pipe
  /// could not be copied.
  void startAgain();

  [[nodiscard]] bool isEmpty() const { return lines_ == 0; }
  /// The malformed line at which the trace ends early, or null.
  [[nodiscard]] std::exception_ptr failure() const { return failure_; }
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  /// A step, where it stands in its file and how the file has it.
  struct Line {
    Step step;
    Position position = 0;
    std::string text;
  };
  struct LateLine {
    LineClock::Stamp stamp;
    /// In `lateText_`.
    std::size_t index = 0;
  };

  static Line lineIn(const Spool& spool, std::size_t index);
  bool readLine(Line& line);
  void keepCopyOf(const Line& line);
  void readMore();
  void putAside(const Line& line, const LineClock::Stamp& stamp);
  void enqueue(Line&& line, const LineClock::Stamp& stamp);

  std::filesystem::path path_;
  Options options_;
  std::optional<TraceReader> reader_;
  TraceHeader header_;
  /// Every line, if the trace cannot be opened a second time.
  std::optional<Spool> copy_;
  /// Why the copy is not whole, which matters only to a second reading.
  std::exception_ptr copyFailure_;
  Spool lateText_;
  /// In the second reading, those that are still to come, with the first to begin last.
  std::vector<LateLine> late_;
  std::exception_ptr failure_;
  std::vector<std::string> warnings_;
  bool isSecondReading_ = false;
  bool isConcurrent_ = false;
  /// How many steps the first reading found. The file may have grown since.
  std::uint64_t lines_ = 0;
  std::uint64_t linesReadAgain_ = 0;

  // Of this reading.
  LineClock clock_;
  StartQueue queue_;
  Position position_ = 0;
  bool isAtEnd_ = false;
};

}  // namespace catspec::online
