#include "catspec/properties/generate/reads.h"

namespace catspec {
namespace {

constexpr auto kNamespaceReads =
    std::to_array<Op>({Op::NamespaceExists, Op::NamespaceExists, Op::LoadNamespaceMetadata,
                       Op::ListNamespaces, Op::ListTables, Op::ListTables, Op::ListViews,
                       Op::ListTableSummaries, Op::ListRelationSummaries, Op::GetDatabaseLocation});
constexpr auto kRelationReads = std::to_array<Op>(
    {Op::LoadTable, Op::LoadTable, Op::TableExists, Op::LoadView, Op::ViewExists, Op::LoadRelation,
     Op::LoadTableSchema, Op::GetFormatTable, Op::GetTableLocation, Op::GetTableFileSystem});

/// How a name that is read stands to the last write.
enum class Kin : std::uint8_t { Subject, Parent, Partner, Namesake, Child, Any, Root };

std::optional<Proposal> anyReadOf(SequenceBuilder& builder, std::size_t pooled) {
  for (int attempt = 0; attempt < 6; ++attempt) {
    const Op op = builder.dice().pick(readsOf(builder.pool()[pooled]));
    if (!mayRead(builder, op)) {
      continue;
    }
    Proposal read = builder.aim(op, pooled);
    if (op == Op::LoadTable && builder.session().info().dialect == Dialect::Spark &&
        builder.dice().chance(20) &&
        builder.session().profile.choices.is(Choice::LoadForWrite, way::kYes)) {
      read.call.writePrivileges = builder.dice().oneOf<std::vector<std::string>>(
          {{"INSERT"}, {"INSERT", "DELETE"}, {"UPDATE"}});
      read.situation.add(20, {});
    }
    return read;
  }
  return std::nullopt;
}

std::optional<std::size_t> nameOfKin(SequenceBuilder& builder, Kin kin, std::size_t subject) {
  const NamePool& pool = builder.pool();
  const PooledName& pooled = pool[subject];
  Dice& dice = builder.dice();
  switch (kin) {
    case Kin::Subject: return subject;
    case Kin::Parent:
      return pooled.parent && pool[*pooled.parent].parent && dice.chance(25)
                 ? pool[*pooled.parent].parent
                 : pooled.parent;
    case Kin::Partner:
      if (pooled.partner && pooled.isNamespace() && dice.chance(40)) {
        return pool.slot(*pooled.partner, dice.below(pool.nameCount()));
      }
      if (pooled.partner || !pooled.parent || !pool[*pooled.parent].partner) {
        return pooled.partner;
      }
      return pooled.isNamespace() || dice.chance(50)
                 ? pool[*pooled.parent].partner
                 : pool.namesake(subject, *pool[*pooled.parent].partner);
    case Kin::Namesake:
      return pooled.isNamespace()
                 ? std::nullopt
                 : std::optional(pool.namesake(subject, dice.below(pool.namespaceCount())));
    case Kin::Child:
      return pool.any(dice, [&](const PooledName& it) {
        return it.past != Past::Never && it.parent &&
               (it.parent == subject || pool[*it.parent].parent == subject);
      });
    default: return pool.any(dice, [](const PooledName& it) { return it.past != Past::Never; });
  }
}

std::optional<Proposal> rootListing(const SequenceBuilder& builder) {
  return builder.session().options().confinement.within.empty()
             ? std::optional(Proposal{.call = {.op = Op::ListNamespaces},
                                      .situation = Situation(Op::ListNamespaces)})
             : std::nullopt;
}

/// The read that shows most of a name.
void load(SequenceBuilder& builder, std::size_t index, Op write) {
  const PooledName& pooled = builder.pool()[index];
  const bool forViews = pooled.exists() ? pooled.holds == kind::kView
                                        : describe(write).interface == interfaces::kViewCatalog;
  Op op = forViews ? Op::LoadView : Op::LoadTable;
  if (pooled.isNamespace()) {
    const bool hasProperties =
        pooled.exists() && (write == Op::AlterNamespace || (pooled.content & 1U) != 0 ||
                            pooled.former != kind::kAbsent);
    op = hasProperties && builder.offers(Op::LoadNamespaceMetadata) ? Op::LoadNamespaceMetadata
                                                                    : Op::NamespaceExists;
  } else if (builder.offers(Op::LoadTableSchema) && builder.dice().chance(50)) {
    op = Op::LoadTableSchema;
  } else if (builder.offers(Op::LoadRelation) && !pooled.exists() && builder.dice().chance(50)) {
    op = Op::LoadRelation;
  }
  builder.perform(builder.aim(op, index));
}

}  // namespace

void readSubjects(SequenceBuilder& builder) {
  const SequenceBuilder::LastWrite last = builder.lastWrite();
  if (last.target && last.target != last.subject) {
    load(builder, *last.target, last.op);
  }
  if (last.subject) {
    load(builder, *last.subject, last.op);
  }
  // What went with a namespace, or should not have, was named by the write as well.
  for (int count = 0; count < 2 && last.op == Op::DropNamespace && last.tookEffect; ++count) {
    const NamePool& pool = builder.pool();
    const std::optional<std::size_t> twin = pool[last.subject.value_or(0)].partner;
    const auto concerned = pool.any(builder.dice(), [&](const PooledName& it) {
      return !it.readSinceWrite && it.past == Past::Swept
                 ? it.everRead || count > 0
                 : it.exists() && twin && it.parent == twin;
    });
    if (concerned) {
      load(builder, *concerned,
           pool[*concerned].former == kind::kView ? Op::DropView : Op::DropTable);
    }
  }
}

void readAround(SequenceBuilder& builder) {
  const SequenceBuilder::LastWrite& last = builder.lastWrite();
  Dice& dice = builder.dice();
  constexpr std::array<unsigned, 7> kKinWeights{8, 7, 5, 3, 3, 3, 1};
  auto read = builder.choose(6, [&]() -> std::optional<Proposal> {
    const auto kin = static_cast<Kin>(dice.weighted(kKinWeights));
    const bool ofTarget = last.target && dice.chance(50);
    const std::size_t subject = (ofTarget ? last.target : last.subject).value_or(0);
    const bool atRoot =
        kin == Kin::Root || (kin == Kin::Parent && !builder.pool()[subject].parent);
    const std::optional<std::size_t> pooled =
        atRoot ? std::nullopt : nameOfKin(builder, kin, subject);
    std::optional<Proposal> proposal = atRoot   ? rootListing(builder)
                                       : pooled ? anyReadOf(builder, *pooled)
                                                : std::nullopt;
    if (proposal) {
      proposal->situation.add(21, {static_cast<unsigned>(kin), static_cast<unsigned>(last.op),
                                   last.tookEffect ? 1U : 0U, ofTarget ? 1U : 0U});
    }
    return proposal;
  });
  if (read) {
    readWithRelatedName(builder, std::move(*read));
  }
}

void readWithRelatedName(SequenceBuilder& builder, Proposal read) {
  const Op op = read.call.op;
  const std::optional<std::size_t> twin =
      read.subject ? builder.pool()[*read.subject].partner : std::nullopt;
  builder.perform(std::move(read));
  if (twin && builder.dice().chance(builder.pool()[*twin].exists() ? 60 : 15)) {
    builder.perform(builder.aim(op, *twin));
  }
}

std::span<const Op> readsOf(const PooledName& pooled) {
  return pooled.isNamespace() ? kNamespaceReads : kRelationReads;
}

bool mayRead(const SequenceBuilder& builder, Op op) {
  const bool paimon = builder.session().info().dialect == Dialect::Paimon;
  const bool confined = !builder.session().options().confinement.within.empty();
  // The properties of a namespace that was lent to the run are not the run's to judge.
  return builder.offers(op) && !(paimon && op == Op::ListNamespaces) &&
         !(confined && op == Op::LoadNamespaceMetadata);
}

void readEverything(SequenceBuilder& builder) {
  const NamePool& pool = builder.pool();
  Dice& dice = builder.dice();
  if (auto root = rootListing(builder)) {
    builder.perform(std::move(*root));
  }
  for (std::size_t index = 0; index < pool.names().size(); ++index) {
    const PooledName& pooled = pool[index];
    if (!pooled.exists()) {
      continue;
    }
    if (!pooled.isNamespace()) {
      load(builder, index, Op::LoadTable);
      continue;
    }
    if (pooled.past == Past::Altered || ((pooled.content & 1U) != 0 && dice.chance(50))) {
      load(builder, index, Op::AlterNamespace);
    }
    if (!pool.any(
            dice,
            [&](const PooledName& it) { return it.parent == index && it.past != Past::Never; }) &&
        dice.chance(80)) {
      continue;
    }
    if (builder.offers(Op::ListRelationSummaries) && dice.chance(40)) {
      builder.perform(builder.aim(Op::ListRelationSummaries, index));
    } else {
      builder.perform(builder.aim(builder.offers(Op::ListTableSummaries) && dice.chance(30)
                                      ? Op::ListTableSummaries
                                      : Op::ListTables,
                                  index));
      builder.perform(builder.aim(Op::ListViews, index));
    }
    if (pool.any(dice,
                 [&](const PooledName& it) { return it.isNamespace() && it.parent == index; })) {
      builder.perform(builder.aim(Op::ListNamespaces, index));
    }
  }
}

}  // namespace catspec
