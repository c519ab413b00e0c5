#include "catspec/properties/generate/reads.h"

#include "catspec/model/contract/dialect.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec {
namespace {

/// Those reads, with the most telling ones twice.
std::vector<Op> withTellingOnesTwice(std::span<const Op> reads) {
  std::vector<Op> weighted;
  for (const Op op : reads) {
    const bool telling = op == Op::NamespaceExists || op == Op::ListTables || op == Op::LoadTable;
    weighted.insert(weighted.end(), telling ? 2 : 1, op);
  }
  return weighted;
}

/// In `percent` cases of a hundred, a plain read with that role and keyspace that is not a basic
/// one, if the catalog has any.
std::optional<Op> rarerRead(const SequenceBuilder& builder, Role role, Keyspace keyspace,
                            unsigned percent) {
  std::vector<Op> reads;
  for (const Op op : role == Role::Lists ? plainReadsOfNamespaces() : plainReadsOfRelations()) {
    const Operation& operation = describe(op);
    if (operation.role == role && operation.keyspace == keyspace && builder.offers(op) &&
        !isBasic(op)) {
      reads.push_back(op);
    }
  }
  if (reads.empty() || !builder.dice().chance(percent)) {
    return std::nullopt;
  }
  return reads.size() == 1 ? reads.front() : builder.dice().pick(reads);
}

/// How a name that is read stands to the last write.
enum class Proximity : std::uint8_t { Subject, Parent, Partner, Namesake, Child, Any, Root };

std::optional<Proposal> anyReadOf(SequenceBuilder& builder, std::size_t index) {
  for (int attempt = 0; attempt < 6; ++attempt) {
    const Op op = builder.dice().pick(readsOf(builder.pool()[index]));
    if (!mayRead(builder, op)) {
      continue;
    }
    Proposal read = builder.aim(op, index);
    if (describe(op).takes(args::kLoadMode) &&
        describe(builder.session().info().dialect).hasLoadModes && builder.dice().chance(20) &&
        builder.session().profile.choices.is(Choice::LoadForWrite, way::kYes)) {
      read.call.writePrivileges = builder.dice().oneOf<std::vector<std::string>>(
          {{"INSERT"}, {"INSERT", "DELETE"}, {"UPDATE"}});
      read.situation.add(20, {});
    }
    return read;
  }
  return std::nullopt;
}

std::optional<std::size_t> nameNear(SequenceBuilder& builder, Proximity proximity,
                                    std::size_t subject) {
  const NamePool& pool = builder.pool();
  const PooledName& pooled = pool[subject];
  Dice& dice = builder.dice();
  switch (proximity) {
    case Proximity::Subject: return subject;
    case Proximity::Parent:
      return pooled.parent && pool[*pooled.parent].parent && dice.chance(25)
                 ? pool[*pooled.parent].parent
                 : pooled.parent;
    case Proximity::Partner:
      if (pooled.partner && pooled.isNamespace() && dice.chance(40)) {
        return pool.slot(*pooled.partner, dice.below(pool.nameCount()));
      }
      if (pooled.partner || !pooled.parent || !pool[*pooled.parent].partner) {
        return pooled.partner;
      }
      return pooled.isNamespace() || dice.chance(50)
                 ? pool[*pooled.parent].partner
                 : pool.namesake(subject, *pool[*pooled.parent].partner);
    case Proximity::Namesake:
      return pooled.isNamespace()
                 ? std::nullopt
                 : std::optional(pool.namesake(subject, dice.below(pool.namespaceCount())));
    case Proximity::Child:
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
  if (pooled.isNamespace()) {
    const bool hasProperties =
        pooled.exists() && (write == Op::AlterNamespace || (pooled.content & 1U) != 0 ||
                            pooled.former != kind::kAbsent);
    const bool loads = hasProperties && builder.offers(Op::LoadNamespaceMetadata);
    builder.perform(builder.aim(loads ? Op::LoadNamespaceMetadata : Op::NamespaceExists, index));
    return;
  }
  const Op basic = opFor(Role::Loads, pooled.exists() ? pooled.holds : kindsNamedBy(write));
  std::optional<Op> rarer = rarerRead(builder, Role::Loads, describe(basic).keyspace, 50);
  if (!rarer && !pooled.exists()) {
    rarer = rarerRead(builder, Role::Loads, Keyspace::Relations, 50);
  }
  builder.perform(builder.aim(rarer.value_or(basic), index));
}

/// Lists the tables and views of a namespace, together or each kind by itself.
void listRelations(SequenceBuilder& builder, std::size_t index) {
  if (const std::optional<Op> both = rarerRead(builder, Role::Lists, Keyspace::Relations, 40)) {
    builder.perform(builder.aim(*both, index));
    return;
  }
  for (const Keyspace keyspace : kRelationKeyspaces) {
    const std::optional<Op> rarer = rarerRead(builder, Role::Lists, keyspace, 30);
    builder.perform(builder.aim(rarer.value_or(opFor(Role::Lists, keyspace)), index));
  }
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
    const std::optional<std::size_t> partner = pool[last.subject.value_or(0)].partner;
    const auto concerned = pool.any(builder.dice(), [&](const PooledName& it) {
      return !it.readSinceWrite && it.past == Past::Swept
                 ? it.everRead || count > 0
                 : it.exists() && partner && it.parent == partner;
    });
    if (concerned) {
      load(builder, *concerned, opFor(Role::Drops, pool[*concerned].former));
    }
  }
}

void readAround(SequenceBuilder& builder) {
  const SequenceBuilder::LastWrite& last = builder.lastWrite();
  Dice& dice = builder.dice();
  constexpr std::array<unsigned, 7> kProximityWeights{8, 7, 5, 3, 3, 3, 1};
  auto read = builder.choose(6, [&]() -> std::optional<Proposal> {
    const auto proximity = static_cast<Proximity>(dice.weighted(kProximityWeights));
    const bool ofTarget = last.target && dice.chance(50);
    const std::size_t subject = (ofTarget ? last.target : last.subject).value_or(0);
    const bool atRoot = proximity == Proximity::Root ||
                        (proximity == Proximity::Parent && !builder.pool()[subject].parent);
    const std::optional<std::size_t> index =
        atRoot ? std::nullopt : nameNear(builder, proximity, subject);
    std::optional<Proposal> proposal = atRoot  ? rootListing(builder)
                                       : index ? anyReadOf(builder, *index)
                                               : std::nullopt;
    if (proposal) {
      proposal->situation.add(21, {static_cast<unsigned>(proximity), static_cast<unsigned>(last.op),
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
  const std::optional<std::size_t> partner =
      read.subject ? builder.pool()[*read.subject].partner : std::nullopt;
  builder.perform(std::move(read));
  if (partner && builder.dice().chance(builder.pool()[*partner].exists() ? 60 : 15)) {
    builder.perform(builder.aim(op, *partner));
  }
}

std::span<const Op> readsOf(const PooledName& pooled) {
  static const std::vector<Op> kOfNamespaces = withTellingOnesTwice(plainReadsOfNamespaces());
  static const std::vector<Op> kOfRelations = withTellingOnesTwice(plainReadsOfRelations());
  return pooled.isNamespace() ? kOfNamespaces : kOfRelations;
}

bool mayRead(const SequenceBuilder& builder, Op op) {
  const bool nests = describe(builder.session().info().dialect).nestsNamespaces;
  const bool confined = !builder.session().options().confinement.within.empty();
  // The properties of a namespace that was lent to the run are not the run's to judge.
  return builder.offers(op) && (nests || op != Op::ListNamespaces) &&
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
    listRelations(builder, index);
    if (pool.any(dice,
                 [&](const PooledName& it) { return it.isNamespace() && it.parent == index; })) {
      builder.perform(builder.aim(Op::ListNamespaces, index));
    }
  }
}

}  // namespace catspec
