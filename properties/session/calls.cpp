#include "catspec/properties/session/calls.h"

#include "catspec/model/rules/plainness.h"

namespace catspec::calls {

std::string serialName(char initial, std::size_t number) {
  constexpr std::string_view kConsonants = "bcdfghjklmnpqrstvwxz";
  std::string name{initial, 'q'};
  do {
    name += kConsonants[number % kConsonants.size()];
    number /= kConsonants.size();
  } while (number > 0);
  return name;
}

std::string queryFor(const Columns& columns) {
  std::string query = "SELECT";
  for (const Column& each : columns) {
    query += &each == &columns.front() ? " NULL" : ", NULL";
    query += isPlain(each.name) ? " AS " + each.name : "";
  }
  return query;
}

Call create(Op op, Identifier ident, Columns columns) {
  Call call = at(op, std::move(ident));
  if (describe(op).takes(args::kView)) {
    call.view.queryText = queryFor(columns);
    call.view.columns = std::move(columns);
  } else {
    call.table.columns = std::move(columns);
  }
  return call;
}

}  // namespace catspec::calls
