// Text for a shell line.
#pragma once

#include <string>
#include <string_view>

#include "catspec/model/contract/shell_quoting.h"

namespace catspec::cli {

/// One word that a POSIX shell reads back as `text`, in quotes only if it needs them.
inline std::string shellWord(std::string_view text) {
  constexpr std::string_view kHarmless =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./:=,+@";
  if (!text.empty() && text.find_first_not_of(kHarmless) == std::string_view::npos) {
    return std::string(text);
  }
  return shellQuoted(text);
}

}  // namespace catspec::cli
