#include "catspec/impls/memory/table_changes.h"

#include <algorithm>
#include <array>
#include <span>

namespace catspec::memory {
namespace {

std::string dotted(const FieldPath& path) {
  std::string text;
  for (const std::string& step : path) {
    text += (text.empty() ? "" : ".") + step;
  }
  return text;
}

auto findNamed(auto& items, const std::string& name) {
  return std::find_if(items.begin(), items.end(),
                      [&](const auto& item) { return item.name == name; });
}

/// The field at `path`, or null.
template <typename Fields>
auto fieldAt(Fields& columns, std::span<const std::string> path) -> decltype(columns.data()) {
  decltype(columns.data()) field = nullptr;
  for (const std::string& step : path) {
    Fields& siblings = field == nullptr ? columns : field->type.fields;
    const auto found = findNamed(siblings, step);
    if (found == siblings.end()) {
      return nullptr;
    }
    field = &*found;
  }
  return field;
}

/// The fields of the table or struct that `path` ends in; null if its parent is neither.
Columns* structAround(Columns& columns, const FieldPath& path) {
  if (path.size() <= 1) {
    return path.empty() ? nullptr : &columns;
  }
  Column* const parent = fieldAt(columns, std::span(path).first(path.size() - 1));
  const bool isStruct = parent != nullptr && parent->type.kind == DataType::Kind::Struct;
  return isStruct ? &parent->type.fields : nullptr;
}

/// Visits every path by which a transform or a constraint refers to a field.
void forEachReference(auto& table, const auto& visit) {
  for (auto& transform : table.partitioning) {
    std::ranges::for_each(transform.columns, visit);
  }
  for (auto& constraint : table.constraints) {
    std::ranges::for_each(constraint.columns, visit);
  }
}

Refusal place(Columns& siblings, Column field, const std::optional<ColumnPosition>& position) {
  auto where = position ? siblings.begin() : siblings.end();
  if (position && position->after) {
    where = findNamed(siblings, *position->after);
    if (where == siblings.end()) {
      return "no field " + *position->after + " for " + field.name + " to follow";
    }
    ++where;
  }
  siblings.insert(where, std::move(field));
  return {};
}

Refusal addField(TableInfo& table, const Change& change) {
  Columns* const siblings = structAround(table.columns, change.field);
  if (siblings == nullptr) {
    return "the parent of " + dotted(change.field) + " is absent or is no struct";
  }
  if (change.defaultValue && change.field.size() > 1) {
    return "only a top-level column has a default";
  }
  return place(*siblings,
               {.name = change.field.back(),
                .type = change.type,
                .nullable = change.nullable,
                .comment = change.comment,
                .defaultValue = change.defaultValue},
               change.position);
}

void renameReferences(TableInfo& table, const FieldPath& renamed, const std::string& newName) {
  forEachReference(table, [&](FieldPath& path) {
    if (path.size() >= renamed.size() && std::equal(renamed.begin(), renamed.end(), path.begin())) {
      path[renamed.size() - 1] = newName;
    }
  });
}

/// The changes that only a column or a struct's field can take.
Refusal changeMember(TableInfo& table, Columns& siblings, const Change& change) {
  const auto field = findNamed(siblings, change.field.back());
  switch (change.kind) {
    case ChangeKind::RenameColumn:
      field->name = change.newName;
      renameReferences(table, change.field, change.newName);
      return {};
    case ChangeKind::UpdateColumnComment: field->comment = change.comment; return {};
    case ChangeKind::UpdateColumnDefaultValue:
      if (change.field.size() > 1 || field->generationExpression || field->identity) {
        return dotted(change.field) + " cannot have a default";
      }
      field->defaultValue = change.defaultValue;
      return {};
    case ChangeKind::UpdateColumnPosition: {
      if (!change.position) {
        return "no position is given for " + dotted(change.field);
      }
      Column moved = std::move(*field);
      siblings.erase(field);
      return place(siblings, std::move(moved), change.position);
    }
    default:
      siblings.erase(field);
      return siblings.empty() ? Refusal(dotted(change.field) + " is the last field") : Refusal();
  }
}

Refusal changeField(TableInfo& table, const Change& change) {
  Column* const field = fieldAt(table.columns, change.field);
  if (field == nullptr) {
    const bool excused = change.kind == ChangeKind::DeleteColumn && change.ifExists;
    return excused ? Refusal() : "no field " + dotted(change.field);
  }
  Columns* const siblings = structAround(table.columns, change.field);
  if (change.kind == ChangeKind::UpdateColumnType) {
    field->type = change.type;
    return {};
  }
  if (change.kind == ChangeKind::UpdateColumnNullability) {
    if (siblings == nullptr && field->name == "key" && change.nullable) {
      return "a map's key cannot be null";
    }
    field->nullable = change.nullable;
    return {};
  }
  if (siblings == nullptr) {
    return dotted(change.field) + " is part of an array or a map";
  }
  return changeMember(table, *siblings, change);
}

Refusal cluster(TableInfo& table, const std::vector<FieldPath>& columns) {
  std::erase_if(table.partitioning, [](const Transform& old) { return old.name == "cluster_by"; });
  if (columns.empty()) {
    return {};
  }
  if (!table.partitioning.empty()) {
    return "a partitioned table cannot be clustered";
  }
  table.partitioning.push_back({.name = "cluster_by", .columns = columns});
  return {};
}

Refusal edit(TableInfo& table, const Change& change) {
  switch (change.kind) {
    case ChangeKind::SetProperty: table.properties[change.key] = change.value; return {};
    case ChangeKind::RemoveProperty: table.properties.erase(change.key); return {};
    case ChangeKind::AddColumn: return addField(table, change);
    case ChangeKind::ClusterBy: return cluster(table, change.columns);
    case ChangeKind::AddConstraint:
      if (!change.constraint) {
        return "no constraint is given";
      }
      table.constraints.push_back(*change.constraint);
      return {};
    case ChangeKind::DropConstraint: {
      const auto dropped = std::erase_if(
          table.constraints, [&](const Constraint& old) { return old.name == change.name; });
      return dropped > 0 || change.ifExists ? Refusal() : "no constraint " + change.name;
    }
    default: return changeField(table, change);
  }
}

/// Whether it can bring in a name or a reference, or take away a field that is referred to.
bool mayBreakDefinition(ChangeKind kind) {
  return kind == ChangeKind::AddColumn || kind == ChangeKind::RenameColumn ||
         kind == ChangeKind::UpdateColumnType || kind == ChangeKind::DeleteColumn ||
         kind == ChangeKind::ClusterBy || kind == ChangeKind::AddConstraint;
}

bool widens(const DataType& from, const DataType& to) {
  static constexpr std::array<std::string_view, 4> kIntegers{"byte", "short", "integer", "long"};
  const auto* const source = std::ranges::find(kIntegers, from.name);
  const auto* const target = std::ranges::find(kIntegers, to.name);
  return from == to || from.name == "void" || (from.name == "float" && to.name == "double") ||
         (source < target && target != kIntegers.end());
}

}  // namespace

Refusal checkNames(const Columns& columns) {
  std::vector<std::string_view> names;
  names.reserve(columns.size());
  for (const Column& column : columns) {
    names.emplace_back(column.name);
  }
  // By length first, which mostly spares reading them.
  std::ranges::sort(names, {}, [](std::string_view name) { return std::pair(name.size(), name); });
  if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
    return "two fields are named " + std::string(*twice);
  }
  for (const Column& column : columns) {
    if (column.type.fields.empty()) {
      continue;
    }
    if (Refusal refusal = checkNames(column.type.fields)) {
      return refusal;
    }
  }
  return {};
}

Refusal checkDefinition(const TableInfo& table) {
  for (const Constraint& constraint : table.constraints) {
    if (&*findNamed(table.constraints, constraint.name) != &constraint) {
      return "two constraints are named " + constraint.name;
    }
  }
  if (std::ranges::count(table.constraints, Constraint::Kind::PrimaryKey, &Constraint::kind) > 1) {
    return "a table has one primary key at most";
  }
  Refusal refusal = checkNames(table.columns);
  forEachReference(table, [&](const FieldPath& path) {
    if (fieldAt(table.columns, path) == nullptr) {
      refusal = "a transform or a constraint needs the field " + dotted(path);
    }
  });
  return refusal;
}

Refusal applyChange(TableInfo& table, const Change& change) {
  Refusal refusal = edit(table, change);
  return refusal || !mayBreakDefinition(change.kind) ? refusal : checkDefinition(table);
}

bool canEvolve(TableInfo table, const Change& change) {
  if (change.field.empty()) {
    return false;
  }
  if (change.kind == ChangeKind::UpdateColumnType) {
    const Column* const field = fieldAt(table.columns, change.field);
    if (field == nullptr || !widens(field->type, change.type)) {
      return false;
    }
  }
  return !applyChange(table, change);
}

}  // namespace catspec::memory
