#include "catspec/impls/faulty/edits.h"

#include <algorithm>

namespace catspec::faulty {
namespace {

std::string shifted(std::string text, char from, char to) {
  for (char& letter : text) {
    if (letter >= from && letter < from + 26) {
      letter = static_cast<char>(letter - from + to);
    }
  }
  return text;
}

}  // namespace

Reply fail(ErrorClass error) { return Reply::failure(error); }

Reply onError(Reply reply, ErrorClass error, Reply instead) {
  return reply.error == error ? std::move(instead) : std::move(reply);
}

bool isTrue(const Reply& reply) { return reply.get<bool>() != nullptr && *reply.get<bool>(); }

Reply without(Reply reply, std::initializer_list<std::string_view> names) {
  return edited<CatalogInfo>(std::move(reply), [&](CatalogInfo& info) {
    for (const std::string_view name : names) {
      std::erase(info.interfaces, name);
      std::erase(info.features, name);
    }
  });
}

bool isPartitioned(Inner& inner, const Identifier& table) {
  return !inner.table(table).info.partitioning.empty();
}

bool hasData(Inner& inner, const Identifier& table) {
  const Reply log = inner(Op::LoadChangelog, table);
  return !log.error && !log.get<Changelog>()->versions->empty();
}

Reply viewAsTable(Inner& inner, const Identifier& view) {
  const View stored = inner.view(view);
  return Reply::ok(Table{.info = {.columns = stored.columns, .properties = stored.properties}});
}

bool movesAcross(const Call& call) { return call.ident.ns != call.to.ns; }

Idents functionsIn(Inner& inner, const Namespace& ns) {
  const Reply listing = inner(Op::ListFunctions, ns);
  return listing.error ? Idents() : *listing.get<Idents>();
}

Reply withLocation(Reply reply, const std::string& root) {
  return edited<Table>(std::move(reply), [&](Table& table) {
    table.info.properties["location"] = root + "/" + table.id.value_or("");
  });
}

bool travelsInTime(const Call& call) {
  return call.op == Op::LoadTable && (call.version || call.timestamp);
}

const Identifier* newName(const Call& call) {
  switch (call.op) {
    case Op::CreateTable:
    case Op::CreateTableLike:
    case Op::StageCreate:
    case Op::StageReplace:
    case Op::StageCreateOrReplace:
    case Op::CommitStagedChanges:
    case Op::CreateFunction:
    case Op::CreateView:
    case Op::CreateOrReplaceView: return &call.ident;
    case Op::RenameTable:
    case Op::RenameView: return &call.to;
    default: return nullptr;
  }
}

Identifier dataTableOf(const Identifier& ident) {
  return {ident.ns, ident.name.substr(0, ident.name.find('$'))};
}

Namespace parentOf(const Namespace& ns) {
  return ns.empty() ? ns : Namespace(ns.begin(), ns.end() - 1);
}

bool isWithin(const Namespace& ns, const Namespace& ancestor) {
  return ns.size() >= ancestor.size() && std::equal(ancestor.begin(), ancestor.end(), ns.begin());
}

std::string dotted(const Namespace& ns) {
  std::string text;
  for (const std::string& level : ns) {
    text += (&level == ns.data() ? "" : ".") + level;
  }
  return text;
}

std::string lowered(std::string text) { return shifted(std::move(text), 'A', 'a'); }

std::string loweredLatin1(std::string text) {
  // In UTF-8 the capitals are C3 80 to C3 9E, the multiplication sign C3 97 aside.
  for (std::size_t at = 1; at < text.size(); ++at) {
    const auto byte = static_cast<unsigned char>(text[at]);
    if (text[at - 1] == '\xc3' && byte >= 0x80 && byte <= 0x9e && byte != 0x97) {
      text[at] = static_cast<char>(byte + 0x20);
    }
  }
  return text;
}

std::string raised(std::string text) { return shifted(std::move(text), 'a', 'A'); }

bool isAscii(std::string_view text) {
  return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

bool isLike(std::string_view text, std::string_view pattern) {
  // matched[n] says whether the pattern so far matches the first n bytes of the text.
  std::vector<bool> matched(text.size() + 1);
  matched[0] = true;
  for (const char symbol : pattern) {
    std::vector<bool> next(matched.size());
    next[0] = symbol == '%' && matched[0];
    for (std::size_t length = 1; length <= text.size(); ++length) {
      next[length] = symbol == '%'
                         ? matched[length] || next[length - 1]
                         : matched[length - 1] && (symbol == '_' || symbol == text[length - 1]);
    }
    matched = std::move(next);
  }
  return matched.back();
}

const Column* fieldAt(const Columns& columns, const FieldPath& path) {
  const Column* field = nullptr;
  for (const std::string& step : path) {
    const Columns& siblings = field == nullptr ? columns : field->type.fields;
    const auto found = std::ranges::find(siblings, step, &Column::name);
    if (found == siblings.end()) {
      return nullptr;
    }
    field = &*found;
  }
  return field;
}

bool passesThrough(const Columns& columns, const FieldPath& path, DataType::Kind kind) {
  if (fieldAt(columns, path) == nullptr) {
    return false;
  }
  for (FieldPath above = parentOf(path); !above.empty(); above.pop_back()) {
    if (fieldAt(columns, above)->type.kind == kind) {
      return true;
    }
  }
  return false;
}

void forEachField(Columns& columns, const std::function<void(Column&)>& visit) {
  for (Column& column : columns) {
    visit(column);
    forEachField(column.type.fields, visit);
  }
}

void forEachField(Call& call, const std::function<void(Column&)>& visit) {
  forEachField(call.table.columns, visit);
  forEachField(call.view.columns, visit);
  for (Change& change : call.changes) {
    Columns nameless{{.type = change.type}};
    forEachField(nameless, visit);
    change.type = nameless[0].type;
  }
}

void forEachName(Call& call, const std::function<void(std::string&)>& visit) {
  std::ranges::for_each(call.ns, std::cref(visit));
  for (Identifier* const ident : {&call.ident, &call.to, &call.source}) {
    std::ranges::for_each(ident->ns, std::cref(visit));
    visit(ident->name);
  }
}

}  // namespace catspec::faulty
