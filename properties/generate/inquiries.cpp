#include "catspec/properties/generate/inquiries.h"

#include <algorithm>

#include "catspec/model/spark/metadata_columns.h"
#include "catspec/model/spark/schema_evolution.h"
#include "catspec/properties/generate/batches.h"
#include "catspec/properties/generate/reads.h"
#include "catspec/properties/generate/writes.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec {
namespace {

/// A time near a commit where those are known. Otherwise nothing is assumed of the clock, which may
/// count commits or microseconds.
Micros pickTime(const PooledName& pooled, Dice& dice) {
  if (!pooled.times.empty() && dice.chance(90)) {
    return dice.pick(pooled.times) + dice.oneOf({0, 0, -1, 1});
  }
  constexpr Micros kFarFuture = 4'000'000'000'000'000;
  return dice.chance(40)
             ? kFarFuture - static_cast<Micros>(dice.below(2))
             : static_cast<Micros>(dice.below(12)) * dice.oneOf<Micros>({1, 1, 1000, 1'000'000});
}

std::string pickVersion(const PooledName& pooled, Dice& dice) {
  return !pooled.versions.empty() && dice.chance(92)
             ? dice.pick(pooled.versions)
             : dice.oneOf<std::string>({"0", "1", "2", "7777"});
}

Proposal timeTravel(SequenceBuilder& builder) {
  const std::size_t subject = pickSlot(builder, kind::kTable);
  const PooledName& pooled = builder.pool()[subject];
  const Choices& choices = builder.session().profile.choices;
  const auto weight = [&](Choice travel) { return choices.is(travel, way::kNo) ? 1U : 10U; };
  Proposal proposal = builder.aim(Op::LoadTable, subject, true);
  std::size_t age = 0;
  if (builder.dice().weighted(
          std::array{weight(Choice::TravelByVersion), weight(Choice::TravelByTimestamp)}) == 0) {
    proposal.call.version = pickVersion(pooled, builder.dice());
    age = pooled.versions.end() - std::ranges::find(pooled.versions, *proposal.call.version);
  } else {
    proposal.call.timestamp = pickTime(pooled, builder.dice());
    age = std::ranges::count_if(pooled.times,
                                [&](Micros time) { return time >= *proposal.call.timestamp; });
  }
  proposal.situation.add(
      50, {proposal.call.version ? 1U : 0U, static_cast<unsigned>(std::min<std::size_t>(age, 5)),
           static_cast<unsigned>(std::min<std::size_t>(pooled.versions.size(), 5))});
  return proposal;
}

Proposal changelog(SequenceBuilder& builder) {
  const std::size_t subject = pickSlot(builder, kind::kTable);
  const PooledName& pooled = builder.pool()[subject];
  Dice& dice = builder.dice();
  Proposal proposal = builder.aim(Op::LoadChangelog, subject);
  ChangelogContext context{
      .deduplicationMode = dice.oneOf({"none", "dropCarryovers", "netChanges"}),
      .computeUpdates = dice.chance(20)};
  ChangelogRange& range = context.range;
  const bool bounded = dice.chance(65);
  if (!pooled.versions.empty() && dice.chance(50)) {
    const std::size_t start = dice.below(pooled.versions.size());
    range = {.kind = ChangelogRange::Kind::Versions, .startVersion = pooled.versions[start]};
    range.endVersion =
        bounded ? std::optional(pooled.versions[start + dice.below(pooled.versions.size() - start)])
                : std::nullopt;
  } else if (!pooled.times.empty() && dice.chance(80)) {
    const Micros one = pickTime(pooled, dice);
    const Micros other = pickTime(pooled, dice);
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
                         {static_cast<unsigned>(std::min<std::size_t>(pooled.versions.size(), 5))});
  proposal.call.context = std::move(context);
  return proposal;
}

std::optional<Proposal> projection(SequenceBuilder& builder) {
  const std::size_t subject =
      builder.chooseName(Op::PruneColumns, 3, [&] { return pickSlot(builder, kind::kTable); });
  const std::shared_ptr<const TableState> table = builder.entryAt(subject).table;
  if (!table || !table->metadataColumns || !table->definition().columns) {
    return std::nullopt;
  }
  Proposal proposal = builder.aim(Op::PruneColumns, subject);
  Projection& projection = proposal.call.projection;
  const Columns& data = *table->definition().columns;
  for (const Column& column : data) {
    if (builder.dice().chance(50)) {
      projection.columns.push_back(column.name);
    }
  }
  projection.metadataColumns =
      resolveMetadataColumns(data, *table->metadataColumns, table->canRenameMetadataColumns);
  const auto isRenamed = [](const MetadataField& field) { return field.name != field.column; };
  std::erase_if(projection.metadataColumns, [&](const MetadataField& it) {
    return !isRenamed(it) && builder.dice().chance(35);
  });
  proposal.situation.add(53,
                         {static_cast<unsigned>(projection.metadataColumns.size()),
                          projection.columns.empty() ? 0U : 1U,
                          std::ranges::any_of(projection.metadataColumns, isRenamed) ? 1U : 0U});
  return projection.metadataColumns.empty() ? std::nullopt : std::optional(std::move(proposal));
}

Proposal snapshots(SequenceBuilder& builder) {
  const std::size_t subject = pickSlot(builder, kind::kTable);
  Proposal proposal = builder.aim(Op::ListSnapshots, subject);
  proposal.call.branch =
      builder.dice().oneOf({"", "", "", "b", "b", "b", "c", "main", "Main", " "});
  const std::shared_ptr<const TableState> table = builder.entryAt(subject).table;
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
void buildHistory(SequenceBuilder& builder, Op inquiry) {
  Dice& dice = builder.dice();
  const bool focused = builder.focus.has_value();
  const std::size_t subject = *(builder.focus = pickSlot(builder, kind::kTable));
  const PooledName& pooled = builder.pool()[subject];
  const bool keepsThePast =
      inquiry == Op::LoadChangelog ||
      builder.session().profile.choices.is(Choice::TravelByVersion, way::kYes) ||
      builder.session().profile.choices.is(Choice::TravelByTimestamp, way::kYes);
  for (int count = 0; count < 2 && keepsThePast && !focused && pooled.holds == kind::kTable &&
                      pooled.versions.size() < 4 && dice.chance(65);
       ++count) {
    const bool commits =
        builder.offers(Op::CommitData) && dice.chance(inquiry == Op::LoadChangelog ? 85 : 30);
    std::optional<Proposal> write =
        proposeWrite(builder, commits ? Op::CommitData : Op::AlterTable);
    const Reply* const reply =
        write && !builder.avoids(*write) ? builder.perform(std::move(*write)) : nullptr;
    if (reply != nullptr && *reply == Reply::ok()) {
      readSubjects(builder);
    }
  }
}

/// Does what Spark does for a write whose columns differ from the table's.
void evolve(SequenceBuilder& builder) {
  const std::size_t subject = pickSlot(builder, kind::kTable);
  const auto ask = [&](const Change& change) {
    Proposal question = builder.aim(Op::SupportsColumnChange, subject);
    question.call.changes = {change};
    return builder.perform(std::move(question));
  };
  std::shared_ptr<const TableState> table = builder.entryAt(subject).table;
  if (table && !table->metadataColumns) {
    builder.perform(builder.aim(Op::LoadTable, subject));
    table = builder.entryAt(subject).table;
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
  const Columns source = driftedColumns(builder.contents(), target);
  auto evolution = evolveSchema(target, source, {.byName = builder.dice().chance(60)}, support);
  if (evolution && !evolution->changes.empty()) {
    Proposal alter = builder.aim(Op::AlterTable, subject);
    alter.call.changes = std::move(evolution->changes);
    builder.perform(std::move(alter));
    readSubjects(builder);
  }
}

/// Holds a table, moves it on, and looks at what is held.
void holdAndMoveOn(SequenceBuilder& builder) {
  const std::size_t subject = pickSlot(builder, kind::kTable);
  builder.perform(builder.aim(Op::HoldTable, subject));
  // Otherwise the write may rightly go through the held table.
  builder.perform(Call{.op = Op::Reopen});
  Proposal write = builder.aim(
      builder.offers(Op::CommitData) && builder.dice().chance(50) ? Op::CommitData : Op::AlterTable,
      subject);
  if (write.call.op == Op::AlterTable) {
    write.call.changes = {{.key = "k", .value = builder.contents().marker()}};
  }
  builder.perform(std::move(write));
  if (builder.dice().chance(40)) {
    readSubjects(builder);
  }
  builder.perform(Call{.op = Op::HeldTable});
}

void askAboutTheCatalog(SequenceBuilder& builder) {
  for (const Op op : questionsAboutTheCatalog()) {
    const std::string key =
        builder.dice().chance(50) ? asciiLower(kProbeOption) : asciiUpper(kProbeOption);
    builder.perform(Call{.op = op, .name = describe(op).takes(args::kName) ? key : ""});
  }
}

}  // namespace

void inquire(SequenceBuilder& builder, Op op) {
  const auto performBest = [&](auto propose) {
    if (auto best = builder.choose(4, [&] { return propose(builder); })) {
      builder.perform(std::move(*best));
    }
  };
  switch (op) {
    case Op::LoadTable:
    case Op::LoadChangelog:
      buildHistory(builder, op);
      for (std::size_t count = builder.pool()[*builder.focus].exists() ? 1 + builder.dice().below(3)
                                                                       : 1;
           count > 0; --count) {
        performBest(op == Op::LoadTable ? timeTravel : changelog);
      }
      builder.focus.reset();
      return;
    case Op::PruneColumns: return performBest(projection);
    case Op::ListSnapshots: return performBest(snapshots);
    case Op::SupportsColumnChange: return evolve(builder);
    case Op::HoldTable: return holdAndMoveOn(builder);
    case Op::Name: return askAboutTheCatalog(builder);
    case Op::Reopen: builder.perform(Call{.op = op}); return;
    default: break;
  }
  const Kinds wanted = kindsNamedBy(op);
  if (auto invalidation =
          builder.choose(3, [&] { return builder.aim(op, pickSlot(builder, wanted)); })) {
    const std::size_t subject = *invalidation->subject;
    builder.perform(std::move(*invalidation));
    builder.perform(builder.aim(opFor(Role::Loads, builder.pool()[subject].holds), subject));
  }
}

}  // namespace catspec
