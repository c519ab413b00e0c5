// Caches of a Paimon catalog that miss an eviction.
#include <map>
#include <string>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

/// Passes a call on, and evicts what it may change, with the branches and system tables of that.
Reply passOnAndEvictPaimonTables(Inner& inner, const Call& call) {
  if (call.op == Reopen) {
    inner.notes.replies.clear();
  } else if (describe(call.op).writes) {
    std::erase_if(inner.notes.replies, [&](const auto& entry) {
      const Identifier table = dataTableOf(entry.first);
      return call.op == DropNamespace ? table.ns == call.ns
                                      : table == dataTableOf(call.ident) || table == call.to;
    });
  }
  return inner(call);
}

Identifier paimonSnapshotCacheKey(const Identifier& table, const std::string& branch) {
  const bool isMain =
      branch.find_first_not_of(' ') == std::string::npos || lowered(branch) == "main";
  return isMain ? table : Identifier{table.ns, table.name + "$branch_" + branch};
}

}  // namespace

void addPaimonCacheBugs(Shelf& shelf) {
  shelf.bug("paimon-drop-leaves-branches-cached",
            "Dropping a table evicts it and its system tables, but not its branches.",
            {"paimon.system-table-of-missing", "table.load-missing", "table.drop"}, kEveryOp,
            [](Inner& inner, Call& call) {
              if (call.op == LoadTable) {
                return loadViaCacheEntry(inner, call, call.ident);
              }
              if (call.op != DropTable) {
                return passOnAndEvictPaimonTables(inner, call);
              }
              std::erase_if(inner.notes.replies, [&](const auto& entry) {
                return dataTableOf(entry.first) == call.ident &&
                       !entry.first.name.contains("$branch_");
              });
              return inner(call);
            });

  shelf.bug("paimon-schema-file-cache-outlives-table",
            "Schema files are cached by path, so a recreated table shows its predecessor's schema.",
            {"paimon.load-schema", "table.keeps-columns", "table.keeps-properties",
             "table.keeps-partitioning", "paimon.keeps-primary-keys"},
            {LoadTableSchema, Reopen}, [](Inner& inner, Call& call) {
              if (call.op == Reopen) {
                inner.notes.replies.clear();
                return inner(call);
              }
              // The schema folder is listed every time; only the content of a file is cached.
              const Reply listed = inner(call);
              return listed.error ? listed : loadViaCacheEntry(inner, call, call.ident);
            });

  shelf.bug(
      "paimon-branch-commit-evicts-main-snapshots",
      "A commit to a branch evicts the main branch's snapshot list and leaves its own cached.",
      {"paimon.snapshots-of-branch", "history.commit"}, kEveryOp, [](Inner& inner, Call& call) {
        const bool namesDataTable = call.ident == dataTableOf(call.ident);
        if (call.op == ListSnapshots && namesDataTable) {
          return loadViaCacheEntry(inner, call, paimonSnapshotCacheKey(call.ident, call.branch));
        }
        if (call.op == CommitData && namesDataTable) {
          inner.notes.replies.erase(call.ident);
          return inner(call);
        }
        return passOnAndEvictPaimonTables(inner, call);
      });

  shelf.bug("paimon-deleted-tag-stays", "Deleting a tag succeeds and leaves it in place.",
            {"paimon.tags"}, {DeleteTag}, [](Inner& inner, Call& call) {
              const Reply deleted = inner(call);
              if (!deleted.error) {
                call.op = CreateTag;
                inner(call);
              }
              return deleted;
            });

  shelf.bug(
      "paimon-ignored-create-overwrites-cache",
      "A create that ignoreIfExists passes over still writes its definition to the cached table.",
      {"paimon.ignore-if-exists", "table.keeps-columns", "table.keeps-properties",
       "table.keeps-partitioning", "paimon.keeps-primary-keys"},
      kEveryOp, [](Inner& inner, Call& call) {
        if (call.op == LoadTable) {
          return loadViaCacheEntry(inner, call, call.ident);
        }
        auto cached = recall<Table>(inner, call.ident);
        Reply reply = passOnAndEvictPaimonTables(inner, call);
        if (call.op == CreateTable && !reply.error && cached) {
          cached->info = call.table;
          inner.notes.replies[call.ident] = Reply::ok(*cached);
        }
        return reply;
      });

  shelf.bug(
      "paimon-rename-leaves-format-table-cached",
      "Format tables have a cache of their own, from which a rename does not evict the old name.",
      {"paimon.format-table", "table.rename"}, kEveryOp, [](Inner& inner, Call& call) {
        if (call.op == GetFormatTable) {
          return loadViaCacheEntry(inner, call, call.ident);
        }
        return call.op == RenameTable ? inner(call) : passOnAndEvictPaimonTables(inner, call);
      });
}

}  // namespace catspec::faulty
