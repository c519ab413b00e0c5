#include "catspec/impls/iceberg_rest/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

namespace catspec::iceberg_rest {
namespace {

constexpr std::size_t kMaxPrintableBytes = 600;

bool isUnreserved(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
         c == '.' || c == '_' || c == '~';
}

bool startsEscape(std::string_view text) {
  return text.size() >= 3 && text[0] == '%' &&
         std::isxdigit(static_cast<unsigned char>(text[1])) != 0 &&
         std::isxdigit(static_cast<unsigned char>(text[2])) != 0;
}

}  // namespace

std::string percentEncode(std::string_view text) {
  std::string encoded;
  for (const char c : text) {
    if (isUnreserved(c)) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

std::string completeEncoding(std::string_view text, std::string_view keep) {
  std::string encoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (keep.contains(text[i]) || startsEscape(text.substr(i))) {
      encoded += text[i];
    } else {
      encoded += percentEncode(text.substr(i, 1));
    }
  }
  return encoded;
}

std::string percentDecode(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (startsEscape(text.substr(i))) {
      decoded += static_cast<char>(std::stoi(std::string(text.substr(i + 1, 2)), nullptr, 16));
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

std::string replaceAll(std::string_view text, std::string_view from, std::string_view to) {
  std::string result;
  while (!from.empty()) {
    const std::size_t at = text.find(from);
    if (at == std::string_view::npos) {
      break;
    }
    result.append(text.substr(0, at)).append(to);
    text.remove_prefix(at + from.size());
  }
  result.append(text);
  return result;
}

std::string join(std::span<const std::string> parts, std::string_view separator) {
  std::string joined;
  for (std::size_t i = 0; i < parts.size(); ++i) {
    if (i > 0) {
      joined += separator;
    }
    joined += parts[i];
  }
  return joined;
}

std::string asciiLower(std::string text) {
  for (char& c : text) {
    if (c >= 'A' && c <= 'Z') {
      c = static_cast<char>(c - 'A' + 'a');
    }
  }
  return text;
}

bool hasControlCharacter(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return c < 0x20 || c == 0x7F; });
}

bool isValidHeader(std::string_view name, std::string_view value) {
  return !name.empty() && std::ranges::all_of(name, isUnreserved) && !hasControlCharacter(value);
}

std::string printable(std::string_view text) {
  std::string line;
  for (const char c : text) {
    if (line.size() >= kMaxPrintableBytes) {
      return line + "...";
    }
    if (c >= ' ' && c <= '~') {
      line += c;
    } else if (c == '\n' || c == '\r' || c == '\t') {
      line += ' ';
    } else {
      line += fmt::format("\\x{:02x}", static_cast<unsigned char>(c));
    }
  }
  return line;
}

}  // namespace catspec::iceberg_rest
