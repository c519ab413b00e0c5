// A trace that can be read several times, without being held in memory.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "catspec/model/state/entry.h"
#include "catspec/properties/replay/home_namespace.h"
#include "catspec/properties/replay/spool.h"

namespace catspec {

struct TraceFile;

class TraceSource {
 public:
  using Visitor = std::function<void(Step& step, Position line)>;

  /// Reads the trace through, so that one which is malformed or has no steps throws FormatError
  /// before any call is sent. What is no regular file, such as `-` or a pipe, is spooled.
  explicit TraceSource(const std::filesystem::path& path);
  /// `file` must outlive it.
  explicit TraceSource(const TraceFile& file);

  /// As messages call it.
  [[nodiscard]] const std::string& name() const { return name_; }
  /// With the catalog as the last `initialize` described it.
  [[nodiscard]] const TraceHeader& header() const { return header_; }
  /// Where it is cut short.
  [[nodiscard]] const std::vector<std::string>& warnings() const { return warnings_; }
  [[nodiscard]] Position firstLine() const { return firstLine_; }
  /// The first line of another client than that of the first line, if there is one.
  [[nodiscard]] std::optional<Position> secondClientLine() const { return secondClientLine_; }

  /// Fits the trace to a run in one namespace, as `moveHome` does, and gives that namespace.
  Namespace moveHome();

  /// Visits the steps that there were at first. Throws FormatError if the file has lost some.
  void forEach(const Visitor& visit) const;

  /// If set, `forEach` calls it before each step. It may throw.
  std::function<void()> beforeEachStep;

 private:
  void note(const Step& step, Position line);

  std::string name_;
  TraceHeader header_;
  std::vector<std::string> warnings_;
  std::size_t steps_ = 0;
  Position firstLine_ = 0;
  int firstClient_ = 0;
  std::optional<Position> secondClientLine_;
  HomeFinder homeFinder_;
  std::optional<Namespace> home_;
  /// The steps are in one of these three.
  std::filesystem::path path_;
  const TraceFile* file_ = nullptr;
  Spool spool_;
};

}  // namespace catspec
