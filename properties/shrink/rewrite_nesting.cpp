// The rewrites that take a level of nesting out of a table and of the changes to it.
#include <algorithm>
#include <set>

#include "catspec/properties/shrink/rewrites.h"

namespace catspec {
namespace {

/// A nested field, and the one of its parts that takes its place. For a struct, that is empty and
/// all its fields do.
struct Level {
  FieldPath field;
  std::string part;

  auto operator<=>(const Level&) const = default;
};

void collectLevels(const Columns& columns, FieldPath& path, bool isInStruct,
                   std::set<Level>& levels) {
  for (const Column& column : columns) {
    path.push_back(column.name);
    const bool isStruct = column.type.kind == DataType::Kind::Struct;
    for (const Column& part : column.type.fields) {
      if (!isStruct || isInStruct) {
        levels.insert({path, isStruct ? "" : part.name});
      }
    }
    collectLevels(column.type.fields, path, isStruct, levels);
    path.pop_back();
  }
}

void removeLevel(Columns& columns, std::span<const std::string> field, const std::string& part) {
  const auto found = std::ranges::find(columns, field.front(), &Column::name);
  if (found == columns.end()) {
    return;
  }
  if (field.size() > 1) {
    removeLevel(found->type.fields, field.subspan(1), part);
    return;
  }
  const Columns parts = found->type.fields;
  if (part.empty()) {
    columns.insert(columns.erase(found), parts.begin(), parts.end());
  } else if (const auto kept = std::ranges::find(parts, part, &Column::name); kept != parts.end()) {
    found->type = kept->type;
  }
}

void removeLevel(FieldPath& path, const Level& level) {
  const auto depth = std::ssize(level.field);
  if (std::ssize(path) > depth &&
      std::equal(level.field.begin(), level.field.end(), path.begin())) {
    path.erase(path.begin() + (level.part.empty() ? depth - 1 : depth));
  }
}

}  // namespace

std::vector<Script> flattenings(const Script& script) {
  std::set<Level> levels;
  for (const Step& step : script) {
    FieldPath path;
    collectLevels(step.call.table.columns, path, true, levels);
  }
  std::vector<Script> candidates;
  for (const Level& level : levels) {
    for (Step& step : candidates.emplace_back(script)) {
      removeLevel(step.call.table.columns, level.field, level.part);
      for (Change& change : step.call.changes) {
        removeLevel(change.field, level);
      }
    }
  }
  return candidates;
}

}  // namespace catspec
