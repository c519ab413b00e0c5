// Reads a trace step by step.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/traces/files/object_splitter.h"
#include "catspec/traces/files/trace_header.h"

namespace catspec {

/// Streams a trace in any form that docs/reference/traces.md lists, and holds one step at a time.
/// The constructor and `next` throw FormatError as `FILE:LINE: cause`, which ends the reading.
class TraceReader {
 public:
  /// `-` is standard input.
  explicit TraceReader(const std::filesystem::path& path);

  [[nodiscard]] const TraceHeader& header() const { return header_; }

  /// None at the end.
  std::optional<Step> next();

  /// The line on which the last step starts, counted from 1.
  [[nodiscard]] std::size_t line() const { return objects_.line(); }
  /// The last step as the file has it, until the next is read.
  [[nodiscard]] std::string_view text() const { return objects_.text(); }

  /// Throws FormatError that blames the last step, or the header before any step is read.
  [[noreturn]] void fail(std::string_view cause) const { objects_.fail(cause); }

  /// Each as `FILE:LINE: cause`. They are complete once `next` has given none.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return objects_.warnings(); }

 private:
  ObjectSplitter objects_;
  TraceHeader header_;
  /// The first object, when it turned out to be a step.
  std::optional<JsonValue> firstStep_;
};

}  // namespace catspec
