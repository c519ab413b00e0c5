// Lines of a trace that are put aside on disk, to be read again.
#pragma once

#include <cstdint>
#include <cstdio>
#include <memory>
#include <string>
#include <string_view>

#include "catspec/model/contract/step.h"
#include "catspec/model/state/entry.h"

namespace catspec::online {

/// A step, where it stands in its file and how the file has it.
struct Line {
  Step step;
  Position position = 0;
  std::string text;
};

/// A temporary file without a name. All is appended before any is read.
class Spool {
 public:
  /// The offset of the line. A failure is reported only if the line is ever read.
  std::uint64_t append(Position position, std::string_view text);
  /// The line at an offset, which it moves on to the next. Throws `std::system_error`.
  Line read(std::uint64_t& offset);

 private:
  struct Close {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
  };

  std::unique_ptr<std::FILE, Close> file_;
  std::uint64_t size_ = 0;
  int error_ = 0;
};

}  // namespace catspec::online
