// Lists of words, as options and our tables about them are written. Private to this library.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace catspec::warehouse {

/// The parts of `text` between separators. Empty text has one part.
std::vector<std::string> partsOf(std::string_view text, char separator);

/// Whether one of the names is exactly `name`.
bool isAmong(const std::vector<std::string>& names, const std::string& name);

/// Whether `word` is in a list that is parted by spaces. A `*` in an item stands for any text.
bool isListed(std::string_view list, std::string_view word);

}  // namespace catspec::warehouse
