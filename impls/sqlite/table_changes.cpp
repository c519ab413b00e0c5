#include "catspec/impls/sqlite/table_changes.h"

#include <algorithm>
#include <utility>

#include "catspec/impls/sqlite/document.h"
#include "catspec/impls/sqlite/refusal.h"
#include "catspec/impls/sqlite/sql_text.h"
#include "catspec/impls/sqlite/widening.h"

namespace catspec::sqlite {
namespace {

Column& requireField(TableInfo& table, const FieldPath& path) {
  Column* const field = findField(table.columns, path);
  if (field == nullptr) {
    refuse("there is no field {}", shown(path));
  }
  return *field;
}

/// The type that holds the field at a path of two or more names.
DataType& parentOf(TableInfo& table, const FieldPath& path) {
  return requireField(table, FieldPath(path.begin(), path.end() - 1)).type;
}

/// The fields of the table or struct in which `path` ends. The parts of arrays and maps have a
/// fixed name and place and no comment, so a change to any of those stops here.
Columns& siblingsOf(TableInfo& table, const FieldPath& path) {
  if (path.empty()) {
    refuse("it names no field");
  }
  if (path.size() == 1) {
    return table.columns;
  }
  DataType& parent = parentOf(table, path);
  if (parent.kind != DataType::Kind::Struct) {
    refuse("the parent of {} is not a struct", shown(path));
  }
  return parent.fields;
}

/// A field that exists, in the table or in a struct.
Column& requireMember(TableInfo& table, const FieldPath& path) {
  siblingsOf(table, path);  // Refuses a part of an array or a map.
  return requireField(table, path);
}

Columns::iterator siblingNamed(Columns& siblings, const std::string& name) {
  return std::ranges::find(siblings, name, &Column::name);
}

void requireUnusedName(Columns& siblings, const std::string& name) {
  if (siblingNamed(siblings, name) != siblings.end()) {
    refuse("there is already a field {:?}", name);
  }
}

void place(Columns& siblings, Column field, const std::optional<ColumnPosition>& position) {
  auto at = position ? siblings.begin() : siblings.end();
  if (position && position->after) {
    at = siblingNamed(siblings, *position->after);
    if (at == siblings.end()) {
      refuse("{:?} has no sibling {:?} to follow", field.name, *position->after);
    }
    ++at;
  }
  siblings.insert(at, std::move(field));
}

/// The paths by which transforms and constraints use `field`, or a field inside it.
std::vector<FieldPath*> referencesTo(TableInfo& table, const FieldPath& field) {
  std::vector<FieldPath*> references;
  const auto collect = [&](std::vector<FieldPath>& paths) {
    for (FieldPath& path : paths) {
      if (isWithin(path, field)) {
        references.push_back(&path);
      }
    }
  };
  for (Transform& transform : table.partitioning) {
    collect(transform.columns);
  }
  for (Constraint& constraint : table.constraints) {
    collect(constraint.columns);
  }
  return references;
}

/// SQL text is kept as it was given, so a field that it names must keep its name.
void requireUnmentioned(const TableInfo& table, const FieldPath& field) {
  const auto uses = [&field](const std::string& sql) {
    return mentions(sql, field.front()) && mentions(sql, field.back());
  };
  for (const Constraint& constraint : table.constraints) {
    if (uses(constraint.predicate)) {
      refuse("the check {:?} uses {}", constraint.name, shown(field));
    }
  }
  for (const Column& column : table.columns) {
    if (column.name != field.front() && column.generationExpression &&
        uses(*column.generationExpression)) {
      refuse("the generated column {:?} uses {}", column.name, shown(field));
    }
  }
}

/// Removes the keys of a field and of the fields inside it, and gives them.
ValueKeys takeValueKeys(Definition& table, const FieldPath& field) {
  ValueKeys taken;
  auto key = table.valueKeys.lower_bound(field);
  while (key != table.valueKeys.end() && isWithin(key->first, field)) {
    taken.insert(table.valueKeys.extract(key++));
  }
  return taken;
}

void addColumn(Definition& table, const Change& change) {
  Columns& siblings = siblingsOf(table.info, change.field);
  requireUnusedName(siblings, change.field.back());
  Column field{.name = change.field.back(),
               .type = change.type,
               .nullable = change.nullable,
               .comment = change.comment,
               .defaultValue = change.defaultValue};
  checkField(field, change.field);
  if (change.field.size() == 1) {
    field.id = table.nextColumnId();
  }
  place(siblings, std::move(field), change.position);
}

void renameColumn(Definition& definition, const Change& change) {
  TableInfo& table = definition.info;
  Column& field = requireMember(table, change.field);
  requireUnusedName(siblingsOf(table, change.field), change.newName);
  requireUnmentioned(table, change.field);
  field.name = change.newName;
  for (FieldPath* const reference : referencesTo(table, change.field)) {
    (*reference)[change.field.size() - 1] = change.newName;
  }
  for (const auto& [path, key] : takeValueKeys(definition, change.field)) {
    FieldPath renamed = path;
    renamed[change.field.size() - 1] = change.newName;
    definition.valueKeys.emplace(std::move(renamed), key);
  }
}

void retypeColumn(Definition& table, const Change& change) {
  Column& field = requireField(table.info, change.field);
  if (field.type.kind != DataType::Kind::Atomic && field.type != change.type) {
    refuse("{} is a struct, an array or a map: change the fields in it", shown(change.field));
  }
  if (change.type.kind != DataType::Kind::Atomic) {
    table.valueKeys.erase(change.field);
  }
  field.type = change.type;
  checkField(field, change.field);
}

void setNullability(TableInfo& table, const Change& change) {
  Column& field = requireField(table, change.field);
  if (change.nullable && change.field.size() > 1 && field.name == "key" &&
      parentOf(table, change.field).kind == DataType::Kind::Map) {
    refuse("the map key {} cannot be nullable", shown(change.field));
  }
  field.nullable = change.nullable;
}

void setDefault(TableInfo& table, const Change& change) {
  Column& field = requireMember(table, change.field);
  field.defaultValue = change.defaultValue;
  checkField(field, change.field);
}

Column takeOut(TableInfo& table, const FieldPath& path) {
  requireField(table, path);
  Columns& siblings = siblingsOf(table, path);
  const auto at = siblingNamed(siblings, path.back());
  Column field = std::move(*at);
  siblings.erase(at);
  return field;
}

void moveColumn(TableInfo& table, const Change& change) {
  if (!change.position) {
    refuse("it gives no position");
  }
  Column field = takeOut(table, change.field);
  place(siblingsOf(table, change.field), std::move(field), change.position);
}

void deleteColumn(Definition& definition, const Change& change) {
  TableInfo& table = definition.info;
  if (change.ifExists && findField(table.columns, change.field) == nullptr) {
    return;
  }
  takeOut(table, change.field);
  if (!referencesTo(table, change.field).empty()) {
    refuse("the partitioning or a constraint uses {}", shown(change.field));
  }
  requireUnmentioned(table, change.field);
  takeValueKeys(definition, change.field);
}

void clusterBy(TableInfo& table, const Change& change) {
  auto at = std::ranges::find(table.partitioning, kClusterBy, &Transform::name);
  if (at != table.partitioning.end()) {
    at = table.partitioning.erase(at);
  }
  if (!change.columns.empty()) {
    Transform clustering{.name = std::string(kClusterBy), .columns = change.columns};
    checkTransform(clustering, table.columns);
    table.partitioning.insert(at, std::move(clustering));
  }
}

void addConstraint(TableInfo& table, const Change& change) {
  if (!change.constraint) {
    refuse("it gives no constraint");
  }
  table.constraints.push_back(*change.constraint);
  checkConstraint(table, table.constraints.size() - 1);
}

void dropConstraint(TableInfo& table, const Change& change) {
  const auto found = std::ranges::find(table.constraints, change.name, &Constraint::name);
  if (found != table.constraints.end()) {
    table.constraints.erase(found);
  } else if (!change.ifExists) {
    refuse("there is no constraint {:?}", change.name);
  }
}

void applyChange(Definition& definition, const Change& change) {
  TableInfo& table = definition.info;
  switch (change.kind) {
    case ChangeKind::SetProperty: table.properties[change.key] = change.value; break;
    case ChangeKind::RemoveProperty: table.properties.erase(change.key); break;
    case ChangeKind::AddColumn: addColumn(definition, change); break;
    case ChangeKind::RenameColumn: renameColumn(definition, change); break;
    case ChangeKind::UpdateColumnType: retypeColumn(definition, change); break;
    case ChangeKind::UpdateColumnNullability: setNullability(table, change); break;
    case ChangeKind::UpdateColumnComment:
      requireMember(table, change.field).comment = change.comment;
      break;
    case ChangeKind::UpdateColumnPosition: moveColumn(table, change); break;
    case ChangeKind::UpdateColumnDefaultValue: setDefault(table, change); break;
    case ChangeKind::DeleteColumn: deleteColumn(definition, change); break;
    case ChangeKind::ClusterBy: clusterBy(table, change); break;
    case ChangeKind::AddConstraint: addConstraint(table, change); break;
    case ChangeKind::DropConstraint: dropConstraint(table, change); break;
  }
}

}  // namespace

Definition altered(Definition table, const std::vector<Change>& changes) {
  for (std::size_t index = 0; index < changes.size(); ++index) {
    try {
      applyChange(table, changes[index]);
    } catch (const CatalogError& error) {
      refuse("change {} ({}): {}", index + 1, nameOf(changes[index].kind), error.what());
    }
  }
  checkTable(table.info);
  return table;
}

bool canEvolve(const Definition& table, const Change& change) {
  const Column* const field = findField(table.info.columns, change.field);
  const bool isWidening = change.kind == ChangeKind::UpdateColumnType && field != nullptr &&
                          widens(field->type, change.type);
  if (change.kind != ChangeKind::AddColumn && !isWidening) {
    return false;
  }
  try {
    documentOf(altered(table, {change}).info);
    return true;
  } catch (const CatalogError&) {
    return false;
  }
}

}  // namespace catspec::sqlite
