// The holes in a reported table: its id, its version and its columns' ids. Their spelling is the
// catalog's own; only what is equal to what is checked.
#pragma once

#include <memory>
#include <utility>

#include "catspec/model/judge/inspection.h"

namespace catspec::spec {

/// A table's state that is copied only once something is learned of it.
class TableDraft {
 public:
  explicit TableDraft(std::shared_ptr<const TableState> state) : state_(std::move(state)) {}

  const TableState* operator->() const { return state_.get(); }
  [[nodiscard]] const std::shared_ptr<const TableState>& state() const { return state_; }

  TableState& edit() {
    if (!copy_) {
      copy_ = std::make_shared<TableState>(*state_);
      state_ = copy_;
    }
    return *copy_;
  }

 private:
  std::shared_ptr<const TableState> state_;
  std::shared_ptr<TableState> copy_;
};

/// A table keeps its id, and a new table's id is nobody else's.
bool matchTableId(Inspection& inspection, TableDraft& table, const Table& reported);

/// Notes the version of the current state. After a data commit it must be a new one.
bool matchVersion(Inspection& inspection, TableDraft& table, const Table& reported);

/// A column keeps its id, and a new column's id is new to the table. The columns already match.
bool matchColumnIds(Inspection& inspection, TableDraft& table, const Columns& reported);

}  // namespace catspec::spec
