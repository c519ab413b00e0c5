// Every conflict between a few data columns and a few metadata columns.
#include <fmt/format.h>

#include <algorithm>

#include "catspec/model/spark/metadata_columns.h"
#include "catspec/model/state/letter_case.h"
#include "catspec/model/text.h"
#include "catspec/properties/explore/small_schemas.h"
#include "catspec/properties/explore/survey.h"

namespace catspec::explore {
namespace {

/// Every set of these names that is not empty, as columns.
std::vector<Columns> columnSets(const std::vector<std::string>& names) {
  std::vector<Columns> sets(1);
  for (const std::string& name : names) {
    for (Columns set : std::vector(sets)) {
      set.push_back({name, DataType::atomic("long")});
      sets.push_back(std::move(set));
    }
  }
  sets.erase(sets.begin());
  return sets;
}

void tryConflict(Survey& survey, const Table& table, bool caseSensitive,
                 Ruling::Specification contract) {
  const Columns& data = table.info.columns;
  const bool canRename = table.canRenameConflictingMetadataColumns;
  const auto example = [&] {
    return fmt::format("data {}, metadata {}, renaming {}, case-sensitive {}", show(data),
                       show(table.metadataColumns), canRename, caseSensitive);
  };
  const auto clashes = [&](const std::string& name) {
    return std::ranges::any_of(data, [&](const Column& column) {
      return column.name == name || (!caseSensitive && asciiLower(column.name) == name);
    });
  };
  ++survey.cases;
  const auto fields = resolveMetadataColumns(data, table.metadataColumns, canRename, caseSensitive);
  bool hidesOne = false;
  for (const Column& column : table.metadataColumns) {
    const auto reached = std::ranges::count(fields, column.name, &MetadataField::column);
    survey.require(reached == (canRename || !clashes(column.name) ? 1 : 0),
                   "only-a-conflict-without-renaming-hides", example);
    hidesOne |= !canRename && std::ranges::count(data, column.name, &Column::name) > 0;
  }
  std::vector<std::string> read;
  for (const auto& [name, column] : fields) {
    read.push_back(name);
    survey.require(!clashes(name), "no-metadata-column-shadows-data", example);
    for (std::string shorter = name; shorter != column;) {
      const bool isPrefixed = shorter.starts_with('_');
      shorter = isPrefixed ? shorter.substr(1) : column;
      survey.require(isPrefixed && clashes(shorter), "a-new-name-is-the-shortest-free", example);
    }
  }

  OneTable judged(data, contract);
  const auto onLoad = judged.commit({.op = Op::LoadTable}, Reply::ok(table)).violation;
  survey.require(hidesOne ? onLoad && onLoad->signature.severity() == Severity::Advice : !onLoad,
                 "a-hidden-column-draws-advice-alone", example);
  const Call prune{.op = Op::PruneColumns, .projection = {.metadataColumns = fields}};
  survey.require(
      !judged.attempt(prune, Reply::ok(read)).verdict.violation &&
          (fields.empty() ||
           judged.attempt(prune, Reply::ok(std::vector<std::string>{})).verdict.violation),
      "a-scan-must-read-the-projection", example);
}

}  // namespace

Survey surveyMetadataConflicts(Ruling::Specification contract) {
  Survey survey{.name = "metadata conflicts"};
  for (const Columns& data : columnSets({"m", "_m", "__m", "M", "_M", "x"})) {
    for (const Columns& metadata : columnSets({"m", "_m", "n"})) {
      for (const bool canRename : {false, true}) {
        const Table table{.info = {.columns = data},
                          .metadataColumns = metadata,
                          .canRenameConflictingMetadataColumns = canRename};
        tryConflict(survey, table, false, contract);
        tryConflict(survey, table, true, contract);
      }
    }
  }
  return survey;
}

}  // namespace catspec::explore
