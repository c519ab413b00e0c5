#include "catspec/impls/warehouse/word_lists.h"

#include <algorithm>

namespace catspec::warehouse {
namespace {

bool matches(std::string_view item, std::string_view word) {
  const std::size_t star = item.find('*');
  return star == std::string_view::npos
             ? item == word
             : word.size() + 1 >= item.size() && word.starts_with(item.substr(0, star)) &&
                   word.ends_with(item.substr(star + 1));
}

}  // namespace

std::vector<std::string> partsOf(std::string_view text, char separator) {
  std::vector<std::string> parts(1);
  for (const char letter : text) {
    if (letter == separator) {
      parts.emplace_back();
    } else {
      parts.back() += letter;
    }
  }
  return parts;
}

bool isAmong(const std::vector<std::string>& names, const std::string& name) {
  return std::ranges::find(names, name) != names.end();
}

bool isListed(std::string_view list, std::string_view word) {
  for (std::size_t start = 0; start < list.size();) {
    const std::size_t end = std::min(list.find(' ', start), list.size());
    if (matches(list.substr(start, end - start), word)) {
      return true;
    }
    start = end + 1;
  }
  return false;
}

}  // namespace catspec::warehouse
