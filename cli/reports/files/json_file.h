// Reading and writing the JSON files that users keep.
#pragma once

#include <filesystem>
#include <nlohmann/json.hpp>
#include <string_view>

namespace catspec::cli {

using Json = nlohmann::ordered_json;

/// The object in a file, saved in any of the ways that `readTextFile` takes. Its key `catspec`, if
/// it has one, must be a version up to `newestVersion`. Throws FormatError with the file, the place
/// and the cause; `what` names the kind of file.
Json readJsonFile(const std::filesystem::path& path, std::string_view what, int newestVersion);

/// Replaces a file at one stroke, so that a failure leaves the old one. Throws UsageError.
void writeFile(const std::filesystem::path& path, std::string_view content);

/// The same, indented, with U+FFFD for bytes that are not UTF-8.
void writeJsonFile(const std::filesystem::path& path, const Json& document);

}  // namespace catspec::cli
