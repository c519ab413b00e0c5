// Every small schema written to every other.
#include <fmt/format.h>

#include <algorithm>

#include "catspec/model/spark/schema_evolution.h"
#include "catspec/model/text.h"
#include "catspec/properties/explore/flat_schema.h"
#include "catspec/properties/explore/small_schemas.h"
#include "catspec/properties/explore/survey.h"

namespace catspec::explore {
namespace {

/// A write, and the table that takes it.
struct SchemaWrite {
  const Columns& target;
  const Columns& source;
  FieldMatching matching;
  /// Whether it evolves at all, and which of the two kinds of change it supports.
  bool automatic = true;
  bool adds = true;
  bool retypes = true;

  [[nodiscard]] bool supports(const Change& change) const {
    return automatic && (change.kind == ChangeKind::AddColumn
                             ? adds
                             : retypes && change.kind == ChangeKind::UpdateColumnType);
  }
};

/// Whether a table that supports every change can take a write by name: the fields that they share
/// have one shape, and the write leaves out nothing but whole columns.
bool fitsByName(const FlatSchema& target, const FlatSchema& source) {
  return std::ranges::all_of(target, [&](const FieldRow& row) {
    const FieldRow* const written = rowAt(source, row.path);
    return written != nullptr ? written->column.type.kind == row.column.type.kind
                              : rowAt(source, {row.path.front()}) == nullptr;
  });
}

/// Whether `after` has the fields of `before` in their order, and besides only nullable ones.
bool onlyGrew(const FlatSchema& before, const FlatSchema& after) {
  auto kept = before.begin();
  for (const FieldRow& row : after) {
    if (kept != before.end() && kept->path == row.path &&
        kept->column.nullable == row.column.nullable) {
      ++kept;
    } else if (!row.column.nullable) {
      return false;
    }
  }
  return kept == before.end();
}

void tryWrite(Survey& survey, OneTable& table, const SchemaWrite& write) {
  const auto example = [&] {
    return fmt::format("{} into {}, by name {}, automatic {}, adds {}, retypes {}",
                       show(write.source), show(write.target), write.matching.byName,
                       write.automatic, write.adds, write.retypes);
  };
  const auto supports = [&write](const Change& change) { return write.supports(change); };
  ++survey.cases;
  const auto evolution =
      evolveSchema(write.target, write.source, write.matching, {write.automatic, supports});
  const bool supportsAll = write.automatic && write.adds && write.retypes;
  if (supportsAll && write.matching.byName) {
    survey.require(
        evolution.has_value() == fitsByName(flatten(write.target), flatten(write.source)),
        "a-write-fails-only-on-shape", example);
  }
  survey.require(write.source != write.target || (evolution && evolution->changes.empty()),
                 "an-equal-schema-needs-no-change", example);
  if (!evolution) {
    return;
  }
  survey.require(std::ranges::all_of(evolution->changes, supports),
                 "only-supported-changes-are-sent", example);
  survey.require(onlyGrew(flatten(write.target), flatten(evolution->columns)),
                 "nothing-is-lost-and-additions-are-nullable", example);
  const auto pending = candidateChanges(evolution->columns, write.source, write.matching);
  survey.require(pending && std::ranges::none_of(*pending, supports), "one-round-is-enough",
                 example);
  const auto altered = table.attempt({.op = Op::AlterTable, .changes = evolution->changes},
                                     Reply::ok(Table{.info = {.columns = evolution->columns}}));
  survey.require(!altered.verdict.violation, "the-judge-expects-the-evolved-schema", example);
}

}  // namespace

Survey surveySchemaEvolution(Ruling::Specification contract) {
  const DataType number = DataType::atomic("integer");
  const DataType narrow = DataType::structOf({{"x", number}});
  const DataType wide = DataType::structOf({{"x", DataType::atomic("long")}, {"y", number, false}});
  const std::vector<Columns> schemas =
      schemasOver({number, DataType::atomic("string"), narrow, wide, DataType::arrayOf(narrow),
                   DataType::arrayOf(wide, false)});
  Survey survey{.name = "schema evolution"};
  for (const Columns& target : schemas) {
    OneTable table(target, contract);
    for (const Columns& source : schemas) {
      for (const bool byName : {true, false}) {
        tryWrite(survey, table, {target, source, {byName}});
        tryWrite(survey, table, {target, source, {byName}, false});
        tryWrite(survey, table, {target, source, {byName}, true, false});
        tryWrite(survey, table, {target, source, {byName}, true, true, false});
      }
    }
  }
  return survey;
}

}  // namespace catspec::explore
