#include "catspec/cli/proxy/exchange_secrets.h"

#include <algorithm>
#include <array>

#include "catspec/impls/iceberg_rest/request_parser.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/traces/codec/json_document.h"

namespace catspec::proxy {
namespace {

/// The members of a body that hold settings, or lists of them.
constexpr auto kSettingMembers =
    std::to_array<std::string_view>({"config", "defaults", "overrides", "storage-credentials"});

void noteSetting(std::string_view key, std::string_view value, Secrets& found) {
  // A header that a server asks for often holds just the warehouse's name.
  constexpr std::string_view kHeader = "header.";
  key.remove_prefix(key.starts_with(kHeader) ? kHeader.size() : 0);
  if (looksSecret(key) && key != "next-page-token" && !value.empty()) {
    found.emplace(value);
    // As in `Bearer TOKEN`, and `CLIENT:SECRET`.
    found.emplace(value.substr(value.find_last_of(" :") + 1));
  }
}

void findInSettings(JsonValue value, Secrets& found) {
  if (value.is(JsonKind::Array)) {
    for (const JsonValue element : value.elements()) {
      findInSettings(element, found);
    }
  } else if (value.is(JsonKind::Object)) {
    for (const JsonValue member : value.members()) {
      if (member.is(JsonKind::String)) {
        noteSetting(member.key(), member.string(), found);
      } else if (std::ranges::count(kSettingMembers, member.key()) > 0) {
        findInSettings(member, found);
      }
    }
  }
}

}  // namespace

void findSecrets(const Message& message, std::string_view content, Secrets& found) {
  for (const auto& [name, value] : message.headers) {
    if (!asciiLower(name).starts_with("access-control-")) {
      noteSetting(name, value, found);
    }
  }
  JsonDocument document;
  if (const auto body = document.parseFirst(content)) {
    findInSettings(*body, found);
  } else if (message.header("content-type").value_or("").contains("x-www-form-urlencoded") &&
             content.size() <= kMaxHeadBytes) {
    for (const auto& [name, value] : iceberg_rest::readForm(content)) {
      noteSetting(name, value, found);
    }
  }
}

}  // namespace catspec::proxy
