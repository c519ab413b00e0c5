// Bugs in renaming tables.
#include <utility>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {

void addRenameBugs(Shelf& shelf) {
  shelf.bug("rename-replaces-target", "A rename drops the table that has the new name.",
            {"table.rename-onto-existing"}, {RenameTable}, [](Inner& inner, Call& call) {
              if (call.ident != call.to && inner.hasTable(call.ident)) {
                inner(DropTable, call.to);
              }
              return inner(call);
            });

  shelf.bug("rename-onto-table-says-not-found",
            "A new name that a table has is reported as a missing source.",
            {"table.rename-onto-existing"}, {RenameTable}, [](Inner& inner, Call& call) {
              return call.ident != call.to && inner.hasTable(call.to) ? fail(NoSuchTable)
                                                                      : inner(call);
            });

  shelf.bug(
      "dropped-name-blocks-rename",
      "A table cannot be renamed to the name of one that was dropped.",
      {"table.rename", "table.rename-across-namespaces"}, {DropTable, RenameTable},
      [](Inner& inner, Call& call) {
        if (call.op == RenameTable && isMarked(inner, call.to) && inner.hasTable(call.ident)) {
          return fail(TableAlreadyExists);
        }
        return markIfDone(inner, call.ident, call.op == DropTable, inner(call));
      });

  shelf.bug("rename-loses-location-scheme", "A renamed table's location is a path and no URI.",
            {"table.reserved-properties", "table.rename", "table.rename-across-namespaces",
             "table.rename-onto-itself"},
            kEveryOp, [](Inner& inner, Call& call) {
              if (call.op == RenameTable) {
                return markIfDone(inner, call.to, true, inner(call));
              }
              return withLocation(inner(call), isMarked(inner, call.ident) ? "/lake" : "s3://lake");
            });

  shelf.bug("rename-of-partitioned-table-copies",
            "A partitioned table stays under its old name as well.",
            {"table.rename", "table.rename-across-namespaces", "table.exists"}, {RenameTable},
            [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (!reply.error && isPartitioned(inner, call.to)) {
                inner.create(call.ident, inner.table(call.to).info);
              }
              return reply;
            });

  shelf.bug(
      "case-only-rename-is-skipped",
      "A rename that changes only the case is taken for one onto itself.",
      {"table.rename", "table.exists", "table.list"}, {RenameTable}, [](Inner& inner, Call& call) {
        const bool caseOnly =
            call.ident.ns == call.to.ns && lowered(call.ident.name) == lowered(call.to.name);
        return caseOnly && inner.hasTable(call.ident) && !inner.hasRelation(call.to) ? Reply::ok()
                                                                                     : inner(call);
      });

  shelf.bug("rename-upper-cases-new-name",
            "The new name goes into SQL unquoted, and so is stored in upper case.",
            {"table.rename", "table.rename-across-namespaces", "table.exists", "table.load",
             "table.list"},
            {RenameTable}, [](Inner& inner, Call& call) {
              if (!inner.hasRelation(call.to)) {
                call.to.name = raised(call.to.name);
              }
              return inner(call);
            });

  shelf.bug("move-keeps-old-name", "A rename into another namespace changes only the namespace.",
            {"table.rename-across-namespaces", "table.rename"}, {RenameTable},
            [](Inner& inner, Call& call) {
              if (movesAcross(call) && !inner.hasRelation(call.to)) {
                call.to.name = call.ident.name;
              }
              return inner(call);
            });

  shelf.bug("moved-table-is-served-from-cache",
            "A table that was loaded still loads after it moves to another namespace.",
            {"table.rename-across-namespaces", "table.load-missing", "table.rename"}, kEveryOp,
            [](Inner& inner, Call& call) {
              return throughCache(inner, call, LoadTable,
                                  staleIf(call.op == RenameTable && movesAcross(call)));
            });

  shelf.bug("move-changes-id", "A table gets a new id when it moves to another namespace.",
            {"table.id-stable", "table.rename-across-namespaces"}, kEveryOp,
            [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (call.op == RenameTable && !reply.error && movesAcross(call)) {
                showIdAs(inner, call.to, "moved" + std::to_string(++inner.notes.count));
              }
              return call.op == HeldTable ? reply : withShownId(inner, std::move(reply));
            });

  shelf.bug("self-rename-of-missing-table-succeeds",
            "A rename onto itself returns before it looks for the table.",
            {"table.rename-missing", "table.rename-onto-itself", "relation.rename-table-from-view"},
            {RenameTable}, [](Inner& inner, Call& call) {
              return call.ident == call.to ? Reply::ok() : inner(call);
            });

  shelf.bug("self-rename-drops-table",
            "A rename writes the new name and then deletes the old, even if they are one.",
            {"table.rename-onto-itself", "table.exists", "table.load"}, {RenameTable},
            [](Inner& inner, Call& call) {
              return call.ident == call.to && isTrue(inner(DropTable, call.ident)) ? Reply::ok()
                                                                                   : inner(call);
            });

  shelf.bug("rename-into-missing-namespace-loses-table",
            "A rename into a missing namespace succeeds, and the table is nowhere.",
            {"table.rename-missing-namespace", "table.rename-across-namespaces", "table.rename",
             "namespace.parents-exist"},
            {RenameTable}, [](Inner& inner, Call& call) {
              return !inner.hasNamespace(call.to.ns) && isTrue(inner(DropTable, call.ident))
                         ? Reply::ok()
                         : inner(call);
            });
}

}  // namespace catspec::faulty
