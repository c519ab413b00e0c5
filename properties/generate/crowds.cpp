#include "catspec/properties/generate/crowds.h"

#include <array>

#include "catspec/model/contract/roles.h"
#include "catspec/properties/session/calls.h"

namespace catspec {
namespace {

constexpr auto kCrowds = std::to_array<Crowd>({{Op::CreateTable, 13, 300},
                                               {Op::CommitData, 12, 450},
                                               {Op::AlterTable, 12, 600},
                                               {Op::CreateView, 13, 750},
                                               {Op::CreateNamespace, 13, 900},
                                               {Op::CreateTable, 105, 1300},
                                               {Op::CreateView, 105, 2200},
                                               {Op::CreateNamespace, 105, 3100},
                                               {Op::AlterTable, 35, 4000},
                                               {Op::CreateTable, 260, 6000},
                                               {Op::CreateView, 260, 8000},
                                               {Op::CreateNamespace, 260, 10'000},
                                               {Op::CreateTable, 1005, 14'000},
                                               {Op::CreateView, 1005, 24'000},
                                               {Op::CreateNamespace, 1005, 32'000}});

/// Many changes to one table, and then its past.
void playLongHistory(SequenceBuilder& builder, const Crowd& crowd) {
  const std::size_t subject = builder.pool().slot(0, 1);
  const PooledName& pooled = builder.pool()[subject];
  Proposal create = builder.aim(Op::CreateTable, subject);
  create.call = calls::create(Op::CreateTable, pooled.ident);
  builder.perform(std::move(create));
  for (std::size_t index = 0; index < crowd.size; ++index) {
    Proposal write = builder.aim(crowd.op, subject);
    if (crowd.op == Op::AlterTable) {
      const bool adds = builder.session().profile.choices.is(Choice::AddColumn, way::kYes);
      write.call.changes = {adds ? calls::addColumn({calls::serialName('c', index)})
                                 : calls::setProperty("k", calls::serialName('v', index))};
    }
    builder.perform(std::move(write));
  }
  builder.perform(builder.aim(Op::LoadTable, subject));
  builder.perform(builder.aim(Op::ListSnapshots, subject));
  builder.perform(
      Call{.op = Op::LoadChangelog, .ident = pooled.ident, .context = ChangelogContext{}});
  const Choices& choices = builder.session().profile.choices;
  for (std::size_t index = 0; index < pooled.versions.size(); index += 3) {
    if (choices.is(Choice::TravelByVersion, way::kYes)) {
      builder.perform(
          Call{.op = Op::LoadTable, .ident = pooled.ident, .version = pooled.versions[index]});
    }
    if (choices.is(Choice::TravelByTimestamp, way::kYes) && index < pooled.times.size()) {
      builder.perform(
          Call{.op = Op::LoadTable, .ident = pooled.ident, .timestamp = pooled.times[index]});
    }
  }
}

}  // namespace

std::span<const Crowd> crowdSchedule() { return kCrowds; }

void playCrowd(SequenceBuilder& builder, const Crowd& crowd) {
  const bool confined = !builder.session().options().confinement.within.empty();
  const Keyspace keyspace = describe(crowd.op).keyspace;
  const bool ofNamespaces = keyspace == Keyspace::Namespaces;
  if (!builder.offers(crowd.op) || (ofNamespaces && confined)) {
    return;
  }
  if (!confined) {
    builder.perform(builder.aim(Op::CreateNamespace, 0));
  }
  if (describe(crowd.op).role == Role::Alters) {
    playLongHistory(builder, crowd);
    return;
  }
  const bool nests = builder.session().profile.choices.is(Choice::Nesting, way::kYes);
  // Small crowds of namespaces stand at the top, and larger ones under `a` where they can.
  const Namespace home = ofNamespaces && (!nests || crowd.size < 100) ? Namespace{} : kWithinAlias;
  const auto member = [&](Op op, std::size_t index) {
    Namespace ns = home;
    ns.push_back(calls::serialName('t', index));
    return ofNamespaces ? calls::on(op, ns) : calls::at(op, {home, ns.back()});
  };
  for (std::size_t index = 0; index < crowd.size; ++index) {
    const Call call = member(crowd.op, index);
    builder.perform(ofNamespaces ? call : calls::create(crowd.op, call.ident));
  }
  const Op list = opFor(Role::Lists, keyspace);
  if (!ofNamespaces) {
    // One of the other kind on each side, whose listing has to look past the whole crowd.
    const Keyspace other = keyspace == Keyspace::Tables ? Keyspace::Views : Keyspace::Tables;
    for (const char* const name : {"f", "z"}) {
      builder.perform(calls::create(opFor(Role::Creates, other), {home, name}));
    }
    builder.perform(calls::on(opFor(Role::Lists, other), home));
  }
  builder.perform(calls::on(list, home));
  for (const Op op : plainReadsOfNamespaces()) {
    const Operation& rarer = describe(op);
    if (rarer.role == Role::Lists && !isBasic(op) &&
        (rarer.keyspace == Keyspace::Namespaces) == ofNamespaces) {
      builder.perform(calls::on(op, home));
    }
  }
  for (const std::size_t index : {std::size_t{0}, crowd.size - 1}) {
    builder.perform(member(opFor(ofNamespaces ? Role::Finds : Role::Loads, keyspace), index));
  }
  builder.perform(Call{.op = Op::Reopen});
  builder.perform(member(opFor(Role::Drops, keyspace), 0));
  builder.perform(calls::on(list, home));
  if (!confined && !home.empty() &&
      builder.session().profile.choices.is(Choice::Cascade, way::kYes)) {
    builder.perform(Call{.op = Op::DropNamespace, .ns = home, .cascade = true});
    builder.perform(calls::on(Op::CreateNamespace, home));
    builder.perform(calls::on(list, home));
  }
}

}  // namespace catspec
