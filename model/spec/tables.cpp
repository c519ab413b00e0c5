// Creating and loading tables.
#include <algorithm>

#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/hidden_names.h"
#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/locations.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/property_match.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/table_match.h"
#include "catspec/model/spec/topics.h"
#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

std::shared_ptr<const TableState> newTable(Ruling& ruling, const Key& key, const Call& call,
                                           bool replaces) {
  auto definition = std::make_shared<Definition>(Definition::given(call.table));
  for (Column& column : *definition->columns) {
    column.id.reset();
  }
  // createTableLike may copy its source's properties, and a replaced table may keep its own, as
  // well as its id and its past.
  if (call.op == Op::CreateTableLike || replaces) {
    ruling.leanOn(Leniency::InheritProperties);
    definition->properties.complete = false;
  }
  // A staged table may begin with a data commit.
  const auto cause = replaces || describe(call.op).role == Role::Stages ? Revision::Cause::Unseen
                                                                        : Revision::Cause::Creation;
  auto table =
      std::make_shared<TableState>(History({.definition = std::move(definition), .cause = cause}),
                                   replaces ? 0 : ruling.given().position);
  table->hasChosenLocation = !replaces && leavesLocationToCatalog(ruling, key, call.table);
  // A table at a location of the caller's may have the rows that lie there, and one that a recorded
  // job replaced has those of its query.
  if (ruling.given().catalog.hasFeature(features::kRows) && ruling.given().commitsAreSeen &&
      !call.replace && !givesALocation(call.table.properties)) {
    table->history.setRows(std::make_shared<const KnownRows>());
  }
  if (!call.row.empty()) {
    table->history.setRows(rowsAfterCommit(table->history.current(), call.row));
  }
  if (ruling.binds(Rule::PaimonFormatTable)) {
    const auto type = call.table.properties.find("type");
    table->isFormatTable = type != call.table.properties.end() && type->second == "format-table";
    table->branches[""] = {};
    // An option may have tags made with each commit.
    if (std::ranges::none_of(call.table.properties,
                             [](const auto& it) { return it.first.starts_with("tag."); })) {
      table->tags.emplace();
    }
  }
  return table;
}

void showWhatItTakes(Ruling& ruling, const TableInfo& table) {
  const auto hasDetails = [](const Column& column) {
    return column.defaultValue || column.generationExpression || column.identity;
  };
  const auto isOrdinary = [&](const auto& property) {
    return isOrdinaryKey(property.first, ruling.given().profile);
  };
  const auto showIf = [&](bool taken, Choice observed) {
    if (taken) {
      ruling.shows(observed);
    }
  };
  showIf(!table.partitioning.empty(), Choice::Partitioning);
  showIf(!table.constraints.empty(), Choice::Constraints);
  showIf(std::ranges::any_of(table.columns, hasDetails), Choice::ColumnDetails);
  showIf(std::ranges::any_of(table.properties, isOrdinary), Choice::TableProperties);
}

/// createTableLike is given its source as a loaded table, so a bridge has to load it first.
void requireSource(Ruling& ruling, const Identifier& source) {
  const Place place = ruling.locate(source);
  if (place.holds != kind::kTable || place.refusable) {
    ruling.mayRefuse(Leniency::RefuseCopyOfNoTable, Errors::any());
  }
}

}  // namespace

void putTable(Ruling& ruling, const Place& place, const Call& defining, bool replaces) {
  Entry entry = newRelation(kind::kTable);
  entry.spelledAsGiven = !place.exists();
  entry.files = ruling.entry(place.key).files;
  entry.table = newTable(ruling, place.key, defining, replaces);
  ruling.write(place.key, std::move(entry));
  showWhatItTakes(ruling, defining.table);
}

void createTable(Ruling& ruling, const Call& call) {
  const bool like = call.op == Op::CreateTableLike;
  if (like) {
    requireSource(ruling, call.source);
  }
  const Place place = ruling.locate(call.ident);
  if (place.exists() && call.ignoreIfExists) {
    ruling.answerInstead(Rule::PaimonIgnoreIfExists, Pattern::nothing());
  } else if (place.holds == kind::kView) {
    ruling.fail(Rule::RelationCreateTableOverView, alreadyExists(kind::kTable));
  } else if (place.holds == kind::kTable && !call.replace) {
    ruling.fail(Rule::TableCreateExisting, alreadyExists(kind::kTable));
  }
  requireParent(ruling, call.op, place, Rule::TableCreateMissingNamespace,
                {ErrorClass::NoSuchNamespace});
  adviseOnMissingNamespace(ruling, place, isPlain(call.table) && !like);
  if (ruling.binds(Rule::PaimonKeysAreColumns)) {
    checkPaimonKeys(ruling, call.table);
  }
  if (call.replace) {
    ruling.mayRefuse(Leniency::RefuseStagedReplace, Errors::any());
  } else if (mayBeHidden(ruling, call.ident)) {
    ruling.mayRefuse(Leniency::KeepHiddenNames, Errors::any());
  } else if (!place.exists() || place.refusable || !isPlain(call.table) || like) {
    allowRefusalToPlace(ruling, place, isPlain(call.table) && !like);
  }
  if (ruling.blocked()) {
    return;
  }
  putTable(ruling, place, call, call.replace);
  const Rule own = like ? Rule::TableCreateLike : Rule::TableCreate;
  Outcome& outcome = ruling.succeed(place.parentExists ? own : Rule::TableCreateMissingNamespace,
                                    currentTableOrNothing(place.key));
  if (ruling.binds(Rule::PaimonNestedKey) && hasNestedKey(call.table)) {
    outcome.advice = Rule::PaimonNestedKey;
  }
}

void loadTable(Ruling& ruling, const Call& call) {
  const bool forWrite = !call.writePrivileges.empty();
  const bool schema = call.op == Op::LoadTableSchema;
  if (forWrite) {
    ruling.optional(Choice::LoadForWrite, {ErrorClass::Unsupported});
  }
  const auto place = require(ruling, call.ident, kind::kTable,
                             schema ? Rule::PaimonLoadSchema : Rule::TableLoadMissing,
                             Rule::RelationLoadTableOnView);
  if (!place) {
    return;
  }
  if (ruling.grants(Leniency::RefuseFormatTable) &&
      tableStateOf(ruling.entry(place->key)).isFormatTable != false) {
    ruling.mayRefuse(Leniency::RefuseFormatTable, Errors::any());
  }
  Pattern pattern = currentTable(place->key);
  if (call.op == Op::HoldTable) {
    pattern.inspect = [load = std::move(pattern.inspect)](Inspection& inspection) {
      load(inspection);
      if (const auto* table = inspection.expect<Table>()) {
        inspection.learnNote(topics::kHeldVersion, table->version.value_or(""));
      }
    };
  }
  const Rule plainLoad = schema ? Rule::PaimonLoadSchema : Rule::TableLoad;
  const bool hasOwnRule = forWrite && ruling.binds(Rule::TableLoadForWrite);
  ruling.succeed(hasOwnRule ? Rule::TableLoadForWrite : plainLoad, std::move(pattern));
}

void pruneColumns(Ruling& ruling, const Call& call) {
  ruling.mayRefuse(Leniency::OmitMixIn, {ErrorClass::Unsupported});
  const auto place = require(ruling, call.ident, kind::kTable, Rule::TableLoadMissing,
                             Rule::RelationAlterTableOnView);
  if (!place) {
    return;
  }
  const TableState table = tableStateOf(ruling.entry(place->key));
  const std::optional<Columns>& data = table.definition().columns;
  const auto has = [](const Columns& columns, const std::string& name) {
    return std::ranges::count(columns, name, &Column::name) > 0;
  };
  // Only what Spark would ask for must be accepted.
  const bool wellFormed =
      data && table.metadataColumns &&
      std::ranges::all_of(call.projection.columns,
                          [&](const auto& it) { return has(*data, it); }) &&
      std::ranges::all_of(call.projection.metadataColumns, [&](const MetadataField& field) {
        return has(*table.metadataColumns, field.column) && !has(*data, field.name) &&
               (field.name == field.column || table.canRenameMetadataColumns);
      });
  if (!wellFormed || call.projection.metadataColumns.empty()) {
    ruling.leaveOpen();
    return;
  }
  ruling.succeed(Rule::MetadataProjection,
                 Pattern::result("the fields", [&call](Inspection& inspection) {
                   const auto* const read = inspection.expect<std::vector<std::string>>();
                   for (const MetadataField& field : call.projection.metadataColumns) {
                     // A scan may answer with the column's own name, beside a data column of that
                     // name.
                     const auto asData = std::ranges::count(call.projection.columns, field.column);
                     if (read != nullptr && std::ranges::count(*read, field.name) == 0 &&
                         std::ranges::count(*read, field.column) <= asData) {
                       inspection.reject(Rule::MetadataProjection,
                                         "the scan does not read " + inQuotes(field.name));
                     }
                   }
                 }));
}

}  // namespace catspec::spec
