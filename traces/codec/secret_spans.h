// Where in a text its secrets are: what the parts of secrets.h share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/traces/codec/secrets.h"

namespace catspec::masking {

inline constexpr std::size_t kNowhere = std::string_view::npos;
inline constexpr std::string_view kSecretBlanks = " \t\r\n";

/// The bytes of a text from `start` up to `end`.
struct SecretSpan {
  std::size_t start;
  std::size_t end;
};
using SecretSpans = std::vector<SecretSpan>;

/// A text with its quotes or escapes resolved, and for each byte the span that it came from.
struct ResolvedText {
  std::string text;
  SecretSpans origins;

  void add(char byte, std::size_t start, std::size_t end) {
    text += byte;
    origins.push_back({start, end});
  }
  [[nodiscard]] SecretSpan originOf(SecretSpan span) const {
    return {origins[span.start].start, origins[span.end - 1].end};
  }
};

/// An ASCII letter or digit; for a key, also a dot, an underscore or a hyphen.
bool isWordLetter(char letter);
bool isKeyLetter(char letter);
/// Only the letters and digits.
std::string squeezed(std::string key);

/// The first of `stops` at or after `from`, or else the text's end.
std::size_t endAtAny(std::string_view text, std::string_view stops, std::size_t from);
/// The same for the first byte that is none of `members`.
std::size_t endOfRun(std::string_view text, std::string_view members, std::size_t from);
std::string_view withoutTrailing(std::string_view text, std::string_view members);

/// Spans that touch or overlap share one mask.
std::string withSpansMasked(std::string_view text, SecretSpans spans);

/// The credentials that show by their form, such as the password in a URL.
SecretSpans credentialsIn(std::string_view text);
/// The same in the whole value of an option, where a blank does not end a parameter.
SecretSpans credentialsInValue(std::string_view value);

/// Adds a secret, and the part of it that a message may quote on its own.
void rememberSecret(std::string_view value, Secrets& seen);

}  // namespace catspec::masking
