#include "catspec/impls/sqlite/staging.h"

#include <utility>

#include "catspec/impls/sqlite/document.h"
#include "catspec/impls/sqlite/refusal.h"
#include "catspec/impls/sqlite/table_rows.h"

namespace catspec::sqlite {
namespace {

/// Throws unless the name is free, or has a table, as that kind of staging needs.
void checkTarget(Database& database, Staging staging, const Identifier& ident) {
  if (staging == Staging::Replace) {
    requireRelation(database, ident, RelationKind::Table);
  } else if (staging == Staging::Create || !findRelation(database, ident, RelationKind::Table)) {
    requireFreeName(database, ident, RelationKind::Table);
  }
}

class TableInMemory final : public PendingTable {
 public:
  TableInMemory(std::function<Database&()> store, Staging staging, Identifier ident,
                Definition definition)
      : store_(std::move(store)),
        staging_(staging),
        ident_(std::move(ident)),
        definition_(std::move(definition)) {}

  void writeRow(const Row& row) override {
    requireOpen();
    checkRow(definition_.info.columns, row);
    rows_.push_back(row);
  }

  void commitStagedChanges() override {
    requireOpen();
    store_().write([this](Database& database) {
      checkTarget(database, staging_, ident_);
      deleteRelation(database, ident_, RelationKind::Table);
      const RelationId table = insertRelation(database, ident_, RelationKind::Table);
      if (rows_.empty()) {
        appendVersion(database, table, definition_, Commit::Metadata);
      } else {
        appendRows(database, table, definition_, rows_);
      }
    });
    isOpen_ = false;
  }

  void abortStagedChanges() override { isOpen_ = false; }

 private:
  void requireOpen() const {
    if (!isOpen_) {
      refuse("the staged table {} is committed or aborted already", shown(ident_));
    }
  }

  std::function<Database&()> store_;
  Staging staging_;
  Identifier ident_;
  Definition definition_;
  Rows rows_;
  bool isOpen_ = true;
};

}  // namespace

std::unique_ptr<PendingTable> stageTable(std::function<Database&()> store, Staging staging,
                                         const Identifier& ident, const TableInfo& info) {
  store().read([&](Database& database) { checkTarget(database, staging, ident); });
  Definition definition = define(info);
  documentOf(definition.info);  // Refuses now what the commit could not store.
  return std::make_unique<TableInMemory>(std::move(store), staging, ident, std::move(definition));
}

}  // namespace catspec::sqlite
