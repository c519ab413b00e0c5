#include "catspec/properties/replay/plain_calls.h"

#include <algorithm>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/properties/replay/outcomes.h"
#include "catspec/properties/session/calls.h"

namespace catspec {
namespace {

void dropColumnIds(Columns& columns) {
  for (Column& column : columns) {
    column.id.reset();
  }
}

/// Whether an update says nothing that a plain definition, or a write to the main branch, does not.
struct IsPlainUpdate {
  bool isCreation = false;

  bool operator()(const iceberg::SetProperties& /*update*/) const { return true; }
  bool operator()(const iceberg::RemoveProperties& /*update*/) const { return true; }
  bool operator()(const iceberg::SetLocation& /*update*/) const { return true; }
  bool operator()(const iceberg::AddSnapshot& /*update*/) const { return true; }
  bool operator()(const iceberg::SetRef& update) const {
    return update.name == iceberg::kMainBranch;
  }
  bool operator()(const iceberg::AddSchema& update) const {
    return isCreation && update.schema.identifierFieldIds.empty();
  }
  bool operator()(const iceberg::AddSortOrder& update) const {
    return isCreation && update.order.fields.empty();
  }
  template <typename Update>
  bool operator()(const Update& /*update*/) const {
    return isCreation;
  }
};

}  // namespace

std::optional<PlainCall> plainCallFor(const Step& recorded) {
  const Call& raw = recorded.call;
  const Operation& operation = describe(raw.op);
  if (!recorded.reply || operation.takes(args::kMetadataFile | args::kOtherTables)) {
    return std::nullopt;
  }
  if (operation.role == Role::Drops || raw.op == Op::ReloadTable) {
    return PlainCall{calls::at(operation.writes ? Op::DropTable : Op::LoadTable, raw.ident)};
  }
  const bool creates = operation.role == Role::Creates;
  const bool isView = operation.keyspace == Keyspace::Views;
  if (recorded.reply->error || !operation.writes) {
    return creates && endingOf(raw, *recorded.reply) < Ending::Conflict
               ? PlainCall{calls::create(isView ? Op::CreateView : Op::CreateTable, raw.ident)}
               : PlainCall{};
  }
  const iceberg::Commit& commit = iceberg::commitOf(raw);
  Call call{.op = Op::AlterTable, .ident = raw.ident};
  Properties given;
  for (const iceberg::Update& update : commit.updates) {
    if (!isView && !std::visit(IsPlainUpdate{creates}, update)) {
      return std::nullopt;
    }
    if (const auto* const set = std::get_if<iceberg::SetProperties>(&update)) {
      for (const auto& [key, value] : set->updates) {
        call.changes.push_back(calls::setProperty(key, given[key] = value));
      }
    } else if (const auto* const removed = std::get_if<iceberg::RemoveProperties>(&update)) {
      for (const std::string& key : removed->removals) {
        call.changes.push_back({.kind = ChangeKind::RemoveProperty, .key = key});
      }
    }
  }
  const bool writesData = iceberg::lastUpdate<iceberg::AddSnapshot>(commit) != nullptr ||
                          iceberg::lastUpdate<iceberg::SetRef>(commit) != nullptr;
  if (const auto* const view = recorded.reply->get<View>()) {
    call = {.op = creates ? Op::CreateView : Op::ReplaceView, .ident = raw.ident, .view = *view};
    call.view.metadata = {};
    dropColumnIds(call.view.columns);
  } else if (const auto* const table = recorded.reply->get<Table>(); table != nullptr && creates) {
    call = {.op = Op::CreateTable, .ident = raw.ident, .table = table->info};
    call.table.properties = std::move(given);
    dropColumnIds(call.table.columns);
  } else if (creates || isView) {
    return std::nullopt;
  } else if (call.changes.empty()) {
    return PlainCall{.writesData = writesData};
  }
  return PlainCall{std::move(call), writesData};
}

}  // namespace catspec
