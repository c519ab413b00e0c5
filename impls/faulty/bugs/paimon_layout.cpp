// Bugs in how the Paimon dialect's names, branches and keys map to its files.
#include <algorithm>

#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply stayingOnLastBranch(Inner& inner, Call& call) {
  auto& branches = inner.notes.replies;
  if (call.op == Reopen) {
    branches.clear();
  } else if (call.op != ListSnapshots) {
    branches.erase(call.op == RenameTable ? call.to : call.ident);
  } else if (call.branch.empty()) {
    call.branch = recall<std::string>(inner, call.ident).value_or("");
  } else if (inner.hasTable({call.ident.ns, call.ident.name + "$branch_" + call.branch})) {
    branches[call.ident] = Reply::ok(call.branch);
  }
  return inner(call);
}

void trimPrimaryKeys(Table& table) {
  for (const Transform& partitionKey : table.info.partitioning) {
    std::erase(table.info.primaryKeys, partitionKey.columns[0][0]);
  }
}

Reply makingFolderBeforeCheckingKeys(Inner& inner, Call& call) {
  auto& folders = inner.notes.marked;
  Reply reply = inner(call);
  if (call.op == ListTables) {
    return edited<Idents>(std::move(reply), [&](Idents& listed) {
      for (const Identifier& folder : folders) {
        if (folder.ns == call.ns && !inner.hasTable(folder)) {
          listed.push_back(folder);
        }
      }
    });
  }
  if (call.op == DropNamespace && !reply.error) {
    std::erase_if(folders, [&](const Identifier& folder) { return folder.ns == call.ns; });
  } else if (call.op == CreateTable && !reply.error) {
    folders.erase(call.ident);
  } else if (call.op == CreateTable && reply.error == IllegalArgument &&
             !inner.create(call.ident, {}).error) {
    // A table without keys can be made there, so it was the keys that were refused.
    inner(DropTable, call.ident);
    folders.insert(call.ident);
  }
  return reply;
}

}  // namespace

void addPaimonLayoutBugs(Shelf& shelf) {
  shelf.bug("paimon-table-stays-on-last-branch",
            "After a branch's snapshots were listed, the empty branch name means that branch.",
            {"paimon.snapshots-of-branch", "history.commit"},
            {ListSnapshots, CreateTable, RenameTable, Reopen}, stayingOnLastBranch);

  shelf.bug("paimon-primary-key-loses-partition-keys",
            "A schema shows the primary key of the data files, which lacks the partition keys.",
            {"paimon.keeps-primary-keys"}, {LoadTable, LoadTableSchema},
            [](Inner& inner, Call& call) { return edited<Table>(inner(call), trimPrimaryKeys); });

  shelf.bug(
      "paimon-database-is-listed-up-to-its-dot",
      "A listing takes the .db off a folder's name by cutting at the first dot.",
      {"namespace.list", "namespace.create", "namespace.parents-listed", "listing.no-duplicates"},
      {ListNamespaces}, [](Inner& inner, Call& call) {
        return edited<Namespaces>(inner(call), [](Namespaces& databases) {
          for (Namespace& database : databases) {
            database[0].resize(std::min(database[0].size(), database[0].find('.')));
          }
        });
      });

  shelf.bug("paimon-refused-table-leaves-its-folder",
            "A table whose keys are refused has its folder already, and so is listed.",
            {"call.failure-changes-nothing", "table.list"},
            {CreateTable, ListTables, DropNamespace}, makingFolderBeforeCheckingKeys);

  shelf.bug("paimon-system-table-drop-takes-data-table",
            "Dropping a system table or a branch deletes the table's folder, and is then refused.",
            {"paimon.system-table-not-dropped", "call.failure-changes-nothing",
             "call.bystanders-untouched"},
            {DropTable}, [](Inner& inner, Call& call) {
              const std::size_t splitter = call.ident.name.find('$');
              if (splitter != std::string::npos && inner.hasTable(call.ident)) {
                inner(DropTable, Identifier{call.ident.ns, call.ident.name.substr(0, splitter)});
              }
              return inner(call);
            });
}

}  // namespace catspec::faulty
