// What atomic types can hold.
#pragma once

#include <optional>
#include <string_view>

namespace catspec {

/// The digits of a number type: in all, and after the point.
struct Digits {
  int precision = 0;
  int scale = 0;
};

/// The digits of `decimal(p,s)`, or those that an integral type needs; nothing for other types.
std::optional<Digits> digitsOf(std::string_view type);

/// Whether every value of the atomic type `from` is also a value of `to`, so that a catalog may
/// store the one as the other.
bool isLossless(std::string_view from, std::string_view to);

}  // namespace catspec
