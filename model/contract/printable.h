// Helpers for text that comes from outside.
#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <string_view>

namespace catspec {

/// The length of the well-formed UTF-8 character that `text` starts with, or 0 if there is none.
std::size_t utf8Length(std::string_view text);

/// `text` made safe for a terminal: control characters, bidirectional ones too, and bytes that are
/// not UTF-8 are spelt as escapes, and whatever follows the first `limit` bytes becomes an
/// ellipsis.
std::string printable(std::string_view text, std::size_t limit = 200);

/// The message for a `name` that is none of `known`, with the nearest of them if one is near:
/// `unknown operation "loadTabel"; did you mean "loadTable"?`.
std::string unknownNameMessage(std::string_view what, std::string_view name,
                               std::span<const std::string_view> known);

}  // namespace catspec
