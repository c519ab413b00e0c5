// The usual ways in which a bug keeps notes on names.
#pragma once

#include <optional>
#include <string>

#include "catspec/impls/faulty/inner.h"

namespace catspec::faulty {

/// Gives `reply` back. Marks `ident` if `condition` holds and the reply is neither an error nor
/// false.
Reply markIfDone(Inner& inner, const Identifier& ident, bool condition, Reply reply);
bool isMarked(const Inner& inner, const Identifier& ident);

/// Keeps the table at `ident` for `recall`, if there is one.
void rememberTable(Inner& inner, const Identifier& ident);

/// The result that `notes.replies` holds under `key`, if it is a `T`.
template <typename T>
std::optional<T> recall(const Inner& inner, const Identifier& key) {
  const auto entry = inner.notes.replies.find(key);
  const T* const result = entry == inner.notes.replies.end() ? nullptr : entry->second.get<T>();
  return result == nullptr ? std::nullopt : std::optional<T>(*result);
}

/// Passes the call on. What `notes.replies` holds under a table's name follows its rename, and goes
/// when it or its namespace is dropped. For the Spark dialect.
Reply carryingNotes(Inner& inner, const Call& call);

/// The name that a table was created under: the one identifier that the bug noted under its present
/// name at a rename, or else that name.
Identifier firstNameOf(const Inner& inner, const Identifier& table);

/// From now on, `withShownId` gives the table that is now at `ident` this id.
void showIdAs(Inner& inner, const Identifier& ident, const std::string& id);
Reply withShownId(const Inner& inner, Reply reply);

/// A key for notes on the table at `ident` that its successor of the same name does not share.
Identifier keyOfTableAt(Inner& inner, const Identifier& ident);

}  // namespace catspec::faulty
