#include "catspec/traces/codec/secrets.h"

#include <algorithm>
#include <array>

#include "catspec/model/contract/ascii.h"
#include "catspec/model/contract/iceberg/bindings.h"
#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/traces/codec/secret_spans.h"

// The bridges repeat these rules, except for those on commands, in Secrets.java and masking.py.
// tests/secret_cases.json holds all three to the same results.

namespace catspec {
namespace {

using namespace masking;

std::set<std::string, std::less<>>& declaredSecretKeys() {
  static std::set<std::string, std::less<>> keys;
  return keys;
}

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

/// A location may be a URL that is signed, or has a password.
void maskMetadata(SharedValue<iceberg::Metadata>& shared, Secrets& seen) {
  if (!shared) {
    return;
  }
  iceberg::Metadata metadata = *shared;
  const auto mask = [&seen](auto& entries, auto location) {
    for (auto& entry : entries) {
      maskValue("", entry.*location, seen);
    }
  };
  maskValue("", metadata.location, seen);
  maskValue("", metadata.metadataLocation, seen);
  mask(metadata.metadataLog, &iceberg::MetadataLogEntry::file);
  mask(metadata.snapshots, &iceberg::Snapshot::manifestList);
  mask(metadata.statistics, &iceberg::StatisticsFile::path);
  mask(metadata.partitionStatistics, &iceberg::PartitionStatisticsFile::path);
  shared = SharedValue<iceberg::Metadata>::of(std::move(metadata));
}

void maskRequest(Call& call, Secrets& seen) {
  iceberg::Request request = *call.request;
  for (iceberg::Commit& commit : request.commits) {
    for (iceberg::Update& update : commit.updates) {
      if (auto* const set = std::get_if<iceberg::SetProperties>(&update)) {
        maskSecrets(set->updates, seen);
      }
    }
  }
  call.request = SharedValue<iceberg::Request>::of(std::move(request));
  call = iceberg::withRewritten(
      std::move(call), [&seen](std::string& text) { maskValue("", text, seen); },
      [](std::int64_t&) {});
}

void maskResult(const Call& call, Reply& reply, Secrets& seen) {
  if (auto* map = reply.get<Properties>()) {
    maskSecrets(*map, seen);
  } else if (auto* table = reply.get<Table>()) {
    maskSecrets(table->info.properties, seen);
    maskMetadata(table->metadata, seen);
  } else if (auto* view = reply.get<View>()) {
    maskSecrets(view->properties, seen);
    maskSecrets(view->sqlConfigs, seen);
    maskMetadata(view->metadata, seen);
  } else if (auto* text = reply.get<std::string>()) {
    maskValue(call.op == Op::Option ? call.name : "", *text, seen);
  }
}

}  // namespace

void declareSecretKey(std::string key) { declaredSecretKeys().insert(std::move(key)); }

bool looksSecret(std::string_view key) {
  if (declaredSecretKeys().contains(key)) {
    return true;
  }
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
  const std::string lower = asciiLower(key);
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
  if (call.request) {
    maskRequest(call, seen);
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
