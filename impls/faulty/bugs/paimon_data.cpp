// Bugs in the rows and files of Paimon tables, and in writes aimed at system and branch names.
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/lake.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

std::string databaseStem(const Namespace& ns) { return "memory:/warehouse/" + dotted(ns); }

std::string paimonTableFolder(const Lake& /*lake*/, const Identifier& table) {
  return databaseStem(table.ns) + ".db/" + table.name;
}

constexpr Layout kPaimonWarehouse{.folderOf = paimonTableFolder, .movesFolders = true};

bool namesBranch(const Identifier& ident) { return ident.name.contains("$branch_"); }

bool namesSystemTable(const Identifier& ident) {
  return ident.name.contains('$') && !namesBranch(ident);
}

/// Passes a call on. If `clears`, the folder that its name leads to loses its data files.
Reply clearingOwnerIf(Inner& inner, const Call& call, bool clears) {
  if (clears) {
    lakeOf(inner).clearFolderOf(dataTableOf(call.ident));
  }
  return throughLake(inner, call, kPaimonWarehouse);
}

Reply numberingBranchFilesAsMain(Inner& inner, Call& call) {
  Lake& lake = lakeOf(inner);
  const Lake::Holding* const table = lake.holdingOf(call.ident);
  const std::size_t before = table == nullptr ? 0 : table->files.size();
  Reply reply = throughLake(inner, call, kPaimonWarehouse);
  if (call.op == CommitData && !reply.error && table != nullptr && table->files.size() == before) {
    const std::size_t number = inner.as(ListSnapshots, call).get<Snapshots>()->size();
    if (number <= before) {
      lake.put(table->files[number - 1].path, call.row);
    }
  }
  return reply;
}

void addSuffixedNameBugs(Shelf& shelf) {
  shelf.bug("paimon-branch-drop-takes-table",
            "A drop of t$branch_b succeeds, and deletes the folder of t.",
            {"call.bystanders-untouched", "table.drop-missing", "table.exists", "table.load",
             "table.list", "rows.kept"},
            {DropTable}, [](Inner& inner, Call& call) {
              if (namesBranch(call.ident) && inner.hasTable(call.ident)) {
                call.ident = dataTableOf(call.ident);
              }
              return inner(call);
            });

  shelf.bug("paimon-system-table-rename-moves-table",
            "A rename of t$snapshots succeeds, and moves the folder of t.",
            {"call.bystanders-untouched", "table.rename-missing", "table.exists", "table.load",
             "table.list", "rows.kept"},
            {RenameTable}, [](Inner& inner, Call& call) {
              if (namesSystemTable(call.ident) && inner.hasTable(call.ident)) {
                call.ident = dataTableOf(call.ident);
              }
              return inner(call);
            });

  shelf.bug("paimon-rename-to-system-name-overwrites-table",
            "A rename to t$snapshots succeeds, and puts the table in the folder of t.",
            {"paimon.system-table-not-created", "table.rename-onto-existing",
             "call.bystanders-untouched", "rows.kept"},
            {RenameTable}, [](Inner& inner, Call& call) {
              const Identifier owner = dataTableOf(call.to);
              if (namesSystemTable(call.to) && !call.ident.name.contains('$') &&
                  owner != call.ident && inner.hasTable(call.ident) && inner.hasTable(owner)) {
                inner(DropTable, owner);
                call.to = owner;
              }
              return inner(call);
            });

  const std::initializer_list<std::string_view> rules{
      "files.kept", "rows.kept", "call.failure-changes-nothing", "call.bystanders-untouched"};

  shelf.bug("paimon-refused-system-create-clears-files",
            "A create of t$snapshots is refused, and cleans up the data files of t.", rules,
            kEveryOp, [](Inner& inner, Call& call) {
              return clearingOwnerIf(inner, call,
                                     call.op == CreateTable && namesSystemTable(call.ident));
            });

  shelf.bug("paimon-refused-branch-drop-deletes-files",
            "A drop of t$branch_b deletes the data files of t before it looks at the name.", rules,
            kEveryOp, [](Inner& inner, Call& call) {
              return clearingOwnerIf(inner, call, call.op == DropTable && namesBranch(call.ident));
            });
}

void addBucketBugs(Shelf& shelf) {
  shelf.bug("paimon-ignored-create-clears-files",
            "A create with ignoreIfExists empties the buckets before it finds the table there.",
            {"files.kept", "rows.kept", "paimon.ignore-if-exists"}, kEveryOp,
            [](Inner& inner, Call& call) {
              return clearingOwnerIf(
                  inner, call,
                  call.op == CreateTable && call.ignoreIfExists && !call.ident.name.contains('$'));
            });

  shelf.bug("paimon-rename-leaves-buckets-behind",
            "A rename moves the schemas and the snapshots, and not the data files.",
            {"files.kept", "rows.kept", "table.rename", "table.rename-across-namespaces"}, kEveryOp,
            [](Inner& inner, Call& call) {
              const bool renames = call.op == RenameTable && inner.hasTable(call.ident);
              Reply reply = throughLake(inner, call, kPaimonWarehouse);
              if (renames && !reply.error) {
                lakeOf(inner).clearFolderOf(call.to);
              }
              return reply;
            });

  shelf.bug("paimon-database-drop-deletes-files-by-prefix",
            "The drop of the database d deletes the data files of d2.",
            {"files.kept", "rows.kept", "call.bystanders-untouched"}, kEveryOp,
            [](Inner& inner, Call& call) {
              const bool drops = call.op == DropNamespace && inner.hasNamespace(call.ns);
              Reply reply = throughLake(inner, call, kPaimonWarehouse);
              if (drops && !reply.error) {
                lakeOf(inner).clear(databaseStem(call.ns));
              }
              return reply;
            });

  shelf.bug("paimon-branch-commit-overwrites-main-file",
            "A branch numbers its data files from 1, in the buckets that it shares with main.",
            {"files.kept", "rows.kept", "rows.no-others"}, kEveryOp, numberingBranchFilesAsMain);

  shelf.bug("paimon-recreated-table-reads-old-buckets",
            "A drop leaves the data files, and the next table of that name reads them.",
            {"rows.no-others"}, kEveryOp, [](Inner& inner, Call& call) {
              Layout layout = kPaimonWarehouse;
              layout.listsFolders = true;
              layout.dropLeavesFiles = true;
              return throughLake(inner, call, layout);
            });
}

}  // namespace

void addPaimonDataBugs(Shelf& shelf) {
  addSuffixedNameBugs(shelf);
  addBucketBugs(shelf);
}

}  // namespace catspec::faulty
