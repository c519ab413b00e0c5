// Prints seeded cases with the model's answers, one JSON object a line, for SparkOracle.java.
//
//   oracle_cases [SEED]
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

#include "catspec/model/contract/spark/plugin_catalog.h"
#include "catspec/model/spark/metadata_columns.h"
#include "catspec/model/spark/schema_evolution.h"
#include "catspec/traces/codec/codec.h"
#include "model/scripted_catalog.h"
#include "oracle/random_schemas.h"

namespace catspec::testing {
namespace {

constexpr int kMetadataCases = 2000;
constexpr int kCandidateCases = 3000;
constexpr int kWriteCases = 1000;
constexpr int kDefaultMethodScripts = 40;

std::string asTable(const Columns& columns) { return encodeTable({.info = {.columns = columns}}); }

std::string asAlteration(const std::vector<Change>& changes) {
  return encodeStep({.call = {.op = Op::AlterTable, .ident = {{}, "t"}, .changes = changes}});
}

Columns conflictProneColumns(RandomSchemas& random) {
  constexpr std::array kNames{"m", "M", "_m", "_M", "__m", "é", "_É", "_é", "ß", "ss", "ı", "I"};
  Columns columns;
  for (std::size_t tries = random.below(6); tries > 0; --tries) {
    if (const std::string name = random.oneOf(kNames);
        std::ranges::count(columns, name, &Column::name) == 0) {
      columns.push_back({.name = name, .type = DataType::atomic("long")});
    }
  }
  return columns;
}

void printMetadataCase(RandomSchemas& random) {
  const Columns data = conflictProneColumns(random);
  const Columns metadata = conflictProneColumns(random);
  const bool canRename = random.oneIn(2);
  const bool caseSensitive = random.oneIn(2);
  std::string answer;
  for (const auto& field : resolveMetadataColumns(data, metadata, canRename, caseSensitive)) {
    answer += field.column + " as " + field.name + ";";
  }
  fmt::print(R"({{"kind":"metadata","caseSensitive":{},"canRename":{},"target":{},"metadata":{},)"
             R"("answer":"{}"}})"
             "\n",
             caseSensitive, canRename, asTable(data), asTable(metadata), answer);
}

/// A write of one schema to another.
struct WriteCase {
  Columns target;
  Columns source;
  FieldMatching matching;

  /// `answer` is JSON: the changes that are sent to the catalog, or null if the write fails.
  void print(std::string_view kind, std::string_view support, const std::string& answer) const {
    fmt::print(R"({{"kind":"{}","caseSensitive":{},"byName":{},"support":"{}","target":{},)"
               R"("source":{},"answer":{}}})"
               "\n",
               kind, matching.caseSensitive, matching.byName, support, asTable(target),
               asTable(source), answer);
  }
};

/// Whether two siblings, at any depth, go by one name.
bool isAmbiguous(const Columns& fields, FieldMatching matching) {
  return std::ranges::any_of(fields, [&](const Column& field) {
    return matching.counterpart(field, fields, fields) != &field ||
           isAmbiguous(field.type.fields, matching);
  });
}

/// The fields with `string` for the types that keep Spark 4.2 from analyzing a write.
///
/// No table can hold a calendar interval. A `char` or `varchar` is legal, but once Spark has
/// evolved such a table it takes that column for a pending change, and then fails, loops or
/// retypes it. The contract asks only for the changes that a write needs, so the model does not
/// follow it there.
Columns analyzable(Columns fields) {
  for (Column& field : fields) {
    if (field.type.name.contains("char(") || field.type.name == "interval") {
      field.type.name = "string";
    }
    field.type.fields = analyzable(std::move(field.type.fields));
  }
  return fields;
}

WriteCase randomWrite(RandomSchemas& random, const Columns& target) {
  return {target, random.writeTo(target), {!random.oneIn(3), random.oneIn(3)}};
}

void printCandidateCase(RandomSchemas& random) {
  const WriteCase write = randomWrite(random, random.table());
  // Spark picks among such fields by hash order, and later refuses the write whichever it picked.
  if (isAmbiguous(write.source, write.matching)) {
    return;
  }
  const auto changes = candidateChanges(write.target, write.source, write.matching);
  write.print("candidates", "all", changes ? asAlteration(*changes) : "null");
}

void printWriteCase(RandomSchemas& random) {
  constexpr std::array kSupports{"none", "all", "adds", "retypes", "topLevel"};
  const WriteCase write = randomWrite(random, analyzable(random.table()));
  const std::string_view name = random.oneOf(kSupports);
  EvolutionSupport support{.automatic = name != "none"};
  if (name != "all") {
    support.supportsColumnChange = [name](const Change& change) {
      return name == "topLevel" ? change.field.size() == 1
                                : (change.kind == ChangeKind::AddColumn) == (name != "retypes");
    };
  }
  const auto evolution = evolveSchema(write.target, write.source, write.matching, support);
  write.print("write", name, evolution ? asAlteration(evolution->changes) : "null");
}

void printCastCases() {
  for (const char* from : atomicTypes()) {
    for (const char* to : atomicTypes()) {
      const WriteCase write{{{"x", DataType::atomic(to)}}, {{"x", DataType::atomic(from)}}};
      write.print("cast", "none", canStoreAssign(from, to) ? asAlteration({}) : "null");
    }
  }
}

std::string summarize(const Reply& reply) {
  if (reply.error) {
    return std::string(nameOf(*reply.error));
  }
  if (const auto* const answer = reply.get<bool>()) {
    return *answer ? "true" : "false";
  }
  if (const auto* const summaries = reply.get<std::vector<TableSummary>>()) {
    std::string text;
    for (const TableSummary& summary : *summaries) {
      text += summary.ident.name + " " + summary.tableType + ";";
    }
    return text;
  }
  if (const auto* const texts = reply.get<std::vector<std::string>>()) {
    return fmt::format("{} items", texts->size());
  }
  if (const auto* const table = reply.get<Table>()) {
    return fmt::format("table of {}", table->info.columns.size());
  }
  return reply.get<View>() != nullptr ? "view" : "nothing";
}

std::vector<Call> callsOfDefaultMethods() {
  std::vector<Call> calls{{.op = Op::LoadTable, .version = "1"},
                          {.op = Op::LoadTable, .timestamp = 1},
                          {.op = Op::LoadTable, .writePrivileges = {"INSERT"}}};
  for (const Op op :
       {Op::LoadTable, Op::TableExists, Op::LoadView, Op::ViewExists, Op::ListTableSummaries,
        Op::ListRelationSummaries, Op::CreateOrReplaceView, Op::CreateTable, Op::CreateTableLike,
        Op::PurgeTable, Op::LoadChangelog, Op::InvalidateTable, Op::InvalidateView,
        Op::NamespaceExists, Op::Capabilities, Op::DefaultNamespace, Op::UseNullableQuerySchema}) {
    calls.push_back({.op = op});
  }
  for (Call& call : calls) {
    call.ns = {"n"};
    call.ident = {call.ns, "p"};
    call.source = {call.ns, "q"};
    call.table.columns = {{"x", DataType::atomic("long")}};
  }
  return calls;
}

void printDefaultMethodCases(RandomSchemas& random) {
  constexpr std::array kHeld{"table", "table", "external", "view", "view", "vanished", "broken"};
  Properties script;
  for (const char* name : {"p", "q", "r"}) {
    if (!random.oneIn(4)) {
      script[name] = random.oneOf(kHeld);
    }
  }
  if (!random.oneIn(6)) {
    script["n"] = random.oneIn(8) ? "broken" : "namespace";
  }
  for (const Call& call : callsOfDefaultMethods()) {
    std::string log;
    PluginCatalog catalog(std::make_unique<ScriptedCatalog>(script, log));
    const std::string result = summarize(catalog.answer(call));
    fmt::print(R"({{"kind":"default method","script":{},"call":{},"answer":"{} {}"}})"
               "\n",
               encodeTable({.info = {.properties = script}}), encodeStep({.call = call}), log,
               result);
  }
}

void printCases(std::uint32_t seed) {
  RandomSchemas random(seed);
  const auto repeat = [&random](int times, void (*print)(RandomSchemas&)) {
    for (int count = 0; count < times; ++count) {
      print(random);
    }
  };
  repeat(kMetadataCases, printMetadataCase);
  repeat(kCandidateCases, printCandidateCase);
  printCastCases();
  repeat(kWriteCases, printWriteCase);
  repeat(kDefaultMethodScripts, printDefaultMethodCases);
}

}  // namespace
}  // namespace catspec::testing

int main(int count, char** arguments) {
  std::uint32_t seed = 1;
  const char* const text = count > 1 ? arguments[1] : "1";
  const char* const end = text + std::strlen(text);
  const auto parsed = std::from_chars(text, end, seed);
  if (count > 2 || parsed.ec != std::errc() || parsed.ptr != end) {
    fmt::print(stderr, "usage: oracle_cases [SEED], with a SEED from 0 to 4294967295\n");
    return 2;
  }
  catspec::testing::printCases(seed);
}
