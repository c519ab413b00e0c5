// Bugs in renaming tables.
#include <functional>
#include <utility>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

/// Answers a rename or a drop. A table's folder keeps its first name, which is noted at a rename.
Reply trackingFolders(Inner& inner, const Call& call) {
  auto& folders = inner.notes.replies;
  Reply reply = inner(call);
  if (call.op == RenameTable && !reply.error) {
    folders[call.to] = Reply::ok(Idents{firstNameOf(inner, call.ident)});
    folders.erase(call.ident);
  } else if (call.op == DropNamespace && isTrue(reply)) {
    std::erase_if(folders, [&](const auto& entry) { return isWithin(entry.first.ns, call.ns); });
  } else if (isTrue(reply)) {
    folders.erase(call.ident);
  }
  return reply;
}

/// Drops each renamed table whose folder `isDeleted`.
void deleteFolders(Inner& inner, const std::function<bool(const Identifier&)>& isDeleted) {
  Idents lost;
  for (const auto& [table, folder] : inner.notes.replies) {
    if (isDeleted(firstNameOf(inner, table))) {
      lost.push_back(table);
    }
  }
  for (const Identifier& table : lost) {
    trackingFolders(inner, {.op = DropTable, .ident = table});
  }
}

Reply cascadingByFolder(Inner& inner, Call& call) {
  Reply reply = trackingFolders(inner, call);
  if (call.op == DropNamespace && call.cascade && isTrue(reply)) {
    deleteFolders(inner, [&](const Identifier& folder) { return isWithin(folder.ns, call.ns); });
  }
  return reply;
}

Reply purgingSharedFolder(Inner& inner, Call& call) {
  const Identifier purged = firstNameOf(inner, call.ident);
  Reply reply = trackingFolders(inner, call);
  if (call.op == PurgeTable && isTrue(reply)) {
    deleteFolders(inner, [&](const Identifier& folder) { return folder == purged; });
  }
  return reply;
}

Reply leavingPartitionsUnderOldName(Inner& inner, Call& call) {
  const bool stuck = call.op == DropTable && firstNameOf(inner, call.ident) != call.ident &&
                     isPartitioned(inner, call.ident);
  return stuck ? fail(Other) : trackingFolders(inner, call);
}

}  // namespace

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
            {"files.location-kept", "table.rename", "table.rename-across-namespaces",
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

  shelf.bug("moved-table-is-not-listed", "A listing that was read lacks a table that has moved in.",
            {"table.rename-across-namespaces", "table.list"}, kEveryOp,
            [](Inner& inner, Call& call) {
              return throughCache(inner, call, ListTables,
                                  staleIf(call.op == RenameTable, Stale::Target));
            });

  shelf.bug("moved-table-replaces-target",
            "A table that moves to another namespace replaces the table of that name.",
            {"table.rename-onto-existing"}, {RenameTable}, [](Inner& inner, Call& call) {
              if (movesAcross(call) && inner.hasTable(call.ident)) {
                inner(DropTable, call.to);
              }
              return inner(call);
            });

  shelf.bug("move-loses-properties",
            "A table that moves to another namespace loses its properties.",
            {"table.rename-across-namespaces", "table.keeps-properties", "table.rename"},
            {RenameTable}, [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (!reply.error && movesAcross(call)) {
                removeProperties(inner, call.to);
              }
              return reply;
            });

  shelf.bug("renamed-table-is-lost-on-reopen", "A table that was renamed is gone after a reopen.",
            {"store.reopen", "table.rename"}, {RenameTable, Reopen}, [](Inner& inner, Call& call) {
              if (call.op == Reopen) {
                for (const Identifier& renamed : std::exchange(inner.notes.marked, {})) {
                  inner(DropTable, renamed);
                }
              }
              return markIfDone(inner, call.to, call.op == RenameTable, inner(call));
            });

  shelf.bug(
      "cascade-takes-table-that-moved-out",
      "A cascading drop also takes the tables that were created there and have moved away.",
      {"call.bystanders-untouched", "namespace.drop-cascade", "table.rename-across-namespaces"},
      {RenameTable, DropTable, PurgeTable, DropNamespace}, cascadingByFolder);

  shelf.bug(
      "purge-takes-former-holder-of-name",
      "A renamed table keeps its folder, and goes when a new table of its old name is purged.",
      {"call.bystanders-untouched", "table.purge", "table.rename",
       "table.rename-across-namespaces"},
      {RenameTable, DropTable, PurgeTable, DropNamespace}, purgingSharedFolder);

  shelf.bug("renamed-partitioned-table-cannot-be-dropped",
            "A rename leaves the partitions under the old name, and dropTable then fails on them.",
            {"table.drop"}, {RenameTable, DropTable, PurgeTable, DropNamespace},
            leavingPartitionsUnderOldName);
}

}  // namespace catspec::faulty
