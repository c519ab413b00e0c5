#include "catspec/model/spec/table_match.h"

#include <algorithm>
#include <ranges>

#include "catspec/model/spec/column_match.h"
#include "catspec/model/spec/locations.h"
#include "catspec/model/spec/metadata_match.h"
#include "catspec/model/spec/property_match.h"
#include "catspec/model/spec/table_identity.h"
#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

bool areSameFields(const Choices& choices, const std::vector<FieldPath>& one,
                   const std::vector<FieldPath>& other) {
  return std::ranges::equal(one, other, [&](const FieldPath& left, const FieldPath& right) {
    return mayBeSameField(choices, left, right);
  });
}

/// Spark shows "no clustering" as a clustering by no columns.
std::vector<Transform> withoutEmptyClustering(std::vector<Transform> partitioning) {
  std::erase_if(partitioning, [](const Transform& transform) {
    return transform.name == "cluster_by" && transform.columns.empty();
  });
  return partitioning;
}

bool matchPartitioning(Inspection& inspection, const std::vector<Transform>& expected,
                       const std::vector<Transform>& reported) {
  const auto same = [&](const Transform& one, const Transform& other) {
    return one.name == other.name && one.arguments == other.arguments &&
           areSameFields(inspection.choices(), one.columns, other.columns);
  };
  if (!expected.empty()) {
    inspection.reach(Rule::TableKeepsPartitioning);
  }
  const auto matchesWithBucketsLast = [&] {
    std::vector<Transform> physical = expected;
    std::ranges::stable_partition(physical,
                                  [](const Transform& it) { return it.name != "bucket"; });
    return std::ranges::equal(physical, reported, same) &&
           inspection.leanOn(Leniency::PutBucketsLast);
  };
  return std::ranges::equal(expected, reported, same) || matchesWithBucketsLast() ||
         inspection.rejectContent(
             Rule::TableKeepsPartitioning,
             "the partitioning is " + show(reported) + ", expected " + show(expected));
}

bool matchConstraints(Inspection& inspection, const std::vector<Constraint>& expected,
                      const std::vector<Constraint>& reported) {
  const auto same = [&](const Constraint& one, const Constraint& other) {
    return areTwins(one.name, other.name) && one.kind == other.kind &&
           one.predicate == other.predicate && one.enforced == other.enforced &&
           one.rely == other.rely && one.referencedTable == other.referencedTable &&
           areSameFields(inspection.choices(), one.columns, other.columns) &&
           areSameFields(inspection.choices(), one.referencedColumns, other.referencedColumns);
  };
  if (!expected.empty()) {
    inspection.reach(Rule::TableKeepsConstraints);
  }
  if (std::ranges::is_permutation(expected, reported, same)) {
    return true;
  }
  const auto showAll = [](const std::vector<Constraint>& constraints) {
    std::string text;
    for (const Constraint& constraint : constraints) {
      text += (text.empty() ? "" : ", ") + show(constraint);
    }
    return "[" + text + "]";
  };
  return inspection.rejectContent(
      Rule::TableKeepsConstraints,
      "the constraints are " + showAll(reported) + ", expected " + showAll(expected));
}

bool matchPrimaryKeys(Inspection& inspection, const std::vector<std::string>& expected,
                      const std::vector<std::string>& reported) {
  if (!expected.empty()) {
    inspection.reach(Rule::PaimonKeepsPrimaryKeys);
  }
  return mayBeSameField(inspection.choices(), expected, reported) ||
         inspection.rejectContent(Rule::PaimonKeepsPrimaryKeys,
                                  "the primary keys are " + show(Reply::ok(reported)) +
                                      ", expected " + show(Reply::ok(expected)));
}

bool matchComment(Inspection& inspection, const KnownProperties& known,
                  const Properties& reported) {
  const auto given = known.entries.find(kCommentKey);
  if (given == known.entries.end() || !given->second) {
    return true;
  }
  const auto shown = reported.find(given->first);
  if (shown == reported.end() || shown->second.empty()) {
    return true;
  }
  inspection.shows(Choice::TableComments);
  inspection.reach(Rule::TableReservedProperties);
  return shown->second == given->second ||
         inspection.rejectContent(Rule::TableReservedProperties,
                                  "the comment is " + inQuotes(shown->second) + ", expected " +
                                      inQuotes(*given->second));
}

/// Through Spark, Paimon shows the key as a property: the columns' names, with commas between.
std::vector<std::string> keyColumnsOf(const TableInfo& table) {
  std::vector<std::string> keys = table.primaryKeys;
  if (const auto listed = table.properties.find("primary-key"); listed != table.properties.end()) {
    for (const auto name : std::views::split(listed->second, ',')) {
      keys.emplace_back(name.begin(), name.end());
    }
  }
  return keys;
}

bool isFullyKnown(const Definition& definition) {
  return definition.columns && definition.partitioning && definition.constraints &&
         definition.primaryKeys;
}

void adoptUnknownParts(TableDraft& table, const TableInfo& reported) {
  Definition whole = table->definition();
  whole.fromReply = whole.fromReply || !whole.columns;
  whole.columns = whole.columns.value_or(reported.columns);
  whole.partitioning = whole.partitioning.value_or(withoutEmptyClustering(reported.partitioning));
  whole.constraints = whole.constraints.value_or(reported.constraints);
  whole.primaryKeys = whole.primaryKeys.value_or(reported.primaryKeys);
  table.edit().history.refine(std::make_shared<const Definition>(std::move(whole)));
}

bool matchMetadataColumns(Inspection& inspection, TableDraft& table, const Table& reported) {
  const Columns& metadata = reported.metadataColumns;
  const bool evolves = std::ranges::count(reported.capabilities, kAutomaticSchemaEvolution) > 0;
  if (!table->metadataColumns || *table->metadataColumns != metadata ||
      table->canRenameMetadataColumns != reported.canRenameConflictingMetadataColumns ||
      table->evolvesAutomatically != evolves) {
    table.edit().metadataColumns = std::make_shared<const Columns>(metadata);
    table.edit().canRenameMetadataColumns = reported.canRenameConflictingMetadataColumns;
    table.edit().evolvesAutomatically = evolves;
  }
  for (const Column& column : metadata) {
    inspection.shows(Choice::MetadataColumns);
    inspection.reach(Rule::MetadataDistinctNames);
    if (std::ranges::count(metadata, column.name, &Column::name) > 1) {
      return inspection.reject(Rule::MetadataDistinctNames,
                               "two metadata columns are named " + inQuotes(column.name));
    }
    if (std::ranges::count(reported.info.columns, column.name, &Column::name) > 0) {
      inspection.reach(Rule::MetadataConflictHidden);
      if (!reported.canRenameConflictingMetadataColumns) {
        inspection.advise(Rule::MetadataConflictHidden);
      }
    }
  }
  return true;
}

}  // namespace

TableState tableStateOf(const Entry& entry) {
  return entry.table ? *entry.table
                     : TableState{.history = History({std::make_shared<const Definition>()})};
}

bool matchTableColumns(Inspection& inspection, const Definition& definition,
                       const TableInfo& reported) {
  const std::vector<std::string> keys = keyColumnsOf(reported);
  return !definition.columns ||
         matchColumns(inspection, *definition.columns, reported.columns,
                      {"table", Rule::TableKeepsColumns, definition.fromReply, &keys});
}

bool matchDefinition(Inspection& inspection, const Definition& definition,
                     const TableInfo& reported) {
  return matchTableColumns(inspection, definition, reported) &&
         (!definition.partitioning ||
          matchPartitioning(inspection, withoutEmptyClustering(*definition.partitioning),
                            withoutEmptyClustering(reported.partitioning))) &&
         (!definition.constraints ||
          matchConstraints(inspection, *definition.constraints, reported.constraints)) &&
         (!definition.primaryKeys ||
          matchPrimaryKeys(inspection, *definition.primaryKeys, reported.primaryKeys)) &&
         matchProperties(inspection, definition.properties, reported.properties,
                         Rule::TableKeepsProperties) &&
         matchComment(inspection, definition.properties, reported.properties);
}

bool matchTable(Inspection& inspection, const Key& key, const Table& reported) {
  Entry entry = inspection.entry(key);
  TableDraft table(entry.table ? entry.table : std::make_shared<TableState>(tableStateOf(entry)));
  if (!matchDefinition(inspection, table->definition(), reported.info) ||
      !matchLocations(inspection, key, table, reported) ||
      !matchTableId(inspection, table, reported) || !matchVersion(inspection, table, reported)) {
    return false;
  }
  if (!isFullyKnown(table->definition())) {
    adoptUnknownParts(table, reported.info);
  }
  if (!matchColumnIds(inspection, table, reported.info.columns) ||
      !matchMetadataColumns(inspection, table, reported)) {
    return false;
  }
  if (reported.metadata) {
    table.edit().metadata = matchMetadata(inspection, table->metadata,
                                          {key, reported.metadata, reported.info.properties});
  }
  if (table.state() != entry.table) {
    entry.table = table.state();
    inspection.learn(key, std::move(entry));
  }
  return true;
}

Pattern currentTable(Key key) {
  return Pattern::result("the table", [key = std::move(key)](Inspection& inspection) {
    if (const auto* table = inspection.expect<Table>()) {
      matchTable(inspection, key, *table);
    }
  });
}

Pattern currentTableOrNothing(Key key) {
  return Pattern::result("ok", [key = std::move(key)](Inspection& inspection) {
    if (inspection.isNothing()) {
      inspection.leanOn(Leniency::OmitResult);
    } else if (const auto* table = inspection.expect<Table>()) {
      matchTable(inspection, key, *table);
    }
  });
}

}  // namespace catspec::spec
