#include "catspec/properties/generate/batches.h"

#include <algorithm>

#include "catspec/properties/generate/batch_maker.h"
#include "catspec/properties/generate/change_facts.h"

namespace catspec {
namespace {

void drift(Contents& contents, Columns& columns, bool named) {
  Dice& dice = contents.dice();
  for (Column& column : columns) {
    if (!column.type.fields.empty()) {
      drift(contents, column.type.fields, column.type.kind == DataType::Kind::Struct);
    } else if (columns.size() <= 8 && dice.chance(25)) {
      column.type = widened(contents, column.type);
    }
  }
  if (named && dice.chance(55)) {
    columns.push_back({.name = contents.marker(), .type = contents.type(2)});
  }
}

}  // namespace

std::vector<Change> tableChanges(Contents& contents, const Novelty& novelty, Definition definition,
                                 std::size_t count, Situation& situation) {
  Dice& dice = contents.dice();
  const std::size_t badAt =
      dice.chance(25) ? (dice.chance(50) ? count - 1 : dice.below(count)) : count;
  BatchMaker maker(contents, std::move(definition));
  std::vector<Change> changes;
  changes.reserve(count);
  for (std::size_t index = 0; index < count; ++index) {
    if (index > 0) {
      maker.apply(changes.back());
    }
    using Part = BatchMaker::Role;
    const Part role = badAt == count   ? Part::AtWork
                      : index < badAt  ? Part::BeforeBad
                      : index == badAt ? Part::Bad
                                       : Part::AfterBad;
    changes.push_back(maker.next(role, novelty, situation));
  }
  if (badAt < count) {
    // Its refusal is due, and says nothing of what the catalog accepts.
    contents.takeTraits();
  }
  return changes;
}

std::vector<Change> namespaceChanges(Contents& contents, const KnownProperties& properties,
                                     std::size_t count, Situation& situation) {
  Dice& dice = contents.dice();
  std::vector<Change> changes;
  KnownProperties after = properties;
  while (changes.size() < std::min<std::size_t>(count, 3)) {
    const ChangeKind kind = dice.chance(40) ? ChangeKind::RemoveProperty : ChangeKind::SetProperty;
    const Change& change =
        changes.emplace_back(propertyChange(contents, kind, after, "namespace", ""));
    situation.add(
        44, {static_cast<unsigned>(kind), changeFact(after, change), changes.size() > 1 ? 1U : 0U});
    after.apply(change);
  }
  const auto left =
      std::ranges::count_if(after.entries, [](const auto& it) { return it.second.has_value(); });
  situation.add(45, {static_cast<unsigned>(std::min<std::ptrdiff_t>(left, 2)),
                     after == properties ? 1U : 0U});
  return changes;
}

Columns driftedColumns(Contents& contents, Columns columns) {
  drift(contents, columns, true);
  return columns;
}

}  // namespace catspec
