#include "catspec/impls/warehouse/column_options.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "catspec/impls/warehouse/word_lists.h"

namespace catspec::warehouse {
namespace {

enum class Syntax : std::uint8_t {
  OneName,
  /// With commas, and a space is part of a name.
  ExactList,
  TrimmedList,
  /// A trimmed list, in which `m[k]` is a key of the map `m`.
  IndexList,
};

/// Options whose values name columns.
struct ColumnOption {
  std::string_view keys;
  Syntax syntax = Syntax::TrimmedList;
  std::string_view types = "*";
  bool followsRename = false;
  bool fixesType = false;
};

// clang-format off
constexpr auto kColumnOptions = std::to_array<ColumnOption>({
    // keys, syntax, types, follows a rename, fixes the type
    {"bucket-key", Syntax::ExactList, "ordered", true, true},
    {"sequence.field", Syntax::TrimmedList, "ordered", true},
    {"fields.*.sequence-group", Syntax::ExactList, "*", true},
    {"partial-update.remove-record-on-sequence-group", Syntax::ExactList},
    {"rowkind.field", Syntax::OneName, "string char varchar"},
    {"record-level.time-field", Syntax::OneName, "int integer bigint timestamp timestamp_ltz"},
    {"manifest-sort.partition-field", Syntax::OneName},
    {"changelog-producer.row-deduplicate-ignore-fields", Syntax::ExactList},
    {"clustering.columns sink.clustering.by-columns", Syntax::TrimmedList, "ordered"},
    {"file-index.bloom-filter.columns", Syntax::IndexList,
     "string char varchar bytes binary varbinary tinyint smallint int integer bigint float double date time timestamp*", false, true},
    {"file-index.bitmap.columns file-index.range-bitmap.columns", Syntax::IndexList,
     "string char varchar boolean tinyint smallint int integer bigint float double date time", false, true},
    {"file-index.bsi.columns", Syntax::TrimmedList,
     "tinyint smallint int integer bigint date time timestamp*", false, true},
    {"pk-*.index.columns vector-field blob-field blob-descriptor-field blob-view-field "
     "blob.stored-descriptor-fields video-frame-field", Syntax::TrimmedList, "*", false, true},
});
// clang-format on

const ColumnOption* columnOptionFor(const std::string& key) {
  const auto* const row = std::ranges::find_if(
      kColumnOptions, [&key](const ColumnOption& each) { return isListed(each.keys, key); });
  return row == kColumnOptions.end() ? nullptr : row;
}

std::vector<std::string> namesIn(const std::string& value, Syntax syntax) {
  if (syntax == Syntax::OneName) {
    return {value};
  }
  std::vector<std::string> names = partsOf(value, ',');
  if (syntax != Syntax::ExactList) {
    for (std::string& name : names) {
      name.erase(name.find_last_not_of(' ') + 1);
      name.erase(0, name.find_first_not_of(' '));
    }
  }
  return names;
}

/// Paimon takes any key that starts with `fields` for `fields.COLUMNS.REST`.
std::vector<std::string> namesInKey(const std::string& key) {
  if (!key.starts_with("fields") || key == "fields.default-aggregate-function") {
    return {};
  }
  const std::vector<std::string> segments = partsOf(key, '.');
  return partsOf(segments.size() > 1 ? segments[1] : "", ',');
}

std::string listWith(std::vector<std::string> names, const std::string& from,
                     const std::string& to) {
  std::ranges::replace(names, from, to);
  return fmt::format("{}", fmt::join(names, ","));
}

}  // namespace

std::vector<ColumnMention> columnMentions(const Properties& options) {
  std::vector<ColumnMention> mentions;
  for (const auto& [key, value] : options) {
    for (const std::string& name : namesInKey(key)) {
      mentions.push_back({.option = key,
                          .column = name,
                          .types = key.ends_with(".sequence-group") ? "ordered" : "*",
                          .followsRename = true});
    }
    const ColumnOption* const row = columnOptionFor(key);
    if (row == nullptr) {
      continue;
    }
    for (const std::string& name : namesIn(value, row->syntax)) {
      const std::size_t bracket = row->syntax == Syntax::IndexList && name.ends_with(']')
                                      ? name.find('[')
                                      : std::string::npos;
      mentions.push_back({key, name.substr(0, bracket),
                          bracket == std::string::npos ? row->types : "map<string,string>",
                          row->followsRename, row->fixesType});
    }
  }
  return mentions;
}

std::vector<std::string> columnsListedBy(const Properties& options, const std::string& key) {
  const auto option = options.find(key);
  const ColumnOption* const row = option == options.end() ? nullptr : columnOptionFor(key);
  return row == nullptr ? std::vector<std::string>{} : namesIn(option->second, row->syntax);
}

Properties withColumnRenamed(const Properties& options, const std::string& from,
                             const std::string& to) {
  Properties renamed = options;
  for (const auto& [key, value] : options) {
    const std::vector<std::string> listed = columnsListedBy(options, key);
    if (std::ranges::count(listed, from) != 0 && columnOptionFor(key)->followsRename) {
      renamed[key] = listWith(listed, from, to);
    }
    if (const std::vector<std::string> names = namesInKey(key);
        key.contains('.') && std::ranges::count(names, from) != 0) {
      std::vector<std::string> segments = partsOf(key, '.');
      segments[1] = listWith(names, from, to);
      auto entry = renamed.extract(key);
      renamed[fmt::format("{}", fmt::join(segments, "."))] = std::move(entry.mapped());
    }
  }
  return renamed;
}

}  // namespace catspec::warehouse
