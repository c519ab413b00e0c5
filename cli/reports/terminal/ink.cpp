#include "catspec/cli/reports/terminal/ink.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>

namespace catspec::cli {

Pen Pen::forStandardOutput() {
  const auto setting = [](const char* name) {
    const char* const value = std::getenv(name);
    return std::string_view(value != nullptr ? value : "");
  };
  return {isatty(STDOUT_FILENO) != 0 && setting("NO_COLOR").empty() && setting("TERM") != "dumb"};
}

std::string Pen::operator()(Ink ink, const std::string& text) const {
  return colours ? fmt::format("\x1b[{}m{}\x1b[0m", static_cast<int>(ink), text) : text;
}

}  // namespace catspec::cli
