// From the typed Spark interfaces to calls and replies.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "catspec/model/contract/catalog.h"
#include "catspec/model/contract/spark/catalog_plugin.h"
#include "catspec/model/contract/spark/staging_table_catalog.h"

namespace catspec {

/// Answers calls with the methods of a CatalogPlugin. A CatalogError becomes a reply of its class,
/// a TargetError passes through, and any other exception is `Other`. A call for an interface that
/// the plugin lacks is `Unsupported`. It keeps the held table, the staged tables and the last
/// listed files, as docs/reference/protocol.md asks of an adapter.
class PluginCatalog final : public Catalog {
 public:
  explicit PluginCatalog(std::unique_ptr<CatalogPlugin> plugin);

  Reply answer(const Call& call) override;
  std::unique_ptr<Catalog> connect() override;

 private:
  Value dispatch(const Call& call);
  CatalogInfo initialize(const Call& call);
  Value callStaging(StagingTableCatalog& catalog, const Call& call);
  bool keepStaged(const Call& call, std::unique_ptr<PendingTable> table);
  std::unique_ptr<PendingTable>& staged(const Identifier& ident);

  std::unique_ptr<CatalogPlugin> plugin_;
  Call initialization_{.op = Op::Initialize};
  std::optional<Table> held_;
  /// After `plugin_`, which they may refer to.
  std::map<Identifier, std::unique_ptr<PendingTable>> staged_;
  Properties listedFiles_;
};

}  // namespace catspec
