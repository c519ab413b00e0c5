// The same read before and after a write, which shows a cache that the write leaves stale.
#include <algorithm>

#include "catspec/properties/generate/reads.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec {
namespace {

/// Whether a write's first change names an ordinary property that its subject has.
bool removesOrReplaces(const SequenceBuilder& builder, const Proposal& write) {
  const Entry entry = builder.entryAt(write.subject.value_or(0));
  const KnownProperties* const properties =
      entry.table ? &entry.table->definition().properties : entry.properties.get();
  if (properties == nullptr) {
    return false;
  }
  const auto known = properties->entries.find(write.call.changes[0].key);
  return known != properties->entries.end() && known->second.has_value() &&
         isOrdinaryKey(known->first, builder.session().profile);
}

/// A cache may be kept right for most writes and forgotten for one kind of move, drop or change.
unsigned varietyOf(const SequenceBuilder& builder, const Proposal& write) {
  const PooledName& subject = builder.pool()[write.subject.value_or(0)];
  const PooledName* const target = write.target ? &builder.pool()[*write.target] : nullptr;
  const std::vector<Change>& changes = write.call.changes;
  const unsigned route = target == nullptr                  ? 0
                         : target->exists()                 ? 1
                         : target->parent == subject.parent ? 2
                                                            : 3;
  const unsigned change =
      changes.size() == 1
          ? 1 + 2 * static_cast<unsigned>(changes[0].kind) +
                (!changes[0].key.empty() && removesOrReplaces(builder, write) ? 1 : 0)
          : 0;
  // Less is demanded of an unusual name, so it cannot stand in for a plain one.
  const bool plainNamespace = subject.isNamespace() && !subject.trait && !subject.parent;
  return subject.holds +
         16 * (route + 4 * (change + 32 * (plainNamespace ? 1 + (subject.content & 1U) : 0)));
}

/// The names that a write bears on. Each place in the array is one way of bearing on a name.
std::array<std::optional<std::size_t>, 7> namesConcerned(const SequenceBuilder& builder,
                                                         const Proposal& write) {
  const NamePool& pool = builder.pool();
  const auto swept = [&](Kinds holds) -> std::optional<std::size_t> {
    if (!write.call.cascade) {
      return std::nullopt;
    }
    return pool.any(builder.dice(), [&](const PooledName& it) {
      return it.holds == holds && it.parent == write.subject;
    });
  };
  const std::optional<std::size_t> home = pool[write.subject.value_or(0)].parent;
  const std::optional<std::size_t> newHome = write.target ? pool[*write.target].parent : home;
  return {write.subject,          write.call.changes.empty() ? home : std::nullopt,
          write.target,           newHome != home ? newHome : std::nullopt,
          swept(kind::kTable),    swept(kind::kView),
          swept(kind::kNamespace)};
}

bool willLikelyWork(const SequenceBuilder& builder, const Proposal& write) {
  const Allowed allowed = builder.sequence().judge().allowed(write.call);
  return std::ranges::count(allowed.outcomes, Outcome::Nature::Success, &Outcome::nature) > 0;
}

/// Whether a read of that name could answer otherwise after the write than before it.
bool mayNotice(Op read, const PooledName& pooled, const PooledName& subject, Op write) {
  if (!isBasic(read)) {
    return true;
  }
  const Operation& operation = describe(read);
  if (operation.keyspace == Keyspace::Namespaces) {
    // A write to a table or view may bring its namespace into being.
    return subject.isNamespace() || operation.role == Role::Finds;
  }
  if (subject.isNamespace()) {
    return operation.role == Role::Lists || pooled.holds == kindsNamedBy(read);
  }
  return operation.keyspace == describe(write).keyspace;
}

}  // namespace

std::optional<Proposal> readBefore(SequenceBuilder& builder, const Proposal& write,
                                   bool evenIfStale) {
  const NamePool& pool = builder.pool();
  const unsigned variety = varietyOf(builder, write);
  const auto names = namesConcerned(builder, write);
  std::optional<Proposal> best;
  float bestAppeal = evenIfStale ? 0 : 0.4F;
  for (unsigned place = 0; place < names.size(); ++place) {
    const std::optional<std::size_t> index = names[place];
    for (const Op op : index ? readsOf(pool[*index]) : std::span<const Op>()) {
      Situation facts(op);
      facts.add(22, {static_cast<unsigned>(write.call.op), place, variety, pool[*index].holds});
      if (const float appeal = builder.novelty().glance(facts);
          appeal > bestAppeal && mayRead(builder, op) &&
          mayNotice(op, pool[*index], pool[write.subject.value_or(0)], write.call.op)) {
        best = builder.aim(op, *index);
        best->situation.add(facts);
        bestAppeal = appeal;
      }
    }
  }
  return best && willLikelyWork(builder, write) && builder.perform(*best) != nullptr ? best
                                                                                     : std::nullopt;
}

void readAgain(SequenceBuilder& builder, const Proposal& read) {
  builder.perform(builder.aim(read.call.op, read.subject.value_or(0)));
}

}  // namespace catspec
