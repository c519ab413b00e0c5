#include "catspec/properties/generate/change_facts.h"

#include <algorithm>
#include <span>

namespace catspec {
namespace {

unsigned packed(std::initializer_list<bool> facts) {
  unsigned bits = 0;
  for (const bool fact : facts) {
    bits = bits << 1U | (fact ? 1U : 0U);
  }
  return bits;
}

template <typename User>
bool isUsedBy(const std::optional<std::vector<User>>& users, const FieldPath& field) {
  return users && std::ranges::any_of(*users, [&](const User& it) {
           return std::ranges::count(it.columns, field) > 0;
         });
}

unsigned factOfField(const Definition& definition, const Columns& siblings, const Change& change) {
  const auto field = std::ranges::find(siblings, change.field.back(), &Column::name);
  const bool used = isUsedBy(definition.partitioning, change.field) ||
                    isUsedBy(definition.constraints, change.field);
  // One thing at a time that the field has, and that the change could lose.
  const unsigned has = field->defaultValue           ? 1
                       : field->comment              ? 2
                       : used                        ? 3
                       : !field->nullable            ? 4
                       : !field->type.fields.empty() ? 5
                                                     : 0;
  unsigned does = 0;
  if (change.kind == ChangeKind::UpdateColumnPosition && change.position &&
      change.position->after) {
    const auto anchor = std::ranges::find(siblings, *change.position->after, &Column::name);
    does = 8 + packed({anchor > field, anchor + 1 >= siblings.end(), anchor + 1 == field});
  } else if (change.kind == ChangeKind::DeleteColumn) {
    does = packed({change.ifExists, field == siblings.begin(), field + 1 == siblings.end()});
  } else {
    does = packed({change.nullable, change.defaultValue.has_value(), change.comment == "",
                   change.newName.starts_with('_')});
  }
  return 1 + has + 8 * does;
}

unsigned factOfConstraints(const Definition& definition, const Change& change) {
  const std::span<const Constraint> present =
      definition.constraints ? *definition.constraints : std::span<const Constraint>();
  const auto count = static_cast<unsigned>(std::min<std::size_t>(present.size(), 2));
  if (!change.constraint) {
    return 8 * count + packed({change.ifExists, change.name == "gone"});
  }
  const Constraint& added = *change.constraint;
  const bool clashes = std::ranges::count(present, added.name, &Constraint::name) > 0;
  const bool hasItsLike = std::ranges::count(present, added.kind, &Constraint::kind) > 0;
  return clashes ? 32 : 8 * count + 4 * (hasItsLike ? 1 : 0) + static_cast<unsigned>(added.kind);
}

}  // namespace

unsigned changeFact(const KnownProperties& properties, const Change& change) {
  const auto known = properties.entries.find(change.key);
  const bool present = known != properties.entries.end() && known->second;
  const auto count = std::ranges::count_if(properties.entries,
                                           [](const auto& it) { return it.second.has_value(); });
  const bool sets = change.kind == ChangeKind::SetProperty;
  return packed({present, !sets && present && count == 1,
                 !present && known != properties.entries.end(), change.key == kCommentKey,
                 sets && change.value.empty()});
}

unsigned changeFact(const Definition& definition, const Columns* siblings, const Change& change) {
  switch (change.kind) {
    case ChangeKind::SetProperty:
    case ChangeKind::RemoveProperty: return changeFact(definition.properties, change);
    case ChangeKind::ClusterBy:
      return packed({change.columns.empty(),
                     definition.partitioning && definition.partitioning->empty(),
                     definition.partitioning && !definition.partitioning->empty() &&
                         definition.partitioning->front().name == "cluster_by"});
    case ChangeKind::AddConstraint:
    case ChangeKind::DropConstraint: return factOfConstraints(definition, change);
    case ChangeKind::AddColumn:
      return packed({change.nullable, change.comment.has_value(), change.defaultValue.has_value(),
                     change.type.fields.empty(), change.field.back().starts_with('_')});
    default: return siblings != nullptr ? factOfField(definition, *siblings, change) : 0;
  }
}

}  // namespace catspec
