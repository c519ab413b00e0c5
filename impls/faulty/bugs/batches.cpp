// Bugs in how alterTable orders, commits and rejects its changes.
#include <algorithm>
#include <functional>
#include <iterator>

#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

Reply withoutRepeatedChanges(Inner& inner, Call& call) {
  Changes distinct;
  for (const Change& change : call.changes) {
    if (std::ranges::find(distinct, change) == distinct.end()) {
      distinct.push_back(change);
    }
  }
  return inner.alter(call.ident, distinct);
}

Reply groupingAddsByPlace(Inner& inner, Call& call) {
  Changes grouped = call.changes;
  for (std::size_t later = 0; later < grouped.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      const Change& first = call.changes[earlier];
      const Change& second = call.changes[later];
      if (first.kind == AddColumn && second.kind == AddColumn && !first.field.empty() &&
          first.position && first.position == second.position &&
          parentOf(first.field) == parentOf(second.field)) {
        grouped[later].position->after = first.field.back();
      }
    }
  }
  return inner.alter(call.ident, grouped);
}

Reply placingByOldIndex(Inner& inner, Call& call) {
  const Columns before = inner.table(call.ident).info.columns;
  Columns left = before;
  for (Change& change : call.changes) {
    if (change.field.size() != 1) {
      continue;
    }
    if (change.kind == DeleteColumn) {
      std::erase_if(left, [&](const Column& column) { return column.name == change.field[0]; });
    } else if (change.kind == AddColumn && change.position && change.position->after &&
               fieldAt(left, {*change.position->after}) != nullptr) {
      const std::size_t index = fieldAt(before, {*change.position->after}) - before.data();
      change.position->after = left[std::min(index, left.size() - 1)].name;
    }
  }
  return inner(call);
}

Reply keepingRejectedPropertiesPending(Inner& inner, Call& call) {
  const Identifier table = keyOfTableAt(inner, call.ident);
  Properties pending = recall<Properties>(inner, table).value_or(Properties());
  Changes changes;
  for (const auto& [key, value] : pending) {
    changes.push_back({.key = key, .value = value});
  }
  std::ranges::copy(call.changes, std::back_inserter(changes));
  Reply reply = inner.alter(call.ident, changes);
  inner.notes.replies.erase(table);
  if (reply.error == IllegalArgument) {
    for (const Change& change : call.changes) {
      if (change.kind != SetProperty) {
        break;
      }
      pending[change.key] = change.value;
    }
    inner.notes.replies[table] = Reply::ok(std::move(pending));
  }
  return reply;
}

}  // namespace

void addBatchBugs(Shelf& shelf) {
  shelf.bug("alter-of-dropped-table-succeeds",
            "Altering a table that was dropped succeeds and gives null.", {"alter.missing-table"},
            {DropTable, AlterTable}, [](Inner& inner, Call& call) {
              const Reply reply = markIfDone(inner, call.ident, call.op == DropTable, inner(call));
              return isMarked(inner, call.ident) ? onError(reply, NoSuchTable, Reply::ok()) : reply;
            });

  shelf.bug("batch-keeps-changes-before-a-bad-one",
            "Each change is committed alone, so a rejected batch is applied in part.",
            {"alter.all-or-nothing", "call.failure-changes-nothing"}, {AlterTable},
            [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              for (const Change& change : call.changes) {
                if (!reply.error || inner.alter(call.ident, {change}).error) {
                  break;
                }
              }
              return reply;
            });

  shelf.bug("partitioned-alter-throws-after-commit",
            "On a partitioned table, a batch that adds a column is stored and then fails.",
            {"alter.all-or-nothing", "call.failure-changes-nothing"}, {AlterTable},
            [](Inner& inner, Call& call) {
              const bool affected = call.changes.size() > 1 &&
                                    std::ranges::any_of(call.changes, isOfKind(AddColumn)) &&
                                    isPartitioned(inner, call.ident);
              const Reply reply = inner(call);
              return affected ? fail(IllegalArgument) : reply;
            });

  shelf.bug("table-removals-run-last", "A batch removes properties after all its other changes.",
            {"alter.in-order", "alter.set-property"}, {AlterTable}, [](Inner& inner, Call& call) {
              std::ranges::stable_partition(call.changes, std::not_fn(isOfKind(RemoveProperty)));
              return inner(call);
            });

  shelf.bug("second-change-of-a-field-is-skipped",
            "The second change of a batch is skipped if it names the field of the first.",
            {"alter.in-order", "alter.missing-column", "alter.add-existing-column"}, {AlterTable},
            [](Inner& inner, Call& call) {
              auto& changes = call.changes;
              if (changes.size() > 1 && !changes[0].field.empty() &&
                  changes[0].field == changes[1].field) {
                changes.erase(changes.begin() + 1);
              }
              return inner(call);
            });

  shelf.bug("old-name-resolves-after-rename",
            "In a batch, a field still answers to the name that it was renamed from.",
            {"alter.missing-column", "alter.in-order"}, {AlterTable}, [](Inner& inner, Call& call) {
              for (std::size_t index = 1; index < call.changes.size(); ++index) {
                const Change& before = call.changes[index - 1];
                Change& change = call.changes[index];
                if (before.kind == RenameColumn && change.kind != AddColumn &&
                    !change.field.empty() && change.field == before.field) {
                  change.field.back() = before.newName;
                }
              }
              return inner(call);
            });

  shelf.bug("batch-cannot-see-its-rename",
            "A batch is refused if it uses a name that it has just given to a field.",
            {"alter.batch-refused"}, {AlterTable}, [](Inner& inner, Call& call) {
              const bool refused =
                  hasPair(call.changes, [](const Change& first, const Change& second) {
                    return first.kind == RenameColumn &&
                           second.field == siblingPath(first.field, first.newName);
                  });
              return refused && inner.hasTable(call.ident) ? fail(IllegalArgument) : inner(call);
            });

  shelf.bug("batch-cannot-add-deleted-field",
            "A batch is refused if it deletes a nested field and adds it again.",
            {"alter.batch-refused"}, {AlterTable}, [](Inner& inner, Call& call) {
              const bool refused =
                  hasPair(call.changes, [](const Change& first, const Change& second) {
                    return first.kind == DeleteColumn && second.kind == AddColumn &&
                           first.field.size() > 1 && first.field == second.field;
                  });
              return refused && inner.hasTable(call.ident) ? fail(IllegalArgument) : inner(call);
            });

  shelf.bug("blank-value-is-refused", "setProperty refuses an empty or blank value.",
            {"alter.blank-value-refused"}, {AlterTable}, [](Inner& inner, Call& call) {
              const bool blank = std::ranges::any_of(call.changes, [](const Change& change) {
                return change.kind == SetProperty &&
                       change.value.find_first_not_of(" \t\n") == std::string::npos;
              });
              return blank && inner.hasTable(call.ident) ? fail(IllegalArgument) : inner(call);
            });

  shelf.bug("nested-rejection-has-wrong-class",
            "A rejected change to a nested field ends in an error of no known class.",
            {"alter.rejection-class", "alter.missing-column", "alter.add-under-non-struct",
             "alter.add-existing-column"},
            {AlterTable}, [](Inner& inner, Call& call) {
              const bool nested = std::ranges::any_of(
                  call.changes, [](const Change& change) { return change.field.size() > 1; });
              return nested ? onError(inner(call), IllegalArgument, fail(Other)) : inner(call);
            });

  shelf.bug(
      "nested-duplicate-add-is-accepted",
      "Adding a nested field that exists succeeds and does nothing.", {"alter.add-existing-column"},
      {AlterTable}, [](Inner& inner, Call& call) {
        return skipping(inner, call, AddColumn, [](const Change& change, const TableInfo& table) {
          return change.field.size() > 1 && fieldAt(table.columns, change.field) != nullptr;
        });
      });

  shelf.bug("add-under-atomic-lands-on-top",
            "A field added under an atomic column becomes a top-level column.",
            {"alter.add-under-non-struct"}, {AlterTable}, [](Inner& inner, Call& call) {
              return rewriting(inner, call, AddColumn, [](Change& change, const TableInfo& table) {
                const Column* const parent = fieldAt(table.columns, parentOf(change.field));
                if (parent != nullptr && parent->type.kind == DataType::Kind::Atomic) {
                  change.field = FieldPath{change.field.back()};
                }
                return Changes{change};
              });
            });

  shelf.bug("rename-column-replaces-sibling",
            "Renaming a field to a sibling's name deletes the sibling.",
            {"alter.rename-onto-column"}, {AlterTable}, [](Inner& inner, Call& call) {
              return rewriting(inner, call, RenameColumn, [](Change& change, const TableInfo&) {
                const FieldPath target = siblingPath(change.field, change.newName);
                const Change clearing{.kind = DeleteColumn, .field = target, .ifExists = true};
                return target == change.field ? Changes{change} : Changes{clearing, change};
              });
            });

  shelf.bug("drop-of-missing-constraint-succeeds",
            "dropConstraint acts as if ifExists were always set.", {"alter.constraint-names"},
            {AlterTable}, [](Inner& inner, Call& call) {
              return rewriting(inner, call, DropConstraint, [](Change& change, const TableInfo&) {
                change.ifExists = true;
                return Changes{change};
              });
            });

  shelf.bug("equal-changes-run-once",
            "A batch is kept as an ordered set, so a change that comes again is left out.",
            {"alter.in-order", "alter.set-property", "alter.remove-property",
             "alter.add-existing-column", "alter.missing-column", "alter.constraint-names"},
            {AlterTable}, withoutRepeatedChanges);

  shelf.bug("adds-at-one-place-are-grouped",
            "Of two fields that a batch adds at one position, the second lands behind the first.",
            {"alter.in-order", "alter.add-column"}, {AlterTable}, groupingAddsByPlace);

  shelf.bug("position-counts-deleted-column",
            "A new column is placed by an index that counts those that its batch has deleted.",
            {"alter.in-order", "alter.add-column"}, {AlterTable}, placingByOldIndex);

  shelf.bug("rejected-changes-ride-with-next-alter",
            "The properties that open a rejected batch stay pending, and the next one sets them.",
            {"alter.all-or-nothing", "table.keeps-properties", "alter.set-property",
             "alter.remove-property", "alter.in-order", "alter.add-column", "alter.rename-column",
             "alter.delete-column", "alter.update-column-type", "alter.update-column-nullability",
             "alter.update-column-comment", "alter.update-column-position",
             "alter.update-column-default"},
            {AlterTable}, keepingRejectedPropertiesPending);

  shelf.bug("first-value-in-batch-wins", "Of two values for one key in a batch, the first is kept.",
            {"alter.in-order", "alter.set-property"}, {AlterTable}, [](Inner& inner, Call& call) {
              for (std::size_t later = 1; later < call.changes.size(); ++later) {
                for (std::size_t earlier = 0; earlier < later; ++earlier) {
                  const Change& first = call.changes[earlier];
                  if (first.kind == SetProperty && first.key == call.changes[later].key) {
                    call.changes[later].value = first.value;
                  }
                }
              }
              return inner(call);
            });

  shelf.bug("rejected-batch-keeps-later-properties",
            "A batch whose first change is rejected still sets its properties.",
            {"alter.all-or-nothing", "call.failure-changes-nothing"}, {AlterTable},
            [](Inner& inner, Call& call) {
              Reply reply = inner(call);
              if (reply.error && !call.changes.empty() && !call.changes[0].field.empty()) {
                std::erase_if(call.changes, std::not_fn(isOfKind(SetProperty)));
                if (!call.changes.empty()) {
                  inner(call);
                }
              }
              return reply;
            });
}

}  // namespace catspec::faulty
