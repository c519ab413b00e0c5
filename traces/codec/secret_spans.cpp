#include "catspec/traces/codec/secret_spans.h"

#include <algorithm>
#include <cctype>
#include <optional>

#include "catspec/model/contract/ascii.h"

namespace catspec::masking {
namespace {

/// The password in `user:password@host`, which starts at `from`.
std::optional<SecretSpan> passwordBeforeHost(std::string_view text, std::size_t from,
                                             char separator) {
  constexpr std::size_t kLongestLogin = 4096;
  std::string_view login = text.substr(from, kLongestLogin);
  login = login.substr(0, login.find_first_of(" \t\r\n\""));
  const std::size_t split = login.find_first_of(":/?;[");
  if (split == kNowhere || login[split] != separator) {
    return std::nullopt;
  }
  const std::size_t firstAt = login.find('@', split);
  if (firstAt == kNowhere) {
    return std::nullopt;
  }
  // A password may hold a slash, but digits and then a slash are a port and a path.
  const std::size_t afterDigits = endOfRun(login, "0123456789", split + 1);
  if (afterDigits > split + 1 && std::string_view("/?;,").contains(login[afterDigits])) {
    return std::nullopt;
  }
  return SecretSpan{from + split + 1, from + login.rfind('@', endAtAny(login, "/?;", firstAt))};
}

/// The credential that a URL, an Oracle address or an HTTP scheme at `at` introduces.
std::optional<SecretSpan> loginAfter(std::string_view text, std::size_t at) {
  constexpr std::string_view kAuthority = "://";
  constexpr std::string_view kOracle = ":thin:";
  const std::string_view before = text.substr(0, at);
  const std::string_view rest = text.substr(at);
  if (rest.starts_with(kAuthority)) {
    const std::size_t start = at + kAuthority.size();
    if (const auto password = passwordBeforeHost(text, start, ':')) {
      return password;
    }
    // Over HTTP, a user without a password is a token. Elsewhere it may be a container's name.
    const std::size_t end = endAtAny(text, " \t\r\n\":/?;@", start);
    const bool isHttp = before.ends_with("http") || before.ends_with("https");
    return isHttp && text.substr(end).starts_with('@') ? std::optional(SecretSpan{start, end})
                                                       : std::nullopt;
  }
  if (rest.starts_with(kOracle)) {
    return passwordBeforeHost(text, at + kOracle.size(), '/');
  }
  if (rest.starts_with("Bearer ") ||
      (rest.starts_with("Basic ") && before.ends_with("uthorization: "))) {
    const std::size_t start = text.find(' ', at) + 1;
    return SecretSpan{start, endAtAny(text, " \t\r\n,;\"'\\", start)};
  }
  return std::nullopt;
}

/// Whether a secret-looking key comes before the `=` or `:` at `sign`. Prose is full of colons, so
/// a colon counts only after a quoted key.
bool followsSecretKey(std::string_view text, std::size_t sign) {
  std::string_view before = withoutTrailing(text.substr(0, sign), " ");
  if (before.ends_with('"') || before.ends_with('\'')) {
    before = withoutTrailing(before.substr(0, before.size() - 1), "\\");
  } else if (text[sign] == ':') {
    return false;
  }
  std::size_t start = before.size();
  while (start > 0 && isKeyLetter(before[start - 1])) {
    --start;
  }
  return looksSecret(before.substr(start)) || before.ends_with("?key") || before.ends_with("&key");
}

/// The value after the `=` or `:` at `sign`, without its quotes or braces, if it is a secret.
std::optional<SecretSpan> assignedSecret(std::string_view text, std::size_t sign) {
  const std::size_t start = endOfRun(text, " ", sign + 1);
  if (start == text.size() || !followsSecretKey(text, sign)) {
    return std::nullopt;
  }
  // JSON inside a string of JSON has a backslash before each quote.
  if (text.substr(start).starts_with("\\\"")) {
    std::size_t end = start + 2;
    while (end < text.size() && text[end] != '\n' &&
           (text[end - 1] == '\\' || !text.substr(end).starts_with("\\\""))) {
      ++end;
    }
    return SecretSpan{start + 2, end};
  }
  constexpr std::string_view kOpeners = "\"'{";
  if (!kOpeners.contains(text[start])) {
    return SecretSpan{start, endAtAny(text, " \t\r\n&;\"'", start)};
  }
  const char closer = text[start] == '{' ? '}' : text[start];
  std::size_t end = start + 1;
  while (end < text.size() && text[end] != closer && text[end] != '\n') {
    end += text[end] == '\\' ? 2 : 1;
  }
  return SecretSpan{start + 1, std::min(end, text.size())};
}

}  // namespace

bool isWordLetter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }
bool isKeyLetter(char letter) {
  return isWordLetter(letter) || letter == '.' || letter == '_' || letter == '-';
}

std::string squeezed(std::string key) {
  std::erase_if(key, [](char letter) { return !isWordLetter(letter); });
  return key;
}

std::size_t endAtAny(std::string_view text, std::string_view stops, std::size_t from) {
  return std::min(text.find_first_of(stops, from), text.size());
}

std::size_t endOfRun(std::string_view text, std::string_view members, std::size_t from) {
  return std::min(text.find_first_not_of(members, from), text.size());
}

std::string_view withoutTrailing(std::string_view text, std::string_view members) {
  return text.substr(0, text.find_last_not_of(members) + 1);
}

std::string withSpansMasked(std::string_view text, SecretSpans spans) {
  std::ranges::sort(spans, {}, &SecretSpan::start);
  std::string masked;
  std::size_t copied = 0;
  for (const SecretSpan& span : spans) {
    if (span.start > copied || masked.empty()) {
      masked.append(text.substr(copied, span.start - copied)).append(kSecretMask);
    }
    copied = std::max(copied, span.end);
  }
  return masked.append(text.substr(copied));
}

SecretSpans credentialsIn(std::string_view text) {
  SecretSpans spans;
  const auto scan = [&](std::string_view signs, auto credentialAt) {
    for (std::size_t at = 0; (at = text.find_first_of(signs, at)) != kNowhere;) {
      const std::optional<SecretSpan> span = credentialAt(text, at);
      if (span && span->start < span->end) {
        spans.push_back(*span);
        at = span->end;
      } else {
        ++at;
      }
    }
  };
  scan(":B", loginAfter);
  scan(":=", assignedSecret);
  return spans;
}

SecretSpans credentialsInValue(std::string_view value) {
  SecretSpans spans = credentialsIn(value);
  for (const SecretSpan& span : SecretSpans(spans)) {
    const std::string_view before = value.substr(0, span.start);
    if (before.ends_with('=') && endAtAny(before, ";?&", before.rfind(' ') + 1) < before.size() &&
        value.substr(span.end).starts_with(' ')) {
      spans.push_back({span.start, endAtAny(value, ";&\n", span.end)});
    }
  }
  return spans;
}

void rememberSecret(std::string_view value, Secrets& seen) {
  seen.emplace(value);
  for (const std::string_view scheme : {"basic ", "bearer ", "token "}) {
    if (asciiLower(value.substr(0, scheme.size())) == scheme) {
      seen.emplace(value.substr(scheme.size()));
    }
  }
  // As in CLIENT_ID:SECRET.
  if (std::ranges::count(value, ':') == 1 && !value.contains("://")) {
    seen.emplace(value.substr(value.find(':') + 1));
  }
}

}  // namespace catspec::masking
