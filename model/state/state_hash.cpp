// The hash of a state, for searches that must recognise one that they have met.
#include <boost/container_hash/hash.hpp>

#include "catspec/model/state/known_metadata.h"
#include "catspec/model/state/state.h"

namespace catspec {
namespace {

void hashInto(std::size_t& seed, const Columns& columns) {
  boost::hash_combine(seed, columns.size());
  for (const Column& column : columns) {
    boost::hash_combine(seed, column.name);
    boost::hash_combine(seed, column.type.name);
    boost::hash_combine(seed, static_cast<int>(column.type.kind));
    boost::hash_combine(seed, column.nullable);
    boost::hash_combine(seed, column.comment.value_or(""));
    boost::hash_combine(seed, column.defaultValue.value_or(""));
    hashInto(seed, column.type.fields);
  }
}

void hashInto(std::size_t& seed, const KnownProperties& properties) {
  for (const auto& [key, value] : properties.entries) {
    boost::hash_combine(seed, key);
    boost::hash_combine(seed, value.has_value());
    boost::hash_combine(seed, value.value_or(""));
  }
}

void hashInto(std::size_t& seed, const KnownMetadata* known) {
  if (known == nullptr) {
    return;
  }
  const iceberg::Metadata& it = *known->current;
  boost::hash_combine(seed, std::tie(it.location, it.metadataLocation));
  for (const auto& id : {it.currentSchemaId, it.defaultSpecId, it.defaultSortOrderId,
                         it.currentVersionId, it.lastSequenceNumber}) {
    boost::hash_combine(seed, id.value_or(-1));
  }
  for (const iceberg::Snapshot& snapshot : it.snapshots) {
    boost::hash_combine(seed, snapshot.id);
  }
  for (const auto& [name, ref] : it.refs) {
    boost::hash_combine(seed, std::tie(name, ref.snapshotId));
  }
}

void hashInto(std::size_t& seed, const TableState& table) {
  hashInto(seed, table.metadata.get());
  const Definition& definition = table.definition();
  hashInto(seed, definition.columns.value_or(Columns{}));
  hashInto(seed, definition.properties);
  for (const Transform& transform : definition.partitioning.value_or(std::vector<Transform>{})) {
    boost::hash_combine(seed, transform.name);
    boost::hash_combine(seed, transform.columns);
    boost::hash_combine(seed, transform.arguments);
  }
  for (const Constraint& constraint : definition.constraints.value_or(std::vector<Constraint>{})) {
    boost::hash_combine(seed, constraint.name);
  }
  boost::hash_combine(seed, definition.primaryKeys.value_or(std::vector<std::string>{}));
  boost::hash_combine(seed, table.id.value_or(""));
  if (const auto& known = table.history.current().rows) {
    boost::hash_combine(seed, std::set(known->rows.begin(), known->rows.end()));
  }
  for (const auto& [branch, snapshots] : table.branches) {
    boost::hash_combine(seed, branch);
    boost::hash_combine(seed, snapshots.atLeast);
  }
}

std::size_t hashOf(const Key& key, const Entry& entry) {
  std::size_t seed = std::hash<std::string>()(key.bytes());
  boost::hash_combine(seed, entry.possible);
  boost::hash_combine(seed, static_cast<int>(entry.files));
  if ((entry.possible & kind::kNamespace) != 0) {
    boost::hash_combine(seed, entry.closed);
    boost::hash_combine(seed, static_cast<int>(entry.origin));
    boost::hash_combine(seed, static_cast<int>(entry.lifetime));
  }
  if (entry.properties) {
    hashInto(seed, *entry.properties);
  }
  if (entry.functions) {
    boost::hash_combine(seed, entry.functions->made);
  }
  if (entry.table) {
    hashInto(seed, *entry.table);
  }
  if (entry.view) {
    const View& view = entry.view->view;
    boost::hash_combine(seed, std::tie(view.queryText, view.currentCatalog, view.currentNamespace,
                                       view.sqlConfigs, view.schemaMode, view.queryColumnNames));
    for (const Dependency& dependency : view.viewDependencies) {
      boost::hash_combine(seed, dependency.nameParts);
    }
    hashInto(seed, view.columns);
    hashInto(seed, entry.view->metadata.get());
    hashInto(seed, entry.view->properties);
  }
  // Entries are summed, so each must be well mixed.
  return std::hash<std::string_view>()({reinterpret_cast<const char*>(&seed), sizeof seed});
}

}  // namespace

std::size_t State::hash() const {
  std::size_t sum = hashOf(Key(), *find(Key()));
  forEach([&](const Key& key, const Entry& entry) {
    if (!entry.isAbsent() || !implied(lookup(key.parent()), key.keyspace()).isAbsent()) {
      sum += hashOf(key, entry);
    }
  });
  return sum;
}

}  // namespace catspec
