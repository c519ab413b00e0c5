// Where the contract is open, this catalog chooses as follows.
// - The root always exists and can hold relations. A missing namespace or parent is
//   NoSuchNamespace, but dropping one gives false.
// - A rename works across namespaces. Onto itself, the name is taken.
// - Table ids and top-level column ids survive a rename, and are never reused.
// - Each create, alter and data commit makes a version. History follows a rename and goes with a
//   drop; nothing else expires it.
// - A staged replace goes ahead whatever was written meanwhile, and makes a new table with a new
//   id.
// - Foreign keys are kept as given and never followed. An alter does not convert stored rows.
// - Functions are content of their namespace, and go with a cascade.
#include "catspec/impls/sqlite/sqlite_catalog.h"

#include <sqlite3.h>

#include <sstream>
#include <utility>

#include "catspec/impls/sqlite/file_format.h"
#include "catspec/impls/sqlite/functions.h"
#include "catspec/impls/sqlite/namespaces.h"
#include "catspec/impls/sqlite/refusal.h"
#include "catspec/impls/sqlite/staging.h"
#include "catspec/impls/sqlite/table_changes.h"
#include "catspec/impls/sqlite/table_reads.h"
#include "catspec/impls/sqlite/table_rows.h"
#include "catspec/model/contract/spark/plugin_catalog.h"

namespace catspec {

using sqlite::Commit;
using sqlite::Database;
using sqlite::Opening;
using sqlite::RelationKind;
using sqlite::Staging;

namespace {

/// An absolute path survives a change of folder, and SQLite reads no URI or `:memory:` into it.
SqliteOptions withAbsolutePath(SqliteOptions options) {
  if (options.file.empty()) {
    throw TargetError("a SQLite catalog needs the name of a file");
  }
  options.file = std::filesystem::absolute(options.file);
  return options;
}

sqlite::TableVersion currentTable(Database& db, const Identifier& ident) {
  return latestVersion(db, requireRelation(db, ident, RelationKind::Table));
}

sqlite::TableVersion tableAt(Database& db, const Identifier& ident, const std::string& version) {
  auto found = versionNamed(db, requireRelation(db, ident, RelationKind::Table), version);
  if (!found) {
    sqlite::fail(ErrorClass::NoSuchTable, "{} has no version {:?}", sqlite::shown(ident), version);
  }
  return std::move(*found);
}

}  // namespace

struct SqliteCatalog::Client {
  Client(SqliteOptions where, Opening opening)
      : location(std::move(where)), database(openStore(location, opening)) {}

  [[nodiscard]] Database& store() const {
    if (!database) {
      throw TargetError(location.file.string() + " is closed, since it could not be reopened");
    }
    return *database;
  }

  [[nodiscard]] std::unique_ptr<PendingTable> stage(Staging staging, const Identifier& ident,
                                                    const TableInfo& info) const {
    return stageTable([this]() -> Database& { return store(); }, staging, ident, info);
  }

  SqliteOptions location;
  std::unique_ptr<Database> database;
  std::string name;
  CaseInsensitiveStringMap options;
};

SqliteCatalog::SqliteCatalog(const SqliteOptions& options)
    : client_(std::make_unique<Client>(withAbsolutePath(options), Opening::First)) {}

SqliteCatalog::SqliteCatalog(std::unique_ptr<Client> client) : client_(std::move(client)) {}

SqliteCatalog::~SqliteCatalog() = default;

void SqliteCatalog::initialize(const std::string& name, const CaseInsensitiveStringMap& options) {
  client_->name = name;
  client_->options = options;
}

std::string SqliteCatalog::name() { return client_->name; }

Namespace SqliteCatalog::defaultNamespace() {
  std::istringstream levels(option("default-namespace").value_or(""));
  Namespace ns;
  for (std::string level; std::getline(levels, level, '.');) {
    ns.push_back(level);
  }
  return ns;
}

std::vector<std::string> SqliteCatalog::features() {
  using namespace features;
  const auto names = {kConcurrent, kDurable, kColumnDetails, kConstraints,
                      kTransforms, kCommits, kChangelogs,    kProjections,
                      kOptions,    kRows,    kFunctionWrites};
  return {names.begin(), names.end()};
}

std::string SqliteCatalog::product() {
  return fmt::format("catspec on SQLite {}", sqlite3_libversion());
}

void SqliteCatalog::reopen() {
  if (client_->database) {
    client_->database->requireUndamaged();
  }
  client_->database.reset();
  client_->database = openStore(client_->location, Opening::Again);
}

std::optional<std::string> SqliteCatalog::option(const std::string& key) {
  return client_->options.get(key);
}

std::unique_ptr<CatalogPlugin> SqliteCatalog::connect() {
  client_->store().requireUndamaged();
  return std::unique_ptr<SqliteCatalog>(
      new SqliteCatalog(std::make_unique<Client>(client_->location, Opening::Again)));
}

std::vector<std::string> SqliteCatalog::capabilities() {
  using namespace catalog_capabilities;
  const auto names = {kDefaults, kConstraints, kGenerated, kIdentity};
  return {names.begin(), names.end()};
}

std::vector<Namespace> SqliteCatalog::listNamespaces(const Namespace& parent) {
  return client_->store().read([&](Database& db) { return childrenOf(db, parent); });
}

bool SqliteCatalog::namespaceExists(const Namespace& ns) {
  return client_->store().read([&](Database& db) { return findNamespace(db, ns).has_value(); });
}

Properties SqliteCatalog::loadNamespaceMetadata(const Namespace& ns) {
  return client_->store().read([&](Database& db) { return propertiesOf(db, ns); });
}

void SqliteCatalog::createNamespace(const Namespace& ns, const Properties& metadata) {
  client_->store().write([&](Database& db) { insertNamespace(db, ns, metadata); });
}

void SqliteCatalog::alterNamespace(const Namespace& ns, const std::vector<Change>& changes) {
  client_->store().write([&](Database& db) { updateNamespace(db, ns, changes); });
}

bool SqliteCatalog::dropNamespace(const Namespace& ns, bool cascade) {
  return client_->store().write([&](Database& db) { return deleteNamespace(db, ns, cascade); });
}

Relation SqliteCatalog::loadRelation(const Identifier& ident) {
  return client_->store().read([&](Database& db) -> Relation {
    if (const auto view = findRelation(db, ident, RelationKind::View)) {
      return storedView(db, *view);
    }
    return reported(currentTable(db, ident));
  });
}

std::vector<TableSummary> SqliteCatalog::listRelationSummaries(const Namespace& ns) {
  return client_->store().read([&](Database& db) { return summariesOf(db, ns, std::nullopt); });
}

std::vector<Identifier> SqliteCatalog::listTables(const Namespace& ns) {
  return client_->store().read(
      [&](Database& db) { return identifiersOf(db, ns, RelationKind::Table); });
}

std::vector<TableSummary> SqliteCatalog::listTableSummaries(const Namespace& ns) {
  return client_->store().read(
      [&](Database& db) { return summariesOf(db, ns, RelationKind::Table); });
}

bool SqliteCatalog::tableExists(const Identifier& ident) {
  return client_->store().read(
      [&](Database& db) { return findRelation(db, ident, RelationKind::Table).has_value(); });
}

Table SqliteCatalog::loadTable(const Identifier& ident) {
  return client_->store().read([&](Database& db) { return reported(currentTable(db, ident)); });
}

Table SqliteCatalog::loadTable(const Identifier& ident, const std::string& version) {
  return client_->store().read([&](Database& db) { return reported(tableAt(db, ident, version)); });
}

Table SqliteCatalog::loadTable(const Identifier& ident, Micros timestamp) {
  auto found = client_->store().read([&](Database& db) {
    return versionAt(db, requireRelation(db, ident, RelationKind::Table), timestamp);
  });
  if (!found) {
    sqlite::fail(ErrorClass::NoSuchTable, "{} did not yet exist at {}", sqlite::shown(ident),
                 timestamp);
  }
  return reported(std::move(*found));
}

Changelog SqliteCatalog::loadChangelog(const Identifier& ident, const ChangelogContext& context) {
  return client_->store().read([&](Database& db) {
    auto current = currentTable(db, ident);
    auto versions = dataCommitsIn(db, current.table, context.range);
    return sqlite::changelogOf(std::move(current.definition.info), std::move(versions));
  });
}

std::optional<Table> SqliteCatalog::createTable(const Identifier& ident, const TableInfo& info) {
  return client_->store().write([&](Database& db) {
    const auto table = insertRelation(db, ident, RelationKind::Table);
    return reported(appendVersion(db, table, sqlite::define(info), Commit::Metadata));
  });
}

std::optional<Table> SqliteCatalog::createTable(const Identifier& ident, const Columns& columns,
                                                const std::vector<Transform>& partitions,
                                                const Properties& properties) {
  return createTable(ident,
                     {.columns = columns, .partitioning = partitions, .properties = properties});
}

std::optional<Table> SqliteCatalog::createTable(const Identifier& ident, const DataType& schema,
                                                const std::vector<Transform>& partitions,
                                                const Properties& properties) {
  if (schema.kind != DataType::Kind::Struct) {
    sqlite::refuse("the schema of a table must be a struct");
  }
  return createTable(ident, schema.fields, partitions, properties);
}

std::optional<Table> SqliteCatalog::createTableLike(const Identifier& ident, const TableInfo& info,
                                                    const Table& /*source*/) {
  return createTable(ident, info);
}

std::optional<Table> SqliteCatalog::alterTable(const Identifier& ident,
                                               const std::vector<Change>& changes) {
  return client_->store().write([&](Database& db) {
    auto current = currentTable(db, ident);
    auto next = altered(std::move(current.definition), changes);
    return reported(appendVersion(db, current.table, std::move(next), Commit::Metadata));
  });
}

void SqliteCatalog::renameTable(const Identifier& from, const Identifier& to) {
  client_->store().write([&](Database& db) { moveRelation(db, from, to, RelationKind::Table); });
}

bool SqliteCatalog::dropTable(const Identifier& ident) {
  return client_->store().write(
      [&](Database& db) { return deleteRelation(db, ident, RelationKind::Table); });
}

bool SqliteCatalog::purgeTable(const Identifier& ident) { return dropTable(ident); }

bool SqliteCatalog::supportsColumnChange(const Identifier& ident, const Change& change) {
  return client_->store().read(
      [&](Database& db) { return canEvolve(currentTable(db, ident).definition, change); });
}

std::vector<std::string> SqliteCatalog::pruneColumns(const Identifier& ident,
                                                     const Projection& projection) {
  return sqlite::scannedFields(loadTable(ident).info, projection);
}

std::optional<Table> SqliteCatalog::commitData(const Identifier& ident) {
  return client_->store().write([&](Database& db) {
    auto current = currentTable(db, ident);
    return reported(appendVersion(db, current.table, std::move(current.definition), Commit::Data));
  });
}

std::optional<Table> SqliteCatalog::commitRow(const Identifier& ident, const Row& row) {
  return client_->store().write([&](Database& db) {
    auto current = currentTable(db, ident);
    return reported(appendRows(db, current.table, std::move(current.definition), {row}));
  });
}

Rows SqliteCatalog::readRows(const Identifier& ident, const std::optional<std::string>& version,
                             const Projection& projection) {
  return client_->store().read([&](Database& db) {
    return scanRows(db, version ? tableAt(db, ident, *version) : currentTable(db, ident),
                    projection);
  });
}

std::unique_ptr<PendingTable> SqliteCatalog::stageCreate(const Identifier& ident,
                                                         const TableInfo& info) {
  return client_->stage(Staging::Create, ident, info);
}

std::unique_ptr<PendingTable> SqliteCatalog::stageReplace(const Identifier& ident,
                                                          const TableInfo& info) {
  return client_->stage(Staging::Replace, ident, info);
}

std::unique_ptr<PendingTable> SqliteCatalog::stageCreateOrReplace(const Identifier& ident,
                                                                  const TableInfo& info) {
  return client_->stage(Staging::CreateOrReplace, ident, info);
}

std::vector<Identifier> SqliteCatalog::listViews(const Namespace& ns) {
  return client_->store().read(
      [&](Database& db) { return identifiersOf(db, ns, RelationKind::View); });
}

bool SqliteCatalog::viewExists(const Identifier& ident) {
  return client_->store().read(
      [&](Database& db) { return findRelation(db, ident, RelationKind::View).has_value(); });
}

View SqliteCatalog::loadView(const Identifier& ident) {
  return client_->store().read(
      [&](Database& db) { return storedView(db, requireRelation(db, ident, RelationKind::View)); });
}

View SqliteCatalog::createView(const Identifier& ident, const View& info) {
  client_->store().write(
      [&](Database& db) { storeView(db, insertRelation(db, ident, RelationKind::View), info); });
  return info;
}

View SqliteCatalog::replaceView(const Identifier& ident, const View& info) {
  client_->store().write(
      [&](Database& db) { storeView(db, requireRelation(db, ident, RelationKind::View), info); });
  return info;
}

View SqliteCatalog::createOrReplaceView(const Identifier& ident, const View& info) {
  client_->store().write([&](Database& db) {
    const auto existing = findRelation(db, ident, RelationKind::View);
    storeView(db, existing ? *existing : insertRelation(db, ident, RelationKind::View), info);
  });
  return info;
}

void SqliteCatalog::renameView(const Identifier& from, const Identifier& to) {
  client_->store().write([&](Database& db) { moveRelation(db, from, to, RelationKind::View); });
}

bool SqliteCatalog::dropView(const Identifier& ident) {
  return client_->store().write(
      [&](Database& db) { return deleteRelation(db, ident, RelationKind::View); });
}

std::vector<Identifier> SqliteCatalog::listFunctions(const Namespace& ns) {
  return client_->store().read([&](Database& db) { return functionsOf(db, ns); });
}

std::string SqliteCatalog::loadFunction(const Identifier& ident) {
  if (!client_->store().read([&](Database& db) { return hasFunction(db, ident); })) {
    sqlite::fail(ErrorClass::NoSuchFunction, "there is no function {}", sqlite::shown(ident));
  }
  return ident.name;
}

void SqliteCatalog::createFunction(const Identifier& ident) {
  client_->store().write([&](Database& db) { insertFunction(db, ident); });
}

bool SqliteCatalog::dropFunction(const Identifier& ident) {
  return client_->store().write([&](Database& db) { return deleteFunction(db, ident); });
}

std::unique_ptr<Catalog> openSqlite(const SqliteOptions& options) {
  return std::make_unique<PluginCatalog>(std::make_unique<SqliteCatalog>(options));
}

}  // namespace catspec
