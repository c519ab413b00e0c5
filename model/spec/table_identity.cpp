#include "catspec/model/spec/table_identity.h"

#include <algorithm>

#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

/// How many ids of past columns a table remembers.
constexpr std::size_t kColumnIdWindow = 1024;

}  // namespace

bool matchTableId(Inspection& inspection, TableDraft& table, const Table& reported) {
  if (table->id) {
    inspection.reach(Rule::TableIdStable);
    // A write's reply may leave the id out, as it may leave out the whole table.
    return reported.id == table->id ||
           (!reported.id && describe(inspection.given().call.op).writes) ||
           inspection.reject(Rule::TableIdStable,
                             "the id is " + (reported.id ? inQuotes(*reported.id) : "gone") +
                                 ", but was " + inQuotes(*table->id));
  }
  if (!reported.id) {
    inspection.leanOn(Leniency::OmitTableId);
    return true;
  }
  inspection.shows(Choice::TableIds);
  const std::string topic = "id " + *reported.id;
  const std::string owner = std::to_string(table->createdAt);
  if (table->createdAt != 0) {
    inspection.reach(Rule::TableIdUnique);
    const std::string* const earlier = inspection.note(topic);
    if (earlier != nullptr && *earlier != owner) {
      return inspection.reject(Rule::TableIdUnique,
                               "the id " + inQuotes(*reported.id) + " was another table's");
    }
  }
  inspection.learnNote(topic, owner);
  table.edit().id = reported.id;
  return true;
}

bool matchVersion(Inspection& inspection, TableDraft& table, const Table& reported) {
  const Revision& current = table->history.current();
  if (!reported.version || current.version == reported.version) {
    return true;
  }
  inspection.shows(Choice::TableVersions);
  const std::vector<Revision>& revisions = table->history.revisions();
  const bool seen = inspection.given().commitsAreSeen;
  const auto isData = [](const Revision& it) { return it.cause == Revision::Cause::Data; };
  const auto earlier = std::ranges::find(revisions, reported.version, &Revision::version);
  if (earlier != revisions.end() && (seen || earlier + 2 == revisions.end()) &&
      std::any_of(earlier + 1, revisions.end(), isData)) {
    return inspection.rejectContent(
        Rule::HistoryCommit,
        "the version is " + inQuotes(*reported.version) + ", as before a data commit");
  }
  if (!current.version && revisions.size() > 1 && revisions[revisions.size() - 2].version) {
    const Revision& before = revisions[revisions.size() - 2];
    const bool moved = before.version != reported.version;
    if ((seen || !moved) && current.cause == Revision::Cause::Change &&
        current.definition->columns && current.definition->columns != before.definition->columns) {
      inspection.chose(Choice::VersionsEveryChange, moved ? way::kYes : way::kNo);
    }
  }
  table.edit().history.report(*reported.version, reported.timestamp);
  return true;
}

bool matchColumnIds(Inspection& inspection, TableDraft& table, const Columns& reported) {
  std::optional<Definition> withIds;
  const Columns& known = *table->definition().columns;
  for (std::size_t index = 0; index < reported.size(); ++index) {
    const std::optional<std::string>& id = reported[index].id;
    if (!id) {
      continue;
    }
    inspection.shows(Choice::ColumnIds);
    inspection.reach(Rule::TableColumnIds);
    if (known[index].id == id) {
      continue;
    }
    if (known[index].id || std::ranges::count(table->columnIds, *id) > 0) {
      return inspection.reject(
          Rule::TableColumnIds,
          "column " + inQuotes(reported[index].name) + " has the id " + inQuotes(*id) +
              (known[index].id ? ", but had " + inQuotes(*known[index].id) : ", which is used"));
    }
    if (!withIds) {
      withIds = table->definition();
    }
    (*withIds->columns)[index].id = id;
    if (table->columnIds.size() < kColumnIdWindow) {
      table.edit().columnIds.push_back(*id);
    }
  }
  if (withIds) {
    table.edit().history.refine(std::make_shared<const Definition>(std::move(*withIds)));
  }
  return true;
}

}  // namespace catspec::spec
