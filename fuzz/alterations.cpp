#include "catspec/fuzz/alterations.h"

#include <algorithm>

#include "catspec/model/contract/dialect.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/shrink/rewrites.h"

namespace catspec::fuzz {
namespace {

/// Turns it into another read, or another write, of the same names.
void alterOperation(Call& call, Contents& contents) {
  constexpr std::uint32_t kNames = args::kNamespace | args::kIdent | args::kTo | args::kSource;
  const Operation& before = describe(call.op);
  std::vector<Op> others;
  for (const Operation& it : operations()) {
    if (it.op != call.op && (it.arguments & kNames) == (before.arguments & kNames) &&
        it.writes == before.writes && contents.session().offers(it.op) &&
        !it.takes(args::kChange | args::kProjection | args::kContext)) {
      others.push_back(it.op);
    }
  }
  if (others.empty()) {
    return;
  }
  call.op = contents.dice().pick(others);
  // Encoding leaves out the arguments that it no longer takes.
  const Operation& after = describe(call.op);
  if (after.takes(args::kTable) && !before.takes(args::kTable)) {
    call.table = contents.table();
  } else if (after.takes(args::kView) && !before.takes(args::kView)) {
    call.view = contents.view();
  } else if (after.takes(args::kChanges)) {
    call.changes = {calls::setProperty("k", contents.marker())};
  }
}

void alterFlag(Call& call, Contents& contents) {
  Dice& dice = contents.dice();
  const Operation& operation = describe(call.op);
  const bool mayIgnore = describe(contents.session().info().dialect).hasIgnoreFlags;
  std::vector<bool*> flags;
  const auto offer = [&flags](bool present, bool& flag) {
    if (present) {
      flags.push_back(&flag);
    }
  };
  offer(operation.takes(args::kCascade), call.cascade);
  offer(mayIgnore && operation.takes(args::kIgnoreIfExists), call.ignoreIfExists);
  offer(mayIgnore && operation.takes(args::kIgnoreIfNotExists), call.ignoreIfNotExists);
  for (Change& change : call.changes) {
    offer(change.kind == ChangeKind::DeleteColumn || change.kind == ChangeKind::DropConstraint,
          change.ifExists);
    offer(
        change.kind == ChangeKind::AddColumn || change.kind == ChangeKind::UpdateColumnNullability,
        change.nullable);
  }
  if (call.context && call.context->range.kind != ChangelogRange::Kind::Unbounded) {
    ChangelogRange& range = call.context->range;
    offer(true, range.startInclusive);
    offer(range.endVersion || range.endTimestamp, range.endInclusive);
  }
  if (!flags.empty()) {
    bool& flag = *dice.pick(flags);
    flag = !flag;
  }
}

void alterColumn(Columns& columns, Contents& contents) {
  Dice& dice = contents.dice();
  if (columns.empty() || dice.chance(25)) {
    columns.push_back({.name = contents.columnName()});
    columns.back().type = contents.type();
    return;
  }
  Column& column = columns[dice.below(columns.size())];
  switch (dice.below(4)) {
    case 0: column.nullable = !column.nullable; break;
    case 1: column.comment = contents.comment(); break;
    case 2: column.name = contents.columnName(); break;
    default: column = {.name = column.name, .type = contents.type()};
  }
}

void alterChanges(std::vector<Change>& changes, const Call& donor, Contents& contents) {
  Dice& dice = contents.dice();
  const auto place = changes.begin() + dice.below(changes.size() + 1);
  if (changes.size() > 1 && dice.chance(30)) {
    std::rotate(changes.begin(), place, changes.end());
  } else if (!donor.changes.empty()) {
    changes.insert(place, dice.pick(donor.changes));
  } else if (!changes.empty() && dice.chance(50)) {
    changes.push_back(dice.pick(changes));
  } else {
    const std::string key = contents.key("table");
    changes.insert(place, calls::setProperty(key, contents.value("table")));
  }
}

void alterContent(Call& call, const Call& donor, Contents& contents) {
  Dice& dice = contents.dice();
  const Operation& operation = describe(call.op);
  const bool ofView = operation.takes(args::kView);
  if (operation.takes(args::kChanges)) {
    alterChanges(call.changes, donor, contents);
  } else if (operation.takes(args::kProperties)) {
    call.properties = contents.properties("namespace");
  } else if (!ofView && !operation.takes(args::kTable)) {
    return;
  } else if (dice.chance(40)) {
    alterColumn(ofView ? call.view.columns : call.table.columns, contents);
  } else if (dice.chance(30)) {
    const std::string key = contents.key("table");
    (ofView ? call.view.properties : call.table.properties)[key] = contents.value("table");
  } else if (ofView) {
    call.view = donor.view.columns.empty() ? contents.view() : donor.view;
  } else {
    call.table = donor.table.columns.empty() ? contents.table() : donor.table;
  }
}

}  // namespace

void alter(Call& call, const Call& donor, Contents& contents) {
  Dice& dice = contents.dice();
  switch (dice.weighted(std::array{2, 2, 5, 1})) {
    case 0: return alterOperation(call, contents);
    case 1: return alterFlag(call, contents);
    case 2: return alterContent(call, donor, contents);
    default: break;
  }
  if (const std::vector<Call> simpler = simplerCalls(call); !simpler.empty()) {
    call = dice.pick(simpler);
  }
}

}  // namespace catspec::fuzz
