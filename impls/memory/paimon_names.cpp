#include "catspec/impls/memory/paimon_names.h"

#include <algorithm>
#include <array>

#include "catspec/model/contract/ascii.h"

namespace catspec::memory {
namespace {

constexpr std::string_view kBranchPrefix = "branch_";
constexpr std::array<std::string_view, 11> kSystemTables{
    "options", "audit_log", "binlog",    "ro",        "snapshots", "schemas",
    "tags",    "branches",  "consumers", "manifests", "files"};

bool isBlank(std::string_view text) {
  return text.find_first_not_of(" \t\n\v\f\r") == std::string_view::npos;
}

/// Removes and gives the text before the next `$`.
std::string_view takePart(std::string_view& text) {
  const std::string_view part = text.substr(0, text.find('$'));
  text.remove_prefix(part.size());
  return part;
}

}  // namespace

std::optional<ObjectName> parseObjectName(std::string_view name) {
  ObjectName parts{.table = std::string(takePart(name))};
  if (!name.empty() && name.substr(1).starts_with(kBranchPrefix)) {
    name.remove_prefix(1 + kBranchPrefix.size());
    const std::string_view branch = takePart(name);
    if (isBlank(branch)) {
      return std::nullopt;
    }
    parts.branch = branchKey(branch);
  }
  if (!name.empty()) {
    parts.systemTable = asciiLower(name.substr(1));
    if (std::ranges::find(kSystemTables, parts.systemTable) == kSystemTables.end()) {
      return std::nullopt;
    }
  }
  return parts;
}

bool isFolderName(std::string_view name) {
  const auto forbidden = [](unsigned char byte) {
    return byte == '/' || byte == '\\' || byte < 0x20 || byte == 0x7f;
  };
  return !isBlank(name) && name != "." && name != ".." && std::ranges::none_of(name, forbidden);
}

std::string branchKey(std::string_view branch) {
  return isBlank(branch) || asciiLower(branch) == "main" ? std::string() : std::string(branch);
}

bool namesSecret(std::string_view key) {
  const std::string lowered = asciiLower(key);
  return lowered.contains("secret") || lowered.contains("password") || lowered.contains("token");
}

}  // namespace catspec::memory
