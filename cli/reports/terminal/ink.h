// Colour on the terminal.
#pragma once

#include <cstdint>
#include <string>

namespace catspec::cli {

enum class Ink : std::uint8_t { Bold = 1, Faint = 2, Red = 31, Green = 32, Yellow = 33 };

/// Writes text in colour, or leaves it plain.
struct Pen {
  bool colours = false;

  /// It has colours only on a terminal that is not dumb, and not under NO_COLOR.
  static Pen forStandardOutput();

  std::string operator()(Ink ink, const std::string& text) const;
};

}  // namespace catspec::cli
