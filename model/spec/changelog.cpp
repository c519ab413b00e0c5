// loadChangelog.
#include <algorithm>

#include "catspec/model/judge/inspection.h"
#include "catspec/model/spec/keyspace.h"
#include "catspec/model/spec/specification.h"
#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

bool hasChangeColumn(Inspection& inspection, const Changelog& changelog, const std::string& name,
                     std::initializer_list<std::string_view> types) {
  const bool found = std::ranges::any_of(changelog.columns, [&](const Column& column) {
    return column.name == name && std::ranges::count(types, column.type.name) > 0;
  });
  return found || inspection.reject(Rule::ChangelogShape,
                                    "it has no column " + name + " of the type that Spark needs");
}

bool hasChangelogShape(Inspection& inspection, const Changelog& changelog) {
  const bool needsRowVersion =
      changelog.containsCarryoverRows || changelog.representsUpdateAsDeleteAndInsert;
  const bool needsRowId = needsRowVersion || changelog.containsIntermediateChanges;
  return hasChangeColumn(inspection, changelog, "_change_type", {"string"}) &&
         hasChangeColumn(inspection, changelog, "_commit_version", {"long", "string"}) &&
         hasChangeColumn(inspection, changelog, "_commit_timestamp", {"timestamp"}) &&
         (!needsRowId || !changelog.rowId.empty() ||
          inspection.reject(Rule::ChangelogShape, "its flags need a rowId")) &&
         (!needsRowVersion || !changelog.rowVersion.empty() ||
          inspection.reject(Rule::ChangelogShape, "its flags need a rowVersion"));
}

void matchChangelog(Inspection& inspection, const TableState* table) {
  const auto* const changelog = inspection.expect<Changelog>();
  if (changelog == nullptr || !hasChangelogShape(inspection, *changelog) || !changelog->versions) {
    return;
  }
  inspection.shows(Choice::ChangelogVersions);
  const ChangelogRange range = inspection.given().call.context.value_or(ChangelogContext{}).range;
  const auto expected = table != nullptr && inspection.given().commitsAreSeen
                            ? table->history.dataCommits(range)
                            : std::nullopt;
  if (!expected) {
    return;
  }
  inspection.reach(Rule::ChangelogRange);
  if (expected != changelog->versions) {
    inspection.reject(Rule::ChangelogRange, "it holds the versions " +
                                                show(Reply::ok(*changelog->versions)) +
                                                ", expected " + show(Reply::ok(*expected)));
  }
}

}  // namespace

void loadChangelog(Ruling& ruling, const Call& call) {
  const auto place = require(ruling, call.ident, kind::kTable, Rule::ChangelogMissingTable,
                             Rule::RelationAlterTableOnView);
  if (!place) {
    ruling.mayRefuse(Leniency::CheckArgumentsFirst,
                     ruling.settled(supportOf(call.op), way::kYes)
                         ? Errors{ErrorClass::Unsupported, ErrorClass::IllegalArgument}
                         : Errors::generic());
    return;
  }
  ruling.mayRefuse(Leniency::RefuseChangelog, Errors::any());
  ruling.succeed(Rule::ChangelogShape,
                 Pattern::result("a changelog",
                                 [table = ruling.entry(place->key).table](Inspection& inspection) {
                                   matchChangelog(inspection, table.get());
                                 }));
}

}  // namespace catspec::spec
