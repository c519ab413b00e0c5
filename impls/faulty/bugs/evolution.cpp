// Schema evolution and table history.
#include <algorithm>
#include <map>
#include <string>

#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

/// The side record maps the ids of added columns to those that they were given.
Reply numberColumnsFromCurrentSchema(Inner& inner, Call& call) {
  const Columns before = call.op == AlterTable ? inner.table(call.ident).info.columns : Columns{};
  return edited<Table>(carryingNotes(inner, call), [&](Table& table) {
    Properties ids = recall<Properties>(inner, call.ident).value_or(Properties{});
    const auto idOf = [&](const Column& column) {
      return ids.contains(*column.id) ? ids.at(*column.id) : *column.id;
    };
    int highest = 0;
    for (const Column& column : before) {
      highest = std::max(highest, std::stoi(idOf(column)));
    }
    for (Column& column : table.info.columns) {
      if (call.op == AlterTable && std::ranges::count(before, column.id, &Column::id) == 0) {
        ids[*column.id] = std::to_string(++highest);
        inner.notes.replies[call.ident] = Reply::ok(ids);
      }
      column.id = idOf(column);
    }
  });
}

void resolveAgainstSchemaBeforeBatch(Changes& changes, const Columns& columns) {
  std::map<std::string, std::string> current;
  for (const Column& column : columns) {
    current[column.name] = column.name;
  }
  for (Change& change : changes) {
    if (change.field.empty() || (change.kind == AddColumn && change.field.size() == 1)) {
      continue;
    }
    std::string& name = change.field.front();
    if (current.contains(name)) {
      name = current[name];
    }
    const auto entry =
        std::ranges::find_if(current, [&](const auto& pair) { return pair.second == name; });
    if (entry != current.end() && change.field.size() == 1) {
      if (change.kind == RenameColumn) {
        entry->second = change.newName;
      } else if (change.kind == DeleteColumn) {
        current.erase(entry);
      }
    }
  }
}

/// The side record is the table as of the rename that last misled its partitioning.
Reply renamePartitionSourcesByLeaf(Inner& inner, Call& call) {
  return edited<Table>(carryingNotes(inner, call), [&](Table& table) {
    if (call.op == AlterTable && std::ranges::any_of(call.changes, isOfKind(ClusterBy))) {
      inner.notes.replies.erase(call.ident);
      return;
    }
    const auto record = recall<Table>(inner, call.ident);
    if (record && std::stoll(*table.version) >= std::stoll(*record->version)) {
      table.info.partitioning = record->info.partitioning;
    }
    for (const Change& change : call.changes) {
      if (change.kind != RenameColumn || change.field.size() < 2) {
        continue;
      }
      for (Transform& transform : table.info.partitioning) {
        const FieldPath leaf{change.field.back()};
        if (std::ranges::count(transform.columns, leaf) > 0) {
          std::ranges::replace(transform.columns, leaf, FieldPath{change.newName});
          inner.notes.replies[call.ident] = Reply::ok(table);
        }
      }
    }
  });
}

bool isSameSchemaButForComments(const Columns& left, const Columns& right) {
  return std::ranges::equal(left, right, [](Column first, const Column& second) {
    first.comment = second.comment;
    return first == second;
  });
}

Reply reuseEarlierEqualSchema(Inner& inner, Call& call) {
  const Table before = inner.table(call.ident);
  Reply reply = inner(call);
  const Columns after = inner.table(call.ident).info.columns;
  if (reply.error || isSameSchemaButForComments(before.info.columns, after)) {
    return reply;
  }
  for (long long version = std::stoll(*before.version) - 1; version > 0; --version) {
    const Reply past =
        inner(Call{.op = LoadTable, .ident = call.ident, .version = std::to_string(version)});
    const Table* const table = past.get<Table>();
    if (table != nullptr && isSameSchemaButForComments(table->info.columns, after)) {
      Changes comments;
      for (const Column& column : table->info.columns) {
        if (column.comment != fieldAt(after, {column.name})->comment) {
          comments.push_back(
              {.kind = UpdateColumnComment, .field = {column.name}, .comment = column.comment});
        }
      }
      return comments.empty() ? reply : inner.alter(call.ident, comments);
    }
  }
  return reply;
}

/// The side record maps the names of deleted columns to their defaults.
Reply inheritDefaultsOfDeletedColumns(Inner& inner, Call& call) {
  if (call.op != AlterTable) {
    return carryingNotes(inner, call);
  }
  const Columns columns = inner.table(call.ident).info.columns;
  Properties orphans = recall<Properties>(inner, call.ident).value_or(Properties{});
  for (Change& change : call.changes) {
    if (change.field.size() != 1) {
      continue;
    }
    const Column* const column = fieldAt(columns, change.field);
    if (change.kind == DeleteColumn && column != nullptr && column->defaultValue) {
      orphans[column->name] = *column->defaultValue;
    } else if (change.kind == AddColumn) {
      if (const auto orphan = orphans.extract(change.field.front())) {
        change.defaultValue = change.defaultValue.value_or(orphan.mapped());
      }
    }
  }
  Reply reply = inner(call);
  if (!reply.error) {
    inner.notes.replies[call.ident] = Reply::ok(orphans);
  }
  return reply;
}

Changes retypeElementAsNullable(Change& change, const TableInfo& table) {
  const Column* const parent =
      change.field.size() < 2 ? nullptr : fieldAt(table.columns, parentOf(change.field));
  if (parent == nullptr || parent->type.kind == DataType::Kind::Struct ||
      change.field.back() == "key") {
    return {change};
  }
  return {change, {.kind = UpdateColumnNullability, .field = change.field, .nullable = true}};
}

Changes restateColumnWithoutDefault(Change& change, const TableInfo& table) {
  const Column* const column = fieldAt(table.columns, change.field);
  if (column == nullptr || !column->defaultValue) {
    return {change};
  }
  return {change, {.kind = UpdateColumnDefaultValue, .field = change.field}};
}

Changes dropConstraintsOfSharedIndex(Change& change, const TableInfo& table) {
  Changes drops{change};
  const auto dropped = std::ranges::find(table.constraints, change.name, &Constraint::name);
  if (dropped == table.constraints.end() || dropped->columns.empty()) {
    return drops;
  }
  for (const Constraint& other : table.constraints) {
    if (other.name != change.name && other.columns == dropped->columns) {
      drops.push_back({.kind = DropConstraint, .ifExists = true, .name = other.name});
    }
  }
  return drops;
}

}  // namespace

void addEvolutionBugs(Shelf& shelf) {
  shelf.bug("column-id-counts-from-current-schema",
            "New column ids count on from the highest id in use, so a deleted column's id returns.",
            {"table.column-ids"}, kEveryOp, numberColumnsFromCurrentSchema);

  shelf.bug(
      "batch-resolves-names-before-renames",
      "Within a batch, a renamed column's old name still leads to it, even if it is taken again.",
      {"alter.in-order", "alter.missing-column"}, {AlterTable}, [](Inner& inner, Call& call) {
        resolveAgainstSchemaBeforeBatch(call.changes, inner.table(call.ident).info.columns);
        return inner(call);
      });

  shelf.bug("element-retype-allows-nulls",
            "Changing the type of an array's elements or a map's values makes them nullable.",
            {"alter.update-column-type", "table.keeps-columns"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return rewriting(inner, call, UpdateColumnType, retypeElementAsNullable);
            });

  shelf.bug("nullability-change-restates-without-default",
            "A change of nullability restates the column and leaves out its default.",
            {"alter.update-column-nullability", "table.keeps-column-details"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return rewriting(inner, call, UpdateColumnNullability, restateColumnWithoutDefault);
            });

  shelf.bug("readded-column-inherits-orphaned-default",
            "Defaults are kept by column name and outlive a delete, so a namesake inherits one.",
            {"alter.add-column", "alter.in-order", "table.keeps-column-details"},
            {AlterTable, RenameTable, DropTable, PurgeTable, DropNamespace},
            inheritDefaultsOfDeletedColumns);

  shelf.bug("nested-rename-hits-partition-namesake",
            "Renaming a nested field also renames a top-level partition source of the same name.",
            {"alter.rename-column", "table.keeps-partitioning"}, kEveryOp,
            renamePartitionSourcesByLeaf);

  shelf.bug("schema-reuse-restores-old-comments",
            "A schema equal to an earlier one but for comments is reused, with the old comments.",
            {"table.keeps-columns", "alter.delete-column", "alter.rename-column",
             "alter.update-column-position", "alter.update-column-nullability"},
            {AlterTable}, reuseEarlierEqualSchema);

  shelf.bug("constraint-drop-takes-index-sharers",
            "Constraints on the same columns share an index, and dropping one drops them all.",
            {"alter.drop-constraint", "table.keeps-constraints"}, {AlterTable},
            [](Inner& inner, Call& call) {
              return rewriting(inner, call, DropConstraint, dropConstraintsOfSharedIndex);
            });

  shelf.bug("past-columns-take-current-names",
            "Time travel looks field ids up in the current schema, so old columns show new names.",
            {"history.load-version", "history.load-timestamp"}, {LoadTable},
            [](Inner& inner, Call& call) {
              return edited<Table>(inner(call), [&](Table& table) {
                const Columns current = inner.table(call.ident).info.columns;
                for (Column& column : table.info.columns) {
                  const auto now = std::ranges::find(current, column.id, &Column::id);
                  column.name = now == current.end() ? column.name : now->name;
                }
              });
            });
}

}  // namespace catspec::faulty
