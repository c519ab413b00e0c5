// Text inside a shell line.
#pragma once

#include <string>
#include <string_view>

namespace catspec {

/// `text` in single quotes, as one word that a POSIX shell reads back as `text`.
inline std::string shellQuoted(std::string_view text) {
  std::string word = "'";
  for (const char byte : text) {
    word += byte == '\'' ? std::string("'\\''") : std::string(1, byte);
  }
  return word + "'";
}

}  // namespace catspec
