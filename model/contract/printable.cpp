#include "catspec/model/contract/printable.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <numeric>
#include <utility>
#include <vector>

namespace catspec {
namespace {

/// Levenshtein distance, without regard to letter case.
std::size_t spellingDistance(std::string_view left, std::string_view right) {
  const auto lower = [](char letter) { return std::tolower(static_cast<unsigned char>(letter)); };
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : left) {
    std::size_t diagonal = row[0]++;
    for (std::size_t column = 1; column < row.size(); ++column) {
      const std::size_t replace = diagonal + (lower(letter) == lower(right[column - 1]) ? 0 : 1);
      diagonal =
          std::exchange(row[column], std::min({replace, row[column] + 1, row[column - 1] + 1}));
    }
  }
  return row.back();
}

/// Unicode's Bidi_Control characters, which reorder the text around them, and the separators of
/// lines and paragraphs.
constexpr auto kLayoutControls =
    std::to_array<char32_t>({0x061C, 0x200E, 0x200F, 0x2028, 0x2029, 0x202A, 0x202B, 0x202C, 0x202D,
                             0x202E, 0x2066, 0x2067, 0x2068, 0x2069});

/// Whether a character is a C0 or C1 control, DEL, or one of those.
bool isControlCharacter(char32_t point) {
  return point < 0x20 ||
         (point >= 0x7F && (point < 0xA0 || std::ranges::count(kLayoutControls, point) > 0));
}

struct Utf8Character {
  char32_t point = 0;
  /// 0 if the bytes are not well formed.
  std::size_t length = 0;
};

Utf8Character firstCharacterOf(std::string_view text) {
  utf8proc_int32_t point = 0;
  const utf8proc_ssize_t length = utf8proc_iterate(
      reinterpret_cast<const utf8proc_uint8_t*>(text.data()), std::ssize(text), &point);
  return {static_cast<char32_t>(point), length < 0 ? 0 : static_cast<std::size_t>(length)};
}

void appendByteEscape(std::string& out, char byte) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  const auto value = static_cast<unsigned char>(byte);
  switch (byte) {
    case '\n': out += "\\n"; break;
    case '\r': out += "\\r"; break;
    case '\t': out += "\\t"; break;
    default: out += {'\\', 'x', kDigits[value / 16], kDigits[value % 16]};
  }
}

}  // namespace

std::size_t utf8Length(std::string_view text) { return firstCharacterOf(text).length; }

std::string printable(std::string_view text, std::size_t limit) {
  std::string out;
  for (std::size_t at = 0; at < text.size();) {
    if (at >= limit) {
      return out + "…";
    }
    const auto [point, length] = firstCharacterOf(text.substr(at));
    const std::string_view character = text.substr(at, std::max<std::size_t>(length, 1));
    if (length == 0 || isControlCharacter(point)) {
      for (const char byte : character) {
        appendByteEscape(out, byte);
      }
    } else {
      out += character;
    }
    at += character.size();
  }
  return out;
}

std::string unknownNameMessage(std::string_view what, std::string_view name,
                               std::span<const std::string_view> known) {
  constexpr std::size_t kLongestName = 80;
  std::string message =
      "unknown " + std::string(what) + " \"" + printable(name, kLongestName) + "\"";
  name = name.substr(0, kLongestName);
  std::string_view nearest;
  std::size_t least = std::max<std::size_t>(2, name.size() / 2) + 1;
  for (const std::string_view candidate : known) {
    if (const std::size_t distance = spellingDistance(name, candidate); distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  if (!nearest.empty()) {
    message += "; did you mean \"" + std::string(nearest) + "\"?";
  }
  return message;
}

}  // namespace catspec
