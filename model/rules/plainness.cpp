#include "catspec/model/rules/plainness.h"

#include <algorithm>
#include <array>

#include "catspec/model/state/letter_case.h"

namespace catspec {
namespace {

constexpr std::size_t kLongestPlainName = 16;
constexpr std::size_t kMostPlainColumns = 16;
constexpr std::size_t kLongestPlainQuery = 200;

constexpr auto kReservedWords = std::to_array<std::string_view>(
    {"all",        "as",         "aux",      "branch",    "by",        "changes",  "con",
     "config",     "data",       "database", "default",   "element",   "entries",  "exists",
     "false",      "files",      "from",     "group",     "history",   "in",       "index",
     "is",         "key",        "main",     "manifest",  "manifests", "metadata", "namespaces",
     "none",       "nul",        "null",     "on",        "options",   "or",       "order",
     "partitions", "properties", "public",   "refs",      "register",  "rename",   "schema",
     "schemas",    "select",     "snapshot", "snapshots", "sys",       "system",   "table",
     "tables",     "temp",       "to",       "true",      "unknown",   "user",     "value",
     "view",       "views",      "where"});
static_assert(std::ranges::is_sorted(kReservedWords));

bool isPlainColumn(const Column& column) {
  const std::string& type = column.type.name;
  return isPlain(column.name) && (type == "integer" || type == "long" || type == "string") &&
         column.nullable && !column.comment && !column.defaultValue &&
         !column.generationExpression && !column.identity;
}

}  // namespace

std::span<const std::string_view> reservedWords() { return kReservedWords; }

bool isPlain(std::string_view name) {
  return !name.empty() && name.size() <= kLongestPlainName &&
         std::ranges::all_of(name, [](char letter) { return letter >= 'a' && letter <= 'z'; }) &&
         (name.size() == 1 || !std::ranges::binary_search(kReservedWords, name));
}

bool isPlain(const Namespace& ns) { return ns.size() == 1 && isPlain(ns.front()); }

bool isPlain(const Columns& columns) {
  for (auto column = columns.begin(); column != columns.end(); ++column) {
    if (!isPlainColumn(*column) ||
        std::ranges::find(columns.begin(), column, column->name, &Column::name) != column) {
      return false;
    }
  }
  return !columns.empty() && columns.size() <= kMostPlainColumns;
}

bool isPlain(const TableInfo& table) {
  return table.partitioning.empty() && table.properties.empty() && table.constraints.empty() &&
         table.primaryKeys.empty() && isPlain(table.columns);
}

bool isPlain(const View& view) {
  const bool simpleQuery =
      view.queryText.starts_with("SELECT ") && view.queryText.size() <= kLongestPlainQuery &&
      std::ranges::all_of(view.queryText, [](char byte) { return byte >= ' ' && byte <= '~'; });
  return simpleQuery && view.properties.empty() && view.currentCatalog.empty() &&
         view.currentNamespace.empty() && view.sqlConfigs.empty() && view.schemaMode.empty() &&
         view.queryColumnNames.empty() && view.viewDependencies.empty() && isPlain(view.columns);
}

bool isSystemNamespace(const Namespace& ns) {
  if (ns.empty() || ns.front().size() < 3) {
    return false;
  }
  const std::string top = asciiLower(ns.front());
  return top == "sys" || top == "system" || top == "information_schema";
}

}  // namespace catspec
