#include "catspec/impls/faulty/remembering.h"

#include "catspec/impls/faulty/edits.h"

namespace catspec::faulty {
namespace {

/// The id to show is noted under the true one, which is unique and survives a rename.
Identifier keyOfId(const Table& table) { return {{}, "id of " + table.id.value_or("")}; }

}  // namespace

Reply markIfDone(Inner& inner, const Identifier& ident, bool condition, Reply reply) {
  if (condition && !reply.error && (reply.get<bool>() == nullptr || isTrue(reply))) {
    inner.notes.marked.insert(ident);
  }
  return reply;
}

bool isMarked(const Inner& inner, const Identifier& ident) {
  return inner.notes.marked.contains(ident);
}

void rememberTable(Inner& inner, const Identifier& ident) {
  if (inner.hasTable(ident)) {
    inner.notes.replies[ident] = withShownId(inner, inner(LoadTable, ident));
  }
}

Reply carryingNotes(Inner& inner, const Call& call) {
  Reply reply = inner(call);
  auto& notes = inner.notes.replies;
  if (call.op == RenameTable && !reply.error) {
    if (auto node = notes.extract(call.ident)) {
      notes[call.to] = node.mapped();
    }
  } else if ((call.op == DropTable || call.op == PurgeTable) && isTrue(reply)) {
    notes.erase(call.ident);
  } else if (call.op == DropNamespace && isTrue(reply)) {
    std::erase_if(notes, [&](const auto& note) { return isWithin(note.first.ns, call.ns); });
  }
  return reply;
}

Identifier firstNameOf(const Inner& inner, const Identifier& table) {
  return recall<Idents>(inner, table).value_or(Idents{table}).front();
}

void showIdAs(Inner& inner, const Identifier& ident, const std::string& id) {
  inner.notes.replies[keyOfId(inner.table(ident))] = Reply::ok(id);
}

Reply withShownId(const Inner& inner, Reply reply) {
  return edited<Table>(std::move(reply), [&](Table& table) {
    if (auto shown = recall<std::string>(inner, keyOfId(table))) {
      table.id = std::move(shown);
    }
  });
}

Identifier keyOfTableAt(Inner& inner, const Identifier& ident) {
  return {{}, inner.table(ident).id.value_or("")};
}

}  // namespace catspec::faulty
