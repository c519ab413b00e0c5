#include "catspec/model/spark/schema_evolution.h"

#include "catspec/model/spec/column_changes.h"
#include "catspec/model/text.h"

namespace catspec {
namespace {

DataType nullableThroughout(DataType type) {
  for (Column& field : type.fields) {
    field.nullable = type.kind != DataType::Kind::Map || field.name != "key";
    field.type = nullableThroughout(std::move(field.type));
  }
  return type;
}

/// The fields as a query sees them, which is with `char` and `varchar` as `string`.
Columns withoutLengths(Columns fields) {
  for (Column& field : fields) {
    std::string& type = field.type.name;
    if (type.starts_with("char(") || type.starts_with("varchar(")) {
      type.replace(0, type.find(')') + 1, "string");
    }
    field.type.fields = withoutLengths(std::move(field.type.fields));
  }
  return fields;
}

class ChangeFinder {
 public:
  explicit ChangeFinder(FieldMatching matching) : matching_(matching) {}

  bool compareFields(const Columns& target, const Columns& source) {
    for (const Column& field : target) {
      const Column* const match = matching_.counterpart(field, target, source);
      if (match != nullptr && !compareAt(field, *match)) {
        return false;
      }
    }
    for (const Column& field : source) {
      if (matching_.counterpart(field, source, target) == nullptr) {
        changes.push_back(
            {.kind = ChangeKind::AddColumn, .field = path, .type = nullableThroughout(field.type)});
        changes.back().field.push_back(field.name);
      }
    }
    return true;
  }

  std::vector<Change> changes;
  /// After a failure, where the shapes differ.
  FieldPath path;

 private:
  bool compareAt(const Column& target, const Column& source) {
    path.push_back(target.name);
    if (!compareTypes(target.type, source.type)) {
      return false;
    }
    path.pop_back();
    return true;
  }

  bool compareTypes(const DataType& target, const DataType& source) {
    if (source.name == "void" || target == source) {
      return true;
    }
    // Spark does not count its calendar interval among the atomic types.
    if (target.kind != source.kind || target.name == "interval" || source.name == "interval") {
      return false;
    }
    if (target.kind == DataType::Kind::Struct) {
      return compareFields(target.fields, source.fields);
    }
    if (target.kind == DataType::Kind::Atomic) {
      changes.push_back({.kind = ChangeKind::UpdateColumnType, .field = path, .type = source});
    }
    for (std::size_t part = 0; part < target.fields.size(); ++part) {
      if (!compareAt(target.fields[part], source.fields[part])) {
        return false;
      }
    }
    return true;
  }

  FieldMatching matching_;
};

}  // namespace

std::expected<std::vector<Change>, std::string> candidateChanges(const Columns& target,
                                                                 const Columns& source,
                                                                 FieldMatching matching) {
  ChangeFinder finder(matching);
  if (!finder.compareFields(withoutLengths(target), withoutLengths(source))) {
    return std::unexpected("the two types of " + show(finder.path) + " differ in shape");
  }
  return std::move(finder.changes);
}

std::expected<Evolution, std::string> evolveSchema(const Columns& target, const Columns& source,
                                                   FieldMatching matching,
                                                   const EvolutionSupport& support) {
  Evolution evolution;
  if (support.automatic) {
    auto candidates = candidateChanges(target, source, matching);
    if (!candidates) {
      return std::unexpected(std::move(candidates.error()));
    }
    evolution.changes = std::move(*candidates);
    std::erase_if(evolution.changes, [&](const Change& change) {
      return support.supportsColumnChange && !support.supportsColumnChange(change);
    });
  }
  Definition definition{.columns = target};
  const SameField sameField = [&](auto one, auto other) { return matching.sameName(one, other); };
  for (const Change& change : evolution.changes) {
    if (applyChange(definition, change, sameField)) {
      return std::unexpected("the table cannot take \"" + show(change) + "\"");
    }
  }
  evolution.columns = std::move(*definition.columns);
  if (auto problem = storeAssignmentProblem(evolution.columns, source, matching)) {
    return std::unexpected(std::move(*problem));
  }
  return evolution;
}

}  // namespace catspec
