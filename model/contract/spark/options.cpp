#include "catspec/model/contract/spark/options.h"

#include "catspec/model/contract/ascii.h"

namespace catspec {

CaseInsensitiveStringMap::CaseInsensitiveStringMap(const Properties& entries) {
  for (const auto& [key, value] : entries) {
    byLowerCaseKey_[asciiLower(key)] = value;
  }
}

std::optional<std::string> CaseInsensitiveStringMap::get(std::string_view key) const {
  const auto entry = byLowerCaseKey_.find(asciiLower(key));
  return entry == byLowerCaseKey_.end() ? std::nullopt : std::optional(entry->second);
}

}  // namespace catspec
