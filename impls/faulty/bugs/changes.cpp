// Bugs in what one kind of change does to a table.
#include <algorithm>
#include <utility>

#include "catspec/impls/faulty/cache.h"
#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply droppingConstraintsByNameAlone(Inner& inner, Call& call) {
  Reply reply = inner(call);
  for (const Change& change : call.changes) {
    if (reply.error || change.kind != DropConstraint) {
      continue;
    }
    for (const Identifier& sibling : inner.tables(call.ident.ns)) {
      const auto constraints = inner.table(sibling).info.constraints;
      if (sibling != call.ident &&
          std::ranges::count(constraints, change.name, &Constraint::name) > 0) {
        inner.alter(sibling, {change});
      }
    }
  }
  return reply;
}

bool changesOnlyTypeParameters(const Change& change, const TableInfo& table) {
  const Column* const field = fieldAt(table.columns, change.field);
  const std::size_t bracket = change.type.name.find('(');
  return field != nullptr && bracket != std::string::npos &&
         field->type.name.starts_with(change.type.name.substr(0, bracket + 1));
}

}  // namespace

void addChangeBugs(Shelf& shelf) {
  shelf.bug("set-property-does-not-replace", "setProperty leaves an existing value as it is.",
            {"alter.set-property", "alter.in-order", "table.reserved-properties"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return skipping(inner, call, SetProperty,
                              [](const Change& change, const TableInfo& table) {
                                return table.properties.contains(change.key);
                              });
            });

  shelf.bug("created-property-cannot-be-removed",
            "removeProperty passes over a key that the table was created with.",
            {"alter.remove-property", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              const Reply first = inner({.op = LoadTable, .ident = call.ident, .version = "1"});
              std::erase_if(call.changes, [&](const Change& change) {
                return change.kind == RemoveProperty && !first.error &&
                       first.get<Table>()->info.properties.contains(change.key);
              });
              return inner(call);
            });

  shelf.bug("nested-add-ignores-position",
            "A nested field is added last, whatever position is given.",
            {"alter.add-column", "alter.position-after-missing", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return rewriting(inner, call, AddColumn, [](Change& change, const TableInfo&) {
                if (change.field.size() > 1) {
                  change.position.reset();
                }
                return Changes{change};
              });
            });

  shelf.bug("added-column-gets-deleted-type",
            "A column added under a name that the table was created with gets the old type.",
            {"alter.add-column", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
              const Reply first = inner({.op = LoadTable, .ident = call.ident, .version = "1"});
              for (Change& change : call.changes) {
                const Column* const old =
                    first.error ? nullptr : fieldAt(first.get<Table>()->info.columns, change.field);
                if (change.kind == AddColumn && old != nullptr) {
                  change.type = old->type;
                }
              }
              return inner(call);
            });

  shelf.bug("rename-column-drops-comment", "A renamed field loses its comment.",
            {"alter.rename-column", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
              return rewriting(inner, call, RenameColumn, [](Change& change, const TableInfo&) {
                return Changes{{.kind = UpdateColumnComment, .field = change.field}, change};
              });
            });

  shelf.bug("retype-makes-nullable", "A column whose type is changed becomes nullable.",
            {"alter.update-column-type", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return rewriting(inner, call, UpdateColumnType, [](Change& change, const TableInfo&) {
                const Change relaxing{.kind = UpdateColumnNullability, .field = change.field};
                return change.field.size() == 1 ? Changes{change, relaxing} : Changes{change};
              });
            });

  shelf.bug("widening-in-array-is-skipped",
            "A change of type below an array is called supported, accepted and not made.",
            {"alter.update-column-type", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return skipping(
                  inner, call, UpdateColumnType, [](const Change& change, const TableInfo& table) {
                    return passesThrough(table.columns, change.field, DataType::Kind::Array);
                  });
            });

  shelf.bug("move-to-the-right-overshoots",
            "A column that moves to the right lands one place too far.",
            {"alter.update-column-position", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return rewriting(
                  inner, call, UpdateColumnPosition, [](Change& change, const TableInfo& table) {
                    const Columns& columns = table.columns;
                    if (change.field.size() == 1 && change.position && change.position->after) {
                      const auto moved = std::ranges::find(columns, change.field[0], &Column::name);
                      const auto anchor =
                          std::ranges::find(columns, *change.position->after, &Column::name);
                      if (moved < anchor && columns.end() - anchor > 1) {
                        change.position->after = anchor[1].name;
                      }
                    }
                    return Changes{change};
                  });
            });

  shelf.bug("default-cannot-be-dropped", "Dropping a column's default succeeds and does nothing.",
            {"alter.update-column-default", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return skipping(inner, call, UpdateColumnDefaultValue,
                              [](const Change& change, const TableInfo& table) {
                                return !change.defaultValue &&
                                       fieldAt(table.columns, change.field) != nullptr;
                              });
            });

  shelf.bug("delete-if-exists-never-deletes", "deleteColumn does nothing when ifExists is set.",
            {"alter.delete-column", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
              return skipping(
                  inner, call, DeleteColumn,
                  [](const Change& change, const TableInfo&) { return change.ifExists; });
            });

  shelf.bug("clustering-cannot-be-replaced",
            "clusterBy does nothing to a table that is already clustered.",
            {"alter.cluster-by", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
              return skipping(inner, call, ClusterBy, [](const Change&, const TableInfo& table) {
                return !table.partitioning.empty() && table.partitioning[0].name == "cluster_by";
              });
            });

  shelf.bug(
      "drop-constraint-drops-all", "Dropping one constraint drops the others too.",
      {"alter.drop-constraint", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
        return rewriting(inner, call, DropConstraint, [](Change& change, const TableInfo& table) {
          Changes changes{std::move(change)};
          for (const Constraint& other : table.constraints) {
            changes.push_back({.kind = DropConstraint, .ifExists = true, .name = other.name});
          }
          return changes;
        });
      });

  shelf.bug("removal-is-served-from-cache",
            "A table that was loaded still shows a property that was removed.",
            {"alter.remove-property", "table.keeps-properties", "table.load"}, kEveryOp,
            [](Inner& inner, Call& call) {
              const bool onlyRemoves = call.op == AlterTable &&
                                       std::ranges::all_of(call.changes, isOfKind(RemoveProperty));
              return throughCache(inner, call, LoadTable, staleIf(onlyRemoves));
            });

  shelf.bug("placed-column-loses-comment", "A field that is added at a position loses its comment.",
            {"alter.add-column", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
              return rewriting(inner, call, AddColumn, [](Change& change, const TableInfo&) {
                if (change.position) {
                  change.comment.reset();
                }
                return Changes{change};
              });
            });

  shelf.bug("column-comment-cannot-be-replaced",
            "updateColumnComment leaves an existing comment as it is.",
            {"alter.update-column-comment", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return skipping(inner, call, UpdateColumnComment,
                              [](const Change& change, const TableInfo& table) {
                                const Column* const field = fieldAt(table.columns, change.field);
                                return field != nullptr && field->comment;
                              });
            });

  shelf.bug("retype-drops-default", "A column whose type is changed loses its default.",
            {"alter.update-column-type", "alter.in-order", "table.keeps-column-details"},
            {AlterTable}, [](Inner& inner, Call& call) {
              return rewriting(
                  inner, call, UpdateColumnType, [](Change& change, const TableInfo& table) {
                    const Column* const field = fieldAt(table.columns, change.field);
                    const Change dropping{.kind = UpdateColumnDefaultValue, .field = change.field};
                    return field != nullptr && field->defaultValue ? Changes{change, dropping}
                                                                   : Changes{change};
                  });
            });

  shelf.bug("new-precision-is-no-change",
            "Types are compared without their parameters, so a new precision or length is skipped.",
            {"alter.update-column-type", "alter.in-order"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return skipping(inner, call, UpdateColumnType, changesOnlyTypeParameters);
            });

  shelf.bug(
      "second-constraint-replaces-first", "addConstraint replaces the constraints of its kind.",
      {"alter.add-constraint", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
        return rewriting(inner, call, AddConstraint, [](Change& change, const TableInfo& table) {
          Changes changes;
          for (const Constraint& old : table.constraints) {
            if (change.constraint && old.kind == change.constraint->kind &&
                old.name != change.constraint->name) {
              changes.push_back({.kind = DropConstraint, .ifExists = true, .name = old.name});
            }
          }
          changes.push_back(std::move(change));
          return changes;
        });
      });

  shelf.bug("drop-constraint-reaches-sibling-table",
            "Dropping a constraint drops those of its name from each table of the namespace.",
            {"call.bystanders-untouched", "table.keeps-constraints", "alter.add-constraint"},
            {AlterTable}, droppingConstraintsByNameAlone);
}

}  // namespace catspec::faulty
