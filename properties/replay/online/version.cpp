// Members are bound by position, so that a new member of the state fails to compile here.
#include "catspec/properties/replay/online/version.h"

#include <algorithm>
#include <tuple>

#include "catspec/model/state/known_metadata.h"

namespace catspec::online {
namespace {

template <typename Value, typename Equal = std::equal_to<>>
bool pointToAlike(const std::shared_ptr<const Value>& one,
                  const std::shared_ptr<const Value>& other, Equal equal = {}) {
  return one == other || (one && other && equal(*one, *other));
}

bool reportsAreAlike(const MetadataReport& one, const MetadataReport& other) {
  const auto& [key, metadata, properties, isPartial] = one;
  return std::tie(key, metadata, properties, isPartial) ==
         std::tie(other.key, other.metadata, other.properties, other.isPartial);
}

bool metadataAreAlike(const KnownMetadata& one, const KnownMetadata& other) {
  const auto& [seen, unseen, startsWithDefinition, current, hasGuessedIds, hasMoved] = one;
  return std::tie(startsWithDefinition, hasGuessedIds, hasMoved, unseen, current) ==
             std::tie(other.startsWithDefinition, other.hasGuessedIds, other.hasMoved, other.unseen,
                      other.current) &&
         pointToAlike(seen, other.seen, reportsAreAlike);
}

bool revisionsAreAlike(const Revision& one, const Revision& other) {
  const auto& [definition, cause, version, timestamp, reachedBy, notReachedAt, rows, files] = one;
  return std::tie(cause, version, timestamp, reachedBy, notReachedAt) ==
             std::tie(other.cause, other.version, other.timestamp, other.reachedBy,
                      other.notReachedAt) &&
         pointToAlike(definition, other.definition) && pointToAlike(rows, other.rows) &&
         pointToAlike(files, other.files);
}

bool tablesAreAlike(const TableState& one, const TableState& other) {
  const auto& [history, createdAt, id, columnIds, metadataColumns, canRename, evolves, promised,
               refusedBatch, isFormatTable, branches, uris, tags, metadata, hasChosenLocation,
               location] = one;
  return std::tie(createdAt, id, columnIds, canRename, evolves, promised, refusedBatch,
                  isFormatTable, branches, uris, tags, hasChosenLocation, location) ==
             std::tie(other.createdAt, other.id, other.columnIds, other.canRenameMetadataColumns,
                      other.evolvesAutomatically, other.promised, other.refusedBatch,
                      other.isFormatTable, other.branches, other.uris, other.tags,
                      other.hasChosenLocation, other.location) &&
         std::ranges::equal(history.revisions(), other.history.revisions(), revisionsAreAlike) &&
         pointToAlike(metadataColumns, other.metadataColumns) &&
         pointToAlike(metadata, other.metadata, metadataAreAlike);
}

bool viewsAreAlike(const ViewState& one, const ViewState& other) {
  const auto& [view, properties, replacedConfigs, fromReply, isDefinitionKnown, metadata] = one;
  return std::tie(view, properties, replacedConfigs, fromReply, isDefinitionKnown) ==
             std::tie(other.view, other.properties, other.replacedConfigs, other.fromReply,
                      other.isDefinitionKnown) &&
         pointToAlike(metadata, other.metadata, metadataAreAlike);
}

/// It covers what most often sets two orders apart.
std::size_t roughHashOf(const Entry& entry) {
  std::size_t hash = entry.possible;
  const auto add = [&hash](std::size_t value) { hash = hash * 1'000'003 + value; };
  const KnownProperties* properties = entry.view ? &entry.view->properties : entry.properties.get();
  if (entry.table) {
    properties = &entry.table->definition().properties;
    add(entry.table->createdAt);
    add(entry.table->history.revisions().size());
    add(entry.table->history.current().version ? 1 : 0);
  }
  if (properties != nullptr) {
    for (const auto& [key, value] : properties->entries) {
      add(value ? std::hash<std::string>()(*value) + key.size() : 0);
    }
  }
  return hash;
}

}  // namespace

Version::Version(Entry entry, bool isImplied)
    : entry_(std::move(entry)), hash_(roughHashOf(entry_)), isImplied_(isImplied) {}

bool Version::operator==(const Version& other) const {
  return hash_ == other.hash_ && isImplied_ == other.isImplied_ && areAlike(entry_, other.entry_);
}

bool haveSameShape(const Entry& one, const Entry& other) {
  const auto& [possible, spelledAsGiven, closed, origin, lifetime, properties, table, view,
               provenance, functions, staged, files] = one;
  return std::tie(possible, spelledAsGiven, closed, origin, lifetime, provenance.doubtedBy,
                  files) == std::tie(other.possible, other.spelledAsGiven, other.closed,
                                     other.origin, other.lifetime, other.provenance.doubtedBy,
                                     other.files) &&
         pointToAlike(functions, other.functions) && pointToAlike(staged, other.staged);
}

bool areAlike(const Entry& one, const Entry& other) {
  return haveSameShape(one, other) && pointToAlike(one.table, other.table, tablesAreAlike) &&
         pointToAlike(one.view, other.view, viewsAreAlike) &&
         pointToAlike(one.properties, other.properties);
}

Entry withoutPast(Entry entry) {
  if (entry.table && entry.table->history.revisions().size() > 1) {
    Revision present = entry.table->history.current();
    present.cause = Revision::Cause::Unseen;
    auto table = std::make_shared<TableState>(*entry.table);
    table->history = History(std::move(present));
    entry.table = std::move(table);
  }
  return entry;
}

}  // namespace catspec::online
