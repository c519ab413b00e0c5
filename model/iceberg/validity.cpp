#include "catspec/model/iceberg/validity.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "catspec/model/rules/plainness.h"
#include "catspec/model/text.h"

namespace catspec::iceberg {
namespace {

using Fault = std::optional<std::string>;

bool startsWithAny(std::string_view text, std::initializer_list<std::string_view> starts) {
  return std::ranges::any_of(starts, [text](std::string_view it) { return text.starts_with(it); });
}

bool isOfTime(std::string_view transform) {
  return transform == "year" || transform == "month" || transform == "day" || transform == "hour";
}

bool needsVersion3(std::string_view type) {
  return startsWithAny(
      type, {"timestamp_ns", "timestamptz_ns", "unknown", "variant", "geometry", "geography"});
}

template <typename Entry>
Fault repeatedIdIn(const std::vector<Entry>& entries, std::string_view what) {
  std::set<Number> ids;
  const auto repeated =
      std::ranges::find_if(entries, [&ids](const Entry& it) { return !ids.insert(it.id).second; });
  return repeated == entries.end() ? Fault()
                                   : fmt::format("two {} have the id {}", what, repeated->id);
}

/// The entry that `id` selects, if there is one, must be there and have its sources in the schema.
template <typename Entry>
Fault danglingDefault(const std::vector<Entry>& entries, std::optional<Number> id,
                      const Schema* schema, std::string_view what) {
  const Entry* const entry = withId(entries, id);
  if (entry == nullptr) {
    return id && !entries.empty() ? fmt::format("the default {} {} is not there", what, *id)
                                  : Fault();
  }
  for (const auto& field : entry->fields) {
    if (schema != nullptr && field.transform != "void" &&
        fieldWithId(*schema, field.sourceId) == nullptr) {
      return fmt::format("the default {} needs the field {}, which the current schema lacks", what,
                         field.sourceId);
    }
  }
  return std::nullopt;
}

Fault danglingInTable(const Metadata& table) {
  const Schema* const schema = withId(table.schemas, table.currentSchemaId);
  if (table.currentSchemaId && schema == nullptr) {
    return fmt::format("the current schema {} is not there", *table.currentSchemaId);
  }
  for (const auto& [name, ref] : table.refs) {
    if (withId(table.snapshots, ref.snapshotId) == nullptr) {
      return fmt::format("the ref {} points at the snapshot {}, which is not there", inQuotes(name),
                         ref.snapshotId);
    }
    if (name == kMainBranch &&
        (ref.type != "branch" || table.currentSnapshotId != ref.snapshotId)) {
      return "main is not a branch that points at the current snapshot";
    }
  }
  if (table.defaultSpecId && table.specs.empty()) {
    return "there is no partition spec";
  }
  const Fault ofSpec = danglingDefault(table.specs, table.defaultSpecId, schema, "partition spec");
  // The order 0 is unsorted, whether or not it is listed.
  return ofSpec || table.defaultSortOrderId == 0
             ? ofSpec
             : danglingDefault(table.sortOrders, table.defaultSortOrderId, schema, "sort order");
}

Fault danglingInView(const Metadata& view) {
  if (view.currentVersionId && withId(view.versions, view.currentVersionId) == nullptr) {
    return fmt::format("the current version {} is not there", *view.currentVersionId);
  }
  for (const ViewVersion& version : view.versions) {
    if (withId(view.schemas, version.schemaId) == nullptr) {
      return fmt::format("a version has the schema {}, which is not there", version.schemaId);
    }
    for (const Representation& query : version.representations) {
      if (query.type == "sql" && std::ranges::count(version.representations, query.dialect,
                                                    &Representation::dialect) > 1) {
        return "a version has two queries in the dialect " + inQuotes(query.dialect);
      }
    }
  }
  return std::nullopt;
}

Fault lackIn(const Metadata& it) {
  struct Required {
    std::string_view name;
    /// The first format version of a table that requires it; 0 for a view's.
    Number since;
    bool isThere;
  };
  const auto required = std::to_array<Required>({
      {"location", 0, !it.location.empty()},
      {"format-version", 0, it.formatVersion.has_value()},
      {"version-log", 0, !it.versionLog.empty()},
      {"format-version", 1, it.formatVersion.has_value()},
      {"location", 1, !it.location.empty() || it.formatVersion > 3},
      {"last-updated-ms", 1, it.lastUpdatedMs.has_value()},
      {"last-column-id", 1, it.lastColumnId.has_value()},
      {"last-sequence-number", 2, it.lastSequenceNumber.has_value()},
      {"current-schema-id", 2, it.currentSchemaId.has_value()},
      {"partition-specs", 2, !it.specs.empty()},
      {"default-spec-id", 2, it.defaultSpecId.has_value()},
      {"last-partition-id", 2, it.lastPartitionId.has_value()},
      {"sort-orders", 2, !it.sortOrders.empty()},
      {"default-sort-order-id", 2, it.defaultSortOrderId.has_value()},
      {"next-row-id", 3, it.nextRowId.has_value()},
  });
  for (const auto& [name, since, isThere] : required) {
    if (!isThere && it.isView == (since == 0) && since <= it.formatVersion.value_or(1)) {
      return fmt::format("the metadata lacks the required member {}", name);
    }
  }
  return std::nullopt;
}

}  // namespace

Fault faultOf(const Schema& schema, std::optional<Number> formatVersion) {
  std::set<Number> ids;
  for (const Field* const field : allFields(schema.fields)) {
    if (!ids.insert(field->id).second) {
      return fmt::format("two fields of a schema have the id {}", field->id);
    }
    if (formatVersion.value_or(3) < 3 && needsVersion3(field->type)) {
      return fmt::format("the type {} needs format version 3", inQuotes(field->type));
    }
  }
  for (const Number id : schema.identifierFieldIds) {
    if (!ids.contains(id)) {
      return fmt::format("the identifier field {} is not in its schema", id);
    }
  }
  return std::nullopt;
}

Fault danglingIn(const Metadata& metadata) {
  return metadata.isView ? danglingInView(metadata) : danglingInTable(metadata);
}

Fault faultOf(const Metadata& metadata) {
  for (const Fault& fault : {lackIn(metadata), repeatedIdIn(metadata.schemas, "schemas"),
                             repeatedIdIn(metadata.specs, "partition specs"),
                             repeatedIdIn(metadata.sortOrders, "sort orders"),
                             repeatedIdIn(metadata.snapshots, "snapshots"),
                             repeatedIdIn(metadata.versions, "versions"), danglingIn(metadata)}) {
    if (fault) {
      return fault;
    }
  }
  const Schema* const schema = withId(metadata.schemas, metadata.currentSchemaId);
  if (schema == nullptr) {
    return std::nullopt;
  }
  for (const Field* const field : allFields(schema->fields)) {
    if (field->id > metadata.lastColumnId) {
      return fmt::format("the field {} has an id above last-column-id", inQuotes(field->name));
    }
  }
  return faultOf(*schema, metadata.formatVersion);
}

void dropDefaults(std::vector<Field>& fields) {
  for (Field& field : fields) {
    field.initialDefault = field.writeDefault = std::nullopt;
    dropDefaults(field.fields);
  }
}

bool isOrdinary(const Schema& schema) {
  const auto isOrdinaryField = [](const Field* field) {
    constexpr auto kCommonTypes = std::to_array<std::string_view>(
        {"boolean", "int", "long", "float", "double", "date", "timestamp", "timestamptz", "string",
         "binary", "list", "map"});
    return (field->type == "struct" ? !field->fields.empty()
                                    : std::ranges::count(kCommonTypes, field->type) > 0) &&
           std::ranges::all_of(field->name, [](char it) { return it >= 'a' && it <= 'z'; }) &&
           !field->initialDefault && !field->writeDefault;
  };
  std::set<std::string_view> names;
  return !schema.fields.empty() && std::ranges::all_of(allFields(schema.fields), isOrdinaryField) &&
         std::ranges::all_of(schema.fields,
                             [&names](const Field& it) { return names.insert(it.name).second; }) &&
         std::ranges::all_of(schema.identifierFieldIds, [&schema](Number id) {
           const Field* const field = withId(schema.fields, id);
           return field != nullptr && field->required;
         });
}

bool evolvesSafely(const Schema& before, const Schema& after) {
  return std::ranges::all_of(allFields(after.fields), [&](const Field* field) {
    const Field* const old = fieldWithId(before, field->id);
    if (old == nullptr) {
      return !field->required || field->name == "key";
    }
    const bool widens = (old->type == "int" && field->type == "long") ||
                        (old->type == "float" && field->type == "double");
    return (old->type == field->type || widens) && (old->required || !field->required);
  });
}

bool canTransform(const Field* source, std::string_view transform) {
  if (source == nullptr || !source->fields.empty()) {
    return false;
  }
  const std::string& type = source->type;
  if (isOfTime(transform)) {
    return type.starts_with("timestamp") || (type == "date" && transform != "hour");
  }
  if (startsWithAny(transform, {"bucket[", "truncate["})) {
    return type == "int" || type == "long" || type == "string";
  }
  return transform == "identity" || transform == "void";
}

bool hasPartitionNamedLikeAColumn(const Metadata& metadata) {
  const Schema* const schema = withId(metadata.schemas, metadata.currentSchemaId);
  const PartitionSpec* const spec = withId(metadata.specs, metadata.defaultSpecId);
  return schema != nullptr && spec != nullptr &&
         std::ranges::any_of(spec->fields, [schema](const PartitionField& field) {
           const auto column = std::ranges::find(schema->fields, field.name, &Field::name);
           return column != schema->fields.end() &&
                  (column->id != field.sourceId || field.transform != "identity");
         });
}

bool repeatsAField(const PartitionSpec& spec) {
  return std::ranges::any_of(spec.fields, [&spec](const PartitionField& one) {
    return std::ranges::count_if(spec.fields, [&one](const PartitionField& other) {
             const bool takesTheSame = one.transform == other.transform ||
                                       (isOfTime(one.transform) && isOfTime(other.transform));
             return one.name == other.name || (one.fieldId && one.fieldId == other.fieldId) ||
                    (one.sourceId == other.sourceId && takesTheSame);
           }) > 1;
  });
}

bool losesADialect(const ViewVersion& before, const ViewVersion& after) {
  return std::ranges::any_of(before.representations, [&after](const Representation& it) {
    return std::ranges::count(after.representations, it.dialect, &Representation::dialect) == 0;
  });
}

}  // namespace catspec::iceberg
