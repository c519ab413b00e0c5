#include "catspec/cli/reports/markup.h"

#include <algorithm>
#include <array>
#include <kainjow/mustache.hpp>
#include <utility>

#include "catspec/model/contract/printable.h"

namespace catspec::cli {

std::string fitForMarkup(std::string_view text) {
  using Spelling = std::pair<std::string_view, std::string_view>;
  // Where this differs from `printable`.
  static constexpr std::array<Spelling, 4> kSpellings{{{"\n", "\n"},
                                                       {"\t", "\t"},
                                                       {"\xEF\xBF\xBE", R"(\xef\xbf\xbe)"},
                                                       {"\xEF\xBF\xBF", R"(\xef\xbf\xbf)"}}};
  std::string out;
  while (!text.empty()) {
    const std::string_view character = text.substr(0, std::max<std::size_t>(utf8Length(text), 1));
    const auto* const special = std::ranges::find(kSpellings, character, &Spelling::first);
    out += special != kSpellings.end() ? std::string(special->second) : printable(character);
    text.remove_prefix(character.size());
  }
  return out;
}

std::string escaped(std::string_view text) {
  return kainjow::mustache::html_escape(fitForMarkup(text));
}

}  // namespace catspec::cli
