// As in paimon-cpp, primary key columns become NOT NULL, a database takes no `location`, and
// locations are computed, so an absent name has one. Unlike paimon-cpp's file system catalog, this
// keeps a database's options, renames across databases, fails to list an absent database, reads an
// absent branch as absent, and deletes nothing outside the root on a drop. System tables load with
// their columns and no rows, and are never listed.
#include "catspec/impls/warehouse/file_system_catalog.h"

#include <type_traits>
#include <utility>

#include "catspec/impls/warehouse/errors.h"
#include "catspec/impls/warehouse/file_systems.h"
#include "catspec/impls/warehouse/paimon_schemas.h"
#include "catspec/impls/warehouse/schema_validation.h"
#include "catspec/impls/warehouse/snapshots.h"
#include "catspec/impls/warehouse/store.h"
#include "catspec/impls/warehouse/system_tables.h"
#include "catspec/model/contract/paimon/translation.h"

namespace catspec::warehouse {
namespace {

using paimon::Result;
using paimon::Status;
using paimon::valueOf;

Status statusFor(const CatalogError& error) {
  switch (error.errorClass()) {
    case ErrorClass::NoSuchNamespace:
    case ErrorClass::NoSuchTable: return Status::NotExist(error.what());
    case ErrorClass::NamespaceAlreadyExists:
    case ErrorClass::TableAlreadyExists: return Status::Exist(error.what());
    case ErrorClass::NonEmptyNamespace:
    case ErrorClass::IllegalArgument: return Status::Invalid(error.what());
    case ErrorClass::Unsupported: return Status::NotImplemented(error.what());
    case ErrorClass::Unknown: return Status::OutcomeUnknown(error.what());
    default: return Status::IOError(error.what());
  }
}

/// Runs `body`, and gives its value or its failure as a Result, or as a Status if it has no value.
template <typename Body, typename T = std::invoke_result_t<Body>>
std::conditional_t<std::is_void_v<T>, Status, Result<T>> reported(Body body) {
  try {
    if constexpr (std::is_void_v<T>) {
      body();
      return Status::OK();
    } else {
      return body();
    }
  } catch (const CatalogError& error) {
    return statusFor(error);
  }
}

RelationName dataTableOf(const paimon::Identifier& identifier) {
  return {identifier.GetDatabaseName(), valueOf(identifier.GetDataTableName())};
}

void refuseSystemDatabase(const std::string& name) {
  if (name == kSystemDatabase) {
    refuse("the system database cannot be changed");
  }
}

/// The name of a table that is neither a branch nor a system table.
RelationName plainTable(const paimon::Identifier& identifier) {
  refuseSystemDatabase(identifier.GetDatabaseName());
  RelationName name = dataTableOf(identifier);
  if (name.name != identifier.GetTableName()) {
    refuse(inQuotes(identifier.GetTableName()) + " names a branch or a system table");
  }
  return name;
}

TableDirectory branchOf(const TableDirectory& table, const std::string& branch) {
  if (std::optional<TableDirectory> found = table.branch(branch)) {
    return std::move(*found);
  }
  throw CatalogError(ErrorClass::NoSuchTable, "there is no branch " + inQuotes(branch));
}

TableDirectory tableOrBranch(const Store& store, const paimon::Identifier& identifier) {
  if (valueOf(identifier.IsSystemTable())) {
    refuse(inQuotes(identifier.GetFullName()) + " is a system table, without snapshots or files");
  }
  return branchOf(store.table(dataTableOf(identifier)),
                  valueOf(identifier.GetBranchNameOrDefault()));
}

TableDirectory versionedTable(const Store& store, const paimon::Identifier& identifier) {
  TableDirectory table = store.table(plainTable(identifier));
  if (table.latestSchema().isFormatTable()) {
    refuse(inQuotes(identifier.GetFullName()) +
           " is a format table, without snapshots or branches");
  }
  return table;
}

std::shared_ptr<StoredSchema> asFormatTable(const std::shared_ptr<paimon::Schema>& schema) {
  auto stored = std::dynamic_pointer_cast<StoredSchema>(schema);
  return stored && stored->isFormatTable() ? stored : nullptr;
}

std::shared_ptr<paimon::Schema> systemSchema(std::optional<Columns> columns) {
  return columns ? std::make_shared<SystemSchema>(std::move(*columns)) : nullptr;
}

}  // namespace

FileSystemCatalog::FileSystemCatalog(std::string root, Properties options,
                                     std::shared_ptr<paimon::FileSystem> fileSystem)
    : root_(std::move(root)),
      options_(std::move(options)),
      fileSystem_(std::move(fileSystem)),
      disk_(fileSystem_, root_) {}

Result<std::unique_ptr<FileSystemCatalog>> FileSystemCatalog::Create(
    const std::string& root, const Properties& options,
    const std::shared_ptr<paimon::FileSystem>& fileSystem, const Properties& schemeMap) {
  return reported([&] {
    if (const auto metastore = options.find("metastore"); metastore != options.end()) {
      checkMetastore(metastore->second);
    }
    return std::unique_ptr<FileSystemCatalog>(new FileSystemCatalog(
        root, options, fileSystem ? fileSystem : fileSystemFor(root, options, schemeMap)));
  });
}

Status FileSystemCatalog::CreateDatabase(const std::string& name, const Properties& options,
                                         bool ignoreIfExists) {
  return reported([&] {
    const Store store = Store::writing(disk_);
    if (ignoreIfExists && store.hasDatabase(name)) {
      return;
    }
    if (options.contains("location")) {
      refuse("a database lies under the warehouse's root, and takes no option 'location'");
    }
    store.createDatabase(name, options);
  });
}

Status FileSystemCatalog::DropDatabase(const std::string& name, bool ignoreIfNotExists,
                                       bool cascade) {
  return reported([&] {
    refuseSystemDatabase(name);
    const Store store = Store::writing(disk_);
    if (!store.dropDatabase(name, cascade) && !ignoreIfNotExists) {
      throw CatalogError(ErrorClass::NoSuchNamespace, "there is no database " + inQuotes(name));
    }
  });
}

Result<std::vector<std::string>> FileSystemCatalog::ListDatabases() const {
  return reported([&] { return Store::reading(disk_).databases(); });
}

Result<bool> FileSystemCatalog::DatabaseExists(const std::string& name) const {
  return reported(
      [&] { return name == kSystemDatabase || Store::reading(disk_).hasDatabase(name); });
}

Status FileSystemCatalog::CreateTable(const Identifier& identifier, ArrowSchema* schema,
                                      const std::vector<std::string>& partitionKeys,
                                      const std::vector<std::string>& primaryKeys,
                                      const Properties& options, bool ignoreIfExists) {
  const Result<Columns> columns =
      schema == nullptr ? Status::Invalid("the Arrow schema is null") : paimon::fromArrow(*schema);
  paimon::releaseArrowSchema(schema);
  return reported([&] {
    const RelationName name = plainTable(identifier);
    const Store store = Store::writing(disk_);
    if (ignoreIfExists && store.findTable(name)) {
      return;
    }
    const TableSchema first = firstSchema(valueOf(columns), partitionKeys, primaryKeys, options);
    validatePartitionTypes(first);
    store.createTable(name, first);
  });
}

Status FileSystemCatalog::DropTable(const Identifier& identifier, bool ignoreIfNotExists) {
  return reported([&] {
    const RelationName name = plainTable(identifier);
    if (!Store::writing(disk_).dropTable(name) && !ignoreIfNotExists) {
      throw CatalogError(ErrorClass::NoSuchTable, "there is no table " + name.text());
    }
  });
}

Status FileSystemCatalog::RenameTable(const Identifier& from, const Identifier& to,
                                      bool ignoreIfNotExists) {
  return reported([&] {
    const RelationName source = plainTable(from);
    const RelationName target = plainTable(to);
    const Store store = Store::writing(disk_);
    if (!ignoreIfNotExists || store.findTable(source)) {
      store.renameTable(source, target);
    }
  });
}

Result<std::vector<std::string>> FileSystemCatalog::ListTables(const std::string& database) const {
  return reported([&] {
    return database == kSystemDatabase ? std::vector<std::string>{}
                                       : Store::reading(disk_).tables(database);
  });
}

Result<bool> FileSystemCatalog::TableExists(const Identifier& identifier) const {
  return reported([&] { return findSchema(identifier) != nullptr; });
}

Result<std::shared_ptr<paimon::Table>> FileSystemCatalog::GetTable(
    const Identifier& identifier) const {
  return reported([&] {
    const std::shared_ptr<paimon::Schema> schema = schemaOf(identifier);
    if (asFormatTable(schema)) {
      refuse(inQuotes(identifier.GetFullName()) + " is a format table: use GetFormatTable");
    }
    return std::make_shared<paimon::Table>(identifier, schema);
  });
}

Result<std::shared_ptr<paimon::FormatTable>> FileSystemCatalog::GetFormatTable(
    const Identifier& identifier) const {
  return reported([&] {
    const std::shared_ptr<StoredSchema> schema = asFormatTable(schemaOf(identifier));
    if (!schema) {
      refuse(inQuotes(identifier.GetFullName()) + " is not a format table");
    }
    return std::make_shared<paimon::FormatTable>(identifier, schema,
                                                 valueOf(GetTableLocation(identifier)));
  });
}

Result<std::shared_ptr<paimon::Schema>> FileSystemCatalog::LoadTableSchema(
    const Identifier& identifier) const {
  return reported([&] { return schemaOf(identifier); });
}

Result<std::vector<paimon::SnapshotInfo>> FileSystemCatalog::ListSnapshots(
    const Identifier& identifier, const std::string& branch) const {
  return reported([&] {
    const Store store = Store::reading(disk_);
    return listSnapshots(branchOf(tableOrBranch(store, identifier), branch));
  });
}

Result<std::string> FileSystemCatalog::GetDatabaseLocation(const std::string& name) const {
  return reported([&] { return disk_.locate(databasePath(name)); });
}

Result<std::string> FileSystemCatalog::GetTableLocation(const Identifier& identifier) const {
  return reported([&] { return disk_.locate(relationPath(dataTableOf(identifier))); });
}

Status FileSystemCatalog::CreateBranch(const Identifier& identifier, const std::string& branch) {
  return reported([&] {
    const Store store = Store::writing(disk_);
    versionedTable(store, identifier).createBranch(branch);
  });
}

Status FileSystemCatalog::CommitEmptySnapshot(const Identifier& identifier,
                                              const std::string& branch) {
  return reported([&] {
    const Store store = Store::writing(disk_);
    commitEmptySnapshot(branchOf(versionedTable(store, identifier), branch));
  });
}

Result<Properties> FileSystemCatalog::ListFiles(const Identifier& identifier) const {
  return reported([&] {
    const Store store = Store::reading(disk_);
    return neededFiles(tableOrBranch(store, identifier));
  });
}

std::shared_ptr<paimon::Schema> FileSystemCatalog::findSchema(const Identifier& identifier) const {
  if (identifier.GetDatabaseName() == kSystemDatabase) {
    return systemSchema(globalTableColumns(identifier.GetTableName(), options_));
  }
  if (!identifier.GetDataTableName().ok()) {
    return nullptr;
  }
  const Store store = Store::reading(disk_);
  std::optional<TableDirectory> table = store.findTable(dataTableOf(identifier));
  if (table) {
    table = table->branch(valueOf(identifier.GetBranchNameOrDefault()));
  }
  if (!table) {
    return nullptr;
  }
  TableSchema schema = table->latestSchema();
  if (const std::optional<std::string> system = valueOf(identifier.GetSystemTableName())) {
    return systemSchema(systemTableColumns(*system, toColumns(schema.fields, Reader::Arrow)));
  }
  if (table->showsLocation()) {
    schema.options.emplace("path", disk_.locate(table->path()));
  }
  return std::make_shared<StoredSchema>(std::move(schema));
}

std::shared_ptr<paimon::Schema> FileSystemCatalog::schemaOf(const Identifier& identifier) const {
  if (std::shared_ptr<paimon::Schema> schema = findSchema(identifier)) {
    return schema;
  }
  throw CatalogError(ErrorClass::NoSuchTable,
                     "there is no table " + inQuotes(identifier.GetFullName()));
}

}  // namespace catspec::warehouse
