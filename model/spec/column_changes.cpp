#include "catspec/model/spec/column_changes.h"

#include <algorithm>
#include <span>

#include "catspec/model/state/letter_case.h"

namespace catspec {
namespace {

/// Applies changes to the fields of one table.
class FieldEditor {
 public:
  FieldEditor(Definition& definition, const SameField& sameField)
      : definition_(definition), sameField_(sameField) {}

  std::optional<Rule> apply(const Change& change) {
    if (change.field.empty()) {
      return Rule::AlterMissingColumn;
    }
    findParent(change.field);
    if (change.kind == ChangeKind::AddColumn) {
      return add(change);
    }
    if (siblings_ == nullptr || find(change.field.back()) == siblings_->end()) {
      const bool excused = change.kind == ChangeKind::DeleteColumn && change.ifExists;
      return excused ? std::nullopt : std::optional(Rule::AlterMissingColumn);
    }
    return update(find(change.field.back()), change);
  }

 private:
  /// Walks to the fields among which the path ends; `siblings_` is null if there are none.
  void findParent(const FieldPath& path) {
    siblings_ = &*definition_.columns;
    for (const std::string& step : std::span(path).first(path.size() - 1)) {
      const auto field = find(step);
      if (field == siblings_->end() || field->type.kind == DataType::Kind::Atomic) {
        siblings_ = nullptr;
        return;
      }
      inStruct_ = field->type.kind == DataType::Kind::Struct;
      siblings_ = &field->type.fields;
    }
  }

  Columns::iterator find(const std::string& name) {
    const auto exact = std::ranges::find(*siblings_, name, &Column::name);
    if (exact != siblings_->end()) {
      return exact;
    }
    return std::ranges::find_if(*siblings_, [&](const Column& field) {
      return areTwins(field.name, name) && sameField_(field.name, name);
    });
  }

  std::optional<Rule> add(const Change& change) {
    if (siblings_ == nullptr || !inStruct_) {
      return Rule::AlterAddUnderNonStruct;
    }
    if (find(change.field.back()) != siblings_->end()) {
      return Rule::AlterAddExistingColumn;
    }
    return place({.name = change.field.back(),
                  .type = change.type,
                  .nullable = change.nullable,
                  .comment = change.comment,
                  .defaultValue = change.defaultValue},
                 change.position);
  }

  std::optional<Rule> place(Column field, const std::optional<ColumnPosition>& position) {
    auto at = position ? siblings_->begin() : siblings_->end();
    if (position && position->after) {
      at = find(*position->after);
      if (at == siblings_->end()) {
        return Rule::AlterPositionAfterMissing;
      }
      ++at;
    }
    siblings_->insert(at, std::move(field));
    return std::nullopt;
  }

  std::optional<Rule> update(Columns::iterator field, const Change& change) {
    if (change.kind == ChangeKind::UpdateColumnType) {
      field->type = change.type;
      return std::nullopt;
    }
    if (!inStruct_ &&
        (change.kind != ChangeKind::UpdateColumnNullability || field->name == "key")) {
      definition_.columns.reset();
      return std::nullopt;
    }
    switch (change.kind) {
      case ChangeKind::UpdateColumnNullability: field->nullable = change.nullable; break;
      case ChangeKind::UpdateColumnComment: field->comment = change.comment; break;
      case ChangeKind::UpdateColumnDefaultValue: field->defaultValue = change.defaultValue; break;
      case ChangeKind::RenameColumn: return rename(field, change);
      case ChangeKind::UpdateColumnPosition: return move(field, change);
      default: siblings_->erase(field); forgetUsesOf(change.field);
    }
    return std::nullopt;
  }

  std::optional<Rule> rename(Columns::iterator field, const Change& change) {
    const auto holder = find(change.newName);
    if (holder != siblings_->end() && holder != field) {
      return Rule::AlterRenameOntoColumn;
    }
    field->name = change.newName;
    forgetUsesOf(change.field);
    return std::nullopt;
  }

  std::optional<Rule> move(Columns::iterator field, const Change& change) {
    if (change.position && change.position->after && find(*change.position->after) == field) {
      return std::nullopt;
    }
    Column moved = std::move(*field);
    siblings_->erase(field);
    return place(std::move(moved), change.position);
  }

  void forgetUsesOf(const FieldPath& path) {
    const auto uses = [&path](const Transform& transform) {
      return std::ranges::any_of(transform.columns, [&path](const FieldPath& column) {
        return !column.empty() && areTwins(column.front(), path.front());
      });
    };
    if (definition_.partitioning && std::ranges::any_of(*definition_.partitioning, uses)) {
      definition_.partitioning.reset();
    }
    // A check names its columns in SQL text, which the model does not read.
    if (definition_.constraints && !definition_.constraints->empty()) {
      definition_.constraints.reset();
    }
  }

  Definition& definition_;
  const SameField& sameField_;
  Columns* siblings_ = nullptr;
  bool inStruct_ = true;
};

void clusterBy(Definition& definition, const Change& change) {
  const auto isClustering = [](const Transform& each) { return each.name == "cluster_by"; };
  if (!definition.partitioning || !std::ranges::all_of(*definition.partitioning, isClustering)) {
    definition.partitioning.reset();
    return;
  }
  definition.partitioning->clear();
  if (!change.columns.empty()) {
    definition.partitioning->push_back({.name = "cluster_by", .columns = change.columns});
  }
}

std::optional<Rule> changeConstraints(Definition& definition, const Change& change) {
  std::vector<Constraint>& constraints = *definition.constraints;
  const bool adding = change.kind == ChangeKind::AddConstraint && change.constraint;
  const std::string& name = adding ? change.constraint->name : change.name;
  const auto found = std::ranges::find_if(
      constraints, [&](const Constraint& it) { return areTwins(it.name, name); });
  if (found != constraints.end() && found->name != name) {
    // Nothing says whether the names of constraints ignore case.
    definition.constraints.reset();
    return std::nullopt;
  }
  if (adding ? found != constraints.end() : found == constraints.end() && !change.ifExists) {
    return Rule::AlterConstraintNames;
  }
  if (adding) {
    constraints.push_back(*change.constraint);
  } else if (found != constraints.end()) {
    constraints.erase(found);
  }
  return std::nullopt;
}

}  // namespace

std::optional<Rule> applyChange(Definition& definition, const Change& change,
                                const SameField& sameField) {
  switch (change.kind) {
    case ChangeKind::SetProperty:
    case ChangeKind::RemoveProperty: definition.properties.apply(change); return std::nullopt;
    case ChangeKind::ClusterBy: clusterBy(definition, change); return std::nullopt;
    case ChangeKind::AddConstraint:
    case ChangeKind::DropConstraint:
      return definition.constraints ? changeConstraints(definition, change) : std::nullopt;
    default: break;
  }
  if (!definition.columns) {
    definition.partitioning.reset();
    definition.constraints.reset();
    return std::nullopt;
  }
  return FieldEditor(definition, sameField).apply(change);
}

Rule ruleFor(ChangeKind kind) {
  static_assert(static_cast<std::size_t>(Rule::AlterDropConstraint) + 1 ==
                static_cast<std::size_t>(Rule::AlterSetProperty) + kChangeKindCount);
  return static_cast<Rule>(static_cast<std::size_t>(Rule::AlterSetProperty) +
                           static_cast<std::size_t>(kind));
}

}  // namespace catspec
