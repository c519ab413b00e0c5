// Legal choices about the form and the order of replies.
#include <algorithm>

#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply shufflingListings(Inner& inner, Call& call) {
  const std::size_t turn = ++inner.notes.count;
  const auto shuffle = [turn](auto& entries) {
    for (std::size_t size = entries.size(); size > 1; --size) {
      std::swap(entries[size - 1], entries[(turn * 7919 / size) % size]);
    }
  };
  Reply reply = edited<Namespaces>(inner(call), shuffle);
  return edited<Summaries>(edited<Idents>(std::move(reply), shuffle), shuffle);
}

Reply checkingTheTargetFirst(Inner& inner, Call& call) {
  if (!inner.hasNamespace(call.to.ns)) {
    return fail(NoSuchNamespace);
  }
  if (inner.hasRelation(call.to)) {
    return fail(call.op == RenameTable ? TableAlreadyExists : ViewAlreadyExists);
  }
  return inner(call);
}

/// Whether `ident` is `snapshots`, `history` or `files` below a table, where no namespace is.
bool isMetadataTable(Inner& inner, const Identifier& ident) {
  return (ident.name == "snapshots" || ident.name == "history" || ident.name == "files") &&
         !inner.hasNamespace(ident.ns) && inner.hasTable({parentOf(ident.ns), ident.ns.back()});
}

Reply withMetadataTables(Inner& inner, Call& call) {
  if (!isMetadataTable(inner, call.ident) || travelsInTime(call)) {
    return without(inner(call), {features::kHandles});
  }
  switch (call.op) {
    case TableExists: return Reply::ok(true);
    case LoadTable:
    case LoadRelation:
      return Reply::ok(Table{.info = {.columns = {{"snapshot_id", DataType::atomic("long")}}}});
    default: return inner(call);
  }
}

Reply sharingTheHeldTable(Inner& inner, Call& call) {
  Notes& notes = inner.notes;
  if (call.op == HoldTable) {
    Reply reply = inner(call);
    notes.replies = {{call.ident, reply}};
    notes.marked = {call.ident};
    return reply;
  }
  // The table is live while its name is marked.
  for (auto& [ident, held] : notes.replies) {
    const Table* const table = held.get<Table>();
    if (table != nullptr && notes.marked.contains(ident) && inner.table(ident).id == table->id) {
      held = inner(LoadTable, ident);
    }
  }
  if (call.op == Reopen) {
    notes.marked.clear();
  }
  return call.op == Reopen || notes.replies.empty() ? inner(call) : notes.replies.begin()->second;
}

}  // namespace

void addReplyOddities(Shelf& shelf) {
  shelf.oddity("null-from-writes", "Creating, altering and committing give null.",
               {CreateTable, CreateTableLike, AlterTable, CommitData},
               [](Inner& inner, Call& call) {
                 const Reply reply = inner(call);
                 return reply.error ? reply : Reply::ok();
               });

  shelf.oddity("self-rename-is-no-op", "Renaming a table or a view onto itself does nothing.",
               {RenameTable, RenameView}, [](Inner& inner, Call& call) {
                 const bool exists =
                     call.op == RenameTable ? inner.hasTable(call.to) : inner.hasView(call.to);
                 return exists && call.ident == call.to ? Reply::ok() : inner(call);
               });

  // The contract orders the changes to a table, but not those to a namespace.
  shelf.oddity(
      "namespace-removals-run-last", "alterNamespace sets properties before it removes any.",
      {AlterNamespace}, [](Inner& inner, Call& call) {
        std::ranges::stable_partition(
            call.changes, [](const Change& it) { return it.kind == ChangeKind::SetProperty; });
        return inner(call);
      });

  shelf.oddity("tables-show-locations", "Each table has a location among its properties.", kEveryOp,
               [](Inner& inner, Call& call) { return withLocation(inner(call), "s3://lake"); });

  shelf.oddity("loaded-tables-are-live",
               "A loaded table is the catalog's own instance, until the catalog is reopened.",
               {HoldTable, HeldTable, Reopen}, sharingTheHeldTable);

  shelf.oddity("shuffled-listings", "Each listing comes in another order.",
               {ListNamespaces, ListTables, ListViews, ListTableSummaries, ListRelationSummaries},
               shufflingListings);

  shelf.oddity("errors-in-another-order", "A rename looks at its target before its source.",
               {RenameTable, RenameView}, checkingTheTargetFirst);

  shelf.oddity("hidden-metadata-tables", "Below a table are metadata tables that are not listed.",
               {Initialize, TableExists, LoadTable, LoadRelation}, withMetadataTables);
}

}  // namespace catspec::faulty
