#include "catspec/traces/codec/secrets.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <charconv>
#include <iterator>
#include <optional>
#include <vector>

// The bridges repeat these rules, except for those on commands, in Secrets.java and masking.py.
// tests/secret_cases.json holds all three to the same results.

namespace catspec {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::string_view kSecretBlanks = " \t\r\n";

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

bool isWordLetter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0; }
bool isKeyLetter(char letter) {
  return isWordLetter(letter) || letter == '.' || letter == '_' || letter == '-';
}

std::string keyInLowerCase(std::string_view key) {
  std::string lower(key);
  for (char& letter : lower) {
    letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
  }
  return lower;
}

/// Only the letters and digits.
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

/// Spans that touch or overlap share one mask.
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

// Credentials that show by their form.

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

/// In the whole value of an option, a blank does not end a parameter of a URL or JDBC string.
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

// Known secrets in free text.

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
  constexpr std::array kLeads{0x00U, 0xC0U, 0xE0U, 0xF0U};
  constexpr std::array kLimits{0x80U, 0x800U, 0x10000U};
  const auto more = static_cast<std::size_t>(
      std::ranges::count_if(kLimits, [code](unsigned limit) { return code >= limit; }));
  std::string bytes(1, static_cast<char>(kLeads.at(more) | (code >> (6 * more))));
  for (std::size_t left = more; left-- > 0;) {
    bytes += static_cast<char>(0x80U | ((code >> (6 * left)) & 0x3FU));
  }
  return bytes;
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

// Shell commands.

struct CommandWord : ResolvedText {
  /// For each byte, the quote that it stood in, or a blank.
  std::string quotes;
};

/// Where the `$(…)` that starts at `start` ends.
std::size_t endOfSubstitution(std::string_view command, std::size_t start) {
  int open = 0;
  for (std::size_t at = start; at < command.size(); ++at) {
    const char byte = command[at];
    if (byte == '\\') {
      ++at;
    } else if (byte == '\'' || byte == '"') {
      at = endAtAny(command, command.substr(at, 1), at + 1);
    } else if (byte == '(') {
      ++open;
    } else if (byte == ')' && --open == 0) {
      return at + 1;
    }
  }
  return command.size();
}

/// The word that starts at `at`, which is moved to its end. Nothing is expanded.
CommandWord readCommandWord(std::string_view command, std::size_t& at) {
  constexpr std::string_view kSeparators = " \t\n;&|<>()";
  CommandWord word;
  char quote = ' ';
  std::size_t verbatimEnd = 0;
  for (; at < command.size(); ++at) {
    const std::size_t start = at;
    const char byte = command[at];
    const char next = at + 1 < command.size() ? command[at + 1] : '\0';
    if (at < verbatimEnd || (byte == '$' && next == '(' && quote != '\'')) {
      verbatimEnd = at < verbatimEnd ? verbatimEnd : endOfSubstitution(command, at);
    } else if (byte == '\\' && next != '\0' &&
               (quote == ' ' || (quote == '"' && std::string_view("$`\"\\\n").contains(next)))) {
      ++at;
      if (next == '\n') {
        continue;
      }
    } else if ((byte == '\'' || byte == '"') && (quote == ' ' || quote == byte)) {
      quote = quote == byte ? ' ' : byte;
      continue;
    } else if (quote == ' ' && kSeparators.contains(byte)) {
      break;
    }
    word.add(command[at], start, at + 1);
    word.quotes += quote;
  }
  return word;
}

bool isCommandFlag(std::string_view word) {
  return word.starts_with('-') && std::ranges::all_of(word, isKeyLetter);
}

/// Whether a flag takes `NAME:SECRET`, as curl's do for a header and a login.
bool takesNamedSecret(std::string_view flag) {
  const std::string lower = keyInLowerCase(flag);
  return flag == "-H" || flag == "-u" || flag == "--user" ||
         (isCommandFlag(flag) && (lower.ends_with("header") || lower.ends_with("headers")));
}

/// Where a secret starts that takes up the rest of `word`, or the word's size.
std::size_t startOfSecretValue(std::string_view previous, std::string_view word) {
  if (isCommandFlag(previous) && looksSecret(previous) && !word.starts_with("--")) {
    return 0;
  }
  bool named = takesNamedSecret(previous) || word.starts_with("-H");
  // A value may be a pair itself, as in --conf=header.NAME=VALUE.
  for (std::size_t start = 0, sign = 0; (sign = word.find_first_of("=:", start)) != kNowhere;
       start = sign + 1) {
    const std::string_view key = word.substr(start, sign - start);
    const bool isPair = std::ranges::all_of(key, isKeyLetter) &&
                        (word[sign] == '=' || word.substr(sign).starts_with(": "));
    if (named || (isPair && looksSecret(key))) {
      return endOfRun(word, " ", sign + 1);
    }
    if (!isPair) {
      break;
    }
    named = takesNamedSecret(key);
  }
  return word.size();
}

/// Adds a secret, and the part of it that a message may quote on its own.
void rememberSecret(std::string_view value, Secrets& seen) {
  seen.emplace(value);
  for (const std::string_view scheme : {"basic ", "bearer ", "token "}) {
    if (keyInLowerCase(value.substr(0, scheme.size())) == scheme) {
      seen.emplace(value.substr(scheme.size()));
    }
  }
  // As in CLIENT_ID:SECRET.
  if (std::ranges::count(value, ':') == 1 && !value.contains("://")) {
    seen.emplace(value.substr(value.find(':') + 1));
  }
}

/// Adds where a span of `word` stands in the command, in parts if one would unbalance the quotes.
void addOrigins(const CommandWord& word, SecretSpan span, SecretSpans& spans) {
  while (span.start < span.end) {
    const std::size_t end = word.quotes.rfind(word.quotes[span.start], span.end - 1) + 1;
    spans.push_back(word.originOf({span.start, end}));
    span.start = end;
  }
}

SecretSpans secretsInCommand(std::string_view command, Secrets& found, int depth) {
  constexpr int kDeepestCommand = 8;
  SecretSpans spans;
  std::string previous;
  bool inShell = false;
  for (std::size_t at = 0; at < command.size() && depth < kDeepestCommand; ++at) {
    const CommandWord word = readCommandWord(command, at);
    const std::string_view text = word.text;
    if (text.empty()) {
      continue;
    }
    if (!inShell || !isCommandFlag(previous) || !previous.ends_with('c')) {
      SecretSpans values = credentialsInValue(text);
      values.push_back({startOfSecretValue(previous, text), text.size()});
      for (const SecretSpan& value : values) {
        if (value.start < value.end) {
          rememberSecret(text.substr(value.start, value.end - value.start), found);
          addOrigins(word, value, spans);
        }
      }
    }
    // Any word with a blank may be a command, for a shell, ssh or a container.
    if (text.find_first_of(" \t\n") != kNowhere || previous.ends_with('c')) {
      const std::size_t start = text == command ? endAtAny(text, "(", 0) : 0;
      for (const SecretSpan& inner : secretsInCommand(text.substr(start), found, depth + 1)) {
        addOrigins(word, {start + inner.start, start + inner.end}, spans);
      }
    }
    inShell = text.ends_with("sh") || (inShell && isCommandFlag(text));
    previous = text;
  }
  return spans;
}

// Steps.

void maskValue(std::string_view key, std::string& value, Secrets& seen) {
  const SecretSpans spans = credentialsInValue(value);
  for (const SecretSpan& span : spans) {
    seen.insert(value.substr(span.start, span.end - span.start));
  }
  if (looksSecret(key) && !value.empty()) {
    rememberSecret(value, seen);
    value = kSecretMask;
  } else if (!spans.empty()) {
    value = withSpansMasked(value, spans);
  }
}

void maskResult(const Call& call, Reply& reply, Secrets& seen) {
  if (auto* map = reply.get<Properties>()) {
    maskSecrets(*map, seen);
  } else if (auto* table = reply.get<Table>()) {
    maskSecrets(table->info.properties, seen);
  } else if (auto* view = reply.get<View>()) {
    maskSecrets(view->properties, seen);
    maskSecrets(view->sqlConfigs, seen);
  } else if (auto* text = reply.get<std::string>()) {
    maskValue(call.op == Op::Option ? call.name : "", *text, seen);
  }
}

}  // namespace

bool looksSecret(std::string_view key) {
  constexpr std::array kHeaderMarks{"header.", "headers.", "header__", "rest_header_"};
  constexpr std::array kSecretParts{
      "password",      "passwd",    "passphrase",    "secret",     "token",     "credential",
      "apikey",        "accesskey", "privatekey",    "accountkey", "sharedkey", "encryptionkey",
      "decryptionkey", "ssekey",    "authorization", "signature",  "cookie",    "connectionstring"};
  constexpr std::array kSecretLastWords{"pwd", "pass", "sig", "sas", "auth", "jwt"};
  // Settings about a credential, which do not hold it.
  constexpr std::array kHarmlessEndings{"enabled", "provider", "endpoint", "type",     "uri",
                                        "url",     "class",    "impl",     "tokenizer"};
  const auto any = [](const auto& words, auto matches) {
    return std::any_of(words.begin(), words.end(), matches);
  };
  const std::string lower = keyInLowerCase(key);
  // Hive's property is about the header of a text file.
  if (any(kHeaderMarks, [&](const char* mark) { return lower.contains(mark); }) &&
      !lower.ends_with("skip.header.line.count")) {
    return true;
  }
  const std::string letters = squeezed(lower);
  const std::string lastWord = squeezed(lower.substr(lower.find_last_of("._- ") + 1));
  if (any(kHarmlessEndings, [&](const char* word) { return letters.ends_with(word); })) {
    return false;
  }
  return any(kSecretParts, [&](const char* word) { return letters.contains(word); }) ||
         any(kSecretLastWords, [&](const char* word) { return lastWord == word; });
}

std::string maskCredentials(std::string_view text, Secrets* found) {
  const SecretSpans spans = credentialsIn(text);
  if (found != nullptr) {
    for (const SecretSpan& span : spans) {
      found->emplace(text.substr(span.start, span.end - span.start));
    }
  }
  return withSpansMasked(text, spans);
}

std::string maskCommand(std::string_view command, Secrets& found) {
  return withSpansMasked(command, secretsInCommand(command, found, 0));
}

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

void maskSecrets(Properties& properties, Secrets& seen) {
  for (auto& [key, value] : properties) {
    maskValue(key, value, seen);
  }
}

void maskSecrets(Step& step, Secrets& seen) {
  Call& call = step.call;
  for (Properties* map : {&call.options, &call.properties, &call.table.properties,
                          &call.view.properties, &call.view.sqlConfigs}) {
    maskSecrets(*map, seen);
  }
  for (Change& change : call.changes) {
    if (change.kind == ChangeKind::SetProperty) {
      maskValue(change.key, change.value, seen);
    }
  }
  if (step.reply) {
    maskResult(call, *step.reply, seen);
    if (!step.reply->message.empty()) {
      step.reply->message = scrubSecrets(step.reply->message, seen);
    }
  }
}

void maskSecrets(Step& step) {
  Secrets seen;
  maskSecrets(step, seen);
}

}  // namespace catspec
