#include "catspec/fuzz/sound_definitions.h"

#include <algorithm>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/spec/column_changes.h"
#include "catspec/model/state/letter_case.h"

namespace catspec::fuzz {
namespace {

namespace can = catalog_capabilities;

bool isHarmlessKey(const std::string& key) {
  static const Profile kNoReservedKeys;
  return key == kCommentKey || key == "owner" ||
         (!key.empty() && isOrdinaryKey(key, kNoReservedKeys));
}

/// The field at a path, or null.
const Column* fieldAt(const Columns& columns, std::span<const std::string> path) {
  if (path.empty()) {
    return nullptr;
  }
  auto field = std::ranges::find(columns, path.front(), &Column::name);
  if (field == columns.end()) {
    field = std::ranges::find_if(columns,
                                 [&](const Column& it) { return areTwins(it.name, path.front()); });
  }
  if (field == columns.end()) {
    return nullptr;
  }
  return path.size() == 1 ? &*field : fieldAt(field->type.fields, path.subspan(1));
}

bool allExist(const std::vector<FieldPath>& paths, const Columns& columns) {
  return std::ranges::all_of(paths,
                             [&](const FieldPath& it) { return fieldAt(columns, it) != nullptr; });
}

bool isSimple(const Column& column) {
  return column.type.kind == DataType::Kind::Atomic && !column.generationExpression &&
         !column.identity;
}

bool canDefaultTo(const DataType& type, const std::optional<std::string>& sql,
                  const Session& session) {
  return !sql || (session.takes(can::kDefaults, features::kColumnDetails) &&
                  (sql->starts_with('\'') ? type.name == "string"
                                          : type.name == "integer" || type.name == "long"));
}

bool areSoundFields(const Columns& fields, const Session& session);

bool isSoundType(const DataType& type, const Session& session) {
  return type.kind == DataType::Kind::Atomic ? !type.name.empty()
                                             : areSoundFields(type.fields, session);
}

bool areSoundFields(const Columns& fields, const Session& session) {
  const bool twinsAreOne = !session.profile.choices.mayBe(Choice::ColumnCase, way::kSensitive);
  std::set<std::string> names;
  return !fields.empty() && std::ranges::all_of(fields, [&](const Column& field) {
    return !field.name.empty() && !field.id &&
           names.insert(twinsAreOne ? foldCase(field.name) : field.name).second &&
           isSoundType(field.type, session) &&
           canDefaultTo(field.type, field.defaultValue, session) &&
           (!field.generationExpression ||
            session.takes(can::kGenerated, features::kColumnDetails)) &&
           (!field.identity || session.takes(can::kIdentity, features::kColumnDetails));
  });
}

bool isSoundConstraint(const Constraint& constraint, const Columns& columns,
                       const Session& session) {
  // The generator's checks start with the column that they are about.
  const FieldPath checked{constraint.predicate.substr(0, constraint.predicate.find(' '))};
  return session.takes(can::kConstraints, features::kConstraints) && !constraint.name.empty() &&
         (constraint.kind == Constraint::Kind::Check
              ? fieldAt(columns, checked) != nullptr
              : !constraint.columns.empty() && allExist(constraint.columns, columns));
}

bool isSoundTransform(const Transform& transform, const Columns& columns, const Session& session) {
  if (!describe(session.info().dialect).hasTransforms) {
    // Paimon's contract says what comes of a key that is no column.
    return transform.name == "identity" && transform.arguments.empty() &&
           transform.columns.size() == 1 && transform.columns.front().size() == 1;
  }
  const bool isTaken =
      transform.name == "cluster_by"
          ? canCluster(session.info())
          : transform.arguments.empty() || session.info().hasFeature(features::kTransforms);
  return isTaken && !transform.columns.empty() && allExist(transform.columns, columns);
}

/// For a change to a field that exists, in a table with these columns.
bool suitsField(const Change& change, const Column& field, const Columns& columns,
                const Session& session) {
  const Column* const parent =
      fieldAt(columns, std::span(change.field).first(change.field.size() - 1));
  const bool named = parent == nullptr || parent->type.kind == DataType::Kind::Struct;
  switch (change.kind) {
    case ChangeKind::UpdateColumnType:
      return isSimple(field) &&
             (!field.defaultValue || (field.type.name == "integer" && change.type.name == "long"));
    case ChangeKind::UpdateColumnNullability: return named || field.name != "key";
    case ChangeKind::UpdateColumnDefaultValue:
      return parent == nullptr && isSimple(field) &&
             canDefaultTo(field.type, change.defaultValue, session);
    case ChangeKind::DeleteColumn:
      return named && (parent != nullptr ? parent->type.fields : columns).size() > 1;
    default: return named;
  }
}

/// Whether a change to a field is sound, whatever the table.
bool isWellFormed(const Change& change, const Session& session) {
  if (change.field.empty() || std::ranges::count(change.field, "") > 0) {
    return false;
  }
  switch (change.kind) {
    case ChangeKind::AddColumn:
      return isSoundType(change.type, session) &&
             canDefaultTo(change.type, change.defaultValue, session) &&
             (!change.defaultValue || change.field.size() == 1);
    case ChangeKind::RenameColumn: return !change.newName.empty();
    case ChangeKind::UpdateColumnType:
      return change.type.kind == DataType::Kind::Atomic && !change.type.name.empty();
    case ChangeKind::UpdateColumnComment: return change.comment.has_value();
    case ChangeKind::UpdateColumnDefaultValue:
      return session.takes(can::kDefaults, features::kColumnDetails);
    default: return true;
  }
}

bool isSoundChange(const Change& change, const std::optional<Columns>& columns,
                   const Session& session) {
  switch (change.kind) {
    case ChangeKind::SetProperty:
    case ChangeKind::RemoveProperty: return isHarmlessKey(change.key);
    case ChangeKind::ClusterBy:
      return canCluster(session.info()) && columns && allExist(change.columns, *columns);
    case ChangeKind::AddConstraint:
      return change.constraint && columns &&
             isSoundConstraint(*change.constraint, *columns, session);
    case ChangeKind::DropConstraint:
      return session.takes(can::kConstraints, features::kConstraints) && !change.name.empty();
    default: break;
  }
  const Column* const field = columns ? fieldAt(*columns, change.field) : nullptr;
  return isWellFormed(change, session) &&
         (field == nullptr || suitsField(change, *field, *columns, session));
}

}  // namespace

bool areHarmless(const Properties& properties) {
  return std::ranges::all_of(properties, [](const auto& it) { return isHarmlessKey(it.first); });
}

bool isHarmlessPropertyChange(const Change& change) {
  return (change.kind == ChangeKind::SetProperty || change.kind == ChangeKind::RemoveProperty) &&
         isHarmlessKey(change.key);
}

bool isSound(const TableInfo& table, const Session& session) {
  const Dialect dialect = session.info().dialect;
  const auto isSoundProperty = [dialect](const auto& it) {
    return isHarmlessKey(it.first) || (describe(Op::GetFormatTable).isIn(dialect) &&
                                       it.first == "type" && it.second == "format-table");
  };
  std::set<std::string> constraintNames;
  return areSoundFields(table.columns, session) &&
         std::ranges::all_of(table.properties, isSoundProperty) &&
         (describe(dialect).hasPrimaryKeys || table.primaryKeys.empty()) &&
         std::ranges::all_of(
             table.partitioning,
             [&](const Transform& it) { return isSoundTransform(it, table.columns, session); }) &&
         std::ranges::all_of(table.constraints, [&](const Constraint& it) {
           return constraintNames.insert(it.name).second &&
                  isSoundConstraint(it, table.columns, session);
         });
}

bool isSound(const View& view, const Session& session) {
  const auto hasNoDetails = [](const Column& it) {
    return !it.defaultValue && !it.generationExpression && !it.identity;
  };
  return !view.queryText.empty() && areSoundFields(view.columns, session) &&
         std::ranges::all_of(view.columns, hasNoDetails) && areHarmless(view.properties) &&
         (view.queryColumnNames.empty() || view.queryColumnNames.size() == view.columns.size()) &&
         (view.viewDependencies.empty() || session.info().hasFeature(features::kViewDetails));
}

bool areSound(const std::vector<Change>& changes, Definition definition, const Session& session) {
  return std::ranges::all_of(changes, [&](const Change& change) {
    if (!isSoundChange(change, definition.columns, session)) {
      return false;
    }
    if (Definition after = definition;
        !applyChange(after, change, [](auto, auto) { return false; })) {
      definition = std::move(after);
    }
    return true;
  });
}

}  // namespace catspec::fuzz
