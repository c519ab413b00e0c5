#include "catspec/cli/config/variables.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "catspec/cli/exit_status.h"

namespace catspec::cli {
namespace {

/// Where the brace at the start of `text` closes. A default may hold braces, as in `{store}`.
std::size_t closingBrace(std::string_view text) {
  int depth = 0;
  for (std::size_t at = 0; at < text.size(); ++at) {
    depth += static_cast<int>(text[at] == '{') - static_cast<int>(text[at] == '}');
    if (depth == 0) {
      return at;
    }
  }
  return std::string_view::npos;
}

bool isVariableName(std::string_view name) {
  return !name.empty() && std::ranges::all_of(name, [](unsigned char letter) {
    return std::isalnum(letter) != 0 || letter == '_';
  });
}

}  // namespace

std::string withVariables(std::string_view text, std::vector<std::string>& secrets) {
  constexpr std::size_t kNowhere = std::string_view::npos;
  std::string result;
  for (std::size_t start = 0; (start = text.find("${")) != kNowhere;) {
    const bool escaped = start > 0 && text[start - 1] == '$';
    result += text.substr(0, start);
    text.remove_prefix(start + 1);
    if (escaped) {
      continue;
    }
    const std::size_t end = closingBrace(text);
    const std::string_view reference = end == kNowhere ? "" : text.substr(1, end - 1);
    const std::size_t mark = reference.find(":-");
    const std::string name(reference.substr(0, mark));
    if (!isVariableName(name) || reference.contains("${")) {
      throw UsageError("a variable is written ${NAME} or ${NAME:-DEFAULT}, and a plain ${ as $${");
    }
    const char* const value = std::getenv(name.c_str());
    if (value != nullptr && *value != '\0') {
      result += value;
      if (mark == kNowhere) {
        secrets.emplace_back(value);
      }
    } else if (mark != kNowhere) {
      result += reference.substr(mark + 2);
    } else {
      throw UsageError("the environment variable " + name + " is not set, or is empty");
    }
    text.remove_prefix(end + 1);
  }
  return result.append(text);
}

}  // namespace catspec::cli
