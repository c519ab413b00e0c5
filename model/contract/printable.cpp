#include "catspec/model/contract/printable.h"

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
constexpr auto kLayoutControls = std::to_array<std::string_view>(
    {"\xD8\x9C", "\xE2\x80\x8E", "\xE2\x80\x8F", "\xE2\x80\xA8", "\xE2\x80\xA9", "\xE2\x80\xAA",
     "\xE2\x80\xAB", "\xE2\x80\xAC", "\xE2\x80\xAD", "\xE2\x80\xAE", "\xE2\x81\xA6", "\xE2\x81\xA7",
     "\xE2\x81\xA8", "\xE2\x81\xA9"});

/// Whether one UTF-8 character is a C0 or C1 control, DEL, or one of those.
bool isControlCharacter(std::string_view character) {
  const auto first = static_cast<unsigned char>(character[0]);
  return first < 0x20 || first == 0x7F ||
         (first == 0xC2 && static_cast<unsigned char>(character[1]) < 0xA0) ||
         (first >= 0xD8 && std::ranges::count(kLayoutControls, character) > 0);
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

std::size_t utf8Length(std::string_view text) {
  if (text.empty()) {
    return 0;
  }
  const auto byte = [&](std::size_t index) { return static_cast<unsigned char>(text[index]); };
  const unsigned lead = byte(0);
  if (lead < 0x80) {
    return 1;
  }
  const std::size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  if (lead < 0xC2 || lead > 0xF4 || text.size() < length) {
    return 0;
  }
  // The second byte's range rules out overlong forms, surrogates and values past U+10FFFF.
  const unsigned low = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  const unsigned high = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  if (byte(1) < low || byte(1) > high) {
    return 0;
  }
  for (std::size_t index = 2; index < length; ++index) {
    if ((byte(index) & 0xC0U) != 0x80U) {
      return 0;
    }
  }
  return length;
}

std::string printable(std::string_view text, std::size_t limit) {
  std::string out;
  for (std::size_t at = 0; at < text.size();) {
    if (at >= limit) {
      return out + "…";
    }
    const std::size_t length = utf8Length(text.substr(at));
    const std::string_view character = text.substr(at, std::max<std::size_t>(length, 1));
    if (length == 0 || isControlCharacter(character)) {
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
