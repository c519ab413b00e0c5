// Legal catalogs that lack an interface, an operation or a kind of change.
#include <algorithm>

#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

/// Answers as a catalog whose tables have neither ids nor versions.
Reply withoutHistory(Inner& inner, const Call& call) {
  if (travelsInTime(call)) {
    return fail(NoSuchTable);
  }
  Reply reply = without(inner(call), {features::kCommits, features::kChangelogs});
  return edited<Table>(std::move(reply), [](Table& table) {
    table.id.reset();
    table.version.reset();
    table.timestamp.reset();
    for (Column& column : table.info.columns) {
      column.id.reset();
    }
  });
}

bool changesOnlyProperties(const Call& call) {
  return std::ranges::all_of(call.changes, [](const Change& change) {
    return change.kind == SetProperty || change.kind == RemoveProperty;
  });
}

// The contract does not say for how long a version stays.
Reply expiringOldVersions(Inner& inner, Call& call) {
  Reply reply = inner(call);
  const Table* const loaded = reply.get<Table>();
  const bool expired =
      loaded != nullptr && travelsInTime(call) &&
      std::stoi(*loaded->version) + 1 < std::stoi(*inner.table(call.ident).version);
  return expired ? fail(IllegalArgument) : std::move(reply);
}

void addMissingInterfaces(Shelf& shelf) {
  shelf.oddity("tables-only", "It has no views.", {Initialize}, [](Inner& inner, Call& call) {
    return without(inner(call), {interfaces::kViewCatalog, interfaces::kRelationCatalog,
                                 features::kViewDetails});
  });

  shelf.oddity("views-only", "It has no tables.", {Initialize}, [](Inner& inner, Call& call) {
    using namespace features;
    return without(inner(call),
                   {interfaces::kTableCatalog, interfaces::kRelationCatalog, kCommits, kChangelogs,
                    kProjections, kHandles, kColumnDetails, kConstraints, kTransforms});
  });

  shelf.oddity("minimal-adapter", "It has namespaces and tables, and nothing that is optional.",
               kEveryOp, [](Inner& inner, Call& call) {
                 if (call.op == PurgeTable || call.op == CreateTableLike || call.op == Reopen ||
                     call.op == SupportsColumnChange) {
                   return fail(Unsupported);
                 }
                 if (call.op == Initialize) {
                   return edited<CatalogInfo>(inner(call), [](CatalogInfo& info) {
                     info = {.interfaces = {"SupportsNamespaces", "TableCatalog"}};
                   });
                 }
                 return edited<Table>(withoutHistory(inner, call),
                                      [](Table& table) { table = {.info = table.info}; });
               });

  shelf.oddity("no-ids-or-versions", "Its tables have no ids, versions or history.", kEveryOp,
               [](Inner& inner, Call& call) { return withoutHistory(inner, call); });

  shelf.oddity("no-time-travel", "It reports versions, and loads only the latest.", {LoadTable},
               [](Inner& inner, Call& call) {
                 return travelsInTime(call) ? fail(NoSuchTable) : inner(call);
               });

  shelf.oddity("old-versions-expire", "Only the last two versions of a table can be loaded.",
               {LoadTable}, expiringOldVersions);

  shelf.oddity("plain-views", "Of a view it keeps the query, the columns and the properties.",
               {Initialize, CreateView, ReplaceView, CreateOrReplaceView},
               [](Inner& inner, Call& call) {
                 call.view = {call.view.queryText, call.view.columns, call.view.properties};
                 return without(inner(call), {features::kViewDetails});
               });
}

void addMissingOperations(Shelf& shelf) {
  shelf.oddity("no-purge", "It cannot purge.", {PurgeTable},
               [](Inner&, Call&) { return fail(Unsupported); });

  shelf.oddity(
      "no-cascade", "It cannot drop a namespace with cascade.", {DropNamespace},
      [](Inner& inner, Call& call) { return call.cascade ? fail(Unsupported) : inner(call); });

  shelf.oddity("no-cross-namespace-rename", "It cannot move a table to another namespace.",
               {RenameTable}, [](Inner& inner, Call& call) {
                 return call.ident.ns != call.to.ns ? fail(Unsupported) : inner(call);
               });

  shelf.oddity("no-namespace-properties", "It has no properties on namespaces.",
               {LoadNamespaceMetadata, AlterNamespace},
               [](Inner&, Call&) { return fail(Unsupported); });

  shelf.oddity("refuses-most-changes", "Of a table it can change only the properties.",
               {AlterTable, SupportsColumnChange}, [](Inner& inner, Call& call) {
                 if (call.op == SupportsColumnChange) {
                   return edited<bool>(inner(call), [](bool& supported) { supported = false; });
                 }
                 return changesOnlyProperties(call) ? inner(call) : fail(IllegalArgument);
               });
}

}  // namespace

void addInterfaceOddities(Shelf& shelf) {
  addMissingInterfaces(shelf);
  addMissingOperations(shelf);
}

}  // namespace catspec::faulty
