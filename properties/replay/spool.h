// Steps that are put aside, so that a trace of any length can be read again in little memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/model/state/entry.h"
#include "catspec/traces/codec/descriptor.h"

namespace catspec {

/// Holds the text of steps, each with its position, to be read in any order. All but about the last
/// mebibyte go to a temporary file that has no name. Its methods throw std::system_error if that
/// file fails.
class Spool {
 public:
  /// `text` must be a step.
  void add(std::string_view text, Position position);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint64_t bytes() const { return written_ + unwritten_.size(); }

  [[nodiscard]] Step at(std::size_t index) const;
  /// It is valid until the spool is next used.
  [[nodiscard]] std::string_view textAt(std::size_t index) const;
  [[nodiscard]] Position positionAt(std::size_t index) const;

 private:
  /// Steps that are read from the file together.
  struct Block {
    /// The index of the first.
    std::size_t first = 0;
    std::uint64_t offset = 0;
  };

  void writeOut();
  [[nodiscard]] std::string_view bytesOf(std::size_t block) const;
  /// The bytes from the start of that step on.
  [[nodiscard]] std::string_view recordAt(std::size_t index) const;

  Descriptor file_;
  std::uint64_t written_ = 0;
  /// The blocks that follow those in the file.
  std::string unwritten_;
  std::vector<Block> blocks_;
  std::size_t size_ = 0;
  /// The block that was last read from the file, and its bytes.
  mutable std::optional<std::size_t> lastRead_;
  mutable std::string lastBytes_;
};

}  // namespace catspec
