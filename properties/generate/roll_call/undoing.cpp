#include "catspec/properties/generate/roll_call/roll_call.h"
#include "catspec/properties/generate/roll_call/turn_steps.h"
#include "catspec/properties/session/calls.h"

#include <ranges>
#include <set>

#include "catspec/model/contract/dialect.h"

namespace catspec::roll_call {
namespace {

/// Each change that concerns the whole table, to one thing and to a second beside it.
std::vector<Change> tableWideChanges(const Session& session) {
  std::vector<Change> changes{calls::setProperty("k", "v"), calls::setProperty("j", "v"),
                              calls::setProperty("comment", "c"), calls::addColumn({"z"})};
  if (canCluster(session.info())) {
    changes.push_back({.kind = ChangeKind::ClusterBy, .columns = {{"x"}}});
  }
  if (session.takes(catalog_capabilities::kConstraints, features::kConstraints)) {
    for (const std::string name : {"x", "y"}) {
      const Constraint check{.name = "c" + name, .predicate = name + " > 0", .enforced = true};
      const Constraint unique{
          .name = "u" + name, .kind = Constraint::Kind::Unique, .columns = {{name}}};
      changes.push_back({.kind = ChangeKind::AddConstraint, .constraint = check});
      changes.push_back({.kind = ChangeKind::AddConstraint, .constraint = unique});
    }
  }
  return changes;
}

/// The changes that replace what `made` has made, and then take it away, and try that once more.
std::vector<Change> undoingOf(const Change& made) {
  switch (made.kind) {
    case ChangeKind::SetProperty:
      return {calls::setProperty(made.key, "w"),
              {.kind = ChangeKind::RemoveProperty, .key = made.key}};
    case ChangeKind::ClusterBy:
      return {{.kind = made.kind, .columns = {{"y"}, {"x"}}}, {.kind = made.kind}};
    case ChangeKind::AddConstraint:
      return std::vector<Change>(2, {.kind = ChangeKind::DropConstraint,
                                     .name = made.constraint ? made.constraint->name : ""});
    default:
      return {{.kind = ChangeKind::DeleteColumn, .field = made.field}, calls::addColumn({"f"})};
  }
}

/// Loads the latest versions of the table that replies have shown, by name and by time.
void revisitVersions(SequenceBuilder& builder) {
  constexpr std::size_t kMostRevisited = 12;
  const Choices& choices = builder.session().profile.choices;
  std::vector<Call> loads;
  std::set<std::string> seen;
  for (const Step& step : std::views::reverse(builder.sequence().steps())) {
    const Table* const table = step.reply->get<Table>();
    if (table == nullptr || step.call.ident != changedTable() || !table->version ||
        seen.size() == kMostRevisited || !seen.insert(*table->version).second) {
      continue;
    }
    if (choices.is(Choice::TravelByVersion, way::kYes)) {
      loads.push_back({.op = Op::LoadTable, .ident = changedTable(), .version = table->version});
    }
    if (choices.is(Choice::TravelByTimestamp, way::kYes) && table->timestamp) {
      loads.push_back(
          {.op = Op::LoadTable, .ident = changedTable(), .timestamp = table->timestamp});
    }
  }
  for (Call& load : loads) {
    builder.perform(std::move(load));
  }
}

/// Makes those changes and undoes them, beside a table that has had the same and must keep them.
/// With `copied`, the table that is changed starts as a copy of that one.
void tryUndoingBesideAnother(SequenceBuilder& builder, bool copied) {
  const Identifier other{kWithinAlias, "u"};
  Call create = calls::create(copied ? Op::CreateTableLike : Op::CreateTable, changedTable(),
                              {calls::column("x"), calls::column("y")});
  create.source = copied ? other : Identifier();
  if (!makeRoom(builder, create.op)) {
    return;
  }
  builder.perform(calls::create(Op::CreateTable, other, create.table.columns));
  if (!writeAndLoad(builder, std::move(create))) {
    return;
  }
  const std::vector<Change> changes = tableWideChanges(builder.session());
  for (const Change& change : changes) {
    changeAndLoad(builder, {change});
    builder.perform(copied ? calls::at(Op::LoadTable, other) : calls::alter(other, {change}));
  }
  if (!copied) {
    revisitVersions(builder);
  }
  for (const Change& made : changes) {
    for (Change& change : undoingOf(made)) {
      builder.perform(calls::at(Op::LoadTable, changedTable()));
      builder.perform(calls::alter(changedTable(), {std::move(change)}));
    }
  }
  builder.perform(calls::at(Op::LoadTable, changedTable()));
  builder.perform(calls::at(Op::LoadTable, other));
}

}  // namespace

std::vector<Turn> turnsOfUndoing() {
  std::vector<Turn> turns;
  for (const bool copied : {false, true}) {
    turns.emplace_back(
        [copied](SequenceBuilder& builder) { tryUndoingBesideAnother(builder, copied); });
  }
  return turns;
}

}  // namespace catspec::roll_call
