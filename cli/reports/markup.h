// Text inside HTML and XML.
#pragma once

#include <string>
#include <string_view>

namespace catspec::cli {

/// `text` with what XML cannot hold or a reader cannot see spelt `\xNN`: control characters other
/// than tab and newline, bidirectional ones too, U+FFFE, U+FFFF, and bytes that are not UTF-8.
std::string fitForMarkup(std::string_view text);

/// `text` as the content of an element or of a quoted attribute: `fitForMarkup`, and with entities
/// for `&`, `<`, `>` and both quotes.
std::string escaped(std::string_view text);

}  // namespace catspec::cli
