// Bugs in how a change finds its field: it reaches another one, or none.
#include <algorithm>

#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Changes deletingTopLevelNamesake(Change& change, const TableInfo& table) {
  Changes deletions{change};
  if (change.field.size() > 1 && change.field.front() != change.field.back() &&
      fieldAt(table.columns, change.field) != nullptr) {
    deletions.push_back({.kind = DeleteColumn, .field = {change.field.back()}, .ifExists = true});
  }
  return deletions;
}

Reply takingFirstCaseTwin(Inner& inner, Call& call) {
  const Columns columns = inner.table(call.ident).info.columns;
  for (Change& change : call.changes) {
    if (change.kind != AddColumn && change.field.size() == 1 &&
        fieldAt(columns, change.field) != nullptr) {
      const auto folded = [](const Column& column) { return lowered(column.name); };
      change.field[0] = std::ranges::find(columns, lowered(change.field[0]), folded)->name;
    }
  }
  return inner(call);
}

bool namesPartitionColumn(const Change& change, const TableInfo& table) {
  return std::ranges::any_of(table.partitioning, [&](const Transform& transform) {
    return transform.name == "identity" &&
           transform.columns == std::vector<FieldPath>{change.field};
  });
}

}  // namespace

void addFieldBugs(Shelf& shelf) {
  shelf.bug("nested-nullability-goes-to-column",
            "A nested field's nullability is set on its top-level column.",
            {"alter.update-column-nullability", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return rewriting(inner, call, UpdateColumnNullability,
                               [](Change& change, const TableInfo& table) {
                                 if (fieldAt(table.columns, change.field) != nullptr) {
                                   change.field.resize(1);
                                 }
                                 return Changes{change};
                               });
            });

  shelf.bug("rename-below-map-is-skipped",
            "Renaming a field below a map succeeds and does nothing.",
            {"alter.rename-column", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
              return skipping(
                  inner, call, RenameColumn, [](const Change& change, const TableInfo& table) {
                    return passesThrough(table.columns, change.field, DataType::Kind::Map);
                  });
            });

  shelf.bug("nested-delete-takes-top-level-namesake",
            "Deleting a nested field also deletes the top-level column of its name.",
            {"alter.delete-column", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
              return rewriting(inner, call, DeleteColumn, deletingTopLevelNamesake);
            });

  shelf.bug("change-hits-case-twin-column",
            "Of two columns whose names differ only in case, a change reaches the first.",
            {"alter.update-column-comment", "alter.rename-column", "alter.delete-column",
             "alter.update-column-type", "alter.update-column-nullability",
             "alter.update-column-position", "alter.update-column-default", "alter.in-order"},
            {AlterTable}, takingFirstCaseTwin);

  shelf.bug("partition-column-ignores-new-comment",
            "Partition columns are stored apart, where updateColumnComment does not write.",
            {"alter.update-column-comment", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return skipping(inner, call, UpdateColumnComment, namesPartitionColumn);
            });

  shelf.bug("add-after-missing-column-appends",
            "A field that is to follow a missing sibling is added last.",
            {"alter.position-after-missing"}, {AlterTable}, [](Inner& inner, Call& call) {
              return rewriting(inner, call, AddColumn, [](Change& change, const TableInfo& table) {
                if (change.position && change.position->after &&
                    fieldAt(table.columns, siblingPath(change.field, *change.position->after)) ==
                        nullptr) {
                  change.position.reset();
                }
                return Changes{change};
              });
            });

  shelf.bug("delete-ignores-if-exists", "deleteColumn refuses a missing field even with ifExists.",
            {"alter.if-exists-refused"}, {AlterTable}, [](Inner& inner, Call& call) {
              return rewriting(inner, call, DeleteColumn, [](Change& change, const TableInfo&) {
                change.ifExists = false;
                return Changes{change};
              });
            });
}

}  // namespace catspec::faulty
