// Bugs that take a table for a view, or a view for a table.
#include <algorithm>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply sortingNamesWithoutTheirTypes(Inner& inner, Call& call) {
  return edited<Summaries>(inner(call), [&](Summaries& byName) {
    Summaries tablesFirst = byName;
    std::ranges::stable_partition(
        tablesFirst, [&](const TableSummary& entry) { return inner.hasTable(entry.ident); });
    for (std::size_t index = 0; index < byName.size(); ++index) {
      byName[index].tableType = tablesFirst[index].tableType;
    }
  });
}

}  // namespace

void addRelationBugs(Shelf& shelf) {
  shelf.bug("create-table-replaces-view",
            "createTable looks only for tables, and overwrites a view.",
            {"relation.create-table-over-view"}, {CreateTable}, [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              return reply.error == TableAlreadyExists && isTrue(inner(DropView, call.ident))
                         ? inner(call)
                         : reply;
            });

  shelf.bug("rename-table-over-view-wrong-error",
            "Renaming a table onto a view fails with ViewAlreadyExists.",
            {"relation.rename-table-over-view"}, {RenameTable}, [](Inner& inner, Call& call) {
              return inner.hasView(call.to)
                         ? onError(inner(call), TableAlreadyExists, fail(ViewAlreadyExists))
                         : inner(call);
            });

  shelf.bug("create-or-replace-view-replaces-table", "createOrReplaceView replaces a table too.",
            {"relation.create-or-replace-view-over-table"}, {CreateOrReplaceView},
            [](Inner& inner, Call& call) {
              inner(DropTable, call.ident);
              return inner(call);
            });

  shelf.bug("replace-view-on-table-wrong-error",
            "replaceView reports a table as a view that exists.",
            {"relation.replace-view-on-table"}, {ReplaceView}, [](Inner& inner, Call& call) {
              return inner.hasTable(call.ident) ? fail(ViewAlreadyExists) : inner(call);
            });

  shelf.bug("rename-view-replaces-table",
            "renameView looks only for views, and overwrites a table.",
            {"relation.rename-view-over-table"}, {RenameView}, [](Inner& inner, Call& call) {
              if (inner.hasView(call.ident)) {
                inner(DropTable, call.to);
              }
              return inner(call);
            });

  shelf.bug("load-for-write-finds-view", "A load with write privileges gives a view as a table.",
            {"relation.load-table-on-view", "table.load-for-write"}, {LoadTable},
            [](Inner& inner, Call& call) {
              return !call.writePrivileges.empty() && inner.hasView(call.ident)
                         ? viewAsTable(inner, call.ident)
                         : inner(call);
            });

  shelf.bug(
      "table-exists-once-view-was-loaded",
      "Tables and views share a cache, so a view that was loaded exists as a table.",
      {"relation.table-exists-on-view"}, {LoadView, TableExists}, [](Inner& inner, Call& call) {
        if (call.op == TableExists && isMarked(inner, call.ident) && inner.hasView(call.ident)) {
          return Reply::ok(true);
        }
        return markIfDone(inner, call.ident, call.op == LoadView, inner(call));
      });

  shelf.bug("drop-table-drops-view", "dropTable removes a view.", {"relation.drop-table-on-view"},
            {DropTable}, [](Inner& inner, Call& call) {
              return inner.hasView(call.ident) ? inner.as(DropView, call) : inner(call);
            });

  shelf.bug("rename-table-renames-view", "renameTable renames a view.",
            {"relation.rename-table-from-view"}, {RenameTable}, [](Inner& inner, Call& call) {
              return inner.as(RenameView, call).error ? inner(call) : Reply::ok();
            });

  shelf.bug("table-summaries-include-views", "listTableSummaries gives the views too.",
            {"relation.list-tables-without-views", "table.summaries"}, {ListTableSummaries},
            [](Inner& inner, Call& call) { return inner.as(ListRelationSummaries, call); });

  shelf.bug(
      "view-exists-for-renamed-table",
      "A rename loses a table's kind, so that it exists as a view too.",
      {"relation.view-exists-on-table"}, {RenameTable, ViewExists}, [](Inner& inner, Call& call) {
        if (call.op == ViewExists && isMarked(inner, call.ident) && inner.hasTable(call.ident)) {
          return Reply::ok(true);
        }
        return markIfDone(inner, call.to, call.op == RenameTable, inner(call));
      });

  shelf.bug("drop-view-drops-table-silently", "dropView says false of a table, and removes it.",
            {"relation.drop-view-on-table", "call.failure-changes-nothing"}, {DropView},
            [](Inner& inner, Call& call) {
              inner(DropTable, call.ident);
              return inner(call);
            });

  shelf.bug("alter-table-accepts-view", "alterTable succeeds on a view, and gives null.",
            {"relation.alter-table-on-view"}, {AlterTable}, [](Inner& inner, Call& call) {
              return inner.hasView(call.ident) ? Reply::ok() : inner(call);
            });

  shelf.bug("load-relation-gives-view-as-table",
            "Two levels down, loadRelation gives a view as a table.", {"relation.load"},
            {LoadRelation}, [](Inner& inner, Call& call) {
              return call.ident.ns.size() > 1 && inner.hasView(call.ident)
                         ? viewAsTable(inner, call.ident)
                         : inner(call);
            });

  shelf.bug("relation-summaries-need-a-table",
            "listRelationSummaries is empty for a namespace that has only views.",
            {"relation.summaries"}, {ListRelationSummaries}, [](Inner& inner, Call& call) {
              return inner.tables(call.ns).empty() ? inner.as(ListTableSummaries, call)
                                                   : inner(call);
            });

  shelf.bug("create-view-replaces-renamed-table",
            "createView does not see a table that was renamed to that name.",
            {"relation.create-view-over-table"}, {RenameTable, CreateView},
            [](Inner& inner, Call& call) {
              if (call.op == CreateView && isMarked(inner, call.ident)) {
                inner(DropTable, call.ident);
              }
              return markIfDone(inner, call.to, call.op == RenameTable, inner(call));
            });

  shelf.bug("time-travel-finds-view", "A load by time gives a view as a table.",
            {"relation.time-travel-on-view"}, {LoadTable}, [](Inner& inner, Call& call) {
              return call.timestamp && inner.hasView(call.ident) ? viewAsTable(inner, call.ident)
                                                                 : inner(call);
            });

  shelf.bug("purge-drops-view-silently", "purgeTable says false of a view, and removes it.",
            {"relation.drop-table-on-view", "call.failure-changes-nothing"}, {PurgeTable},
            [](Inner& inner, Call& call) {
              inner(DropView, call.ident);
              return inner(call);
            });

  shelf.bug("load-view-on-table-wrong-error",
            "loadView fails on a table with an error of no known class.",
            {"relation.load-view-on-table"}, {LoadView}, [](Inner& inner, Call& call) {
              return inner.hasTable(call.ident) ? fail(Other) : inner(call);
            });

  shelf.bug("rename-view-moves-table", "Across namespaces, renameView moves a table.",
            {"relation.rename-view-from-table"}, {RenameView}, [](Inner& inner, Call& call) {
              return movesAcross(call) && !inner.as(RenameTable, call).error ? Reply::ok()
                                                                             : inner(call);
            });

  shelf.bug("table-in-place-of-view-is-listed-as-view",
            "A table that has the name of a dropped view is listed among the views.",
            {"relation.list-views-without-tables", "view.list"}, {DropView, ListViews},
            [](Inner& inner, Call& call) {
              return edited<Idents>(markIfDone(inner, call.ident, call.op == DropView, inner(call)),
                                    [&](Idents& listed) {
                                      for (const Identifier& table : inner.tables(call.ns)) {
                                        if (isMarked(inner, table)) {
                                          listed.push_back(table);
                                        }
                                      }
                                    });
            });

  shelf.bug("dropped-view-stays-a-relation",
            "A view that loadRelation gave still loads so after it is dropped.",
            {"relation.load-missing", "view.drop"}, kEveryOp, [](Inner& inner, Call& call) {
              return throughCache(inner, call, LoadRelation, staleIf(call.op == DropView));
            });

  shelf.bug("summary-types-are-paired-by-position",
            "listRelationSummaries sorts the names and leaves the types in place, tables first.",
            {"relation.summaries"}, {ListRelationSummaries}, sortingNamesWithoutTheirTypes);
}

}  // namespace catspec::faulty
