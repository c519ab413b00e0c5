// Finding the secrets in a shell command, whose words are read as the shell reads them.
#include <algorithm>

#include "catspec/model/contract/ascii.h"
#include "catspec/traces/codec/secret_spans.h"

namespace catspec {
namespace {

using namespace masking;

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
  const std::string lower = asciiLower(flag);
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

}  // namespace

std::string maskCommand(std::string_view command, Secrets& found) {
  return withSpansMasked(command, secretsInCommand(command, found, 0));
}

}  // namespace catspec
