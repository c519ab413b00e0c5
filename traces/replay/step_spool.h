// Steps that are put aside, so that a trace of any length can be read again in little memory.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/traces/codec/descriptor.h"

namespace catspec {

/// Holds the text of steps, each with its line. All but the last `kBlockBytes` go to a temporary
/// file that has no name. Its methods throw std::system_error if that file fails.
class StepSpool {
 public:
  static constexpr std::size_t kBlockBytes = std::size_t{1} << 20U;

  /// `text` must be a step.
  void add(std::string_view text, std::uint64_t line);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] std::uint64_t bytes() const { return written_ + open_.bytes.size(); }

  /// Steps that are near each other are the cheapest to read in turn, in either direction.
  [[nodiscard]] Step at(std::size_t index) const;
  [[nodiscard]] std::uint64_t lineAt(std::size_t index) const;

 private:
  struct Block {
    /// The index of its first step.
    std::size_t first = 0;
    std::string bytes;
    /// Where each step starts in `bytes`.
    std::vector<std::size_t> starts;
  };
  struct Extent {
    std::size_t first = 0;
    std::uint64_t offset = 0;
    std::size_t bytes = 0;
  };

  void writeOpenBlock();
  /// From the start of that step to the end of its block.
  [[nodiscard]] std::string_view recordAt(std::size_t index) const;

  Descriptor file_;
  std::vector<Extent> extents_;
  std::uint64_t written_ = 0;
  std::size_t size_ = 0;
  Block open_;
  mutable Block lastRead_;
};

}  // namespace catspec
