#include "catspec/properties/generate/inquiries.h"

#include <algorithm>

#include "catspec/model/metadata_columns.h"
#include "catspec/model/schema_evolution.h"
#include "catspec/properties/generate/batches.h"
#include "catspec/properties/generate/reads.h"
#include "catspec/properties/generate/writes.h"

namespace catspec {
namespace {

/// A time near a commit where those are known. Otherwise nothing is assumed of the clock, which may
/// count commits or microseconds.
Micros pickTime(const Spot& spot, Dice& dice) {
  if (!spot.times.empty() && dice.chance(90)) {
    return dice.pick(spot.times) + dice.oneOf({0, 0, -1, 1});
  }
  constexpr Micros kFarFuture = 4'000'000'000'000'000;
  return dice.chance(40)
             ? kFarFuture - static_cast<Micros>(dice.below(2))
             : static_cast<Micros>(dice.below(12)) * dice.oneOf<Micros>({1, 1, 1000, 1'000'000});
}

std::string pickVersion(const Spot& spot, Dice& dice) {
  return !spot.versions.empty() && dice.chance(92)
             ? dice.pick(spot.versions)
             : dice.oneOf<std::string>({"0", "1", "2", "7777"});
}

Proposal timeTravel(Stage& stage) {
  const std::size_t subject = pickSlot(stage, kind::kTable);
  const Spot& spot = stage.cast()[subject];
  const Choices& choices = stage.session().profile.choices;
  const auto weight = [&](Choice travel) { return choices.is(travel, way::kNo) ? 1U : 10U; };
  Proposal proposal = stage.aim(Op::LoadTable, subject, true);
  std::size_t age = 0;
  if (stage.dice().weighted(
          std::array{weight(Choice::TravelByVersion), weight(Choice::TravelByTimestamp)}) == 0) {
    proposal.call.version = pickVersion(spot, stage.dice());
    age = spot.versions.end() - std::ranges::find(spot.versions, *proposal.call.version);
  } else {
    proposal.call.timestamp = pickTime(spot, stage.dice());
    age = std::ranges::count_if(spot.times,
                                [&](Micros time) { return time >= *proposal.call.timestamp; });
  }
  proposal.situation.add(
      50, {proposal.call.version ? 1U : 0U, static_cast<unsigned>(std::min<std::size_t>(age, 5)),
           static_cast<unsigned>(std::min<std::size_t>(spot.versions.size(), 5))});
  return proposal;
}

Proposal changelog(Stage& stage) {
  const std::size_t subject = pickSlot(stage, kind::kTable);
  const Spot& spot = stage.cast()[subject];
  Dice& dice = stage.dice();
  Proposal proposal = stage.aim(Op::LoadChangelog, subject);
  ChangelogContext context{
      .deduplicationMode = dice.oneOf({"none", "dropCarryovers", "netChanges"}),
      .computeUpdates = dice.chance(20)};
  ChangelogRange& range = context.range;
  const bool bounded = dice.chance(65);
  if (!spot.versions.empty() && dice.chance(50)) {
    const std::size_t start = dice.below(spot.versions.size());
    range = {.kind = ChangelogRange::Kind::Versions, .startVersion = spot.versions[start]};
    range.endVersion =
        bounded ? std::optional(spot.versions[start + dice.below(spot.versions.size() - start)])
                : std::nullopt;
  } else if (!spot.times.empty() && dice.chance(80)) {
    const Micros one = pickTime(spot, dice);
    const Micros other = pickTime(spot, dice);
    range = {.kind = ChangelogRange::Kind::Timestamps, .startTimestamp = std::min(one, other)};
    range.endTimestamp = bounded ? std::optional(std::max(one, other)) : std::nullopt;
  }
  if (range.kind != ChangelogRange::Kind::Unbounded) {
    range.startInclusive = dice.chance(55);
    range.endInclusive = !bounded || dice.chance(55);
  }
  proposal.situation.add(51, {static_cast<unsigned>(range.kind), bounded ? 1U : 0U,
                              range.startInclusive ? 1U : 0U, range.endInclusive ? 1U : 0U});
  proposal.situation.add(52,
                         {static_cast<unsigned>(std::min<std::size_t>(spot.versions.size(), 5))});
  proposal.call.context = std::move(context);
  return proposal;
}

std::optional<Proposal> projection(Stage& stage) {
  const std::size_t subject =
      stage.chooseSpot(Op::PruneColumns, 3, [&] { return pickSlot(stage, kind::kTable); });
  const std::shared_ptr<const TableState> table = stage.entryAt(subject).table;
  if (!table || !table->metadataColumns || !table->definition().columns) {
    return std::nullopt;
  }
  Proposal proposal = stage.aim(Op::PruneColumns, subject);
  Projection& projection = proposal.call.projection;
  const Columns& data = *table->definition().columns;
  for (const Column& column : data) {
    if (stage.dice().chance(50)) {
      projection.columns.push_back(column.name);
    }
  }
  projection.metadataColumns =
      resolveMetadataColumns(data, *table->metadataColumns, table->canRenameMetadataColumns);
  const auto isRenamed = [](const MetadataField& field) { return field.name != field.column; };
  std::erase_if(projection.metadataColumns,
                [&](const MetadataField& it) { return !isRenamed(it) && stage.dice().chance(35); });
  proposal.situation.add(53,
                         {static_cast<unsigned>(projection.metadataColumns.size()),
                          projection.columns.empty() ? 0U : 1U,
                          std::ranges::any_of(projection.metadataColumns, isRenamed) ? 1U : 0U});
  return projection.metadataColumns.empty() ? std::nullopt : std::optional(std::move(proposal));
}

Proposal snapshots(Stage& stage) {
  const std::size_t subject = pickSlot(stage, kind::kTable);
  Proposal proposal = stage.aim(Op::ListSnapshots, subject);
  proposal.call.branch = stage.dice().oneOf({"", "", "", "b", "b", "b", "c", "main", "Main", " "});
  const std::shared_ptr<const TableState> table = stage.entryAt(subject).table;
  const auto count = [&](const std::string& branch) {
    const bool known = table && table->branches.contains(branch);
    return known
               ? static_cast<unsigned>(std::min<std::size_t>(table->branches.at(branch).atLeast, 3))
               : 9U;
  };
  proposal.situation.add(54, {static_cast<unsigned>(traitOf(proposal.call.branch)),
                              count(proposal.call.branch), count("")});
  return proposal;
}

/// Focuses on a slot and, if its table has little history, often adds to that.
void giveAPast(Stage& stage, Op inquiry) {
  Dice& dice = stage.dice();
  const bool focused = stage.focus.has_value();
  const std::size_t subject = *(stage.focus = pickSlot(stage, kind::kTable));
  const Spot& spot = stage.cast()[subject];
  const bool keepsThePast =
      inquiry == Op::LoadChangelog ||
      stage.session().profile.choices.is(Choice::TravelByVersion, way::kYes) ||
      stage.session().profile.choices.is(Choice::TravelByTimestamp, way::kYes);
  for (int count = 0; count < 2 && keepsThePast && !focused && spot.holds == kind::kTable &&
                      spot.versions.size() < 4 && dice.chance(65);
       ++count) {
    const bool commits =
        stage.offers(Op::CommitData) && dice.chance(inquiry == Op::LoadChangelog ? 85 : 30);
    std::optional<Proposal> write = proposeWrite(stage, commits ? Op::CommitData : Op::AlterTable);
    const Reply* const reply =
        write && !stage.avoids(*write) ? stage.perform(std::move(*write)) : nullptr;
    if (reply != nullptr && *reply == Reply::ok()) {
      readSubjects(stage);
    }
  }
}

/// Does what Spark does for a write whose columns differ from the table's.
void evolve(Stage& stage) {
  const std::size_t subject = pickSlot(stage, kind::kTable);
  const auto ask = [&](const Change& change) {
    Proposal question = stage.aim(Op::SupportsColumnChange, subject);
    question.call.changes = {change};
    return stage.perform(std::move(question));
  };
  std::shared_ptr<const TableState> table = stage.entryAt(subject).table;
  if (table && !table->metadataColumns) {
    stage.perform(stage.aim(Op::LoadTable, subject));
    table = stage.entryAt(subject).table;
  }
  if (!table || !table->definition().columns) {
    ask({.kind = ChangeKind::AddColumn, .field = {"y"}, .type = DataType::atomic("long")});
    return;
  }
  const Columns& target = *table->definition().columns;
  const EvolutionSupport support{table->evolvesAutomatically, [&](const Change& change) {
                                   const Reply* const reply = ask(change);
                                   // Without the mix-in, Spark attempts every change.
                                   return reply == nullptr ||
                                          reply->error == ErrorClass::Unsupported ||
                                          *reply == Reply::ok(true);
                                 }};
  const Columns source = driftedColumns(stage.contents(), target);
  auto evolution = evolveSchema(target, source, {.byName = stage.dice().chance(60)}, support);
  if (evolution && !evolution->changes.empty()) {
    Proposal alter = stage.aim(Op::AlterTable, subject);
    alter.call.changes = std::move(evolution->changes);
    stage.perform(std::move(alter));
    readSubjects(stage);
  }
}

/// Holds a table, moves it on, and looks at what is held.
void holdAndMoveOn(Stage& stage) {
  const std::size_t subject = pickSlot(stage, kind::kTable);
  stage.perform(stage.aim(Op::HoldTable, subject));
  // Otherwise the write may rightly go through the held table.
  stage.perform(Call{.op = Op::Reopen});
  Proposal write = stage.aim(
      stage.offers(Op::CommitData) && stage.dice().chance(50) ? Op::CommitData : Op::AlterTable,
      subject);
  if (write.call.op == Op::AlterTable) {
    write.call.changes = {{.key = "k", .value = stage.contents().marker()}};
  }
  stage.perform(std::move(write));
  if (stage.dice().chance(40)) {
    readSubjects(stage);
  }
  stage.perform(Call{.op = Op::HeldTable});
}

void askAboutTheCatalog(Stage& stage) {
  constexpr auto kQuestions = std::to_array<Op>(
      {Op::Name, Op::DefaultNamespace, Op::Capabilities, Op::UseNullableQuerySchema, Op::Option,
       Op::GetRootPath, Op::GetOptions, Op::GetFileSystem, Op::SupportsVersionManagement});
  for (const Op op : kQuestions) {
    const std::string key =
        stage.dice().chance(50) ? asciiLower(kProbeOption) : asciiUpper(kProbeOption);
    stage.perform(Call{.op = op, .name = op == Op::Option ? key : ""});
  }
}

}  // namespace

void inquire(Stage& stage, Op op) {
  const auto performBest = [&](auto propose) {
    if (auto best = stage.choose(4, [&] { return propose(stage); })) {
      stage.perform(std::move(*best));
    }
  };
  switch (op) {
    case Op::LoadTable:
    case Op::LoadChangelog:
      giveAPast(stage, op);
      for (std::size_t count = stage.cast()[*stage.focus].exists() ? 1 + stage.dice().below(3) : 1;
           count > 0; --count) {
        performBest(op == Op::LoadTable ? timeTravel : changelog);
      }
      stage.focus.reset();
      return;
    case Op::PruneColumns: return performBest(projection);
    case Op::ListSnapshots: return performBest(snapshots);
    case Op::SupportsColumnChange: return evolve(stage);
    case Op::HoldTable: return holdAndMoveOn(stage);
    case Op::Name: return askAboutTheCatalog(stage);
    case Op::Reopen: stage.perform(Call{.op = op}); return;
    default: break;
  }
  const Kinds wanted = op == Op::InvalidateView ? kind::kView : kind::kTable;
  if (auto invalidation = stage.choose(3, [&] { return stage.aim(op, pickSlot(stage, wanted)); })) {
    const std::size_t subject = *invalidation->subject;
    stage.perform(std::move(*invalidation));
    stage.perform(stage.aim(
        stage.cast()[subject].holds == kind::kView ? Op::LoadView : Op::LoadTable, subject));
  }
}

}  // namespace catspec
