#include "catspec/cli/reports/files/profile_file.h"

#include "catspec/cli/reports/files/json_file.h"
#include "catspec/model/text.h"
#include "catspec/traces/codec/format_error.h"

namespace catspec::cli {

Properties readProfileFile(const std::filesystem::path& path) {
  Json document = readJsonFile(path, "profile", kProfileFormatVersion);
  document.erase("catspec");
  const Json& entries = document.contains("profile") ? document["profile"] : document;
  if (!entries.is_object()) {
    throw FormatError(path.string() + ": \"profile\" must be an object");
  }
  Properties profile;
  for (const auto& [name, value] : entries.items()) {
    if (!value.is_string() && !value.is_boolean()) {
      throw FormatError(path.string() + ": the profile entry " + inQuotes(name) +
                        " must be a string or a boolean");
    }
    profile[name] = value.is_string() ? value.get<std::string>() : value.dump();
  }
  return profile;
}

}  // namespace catspec::cli
