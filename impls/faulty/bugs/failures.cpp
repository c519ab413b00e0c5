// Bugs in how a catalog fails, and in what it refuses.
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply refusingToUndoAnAddition(Inner& inner, Call& call) {
  const Change change = call.changes.size() == 1 ? call.changes[0] : Change();
  const Columns columns = inner.table(call.ident).info.columns;
  if (change.kind == DeleteColumn && isMarked(inner, call.ident) && !columns.empty() &&
      change.field == FieldPath{columns.back().name}) {
    return fail(IllegalArgument);
  }
  inner.notes.marked.erase(call.ident);
  return markIfDone(inner, call.ident, change.kind == AddColumn && change.field.size() == 1,
                    inner(call));
}

}  // namespace

void addFailureBugs(Shelf& shelf) {
  shelf.bug("existing-table-ends-in-doubt",
            "Creating a table that exists ends in an error whose effect nobody can tell.",
            {"table.create-existing"}, {CreateTable}, [](Inner& inner, Call& call) {
              return onError(inner(call), TableAlreadyExists, fail(Unknown));
            });

  shelf.bug("odd-name-ends-in-doubt",
            "Creating a table with a capital in its name ends in an error whose effect nobody can "
            "tell.",
            {"call.internal-error"}, {CreateTable}, [](Inner& inner, Call& call) {
              return call.ident.name != lowered(call.ident.name) ? fail(Unknown) : inner(call);
            });

  shelf.bug("odd-name-cannot-be-asked-for",
            "tableExists refuses a name beyond ASCII where it should say false.",
            {"call.read-refused"}, {TableExists}, [](Inner& inner, Call& call) {
              return isAscii(call.ident.name) || inner.hasRelation(call.ident)
                         ? inner(call)
                         : fail(IllegalArgument);
            });

  shelf.bug("missing-namespace-is-a-bad-argument",
            "createTable reports a missing namespace as an illegal argument.",
            {"call.missing-namespace-class"}, {CreateTable}, [](Inner& inner, Call& call) {
              return onError(inner(call), NoSuchNamespace, fail(IllegalArgument));
            });

  shelf.bug("added-column-cannot-be-deleted",
            "A change is refused if it takes the table back to the columns that it just had.",
            {"alter.plain-change-refused"}, {AlterTable}, refusingToUndoAnAddition);
}

}  // namespace catspec::faulty
