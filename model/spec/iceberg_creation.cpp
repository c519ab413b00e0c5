// Making an Iceberg table or view from a definition or from a metadata file, and staging one.
#include <algorithm>
#include <ranges>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/iceberg/updates.h"
#include "catspec/model/spec/commits.h"
#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/metadata_match.h"
#include "catspec/model/spec/parents.h"
#include "catspec/model/spec/property_match.h"
#include "catspec/model/spec/shared_files.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/spec/table_match.h"
#include "catspec/model/spec/topics.h"

namespace catspec::spec {
namespace {

/// What a new object with the call's definition is known to be. It lets the catalog refuse.
Entry definedRelation(Ruling& ruling, const Call& call, const Place& place) {
  const iceberg::Commit& definition = iceberg::commitOf(call);
  iceberg::Applied defined = iceberg::define(kindOf(call) == kind::kView, definition);
  const bool isPlainest = definition.updates.size() == (kindOf(call) == kind::kView ? 2U : 1U) &&
                          !defined.isDoubtful && !defined.fault;
  allowUnsupportedPart(ruling, isPlainest);
  adviseOnMissingNamespace(ruling, place, isPlainest);
  if (!place.exists() || place.refusable || !isPlainest) {
    allowRefusalToPlace(ruling, place, isPlainest);
  }
  auto known = std::make_shared<KnownMetadata>();
  known->unseen = {definition};
  known->startsWithDefinition = known->hasGuessedIds = true;
  known->current = SharedValue<iceberg::Metadata>::of(std::move(defined.metadata));
  KnownProperties properties = KnownProperties::given({});
  applyProperties(definition, properties);
  return relationWith(kindOf(call), std::move(properties), defined.fault ? nullptr : known);
}

/// The latest report of what that metadata file holds, or null.
std::shared_ptr<const MetadataReport> reportOfFile(const State& state, const std::string& file) {
  for (const auto& report : state.reports() | std::views::reverse) {
    if (!report->isPartial && !file.empty() && report->metadata->metadataLocation == file) {
      return report;
    }
  }
  return nullptr;
}

/// Advises against refusing a file that must still be there, and that nothing else is using.
void allowRefusalToRegister(Ruling& ruling, const Place& place, const MetadataReport* file) {
  const std::string* const isFree =
      file != nullptr ? ruling.given().state.note(topics::leftFiles(file->metadata->uuid))
                      : nullptr;
  const bool isDue = isFree != nullptr && *isFree == file->metadata->metadataLocation &&
                     place.parentExists && !place.exists() && !place.refusable;
  Outcome& refusal = ruling.mayRefuse(
      Leniency::RefuseRegistration,
      Errors{ErrorClass::IllegalArgument, ErrorClass::Other, ErrorClass::NoSuchNamespace} +
          noSuch(kindOf(ruling.given().call)) +
          (isDue ? Errors{} : alreadyExists(kindOf(ruling.given().call))));
  refusal.advice = isDue ? std::optional(Rule::CommitRegisterRefused) : std::nullopt;
}

}  // namespace

void createFromDefinition(Ruling& ruling, const Call& call) {
  const bool isView = kindOf(call) == kind::kView;
  const Place place = ruling.locate(call.ident);
  requireFreeName(ruling, isView ? Op::CreateView : Op::CreateTable, place);
  Entry entry = definedRelation(ruling, call, place);
  if (entry.table) {
    auto table = std::make_shared<TableState>(*entry.table);
    table->createdAt = ruling.given().position;
    entry.table = std::move(table);
  }
  ruling.write(place.key, std::move(entry));
  ruling.succeed(isView ? Rule::ViewCreate : Rule::TableCreate,
                 currentRelation(kindOf(call), place.key));
}

void stageTable(Ruling& ruling, const Call& call) {
  const Place place = ruling.locate(call.ident);
  // Only a server is told to refuse a taken name here. A library stages without asking.
  if (place.holds == kind::kTable && describe(ruling.dialect()).errorsAreStatuses) {
    ruling.fail(Rule::TableCreateExisting, alreadyExists(kind::kTable));
  } else if (place.exists() || !place.parentExists) {
    // Its commit will be refused at the latest.
    ruling.mayFail(place.exists() ? alreadyExists(kind::kTable)
                                  : Errors{ErrorClass::NoSuchNamespace});
  }
  const auto inspect = [staged = definedRelation(ruling, call, place).table,
                        key = place.key](Inspection& inspection) {
    const auto* const table = inspection.expect<Table>();
    if (table != nullptr && matchProperties(inspection, staged->definition().properties,
                                            table->info.properties, Rule::TableKeepsProperties)) {
      matchMetadata(inspection, staged->metadata, {key, table->metadata, table->info.properties});
    }
  };
  ruling.succeed(Rule::CommitStagedCreate, Pattern::result("the staged table", inspect));
}

void registerFile(Ruling& ruling, const Call& call) {
  const iceberg::Request& request = iceberg::requestOf(call);
  const Kinds own = kindOf(call);
  const Place place = ruling.locate(call.ident);
  const auto file = reportOfFile(ruling.given().state, request.metadataLocation);
  const bool isOfItsKind = file && file->metadata->isView == (own == kind::kView);
  const bool overwrites = request.overwrite && place.holds == kind::kTable;
  if (!overwrites) {
    requireFreeName(ruling, call.op, place);
  }
  allowUnsupportedPart(ruling, !request.overwrite && place.parentExists && !place.exists());
  if (!place.exists() || overwrites || !isOfItsKind) {
    allowRefusalToRegister(ruling, place, isOfItsKind ? file.get() : nullptr);
    allowRefusalToPlace(ruling, place, true);
  } else {
    ruling.mayRefuse(Leniency::CheckArgumentsFirst, {ErrorClass::IllegalArgument});
  }

  KnownProperties properties;
  if (isOfItsKind) {
    std::ranges::copy_if(
        file->properties, std::inserter(properties.entries, properties.entries.end()),
        [&](const auto& entry) {
          const std::string* const owner = ruling.given().state.note(keyTopic(entry.first));
          return owner != nullptr && *owner == kCallersKey;
        });
  }
  Entry entry = relationWith(own, std::move(properties),
                             isOfItsKind ? KnownMetadata::of(file, true) : nullptr);
  entry.files = shareFiles(ruling, file.get(), place.key);
  ruling.write(place.key, std::move(entry));
  Outcome& outcome = ruling.succeed(Rule::CommitRegister, currentRelation(own, place.key));
  outcome.alsoReached.insert(Rule::CommitRegisterRefused);
  if (isOfItsKind) {
    outcome.notes.emplace_back(topics::leftFiles(file->metadata->uuid), "");
  }
}

void noteLeftFiles(const Entry& dropped, Outcome& outcome) {
  if (const auto known = metadataOf(dropped); known && known->seen && known->unseen.empty()) {
    const iceberg::Metadata& last = *known->seen->metadata;
    outcome.notes.emplace_back(topics::leftFiles(last.uuid), last.metadataLocation);
  }
}

void unregisterTable(Ruling& ruling, const Call& call) {
  const auto place = require(ruling, call.ident, kind::kTable, Rule::TableDropMissing,
                             Rule::RelationDropTableOnView);
  if (!place) {
    return;
  }
  const Entry entry = ruling.entry(place->key);
  ruling.erase(place->key);
  vacate(ruling, place->key.parent());
  const auto inspect = [known = metadataOf(entry), key = place->key](Inspection& inspection) {
    if (const auto* const table = inspection.expect<Table>()) {
      matchMetadata(inspection, known, {key, table->metadata, table->info.properties});
    }
  };
  noteLeftFiles(
      entry, ruling.succeed(Rule::CommitUnregister, Pattern::result("the last metadata", inspect)));
}

}  // namespace catspec::spec
