// Small tools for looking into calls and for changing replies.
#pragma once

#include <functional>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/impls/faulty/inner.h"

namespace catspec::faulty {

using enum Op;
using enum ErrorClass;
using enum ChangeKind;

using Idents = std::vector<Identifier>;
using Namespaces = std::vector<Namespace>;
using Snapshots = std::vector<Snapshot>;
using Summaries = std::vector<TableSummary>;
using Texts = std::vector<std::string>;

/// `reply`, after `edit` has changed its result if that is a `T`.
template <typename T, typename Edit>
Reply edited(Reply reply, const Edit& edit) {
  if (T* const result = reply.get<T>()) {
    edit(*result);
  }
  return reply;
}

Reply fail(ErrorClass error);
/// `instead` if `reply` is an error of that class; otherwise `reply`.
Reply onError(Reply reply, ErrorClass error, Reply instead);
/// Whether the reply is the boolean true.
bool isTrue(const Reply& reply);
/// A reply to `initialize` without these interfaces and features; any other reply as it is.
Reply without(Reply reply, std::initializer_list<std::string_view> names);

bool isPartitioned(Inner& inner, const Identifier& table);
/// Whether the table has had a data commit.
bool hasData(Inner& inner, const Identifier& table);
/// A table with the columns and properties of that view.
Reply viewAsTable(Inner& inner, const Identifier& view);

/// The functions of a namespace; none if it is missing.
Idents functionsIn(Inner& inner, const Namespace& ns);

/// The reply, in which a table says that its files are in a folder of its own below `root`.
Reply withLocation(Reply reply, const std::string& root);
/// Whether the call is a `loadTable` by version or by timestamp.
bool travelsInTime(const Call& call);
/// Whether a rename goes to another namespace.
bool movesAcross(const Call& call);
/// The name of a table, view or function that the call creates, stages or renames to; or null.
const Identifier* newName(const Call& call);
/// The Paimon table that `t`, `t$branch_b` or `t$snapshots` belongs to.
Identifier dataTableOf(const Identifier& ident);
/// The namespace one level up; the root for the root.
Namespace parentOf(const Namespace& ns);
/// Whether `ns` is `ancestor` or lies below it.
bool isWithin(const Namespace& ns, const Namespace& ancestor);
/// The levels, joined by dots.
std::string dotted(const Namespace& ns);
/// The text with its ASCII letters in lower case.
std::string lowered(std::string text);
/// The text with its Latin-1 letters beyond ASCII in lower case.
std::string loweredLatin1(std::string text);
/// The text with its ASCII letters in upper case.
std::string raised(std::string text);
bool isAscii(std::string_view text);
/// Whether `text` matches `pattern` as SQL's LIKE reads `_` and `%`.
bool isLike(std::string_view text, std::string_view pattern);

/// The field at `path`, or null.
const Column* fieldAt(const Columns& columns, const FieldPath& path);
/// Whether `path` leads to a field that lies below a type of that kind.
bool passesThrough(const Columns& columns, const FieldPath& path, DataType::Kind kind);
/// Visits each column and each field below it, parents first.
void forEachField(Columns& columns, const std::function<void(Column&)>& visit);
/// Visits each field of the call's table and view, and of each type in its changes; such a type
/// comes as a field without a name.
void forEachField(Call& call, const std::function<void(Column&)>& visit);
/// Visits each level and name by which the call addresses a namespace, table or view.
void forEachName(Call& call, const std::function<void(std::string&)>& visit);

}  // namespace catspec::faulty
