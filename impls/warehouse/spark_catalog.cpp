// A table's id survives a rename and differs after a recreate; a table that another program made
// has none. Properties are Paimon's options, except `comment` and `primary-key`. A staged
// replacement is a new table, with nothing of the old one, and replaces whichever table has the
// name at its commit.
#include "catspec/impls/warehouse/spark_catalog.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <initializer_list>
#include <utility>

#include "catspec/impls/warehouse/errors.h"
#include "catspec/impls/warehouse/file_systems.h"
#include "catspec/impls/warehouse/schema_change.h"
#include "catspec/impls/warehouse/snapshots.h"
#include "catspec/impls/warehouse/staged_table.h"
#include "catspec/impls/warehouse/store.h"
#include "catspec/model/contract/catalog_info.h"
#include "catspec/model/contract/paimon/translation.h"

namespace catspec::warehouse {
namespace {

/// The database for a namespace. At any depth but one that is a name which no database can have,
/// being blank or having a slash, and so it reads as absent.
std::string databaseFor(const Namespace& ns) { return fmt::format("{}", fmt::join(ns, "/")); }

RelationName relationFor(const Identifier& ident) { return {databaseFor(ident.ns), ident.name}; }

std::vector<Identifier> identifiersIn(const Namespace& ns, const std::vector<std::string>& names) {
  std::vector<Identifier> idents;
  for (const std::string& name : names) {
    idents.push_back({ns, name});
  }
  return idents;
}

Table sparkTable(const TableSchema& schema, std::optional<std::string> id,
                 const std::optional<std::string>& location) {
  Table table{.info = {.partitioning = paimon::partitioningOf(schema.partitionKeys),
                       .properties = schema.options},
              .id = std::move(id),
              .version = std::to_string(schema.id)};
  for (const Field& field : schema.fields) {
    table.info.columns.emplace_back(toColumn(field, Reader::Spark)).id = std::to_string(field.id);
  }
  if (location) {
    table.info.properties.emplace("location", *location);
  }
  if (schema.comment) {
    table.info.properties[kCommentProperty] = *schema.comment;
  }
  if (!schema.primaryKeys.empty()) {
    table.info.properties[kPrimaryKeyProperty] =
        fmt::format("{}", fmt::join(schema.primaryKeys, ","));
  }
  return table;
}

Table sparkTable(const TableSchema& schema, const TableDirectory& table) {
  return sparkTable(
      schema, table.id(),
      table.showsLocation() ? std::optional(table.disk().uriOf(table.path())) : std::nullopt);
}

TableSchema schemaFor(const TableInfo& info) {
  if (!info.constraints.empty() || !info.primaryKeys.empty()) {
    throw CatalogError(ErrorClass::Unsupported, "the warehouse keeps no constraints");
  }
  TableSchema schema =
      firstSchema(info.columns, paimon::partitionKeysOf(info.partitioning), {}, {});
  for (const auto& [key, value] : info.properties) {
    applyChange(schema, {.kind = ChangeKind::SetProperty, .key = key, .value = value}, false);
  }
  return schema;
}

/// The property `table_type` if it is one of `types`, and otherwise the first of them.
std::string summaryType(const Properties& properties, std::initializer_list<std::string> types) {
  const auto declared = properties.find("table_type");
  const bool known =
      declared != properties.end() && std::ranges::count(types, declared->second) > 0;
  return known ? declared->second : *types.begin();
}

std::vector<TableSummary> tableSummaries(const Store& store, const Namespace& ns) {
  std::vector<TableSummary> summaries;
  for (const Identifier& ident : identifiersIn(ns, store.tables(databaseFor(ns)))) {
    const TableSchema schema = store.table(relationFor(ident)).latestSchema();
    summaries.push_back({ident, summaryType(schema.options, {"MANAGED", "EXTERNAL", "FOREIGN"})});
  }
  return summaries;
}

}  // namespace

SparkCatalog::SparkCatalog(std::string root, std::shared_ptr<paimon::FileSystem> fileSystem)
    : root_(std::move(root)), fileSystem_(std::move(fileSystem)) {}

void SparkCatalog::initialize(const std::string& name, const CaseInsensitiveStringMap& options) {
  name_ = name;
  options_ = options;
  reopen();
}

void SparkCatalog::reopen() {
  try {
    checkMetastore(options_.get("metastore"));
    disk_.emplace(fileSystem_ ? fileSystem_ : fileSystemFor(root_, {}, {}), root_);
  } catch (const CatalogError& error) {
    throw TargetError(std::string("cannot open the catalog: ") + error.what());
  }
}

const Disk& SparkCatalog::disk() const {
  if (!disk_) {
    throw CatalogError(ErrorClass::Other, "the catalog is not open: call initialize first");
  }
  return *disk_;
}

std::vector<std::string> SparkCatalog::features() {
  return {std::string(features::kConcurrent), std::string(features::kDurable),
          std::string(features::kOptions), std::string(features::kFiles)};
}

std::string SparkCatalog::product() { return productName(); }

std::unique_ptr<CatalogPlugin> SparkCatalog::connect() {
  return std::make_unique<SparkCatalog>(root_, fileSystem_);
}

std::vector<std::string> SparkCatalog::capabilities() {
  return {std::string(catalog_capabilities::kDefaults)};
}

std::vector<Namespace> SparkCatalog::listNamespaces(const Namespace& parent) {
  const Store store = Store::reading(disk());
  std::vector<Namespace> children;
  if (!parent.empty()) {
    store.requireDatabase(databaseFor(parent));
    return children;
  }
  for (const std::string& database : store.databases()) {
    children.push_back({database});
  }
  return children;
}

bool SparkCatalog::namespaceExists(const Namespace& ns) {
  return Store::reading(disk()).hasDatabase(databaseFor(ns));
}

Properties SparkCatalog::loadNamespaceMetadata(const Namespace& ns) {
  return Store::reading(disk()).databaseProperties(databaseFor(ns));
}

void SparkCatalog::createNamespace(const Namespace& ns, const Properties& metadata) {
  Store::writing(disk()).createDatabase(paimon::databaseOf(ns), metadata);
}

void SparkCatalog::alterNamespace(const Namespace& ns, const std::vector<Change>& changes) {
  const Store store = Store::writing(disk());
  Properties properties = store.databaseProperties(databaseFor(ns));
  for (const Change& change : changes) {
    if (change.kind == ChangeKind::SetProperty) {
      properties[change.key] = change.value;
    } else if (change.kind == ChangeKind::RemoveProperty) {
      properties.erase(change.key);
    } else {
      refuse(std::string(nameOf(change.kind)) + " is no change to a namespace");
    }
  }
  store.setDatabaseProperties(databaseFor(ns), properties);
}

bool SparkCatalog::dropNamespace(const Namespace& ns, bool cascade) {
  return Store::writing(disk()).dropDatabase(databaseFor(ns), cascade);
}

std::vector<Identifier> SparkCatalog::listTables(const Namespace& ns) {
  return identifiersIn(ns, Store::reading(disk()).tables(databaseFor(ns)));
}

std::vector<TableSummary> SparkCatalog::listTableSummaries(const Namespace& ns) {
  return tableSummaries(Store::reading(disk()), ns);
}

Table SparkCatalog::loadTable(const Identifier& ident, const std::string& version) {
  const Store store = Store::reading(disk());
  const TableDirectory table = store.table(relationFor(ident));
  if (const std::optional<TableSchema> schema = table.schema(plainNumber(version).value_or(-1))) {
    return sparkTable(*schema, table);
  }
  throw CatalogError(ErrorClass::NoSuchTable,
                     relationFor(ident).text() + " has no version " + inQuotes(version));
}

std::optional<Table> SparkCatalog::createTable(const Identifier& ident, const TableInfo& info) {
  const TableSchema schema = schemaFor(info);
  const RelationName name = relationFor(ident);
  std::string id = Store::writing(disk()).createTable(name, schema);
  return sparkTable(schema, std::move(id), disk().uriOf(relationPath(name)));
}

std::optional<Table> SparkCatalog::createTableLike(const Identifier& ident, const TableInfo& info,
                                                   const Table& /*source*/) {
  return createTable(ident, info);
}

std::optional<Table> SparkCatalog::alterTable(const Identifier& ident,
                                              const std::vector<Change>& changes) {
  const Store store = Store::writing(disk());
  const TableDirectory table = store.table(relationFor(ident));
  const TableSchema latest = table.latestSchema();
  if (changes.empty()) {
    return sparkTable(latest, table);
  }
  const TableSchema schema = alteredSchema(latest, changes, schemaOfRows(table));
  // The reply is made first, so that nothing is left to fail once the schema is written.
  Table altered = sparkTable(schema, table);
  table.addSchema(schema);
  return altered;
}

void SparkCatalog::renameTable(const Identifier& from, const Identifier& to) {
  Store::writing(disk()).renameTable(relationFor(from), relationFor(to));
}

bool SparkCatalog::dropTable(const Identifier& ident) {
  return Store::writing(disk()).dropTable(relationFor(ident));
}

Properties SparkCatalog::listFiles(const Identifier& ident) {
  const Store store = Store::reading(disk());
  return neededFiles(store.table(relationFor(ident)));
}

bool SparkCatalog::storeHasFile(const std::string& path) {
  const auto held = disk().lock(paimon::LockMode::Shared);
  return disk().kindOf(disk().pathAt(path)) != paimon::FileKind::Absent;
}

std::unique_ptr<PendingTable> SparkCatalog::stageCreate(const Identifier& ident,
                                                        const TableInfo& info) {
  return stageTable(disk(), relationFor(ident), schemaFor(info), Staging::Create);
}

std::unique_ptr<PendingTable> SparkCatalog::stageReplace(const Identifier& ident,
                                                         const TableInfo& info) {
  return stageTable(disk(), relationFor(ident), schemaFor(info), Staging::Replace);
}

std::unique_ptr<PendingTable> SparkCatalog::stageCreateOrReplace(const Identifier& ident,
                                                                 const TableInfo& info) {
  return stageTable(disk(), relationFor(ident), schemaFor(info), Staging::CreateOrReplace);
}

std::vector<Identifier> SparkCatalog::listViews(const Namespace& ns) {
  return identifiersIn(ns, Store::reading(disk()).views(databaseFor(ns)));
}

View SparkCatalog::createView(const Identifier& ident, const View& info) {
  Store::writing(disk()).putView(relationFor(ident), info, false);
  return info;
}

View SparkCatalog::replaceView(const Identifier& ident, const View& info) {
  const Store store = Store::writing(disk());
  static_cast<void>(store.view(relationFor(ident)));
  store.putView(relationFor(ident), info, true);
  return info;
}

View SparkCatalog::createOrReplaceView(const Identifier& ident, const View& info) {
  Store::writing(disk()).putView(relationFor(ident), info, true);
  return info;
}

void SparkCatalog::renameView(const Identifier& from, const Identifier& to) {
  Store::writing(disk()).renameView(relationFor(from), relationFor(to));
}

bool SparkCatalog::dropView(const Identifier& ident) {
  return Store::writing(disk()).dropView(relationFor(ident));
}

Relation SparkCatalog::loadRelation(const Identifier& ident) {
  const Store store = Store::reading(disk());
  const RelationName relation = relationFor(ident);
  if (const std::optional<TableDirectory> table = store.findTable(relation)) {
    return sparkTable(table->latestSchema(), *table);
  }
  if (std::optional<View> view = store.findView(relation)) {
    return std::move(*view);
  }
  throw CatalogError(ErrorClass::NoSuchTable, "there is no table or view " + relation.text());
}

std::vector<TableSummary> SparkCatalog::listRelationSummaries(const Namespace& ns) {
  const Store store = Store::reading(disk());
  std::vector<TableSummary> summaries = tableSummaries(store, ns);
  for (const Identifier& ident : identifiersIn(ns, store.views(databaseFor(ns)))) {
    const View view = store.view(relationFor(ident));
    summaries.push_back({ident, summaryType(view.properties, {"VIEW", "METRIC_VIEW"})});
  }
  return summaries;
}

}  // namespace catspec::warehouse
