// Bugs in counters, reference counts, ordinals and id sequences.
#include <algorithm>
#include <utility>

#include "catspec/impls/faulty/change_edits.h"
#include "catspec/impls/faulty/edits.h"
#include "catspec/impls/faulty/remembering.h"
#include "catspec/impls/faulty/themes.h"

namespace catspec::faulty {
namespace {

/// The counters of a table, or of a namespace under the empty name.
Properties& countersOf(Inner& inner, const Identifier& owner) {
  return *inner.notes.replies.try_emplace(owner, Reply::ok(Properties{}))
              .first->second.get<Properties>();
}

int counterValue(const std::string& text) { return text.empty() ? 0 : std::stoi(text); }

int bumpCounter(std::string& counter, int step) {
  counter = std::to_string(counterValue(counter) + step);
  return counterValue(counter);
}

/// The reply, with each column id that the table's counters map to another replaced.
Reply withSequencedColumnIds(const Inner& inner, const Identifier& ident, Reply reply) {
  const Properties shown = recall<Properties>(inner, ident).value_or(Properties{});
  return edited<Table>(std::move(reply), [&](Table& table) {
    for (Column& column : table.info.columns) {
      if (column.id && shown.contains(*column.id)) {
        column.id = shown.at(*column.id);
      }
    }
  });
}

Reply judgeEmptinessByTableCount(Inner& inner, Call& call) {
  if (call.op == DropNamespace && !call.cascade && inner.hasNamespace(call.ns)) {
    const int drift = counterValue(countersOf(inner, {call.ns, ""})["drift"]);
    if (std::ssize(inner.tables(call.ns)) + drift > 0) {
      return fail(NonEmptyNamespace);
    }
    call.cascade = drift < 0 && inner.children(call.ns).empty() && inner.views(call.ns).empty();
  }
  const Reply reply = carryingNotes(inner, call);
  if (call.op == RenameTable && !reply.error && movesAcross(call)) {
    bumpCounter(countersOf(inner, {call.ident.ns, ""})["drift"], 1);
    bumpCounter(countersOf(inner, {call.to.ns, ""})["drift"], -1);
  }
  return reply;
}

// A namespace stores each query text once, with a count of the views that use it.
Reply countViewTextReferences(Inner& inner, Call& call) {
  const bool existed = inner.hasView(call.ident);
  const std::string old = inner.view(call.ident).queryText;
  Reply reply = carryingNotes(inner, call);
  if (reply.error || call.op == DropNamespace || (!existed && !reply.get<View>())) {
    return reply;
  }
  Properties& uses = countersOf(inner, {call.ident.ns, ""});
  if (call.op == LoadView || call.op == LoadRelation) {
    return uses.contains(old) ? reply : fail(Other);
  }
  if (call.op == RenameView) {
    bumpCounter(countersOf(inner, {call.to.ns, ""})[old], 1);
  } else if (!existed) {
    bumpCounter(uses[call.view.queryText], 1);
  }
  if (existed && bumpCounter(uses[old], -1) <= 0) {
    uses.erase(old);
  }
  if (existed && (call.op == ReplaceView || call.op == CreateOrReplaceView)) {
    uses.try_emplace(call.view.queryText, "1");
  }
  return reply;
}

// Any change to a column copies shared rows first, except that of a comment.
Reply shareColumnRowsWithCopy(Inner& inner, Call& call) {
  const Reply reply = carryingNotes(inner, call);
  if (!reply.error && call.op == CreateTableLike) {
    const Table source = inner.table(call.source);
    if (std::ranges::equal(source.info.columns, call.table.columns, [](Column a, const Column& b) {
          a.id = b.id;
          return a == b;
        })) {
      const auto rows =
          countersOf(inner, call.source)
              .try_emplace("rows", source.id.value_or("") + "@" + source.version.value_or(""));
      countersOf(inner, call.ident)["rows"] = rows.first->second;
    }
  }
  for (const Change& change : call.changes) {
    const auto own = recall<Properties>(inner, call.ident);
    if (reply.error || !own || change.field.empty()) {
      continue;
    }
    if (change.kind != UpdateColumnComment) {
      inner.notes.replies.erase(call.ident);
      continue;
    }
    for (const auto& [other, note] : inner.notes.replies) {
      if (other != call.ident && *note.get<Properties>() == *own) {
        inner.alter(other, {change});
      }
    }
  }
  return reply;
}

// The next id is the highest live one in the namespace's range, plus one.
Reply reuseNewestTableId(Inner& inner, Call& call) {
  const bool drops = call.op == DropTable || call.op == PurgeTable;
  const Reply before = drops ? withShownId(inner, inner(LoadTable, call.ident)) : Reply{};
  const Reply reply = call.op == DropNamespace ? carryingNotes(inner, call) : inner(call);
  if ((call.op == CreateTable || call.op == CreateTableLike) && !reply.error) {
    Properties& sequence = countersOf(inner, {call.ident.ns, ""});
    if (sequence.erase("free") > 0) {
      showIdAs(inner, call.ident, sequence["highest"]);
    } else {
      sequence["highest"] = inner.table(call.ident).id.value_or("");
    }
  } else if (const Table* const dropped = before.get<Table>(); dropped && isTrue(reply)) {
    Properties& sequence = countersOf(inner, {call.ident.ns, ""});
    if (dropped->id == sequence["highest"]) {
      sequence["free"];
    }
  }
  return withShownId(inner, reply);
}

Reply reseedColumnIdsOnReopen(Inner& inner, Call& call) {
  if (call.op == Reopen) {
    for (const auto& note : inner.notes.replies) {
      int highest = 0;
      edited<Table>(withSequencedColumnIds(inner, note.first, inner(LoadTable, note.first)),
                    [&](const Table& table) {
                      for (const Column& column : table.info.columns) {
                        highest = std::max(highest, counterValue(column.id.value_or("")));
                      }
                    });
      countersOf(inner, note.first)["last"] = std::to_string(highest);
    }
  }
  const Columns before = call.op == AlterTable ? inner.table(call.ident).info.columns : Columns{};
  const Reply reply = carryingNotes(inner, call);
  if (call.op == AlterTable && !reply.error) {
    Properties& ids = countersOf(inner, call.ident);
    for (const Column& column : inner.table(call.ident).info.columns) {
      if (ids.contains("last") && std::ranges::count(before, column.id, &Column::id) == 0) {
        ids[column.id.value_or("")] = std::to_string(bumpCounter(ids["last"], 1));
      }
    }
  }
  return withSequencedColumnIds(inner, call.ident, reply);
}

// Stored rows are matched to the new columns by name, and an unmatched column draws a new id.
Reply matchColumnRowsByName(Inner& inner, Call& call) {
  const Columns before = call.op == AlterTable ? inner.table(call.ident).info.columns : Columns{};
  const Reply reply = carryingNotes(inner, call);
  if (call.op == AlterTable && !reply.error) {
    const Table after = inner.table(call.ident);
    for (const Column& column : after.info.columns) {
      const auto old = std::ranges::find(before, column.id, &Column::id);
      if (column.id && old != before.end() && old->name != column.name) {
        countersOf(inner, call.ident)[*column.id] = *column.id + "@" + after.version.value_or("");
      }
    }
  }
  return withSequencedColumnIds(inner, call.ident, reply);
}

// Rows are read by ordinal and name. A delete leaves a gap; an explicit position renumbers all.
Reply numberNewColumnByRowCount(Inner& inner, Call& call) {
  if (call.op != AlterTable) {
    return carryingNotes(inner, call);
  }
  Properties ordinals = recall<Properties>(inner, call.ident).value_or(Properties{});
  std::vector<std::pair<int, std::string>> rows;
  for (const Column& column : inner.table(call.ident).info.columns) {
    rows.emplace_back(ordinals.empty() ? std::ssize(rows) : counterValue(ordinals[column.name]),
                      column.name);
  }
  for (Change& change : call.changes) {
    if (change.field.size() != 1) {
      continue;
    }
    if (change.position) {
      rows.clear();
      break;
    }
    const auto row = std::ranges::find(rows, change.field[0], &std::pair<int, std::string>::second);
    if (change.kind == DeleteColumn && row != rows.end()) {
      rows.erase(row);
    } else if (change.kind == RenameColumn && row != rows.end()) {
      row->second = change.newName;
    } else if (change.kind == AddColumn) {
      const std::pair added{static_cast<int>(rows.size()), change.field[0]};
      const auto next = std::ranges::find_if(rows, [&](const auto& old) { return old > added; });
      if (next != rows.end()) {
        change.position =
            next == rows.begin() ? ColumnPosition{} : ColumnPosition{(next - 1)->second};
      }
      rows.insert(next, added);
    }
  }
  const Reply reply = inner(call);
  if (!reply.error) {
    inner.notes.replies.erase(call.ident);
    for (const auto& [ordinal, name] : rows) {
      countersOf(inner, call.ident)[name] = std::to_string(ordinal);
    }
  }
  return reply;
}

}  // namespace

void addCounterBugs(Shelf& shelf) {
  shelf.bug("table-count-ignores-moves",
            "The table count that guards a namespace's drop misses tables that move in or out.",
            {"namespace.drop-non-empty", "namespace.drop"}, {RenameTable, DropNamespace},
            judgeEmptinessByTableCount);
  shelf.bug("view-replace-takes-no-text-reference",
            "A view replaced with another's query shares its row uncounted, so a drop frees it.",
            {"view.load", "call.bystanders-untouched", "relation.load"},
            {CreateView, ReplaceView, CreateOrReplaceView, RenameView, DropView, LoadView,
             LoadRelation, DropNamespace},
            countViewTextReferences);
  shelf.bug("copy-shares-column-comment-rows",
            "A table and its copy share column rows, so a new comment on one shows on both.",
            {"call.bystanders-untouched", "table.keeps-columns"},
            {CreateTableLike, AlterTable, RenameTable, DropTable, PurgeTable, DropNamespace},
            shareColumnRowsWithCopy);
  shelf.bug("table-id-is-highest-plus-one",
            "When a namespace's newest table is dropped, the next table there gets its id.",
            {"table.id-unique"}, kEveryOp, reuseNewestTableId);
  shelf.bug("column-id-sequence-reseeded-on-reopen",
            "A reopen restarts column ids after the highest live one, so a deleted id comes back.",
            {"table.column-ids", "store.reopen"}, kEveryOp, reseedColumnIdsOnReopen);
  shelf.bug("column-rows-matched-by-name",
            "A renamed column matches no stored row by name, and gets a new id.",
            {"table.column-ids", "alter.rename-column"}, kEveryOp, matchColumnRowsByName);
  shelf.bug("new-column-ordinal-is-row-count",
            "A new column's ordinal is the row count, so after a delete it may not come last.",
            {"alter.add-column", "alter.in-order", "table.keeps-columns"},
            {AlterTable, RenameTable, DropTable, PurgeTable, DropNamespace},
            numberNewColumnByRowCount);
}

}  // namespace catspec::faulty
