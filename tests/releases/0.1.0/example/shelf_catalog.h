// A small catalog to put under test: namespaces of one level, with tables, in memory.
#pragma once

#include <map>

#include "catspec/model/contract/spark/supports_namespaces.h"
#include "catspec/model/contract/spark/table_catalog.h"

namespace shelf {

/// It alters only properties. What a catalog refuses as Unsupported is not held against it.
class ShelfCatalog final : public catspec::SupportsNamespaces, public catspec::TableCatalog {
 public:
  using Changes = std::vector<catspec::Change>;
  using Identifier = catspec::Identifier;
  using Namespace = catspec::Namespace;
  using Properties = catspec::Properties;
  using Table = catspec::Table;

  void initialize(const std::string& name,
                  const catspec::CaseInsensitiveStringMap& options) override;
  std::string name() override { return name_; }
  std::string product() override { return "Shelf 1.0"; }

  std::vector<Namespace> listNamespaces(const Namespace& parent) override;
  Properties loadNamespaceMetadata(const Namespace& ns) override;
  void createNamespace(const Namespace& ns, const Properties& metadata) override;
  void alterNamespace(const Namespace& ns, const Changes& changes) override;
  bool dropNamespace(const Namespace& ns, bool cascade) override;

  using TableCatalog::createTable;
  using TableCatalog::loadTable;
  std::vector<Identifier> listTables(const Namespace& ns) override;
  Table loadTable(const Identifier& ident) override;
  std::optional<Table> createTable(const Identifier& ident,
                                   const catspec::TableInfo& info) override;
  std::optional<Table> alterTable(const Identifier& ident, const Changes& changes) override;
  void renameTable(const Identifier& from, const Identifier& to) override;
  bool dropTable(const Identifier& ident) override;

 private:
  struct Shelf {
    Properties properties;
    std::map<std::string, Table> tables;
  };

  /// Throws NoSuchNamespace.
  Shelf& shelfAt(const Namespace& ns);
  /// Throws NoSuchTable.
  Table& tableAt(const Identifier& ident);
  /// Throws NoSuchNamespace or TableAlreadyExists.
  Table& insert(const Identifier& ident, const Table& table);

  std::string name_;
  std::map<Namespace, Shelf> shelves_;
};

}  // namespace shelf
