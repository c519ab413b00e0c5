#include "catspec/properties/explore/candidate.h"

#include <array>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/rules/rules.h"

namespace catspec::explore {
namespace {

using Answer = Candidate::Answer;

void addTables(const Move& move, Dialect dialect, std::vector<Candidate>& candidates) {
  using enum Candidate::Id;
  const Candidate::Id proper = move.createsTable() ? Fresh : Own;
  candidates.push_back({.answer = Answer::Table, .id = proper});
  if (!move.past) {
    candidates.push_back({.answer = Answer::Table, .id = proper, .rightContent = false});
  }
  for (const Candidate::Id id : {Fresh, Retired, Borrowed}) {
    if (id != proper && describe(Rule::TableIdUnique).isIn(dialect)) {
      candidates.push_back({.answer = Answer::Table, .id = id});
    }
  }
}

void addListings(const Move& move, const Universe& universe, std::vector<Candidate>& candidates) {
  const ResultKind result = describe(move.op).result;
  if (result == ResultKind::Namespaces) {
    for (unsigned set = 0; set < 1U << universe.namespaces().size(); set += 2) {
      candidates.push_back({.namespaces = set});
    }
    return;
  }
  const unsigned sets = 1U << universe.names().size();
  for (unsigned tables = 0; tables < sets; ++tables) {
    for (unsigned views = 0; views < sets; ++views) {
      const unsigned ofOtherKind = move.kind() == Holds::Table ? views : tables;
      if ((tables & views) == 0 && (result == ResultKind::Summaries || ofOtherKind == 0)) {
        candidates.push_back({.tables = tables, .views = views});
      }
    }
  }
}

Columns wrongColumns() { return {{.name = "wrong", .type = DataType::atomic("long")}}; }

std::optional<std::string> idFor(Candidate::Id id, const Entry& entry, const State& state,
                                 std::size_t marker) {
  if (id == Candidate::Id::Own) {
    return entry.table ? entry.table->id : std::nullopt;
  }
  std::optional<std::string> chosen =
      id == Candidate::Id::Fresh ? "id" + std::to_string(marker) : std::string(kRetiredId);
  if (id == Candidate::Id::Borrowed) {
    state.forEach([&](const Key&, const Entry& other) {
      if (other.table && other.table != entry.table && other.table->id) {
        chosen = other.table->id;
      }
    });
  }
  return chosen;
}

Table tableFor(const Candidate& candidate, const Call& call, const State& state,
               std::size_t marker) {
  const Entry entry = state.lookup(Key::of(call.ident));
  Table table{.info = call.table, .id = idFor(candidate.id, entry, state, marker)};
  Columns& columns = table.info.columns;
  if (columns.empty() && entry.table) {
    columns = entry.table->definition().columns.value_or(Columns{});
  }
  for (const Change& added : call.changes) {
    columns.push_back({.name = added.field.back(), .type = added.type});
  }
  if (!candidate.rightContent) {
    columns = wrongColumns();
  }
  return table;
}

View viewFor(const Candidate& candidate, const Call& call, const State& state) {
  const Entry entry = state.lookup(Key::of(call.ident));
  View view = call.view.columns.empty() && entry.view ? entry.view->view : call.view;
  if (!candidate.rightContent) {
    view.queryText = "SELECT wrong";
  }
  return view;
}

Value plainResultFor(const Candidate& candidate, const Call& call, const Universe& universe,
                     const State& state) {
  const auto has = [](unsigned set, std::size_t member) { return (set >> member & 1U) != 0; };
  const ResultKind result = describe(call.op).result;
  if (result == ResultKind::StringMap) {
    Properties properties;
    if (const auto known = state.lookup(Key::of(call.ns)).properties) {
      for (const auto& [key, value] : known->entries) {
        properties[key] = value.value_or("");
      }
    }
    return properties;
  }
  std::vector<Namespace> namespaces;
  for (std::size_t ns = 0; ns < universe.namespaces().size(); ++ns) {
    if (has(candidate.namespaces, ns)) {
      namespaces.push_back(universe.namespaces()[ns]);
    }
  }
  std::vector<Identifier> idents;
  std::vector<TableSummary> summaries;
  for (std::size_t name = 0; name < universe.names().size(); ++name) {
    if (has(candidate.tables | candidate.views, name)) {
      idents.push_back({call.ns, universe.names()[name]});
      summaries.push_back({idents.back(), has(candidate.views, name) ? "VIEW" : "MANAGED"});
    }
  }
  switch (result) {
    case ResultKind::Namespaces: return namespaces;
    case ResultKind::Identifiers: return idents;
    case ResultKind::Summaries: return summaries;
    default: return {};
  }
}

}  // namespace

std::string Candidate::answerName() const {
  constexpr std::array<std::string_view, 5> kResults{"ok", "yes", "no", "aTable", "aView"};
  return std::string(answer == Answer::Error ? catspec::nameOf(error)
                                             : kResults.at(static_cast<std::size_t>(answer)));
}

std::vector<Candidate> candidatesFor(const Move& move, const Universe& universe, Dialect dialect) {
  using enum ResultKind;
  const ResultKind result = describe(move.op).result;
  std::vector<Candidate> candidates;
  // A table comes before a null answer, so that each state is first reached with its ids known.
  if (result == Table || result == TableOrView ||
      (result == TableOrNothing && describe(dialect).writesGiveTables)) {
    addTables(move, dialect, candidates);
  }
  if (result == View || result == TableOrView) {
    candidates.push_back({.answer = Answer::View});
    candidates.push_back({.answer = Answer::View, .rightContent = false});
  } else if (result == Boolean || (result == Dropped && describe(dialect).dropsAnswer)) {
    candidates.push_back({.answer = Answer::Yes});
    candidates.push_back({.answer = Answer::No});
  } else if (result == Namespaces || result == Identifiers || result == Summaries) {
    addListings(move, universe, candidates);
  } else if (result != Table) {
    candidates.push_back({.id = move.createsTable() ? Candidate::Id::Fresh : Candidate::Id::Own});
  }
  for (std::size_t index = 0; index < kErrorClassCount; ++index) {
    if (const auto error = static_cast<ErrorClass>(index); error != ErrorClass::Unknown) {
      candidates.push_back({.answer = Answer::Error, .error = error});
    }
  }
  return candidates;
}

Reply replyOf(const Candidate& candidate, const Call& call, const Universe& universe,
              const State& state, std::size_t marker) {
  switch (candidate.answer) {
    case Answer::Error: return Reply::failure(candidate.error);
    case Answer::Yes: return Reply::ok(true);
    case Answer::No: return Reply::ok(false);
    case Answer::Table: return Reply::ok(tableFor(candidate, call, state, marker));
    case Answer::View: return Reply::ok(viewFor(candidate, call, state));
    case Answer::Ok: break;
  }
  return Reply::ok(plainResultFor(candidate, call, universe, state));
}

}  // namespace catspec::explore
