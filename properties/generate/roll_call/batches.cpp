#include "catspec/properties/generate/roll_call/roll_call.h"
#include "catspec/properties/generate/roll_call/turn_steps.h"
#include "catspec/properties/session/calls.h"

namespace catspec::roll_call {
namespace {

/// The changes that move the columns of a table `x, y, z` against each other.
std::vector<Change> reorderings(const std::string& added) {
  std::vector<Change> changes{{.kind = ChangeKind::DeleteColumn, .field = {"x"}}};
  for (const ColumnPosition& position : {ColumnPosition{}, ColumnPosition{"y"}}) {
    changes.push_back(calls::addColumn({added}));
    changes.back().position = position;
    changes.push_back({.kind = ChangeKind::UpdateColumnPosition,
                       .field = {position.after ? "x" : "z"},
                       .position = position});
  }
  return changes;
}

/// A batch of `first` and each of those, on a table of its own.
void tryEachReorderingAfter(SequenceBuilder& builder, const Change& first) {
  if (!builder.session().profile.choices.is(Choice::Batches, way::kYes) ||
      !makeRoom(builder, Op::CreateTable)) {
    return;
  }
  for (const Change& second : reorderings("g")) {
    const Identifier ident{kWithinAlias, builder.contents().marker()};
    builder.perform(calls::create(Op::CreateTable, ident,
                                  {calls::column("x"), calls::column("y"), calls::column("z")}));
    builder.perform(calls::alter(ident, {first, second}));
    builder.perform(calls::at(Op::LoadTable, ident));
  }
}

/// Every two changes to one name as a batch, whether or not the first leaves room for the second.
void tryEachPairAfter(SequenceBuilder& builder, const Change& first,
                      std::span<const Change> seconds) {
  if (!builder.session().profile.choices.is(Choice::Batches, way::kYes) ||
      !makeRoom(builder, Op::CreateTable)) {
    return;
  }
  Columns columns{calls::column("x")};
  std::vector<std::vector<Change>> batches;
  for (const Change& second : seconds) {
    // Each batch has a column and a key of its own, so that one table serves all.
    const std::string name = calls::serialName('c', batches.size());
    if (first.kind != ChangeKind::AddColumn) {
      columns.push_back(calls::column(name));
    }
    for (Change& change : batches.emplace_back(std::vector{first, second})) {
      const bool ofColumn = !change.field.empty();
      (ofColumn ? change.field.back() : change.key) = name;
      change.newName = change.newName.empty() ? "" : builder.contents().marker();
      change.comment = change.comment ? std::optional(builder.contents().marker()) : std::nullopt;
      change.value = change.value.empty() ? "" : builder.contents().marker();
    }
  }
  if (writeAndLoad(builder, calls::create(Op::CreateTable, changedTable(), std::move(columns)))) {
    for (std::vector<Change>& batch : batches) {
      changeAndLoad(builder, std::move(batch));
    }
    builder.perform(calls::at(Op::LoadTable, changedTable()));
  }
}

/// Each change before and after one that is forbidden. Nothing of it may show, then or later.
void tryBesideABadChange(SequenceBuilder& builder, std::span<const Change> changes) {
  if (!startWith(builder, {.columns = {calls::column("x"), calls::column("y")},
                           .properties = {{"k", "w"}}})) {
    return;
  }
  const Change bad{.kind = ChangeKind::DeleteColumn, .field = {"gone"}};
  for (const Change& change : changes) {
    builder.perform(calls::alter(changedTable(), {bad, change}));
    builder.perform(calls::alter(changedTable(), {change, bad}));
    builder.perform(calls::at(Op::LoadTable, changedTable()));
    changeAndLoad(builder, {calls::setProperty("j", builder.contents().marker())});
  }
}

}  // namespace

std::vector<Turn> turnsOfBatches() {
  std::vector<Turn> turns;
  for (const Change& first : reorderings("f")) {
    turns.emplace_back(
        [first](SequenceBuilder& builder) { tryEachReorderingAfter(builder, first); });
  }
  const std::vector<Change> ofColumns{
      calls::addColumn({"z"}),
      {.kind = ChangeKind::RenameColumn, .field = {"y"}, .newName = "f"},
      {.kind = ChangeKind::UpdateColumnType, .field = {"y"}, .type = DataType::atomic("long")},
      {.kind = ChangeKind::UpdateColumnComment, .field = {"y"}, .comment = "c"},
      {.kind = ChangeKind::UpdateColumnPosition, .field = {"y"}, .position = ColumnPosition{}},
      {.kind = ChangeKind::DeleteColumn, .field = {"y"}}};
  const std::vector<Change> ofKeys{calls::setProperty("k", "v"),
                                   {.kind = ChangeKind::RemoveProperty, .key = "k"}};
  for (const std::vector<Change>& family : {ofColumns, ofKeys}) {
    turns.emplace_back(
        [family](SequenceBuilder& builder) { tryBesideABadChange(builder, family); });
    for (const Change& first : family) {
      turns.emplace_back(
          [first, family](SequenceBuilder& builder) { tryEachPairAfter(builder, first, family); });
    }
  }
  return turns;
}

}  // namespace catspec::roll_call
