// Finding known secrets in free text, also where they are escaped or cut off.
#include <utf8proc.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <iterator>
#include <optional>

#include "catspec/traces/codec/secret_spans.h"

namespace catspec {
namespace {

using namespace masking;

std::optional<unsigned> hexAfter(std::string_view text, std::string_view lead, std::size_t digits) {
  if (!text.starts_with(lead) || text.size() < lead.size() + digits) {
    return std::nullopt;
  }
  unsigned number = 0;
  const char* const start = &text[lead.size()];
  const bool whole = std::from_chars(start, start + digits, number, 16).ptr == start + digits;
  return whole ? std::optional(number) : std::nullopt;
}

std::string bytesOfCodePoint(unsigned code) {
  std::array<utf8proc_uint8_t, 4> bytes{};
  const auto length = utf8proc_encode_char(static_cast<utf8proc_int32_t>(code), bytes.data());
  return {bytes.begin(), bytes.begin() + length};
}

/// What the start of a text stands for, and how many of its bytes do so.
struct SecretEscape {
  std::string bytes;
  std::size_t length;
};

/// Each quoting adds backslashes, so any number of them count as one.
SecretEscape backslashEscape(std::string_view text) {
  const std::size_t run = endOfRun(text, "\\", 0);
  const std::string_view rest = text.substr(run);
  if (const auto unit = hexAfter(rest, "u", 4)) {
    const std::size_t next = endOfRun(text, "\\", run + 5);
    const unsigned low = next > run + 5 ? hexAfter(text.substr(next), "u", 4).value_or(0) : 0;
    if (*unit >> 10U == 0x36 && low >> 10U == 0x37) {
      return {bytesOfCodePoint(0x10000 + ((*unit & 0x3FFU) << 10U) + (low & 0x3FFU)), next + 5};
    }
    return {bytesOfCodePoint(*unit), run + 5};
  }
  if (const auto byte = hexAfter(rest, "x", 2)) {
    return {std::string(1, static_cast<char>(*byte)), run + 3};
  }
  const std::size_t control = rest.empty() ? kNowhere : std::string_view("nrt").find(rest[0]);
  return control == kNowhere ? SecretEscape{"", run}
                             : SecretEscape{std::string(1, "\n\r\t"[control]), run + 1};
}

SecretEscape leadingEscape(std::string_view text) {
  if (text[0] == '\\') {
    return backslashEscape(text);
  }
  if (const auto byte = hexAfter(text, "%", 2)) {
    return {std::string(1, static_cast<char>(*byte)), 3};
  }
  for (const std::string_view quote : {R"('\'')", R"('"'"')"}) {
    if (text.starts_with(quote)) {
      return {"'", quote.size()};
    }
  }
  return {std::string(1, text[0] == '+' ? ' ' : text[0]), 1};
}

/// Resolves the escapes of JSON, Python, URLs and shells.
ResolvedText withoutEscapes(std::string_view text) {
  ResolvedText resolved;
  for (std::size_t at = 0; at < text.size();) {
    const SecretEscape escape = leadingEscape(text.substr(at));
    for (const char byte : escape.bytes) {
      resolved.add(byte, at, at + escape.length);
    }
    at += escape.length;
  }
  return resolved;
}

/// Whether text that has nothing to do with the secret may well hold it.
bool couldBeOrdinary(std::string_view secret) {
  const auto all = [secret](int (*isOfKind)(int)) {
    return std::ranges::all_of(secret, [&](unsigned char byte) { return isOfKind(byte) != 0; });
  };
  return secret.size() < 4 || (secret.size() < 8 && (all(isalpha) || all(isdigit)));
}

/// Whether what is between these is no part of a longer name, nor a key or bare value of JSON.
bool standsAlone(std::string_view before, std::string_view after) {
  const std::string_view left = withoutTrailing(before, "._-");
  const std::size_t right = endOfRun(after, "._-", 0);
  return (left.empty() || !isWordLetter(left.back())) &&
         (right == after.size() || !isWordLetter(after[right])) && !before.ends_with("\":") &&
         !before.ends_with("\": ") && !after.starts_with("\":");
}

/// Adds the beginning of `secret` where the text is cut after it, and its end where it is cut
/// before it. A text is cut at its ends and at an ellipsis.
void addCutOccurrences(std::string_view text, std::string_view secret, SecretSpans& spans) {
  constexpr std::size_t kShortestPart = 6;
  const auto addAround = [&](std::size_t end, std::size_t start) {
    for (std::size_t size = kShortestPart; size < std::min(secret.size(), text.size() + 1);
         ++size) {
      if (text.substr(0, end).ends_with(secret.substr(0, size))) {
        spans.push_back({end - size, end});
      }
      if (text.substr(start).starts_with(secret.substr(secret.size() - size))) {
        spans.push_back({start, start + size});
      }
    }
  };
  addAround(text.size(), 0);
  for (const std::string_view ellipsis : {"...", "…"}) {
    for (std::size_t at = 0; (at = text.find(ellipsis, at)) != kNowhere; at += ellipsis.size()) {
      addAround(at, at + ellipsis.size());
    }
  }
}

SecretSpans occurrencesOf(std::string_view secret, std::string_view text) {
  secret = withoutTrailing(secret.substr(endOfRun(secret, kSecretBlanks, 0)), kSecretBlanks);
  SecretSpans spans;
  if (secret.empty()) {
    return spans;
  }
  const bool ordinary = couldBeOrdinary(secret);
  for (std::size_t at = 0; (at = text.find(secret, at)) != kNowhere; at += secret.size()) {
    if (!ordinary || standsAlone(text.substr(0, at), text.substr(at + secret.size()))) {
      spans.push_back({at, at + secret.size()});
    }
  }
  if (!ordinary) {
    addCutOccurrences(text, secret, spans);
  }
  return spans;
}

}  // namespace

std::string scrubSecrets(std::string_view text, const Secrets& secrets) {
  SecretSpans spans = credentialsIn(text);
  if (text.empty() || secrets.empty()) {
    return withSpansMasked(text, spans);
  }
  const ResolvedText plain = withoutEscapes(text);
  for (const std::string& secret : secrets) {
    std::ranges::copy(occurrencesOf(secret, text), std::back_inserter(spans));
    // What looks like an escape in the secret itself may have been escaped in turn, or not.
    for (const std::string& form : std::set{secret, withoutEscapes(secret).text}) {
      for (const SecretSpan& span : occurrencesOf(form, plain.text)) {
        spans.push_back(plain.originOf(span));
      }
    }
  }
  return withSpansMasked(text, spans);
}

}  // namespace catspec
