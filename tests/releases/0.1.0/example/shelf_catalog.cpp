#include "shelf_catalog.h"

namespace shelf {
namespace {

using namespace catspec;

/// It works on a copy, so that a batch that is refused changes nothing.
Properties changed(Properties properties, const std::vector<Change>& changes) {
  for (const Change& change : changes) {
    if (change.kind == ChangeKind::SetProperty) {
      properties[change.key] = change.value;
    } else if (change.kind == ChangeKind::RemoveProperty) {
      properties.erase(change.key);
    } else {
      throw CatalogError(ErrorClass::Unsupported, "only properties can be changed");
    }
  }
  return properties;
}

}  // namespace

void ShelfCatalog::initialize(const std::string& name,
                              const CaseInsensitiveStringMap& /*options*/) {
  name_ = name;
}

std::vector<Namespace> ShelfCatalog::listNamespaces(const Namespace& parent) {
  if (!parent.empty()) {
    shelfAt(parent);
    return {};
  }
  std::vector<Namespace> names;
  for (const auto& entry : shelves_) {
    names.push_back(entry.first);
  }
  return names;
}

Properties ShelfCatalog::loadNamespaceMetadata(const Namespace& ns) {
  return shelfAt(ns).properties;
}

void ShelfCatalog::createNamespace(const Namespace& ns, const Properties& metadata) {
  if (ns.size() != 1) {
    throw CatalogError(ErrorClass::Unsupported, "a namespace has one level");
  }
  if (!shelves_.emplace(ns, Shelf{metadata, {}}).second) {
    throw CatalogError(ErrorClass::NamespaceAlreadyExists, ns.front());
  }
}

void ShelfCatalog::alterNamespace(const Namespace& ns, const Changes& changes) {
  Shelf& shelf = shelfAt(ns);
  shelf.properties = changed(shelf.properties, changes);
}

bool ShelfCatalog::dropNamespace(const Namespace& ns, bool cascade) {
  if (!shelfAt(ns).tables.empty() && !cascade) {
    throw CatalogError(ErrorClass::NonEmptyNamespace, ns.front());
  }
  shelves_.erase(ns);
  return true;
}

std::vector<Identifier> ShelfCatalog::listTables(const Namespace& ns) {
  std::vector<Identifier> names;
  for (const auto& entry : shelfAt(ns).tables) {
    names.push_back({ns, entry.first});
  }
  return names;
}

Table ShelfCatalog::loadTable(const Identifier& ident) { return tableAt(ident); }

std::optional<Table> ShelfCatalog::createTable(const Identifier& ident, const TableInfo& info) {
  Table table;
  table.info = info;
  return insert(ident, table);
}

std::optional<Table> ShelfCatalog::alterTable(const Identifier& ident, const Changes& changes) {
  Table& table = tableAt(ident);
  table.info.properties = changed(table.info.properties, changes);
  return table;
}

void ShelfCatalog::renameTable(const Identifier& from, const Identifier& to) {
  insert(to, tableAt(from));
  dropTable(from);
}

bool ShelfCatalog::dropTable(const Identifier& ident) {
  const auto shelf = shelves_.find(ident.ns);
  return shelf != shelves_.end() && shelf->second.tables.erase(ident.name) > 0;
}

ShelfCatalog::Shelf& ShelfCatalog::shelfAt(const Namespace& ns) {
  const auto shelf = shelves_.find(ns);
  if (shelf == shelves_.end()) {
    throw CatalogError(ErrorClass::NoSuchNamespace, "no such namespace");
  }
  return shelf->second;
}

Table& ShelfCatalog::tableAt(const Identifier& ident) {
  const auto shelf = shelves_.find(ident.ns);
  if (shelf == shelves_.end() || !shelf->second.tables.contains(ident.name)) {
    throw CatalogError(ErrorClass::NoSuchTable, ident.name);
  }
  return shelf->second.tables.at(ident.name);
}

Table& ShelfCatalog::insert(const Identifier& ident, const Table& table) {
  const auto [place, isNew] = shelfAt(ident.ns).tables.emplace(ident.name, table);
  if (!isNew) {
    throw CatalogError(ErrorClass::TableAlreadyExists, ident.name);
  }
  return place->second;
}

}  // namespace shelf
