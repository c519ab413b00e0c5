#include "catspec/impls/iceberg_rest/text.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <memory>
#include <new>

#include "catspec/model/contract/error.h"

namespace catspec::iceberg_rest {
namespace {

constexpr std::size_t kMaxPrintableBytes = 600;
/// The longest text that libcurl is documented to take.
constexpr std::size_t kMaxUrlPartBytes = 8'000'000;

struct FreeCurlText {
  void operator()(char* text) const { curl_free(text); }
};
using CurlText = std::unique_ptr<char, FreeCurlText>;

/// libcurl takes a length of 0 to mean "up to the NUL", so it must be given a text that has one.
int lengthForCurl(std::string_view text) {
  if (text.size() > kMaxUrlPartBytes) {
    throw TargetError(fmt::format("a text of {} bytes is too long for a URL", text.size()));
  }
  return static_cast<int>(text.size());
}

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
  const CurlText encoded(curl_easy_escape(nullptr, std::string(text).c_str(), lengthForCurl(text)));
  return encoded ? encoded.get() : throw std::bad_alloc();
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
  int length = 0;
  const CurlText decoded(
      curl_easy_unescape(nullptr, std::string(text).c_str(), lengthForCurl(text), &length));
  return decoded ? std::string(decoded.get(), length) : throw std::bad_alloc();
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

std::vector<std::string> split(std::string_view text, std::string_view separator) {
  std::vector<std::string> parts;
  for (std::size_t at = 0; (at = text.find(separator)) != std::string_view::npos;) {
    parts.emplace_back(text.substr(0, at));
    text.remove_prefix(at + separator.size());
  }
  parts.emplace_back(text);
  return parts;
}

bool hasControlCharacter(std::string_view text) {
  return std::ranges::any_of(text, [](unsigned char c) { return c < 0x20 || c == 0x7F; });
}

bool isValidHeader(std::string_view name, std::string_view value) {
  return !name.empty() && std::ranges::all_of(name, isUnreserved) && !hasControlCharacter(value);
}

std::string asciiLine(std::string_view text) {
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
