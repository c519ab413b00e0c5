#include "catspec/cli/config/config_file.h"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>

#include "catspec/model/contract/printable.h"
#include "catspec/traces/files/text_file.h"

namespace catspec::cli {
namespace {

constexpr std::size_t kLargestConfig = std::size_t{256} << 10U;
/// toml++ recurses once for each level of a dotted key, and has no limit of its own.
constexpr std::ptrdiff_t kMostDots = 5000;
constexpr std::size_t kDeepestKey = 32;
constexpr std::size_t kLongestShownPath = 1000;

/// The offset of a position, whose column counts characters.
std::size_t offsetOf(std::string_view text, toml::source_position position) {
  std::size_t offset = 0;
  for (toml::source_index line = 1; line < position.line; ++line) {
    offset = text.find('\n', offset) + 1;
  }
  for (toml::source_index column = 1; column < position.column && offset < text.size(); ++column) {
    offset += utf8Length(text.substr(offset));
  }
  return offset;
}

struct ConfigReader {
  std::filesystem::path file;
  std::string text;
  std::vector<ConfigEntry> entries;

  [[nodiscard]] std::string valueOf(const toml::node& node) const {
    if (const auto* const string = node.as_string()) {
      if (string->get().contains('\0')) {
        throw configError(file, node.source().begin.line, "a value cannot hold a NUL");
      }
      return string->get();
    }
    if (const auto* const integer = node.as_integer()) {
      return std::to_string(integer->get());
    }
    if (!node.is_value()) {
      throw configError(file, node.source().begin.line, "a list cannot hold lists or tables");
    }
    const std::size_t start = offsetOf(text, node.source().begin);
    return text.substr(start, offsetOf(text, node.source().end) - start);
  }

  void collect(const toml::table& table, const std::vector<ConfigKey>& above) {
    for (const auto& [key, node] : table) {
      ConfigEntry entry{.path = above, .isList = node.is_array()};
      entry.path.push_back({std::string(key.str()), key.source().begin.line});
      if (entry.path.size() > kDeepestKey) {
        throw configError(file, entry.path.back().line,
                          fmt::format("a key has more than the limit of {} levels", kDeepestKey));
      }
      if (const toml::table* const inner = node.as_table()) {
        collect(*inner, entry.path);
        continue;
      }
      if (const toml::array* const list = node.as_array()) {
        for (const toml::node& item : *list) {
          entry.values.push_back(valueOf(item));
        }
      } else {
        entry.values.push_back(valueOf(node));
      }
      entries.push_back(std::move(entry));
    }
  }

  [[nodiscard]] toml::table parse() const {
    try {
      return toml::parse(text);
    } catch (const toml::parse_error& error) {
      // What it saw may be a secret that lacks its quotes.
      const std::string_view cause = error.description();
      throw configError(
          file, error.source().begin.line,
          fmt::format("not TOML at column {}: {}", error.source().begin.column,
                      printable(cause.substr(0, std::min(cause.find(", saw"), cause.size())))));
    }
  }
};

}  // namespace

std::vector<ConfigEntry> readConfigFile(const std::filesystem::path& file) {
  ConfigReader reader{.file = file, .text = readTextFile(file)};
  if (reader.text.size() > kLargestConfig || std::ranges::count(reader.text, '.') > kMostDots) {
    throw UsageError(fmt::format("{}: the file is past the limit of {} KiB and {} dots",
                                 printable(file.string(), kLongestShownPath), kLargestConfig >> 10U,
                                 kMostDots));
  }
  toml::table document = reader.parse();
  if (const toml::node* const version = document.get("catspec")) {
    if (version->value_exact<std::int64_t>() != 1) {
      throw configError(file, version->source().begin.line,
                        "`catspec` is the version of the format, and this release reads version 1");
    }
    document.erase("catspec");
  }
  reader.collect(document, {});
  std::ranges::stable_sort(reader.entries, {},
                           [](const ConfigEntry& entry) { return entry.path.back().line; });
  return std::move(reader.entries);
}

std::string configPlace(const std::filesystem::path& file, std::size_t line) {
  return fmt::format("{}:{}", printable(file.string(), kLongestShownPath), line);
}

UsageError configError(const std::filesystem::path& file, std::size_t line,
                       std::string_view cause) {
  return UsageError{fmt::format("{}: {}", configPlace(file, line), cause)};
}

}  // namespace catspec::cli
