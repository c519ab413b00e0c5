#include "catspec/properties/generate/related_names.h"

#include "catspec/properties/generate/reads.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec {
namespace {

/// Puts a plain object at a name, with the namespaces that it needs. False if none is there then.
bool fill(SequenceBuilder& builder, std::size_t index, Op createRelation) {
  const PooledName& pooled = builder.pool()[index];
  if (!pooled.exists() && (!pooled.parent || fill(builder, *pooled.parent, createRelation) ||
                           !builder.offers(Op::CreateNamespace))) {
    Proposal create =
        builder.aim(pooled.isNamespace() ? Op::CreateNamespace : createRelation, index);
    if (!pooled.isNamespace()) {
      create.call =
          calls::create(createRelation, pooled.ident, {calls::column(builder.contents().marker())});
    }
    create.traits.assign(pooled.trait ? 1 : 0, pooled.trait.value_or(0));
    if (!builder.avoids(create)) {
      builder.perform(std::move(create));
    }
  }
  return pooled.exists();
}

void readSomehow(SequenceBuilder& builder, std::size_t index, std::initializer_list<Op> reads) {
  auto read = builder.choose(3, [&]() -> std::optional<Proposal> {
    const Op op = builder.dice().pick(reads);
    return mayRead(builder, op) ? std::optional(builder.aim(op, index)) : std::nullopt;
  });
  if (read) {
    builder.perform(std::move(*read));
  }
}

/// `first` is filled before `second`.
void setUpPair(SequenceBuilder& builder, std::size_t first, std::size_t second) {
  const NamePool& pool = builder.pool();
  const bool views = builder.offers(Op::CreateView) &&
                     builder.dice().chance(builder.offers(Op::CreateTable) ? 35 : 100);
  const Keyspace keyspace = views ? Keyspace::Views : Keyspace::Tables;
  const Op create = opFor(Role::Creates, keyspace);
  const Op load = opFor(Role::Loads, keyspace);
  const Op list = opFor(Role::Lists, keyspace);
  if (!fill(builder, first, create)) {
    return;
  }
  if (!pool[first].isNamespace()) {
    readSomehow(builder, second, {load, opFor(Role::Finds, keyspace), Op::LoadRelation});
    if (builder.dice().chance(75) && fill(builder, second, create)) {
      readSomehow(builder, first, {load});
      readSomehow(builder, second, {load});
      readSomehow(builder, *pool[first].parent, {list});
      builder.perform(builder.aim(Op::GetTableLocation, first));
      builder.perform(builder.aim(Op::GetTableLocation, second));
    }
    return;
  }
  fill(builder, pool.slot(first, 0), create);
  const auto child = pool.any(
      builder.dice(), [&](const PooledName& it) { return it.isNamespace() && it.parent == first; });
  if (child) {
    fill(builder, *child, create);
  }
  readSomehow(builder, second, {Op::NamespaceExists});
  readSomehow(builder, pool.slot(second, 0), {load});
  if (builder.dice().chance(80) && fill(builder, second, create)) {
    readSomehow(builder, second, {list});
    readSomehow(builder, second, {Op::ListNamespaces});
    builder.perform(builder.aim(Op::GetDatabaseLocation, first));
    builder.perform(builder.aim(Op::GetDatabaseLocation, second));
  }
}

/// Whether a name is the odder of a pair that is worth a look: of namespaces, or in `home`.
bool leadsAPair(const PooledName& pooled, std::optional<std::size_t> home) {
  return pooled.odd && pooled.partner && (pooled.isNamespace() || !home || pooled.parent == home);
}

}  // namespace

void setUpRelatedNames(SequenceBuilder& builder) {
  const NamePool& pool = builder.pool();
  for (std::size_t index = 0; index < pool.names().size(); ++index) {
    if (leadsAPair(pool[index], 0)) {
      const bool oddFirst = builder.dice().chance(35);
      setUpPair(builder, oddFirst ? index : *pool[index].partner,
                oddFirst ? *pool[index].partner : index);
    }
  }
}

void dropOneOfEachPair(SequenceBuilder& builder) {
  const NamePool& pool = builder.pool();
  // Relations first, since a namespace may take them along.
  for (std::size_t index = pool.names().size(); index-- > 0;) {
    if (!leadsAPair(pool[index], std::nullopt) || !pool[index].exists() ||
        !pool[*pool[index].partner].exists()) {
      continue;
    }
    // A pattern matches more than itself, and a prefix more than its extension.
    const bool dropsOdd = builder.dice().chance(pool[index].kinship == Kinship::Prefix ? 25 : 70);
    const std::size_t dropped = dropsOdd ? index : *pool[index].partner;
    const Kinds holds = pool[dropped].holds;
    Proposal drop = builder.aim(opFor(Role::Drops, holds), dropped);
    drop.call.cascade = holds == kind::kNamespace &&
                        builder.session().profile.choices.is(Choice::Cascade, way::kYes);
    if (!builder.avoids(drop) && builder.perform(std::move(drop)) != nullptr) {
      readSubjects(builder);
    }
  }
}

}  // namespace catspec
