#include "catspec/properties/replay/engine_types.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace catspec {
namespace {

struct TypeMapping {
  TypeSystem target;
  /// A type, or with `*` all that start so.
  std::string_view given;
  std::string_view stored;

  [[nodiscard]] bool takes(std::string_view type) const {
    return given.ends_with('*') ? type.starts_with(given.substr(0, given.size() - 1))
                                : type == given;
  }
};

constexpr auto kTypeMappings = std::to_array<TypeMapping>({
    // Iceberg's SparkTypeToType.
    {TypeSystem::Iceberg, "byte", "integer"},
    {TypeSystem::Iceberg, "short", "integer"},
    {TypeSystem::Iceberg, "char(*", "string"},
    {TypeSystem::Iceberg, "varchar(*", "string"},
    {TypeSystem::Iceberg, "string collate *", "string"},
    // Iceberg's TypeToSparkType.
    {TypeSystem::Spark, "uuid", "string"},
    {TypeSystem::Spark, "fixed[*", "binary"},
    {TypeSystem::Spark, "unknown", "void"},
    {TypeSystem::Paimon, "uuid", "string"},
    {TypeSystem::Paimon, "fixed[*", "binary"},
    // Paimon's SparkTypeUtils keeps byte, short, char and varchar, and drops a collation. But the
    // dialect's schemas are Arrow's, whose texts have no length.
    {TypeSystem::Paimon, "char(*", "string"},
    {TypeSystem::Paimon, "varchar(*", "string"},
    {TypeSystem::Paimon, "string collate *", "string"},
});

bool mapType(DataType& type, TypeSystem target) {
  bool changed = false;
  for (Column& field : type.fields) {
    changed = mapType(field.type, target) || changed;
  }
  for (const TypeMapping& mapping : kTypeMappings) {
    if (mapping.target == target && mapping.takes(type.name)) {
      type.name = mapping.stored;
      return true;
    }
  }
  return changed;
}

}  // namespace

TypeSystem typeSystemOf(Dialect dialect) {
  // In the order of Dialect.
  constexpr std::array kSystems{TypeSystem::Spark, TypeSystem::Paimon, TypeSystem::Iceberg};
  return kSystems.at(static_cast<std::size_t>(dialect));
}

bool mapTypes(Call& call, TypeSystem target) {
  bool changed = false;
  for (Columns* const columns : {&call.table.columns, &call.view.columns}) {
    for (Column& column : *columns) {
      changed = mapType(column.type, target) || changed;
    }
  }
  for (Change& change : call.changes) {
    changed = mapType(change.type, target) || changed;
  }
  return changed;
}

bool isStoredAs(const std::string& given, const std::string& stored) {
  return std::ranges::any_of(kTypeMappings, [&](const TypeMapping& mapping) {
    return mapping.takes(given) && mapping.stored == stored;
  });
}

}  // namespace catspec
