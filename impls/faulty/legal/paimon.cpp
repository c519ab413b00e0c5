// Legal choices in the Paimon dialect.
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply resolvingOnAServer(Inner& inner, Call& call) {
  switch (call.op) {
    case SupportsVersionManagement: return Reply::ok(true);
    case GetRootPath: return Reply::ok(std::string("warehouse"));
    case GetDatabaseLocation:
      return inner.hasNamespace(call.ns) ? inner(call) : fail(NoSuchNamespace);
    default: return inner.hasTable(call.ident) ? inner(call) : fail(NoSuchTable);
  }
}

Reply likeTheFileSystemCatalog(Inner& inner, Call& call) {
  if (call.op == RenameTable && call.ident.ns != call.to.ns) {
    return fail(IllegalArgument);
  }
  if (call.op == ListTables) {
    return Reply::ok(inner.tables(call.ns));
  }
  const Reply reply = inner(call);
  return reply.error ? fail(IllegalArgument) : reply;
}

}  // namespace

void addPaimonOddities(Shelf& shelf) {
  shelf.oddity("paimon-server-locations", "A server resolves locations, so absent names have none.",
               {GetDatabaseLocation, GetTableLocation, GetTableFileSystem, GetRootPath,
                SupportsVersionManagement},
               resolvingOnAServer);

  shelf.oddity("paimon-one-error-class",
               "All errors are alike, no table changes database, and an absent one lists nothing.",
               kEveryOp, likeTheFileSystemCatalog);

  shelf.oddity("paimon-read-only-history", "It offers neither commits nor branches.", {Initialize},
               [](Inner& inner, Call& call) {
                 return without(inner(call), {features::kCommits, features::kBranches});
               });

  // An Identifier takes any spelling of main, but ListSnapshots promises only the empty one.
  shelf.oddity(
      "paimon-knows-two-spellings-of-main",
      "listSnapshots takes a blank name, or main in another case, for a branch of its own.",
      {ListSnapshots}, [](Inner& inner, Call& call) {
        const bool namesMain = lowered(call.branch) == "main" ||
                               call.branch.find_first_not_of(" \t") == std::string::npos;
        return edited<Snapshots>(inner(call), [&](Snapshots& snapshots) {
          if (namesMain && !call.branch.empty() && call.branch != "main") {
            snapshots.clear();
          }
        });
      });

  // ListSnapshots promises ascending ids, and no more.
  shelf.oddity("paimon-snapshot-ids-have-gaps", "Snapshot ids start above one and rise in steps.",
               {ListSnapshots}, [](Inner& inner, Call& call) {
                 return edited<Snapshots>(inner(call), [](Snapshots& snapshots) {
                   for (Snapshot& snapshot : snapshots) {
                     snapshot.id = 3 * snapshot.id + 4;
                   }
                 });
               });
}

}  // namespace catspec::faulty
