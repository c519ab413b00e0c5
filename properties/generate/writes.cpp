#include "catspec/properties/generate/writes.h"

#include <algorithm>

#include "catspec/model/contract/dialect.h"
#include "catspec/properties/generate/batches.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec {
namespace {

const DialectTraits& dialectOf(const SequenceBuilder& builder) {
  return describe(builder.session().info().dialect);
}

bool hasParent(const NamePool& pool, const PooledName& pooled) {
  return !pooled.parent || pool[*pooled.parent].exists();
}

/// Whether the name, or its namespace, is related to one where something is.
bool hasLiveKin(const NamePool& pool, const PooledName& pooled) {
  if (pooled.partner) {
    return pool[*pooled.partner].exists();
  }
  if (pooled.isNamespace() || !pool[*pooled.parent].partner) {
    return false;
  }
  const auto index = static_cast<std::size_t>(&pooled - pool.names().data());
  return pool[pool.namesake(index, *pool[*pooled.parent].partner)].exists();
}

/// Whether something has the same name one namespace up or down.
bool hasNamesakeInLine(const NamePool& pool, const PooledName& pooled) {
  const auto index = static_cast<std::size_t>(&pooled - pool.names().data());
  for (std::size_t ns = 0; ns < pool.namespaceCount(); ++ns) {
    if ((pool[ns].parent == pooled.parent || pool[*pooled.parent].parent == ns) &&
        pool[pool.namesake(index, ns)].exists()) {
      return true;
    }
  }
  return false;
}

std::size_t pickNamespace(SequenceBuilder& builder, bool existing) {
  const NamePool& pool = builder.pool();
  Dice& dice = builder.dice();
  const bool asUsual = builder.meantToWork;
  const auto picked = pool.any(dice, [&](const PooledName& pooled) {
    return pooled.isNamespace() && (existing || !pooled.phantom) &&
           (!asUsual || (pooled.exists() == existing && hasParent(pool, pooled)));
  });
  return picked.value_or(dice.below(pool.namespaceCount()));
}

/// The traits of a name count only where it is to be taken.
void addNameTrait(const SequenceBuilder& builder, std::size_t index, Proposal& proposal) {
  if (builder.pool()[index].trait && !builder.pool()[index].exists()) {
    proposal.traits.push_back(*builder.pool()[index].trait);
  }
}

void describeDefinition(const Columns& columns, const Properties& properties,
                        Situation& situation) {
  const auto any = [&](auto test) { return std::ranges::any_of(columns, test) ? 1U : 0U; };
  situation.add(30, {any([](const Column& it) { return !it.type.fields.empty(); }),
                     properties.empty() ? 0U : 1U});
  situation.add(
      38, {any([](const Column& it) { return it.identity.has_value(); }),
           any([](const Column& it) { return it.generationExpression.has_value(); }),
           std::ranges::any_of(properties, [](const auto& it) { return it.second.empty(); }) ? 1U
                                                                                             : 0U});
}

std::optional<Proposal> namespaceWrite(SequenceBuilder& builder, Op op, std::size_t batchSize) {
  const DialectTraits& dialect = dialectOf(builder);
  const Role role = describe(op).role;
  const std::size_t subject =
      builder.chooseName(op, 2, [&] { return pickNamespace(builder, role != Role::Creates); });
  Proposal proposal = builder.aim(op, subject);
  Call& call = proposal.call;
  if (role == Role::Creates) {
    call.properties = builder.contents().properties("namespace");
    call.ignoreIfExists = dialect.hasIgnoreFlags && builder.dice().chance(40);
    addNameTrait(builder, subject, proposal);
  } else if (role == Role::Alters) {
    const Entry entry = builder.entryAt(subject);
    call.changes = namespaceChanges(builder.contents(),
                                    entry.properties ? *entry.properties : KnownProperties{},
                                    batchSize, proposal.situation);
  } else {
    call.cascade = builder.dice().chance(
                       builder.session().profile.choices.is(Choice::Cascade, way::kNo) ? 2 : 40) &&
                   dialect.hasCascade;
    call.ignoreIfNotExists = dialect.hasIgnoreFlags && builder.dice().chance(40);
  }
  proposal.situation.add(
      31, {call.cascade ? 1U : 0U, call.ignoreIfExists || call.ignoreIfNotExists ? 1U : 0U,
           call.properties.empty() ? 0U : 1U});
  return proposal;
}

Proposal creation(SequenceBuilder& builder, Op op) {
  const Role role = describe(op).role;
  const bool replaces =
      role == Role::Alters || (role == Role::CreatesOrReplaces && builder.dice().chance(60));
  const std::size_t subject = builder.chooseName(
      op, 2, [&] { return pickSlot(builder, replaces ? kindsNamedBy(op) : kind::kAbsent); });
  Proposal proposal = builder.aim(op, subject);
  Call& call = proposal.call;
  addNameTrait(builder, subject, proposal);
  if (describe(op).takes(args::kView)) {
    const Entry old = builder.entryAt(subject);
    call.view = builder.contents().view();
    // A replacement that differs in one part alone tempts a catalog to skip it.
    const std::size_t kept = old.view ? builder.dice().below(8) : 7;
    call.view.queryText = kept <= 1 ? old.view->view.queryText : call.view.queryText;
    if ((kept == 1 || kept == 2) && call.view.queryColumnNames.empty()) {
      call.view.columns = old.view->view.columns;
    }
    describeDefinition(call.view.columns, call.view.properties, proposal.situation);
    return proposal;
  }
  call.table = builder.contents().table();
  call.ignoreIfExists = dialectOf(builder).hasIgnoreFlags && builder.dice().chance(35);
  describeDefinition(call.table.columns, call.table.properties, proposal.situation);
  proposal.situation.add(32,
                         {static_cast<unsigned>(call.table.partitioning.size()),
                          call.table.primaryKeys.empty() ? 0U : 1U, call.ignoreIfExists ? 1U : 0U});
  return proposal;
}

std::optional<Proposal> creationLike(SequenceBuilder& builder, Op op) {
  const auto source = builder.pool().any(
      builder.dice(), [](const PooledName& it) { return it.holds == kind::kTable; });
  const Entry entry = source ? builder.entryAt(*source) : Entry{};
  if (!entry.table || !entry.table->definition().columns) {
    return std::nullopt;
  }
  Proposal proposal = creation(builder, op);
  proposal.call.source = builder.pool()[*source].ident;
  proposal.target = source;
  // Spark copies the source's definition into the call, and adds the user's own properties.
  const Definition& definition = entry.table->definition();
  TableInfo& table = proposal.call.table;
  table = {*definition.columns, definition.partitioning.value_or(std::vector<Transform>{}),
           table.properties, definition.constraints.value_or(std::vector<Constraint>{})};
  for (Column& column : table.columns) {
    column.id.reset();
  }
  proposal.situation.add(33, {builder.pool()[*source].content});
  return proposal;
}

std::size_t pickRenameTarget(SequenceBuilder& builder, Op op, std::size_t source) {
  const NamePool& pool = builder.pool();
  Dice& dice = builder.dice();
  const PooledName& from = pool[source];
  const Choice moves = from.holds == kind::kView ? Choice::ViewMoves : Choice::TableMoves;
  const bool across = dice.chance(builder.session().profile.choices.is(moves, way::kNo) ? 8
                                  : builder.meantToWork                                 ? 45
                                                                                        : 65);
  const std::size_t roll = dice.below(100);
  // A rename that is meant to fail and has a good source needs a bad target.
  const bool bad = !builder.meantToWork && (from.holds == kindsNamedBy(op) || dice.chance(25));
  const auto suits = [&](const PooledName& pooled) {
    return (!pooled.exists() && hasParent(pool, pooled)) != bad;
  };
  if (bad && roll < 10) {
    return source;
  }
  if (roll < 30 && from.partner && suits(pool[*from.partner])) {
    return *from.partner;
  }
  if (const std::size_t namesake = pool.namesake(source, dice.below(pool.namespaceCount()));
      across && roll < 55 && namesake != source && suits(pool[namesake])) {
    return namesake;
  }
  const bool taken = bad && (!across || dice.chance(55));
  const bool reused = dice.chance(40);
  const auto fits = [&](const PooledName& pooled) {
    return !pooled.isNamespace() && &pooled != &from && (pooled.parent != from.parent) == across &&
           suits(pooled) && pooled.exists() == taken;
  };
  std::optional<std::size_t> target = pool.any(dice, [&](const PooledName& pooled) {
    return fits(pooled) && (!reused || pooled.former != kind::kAbsent);
  });
  target = target ? target : pool.any(dice, fits);
  target = target ? target : pool.any(dice, [&](const PooledName& pooled) {
    return !pooled.isNamespace() && suits(pooled);
  });
  return target.value_or(source);
}

Proposal renaming(SequenceBuilder& builder, Op op) {
  const bool goodSource = !builder.focus && (builder.destination ||
                                             (!builder.meantToWork && builder.dice().chance(60)));
  const auto live =
      goodSource
          ? builder.pool().any(builder.dice(),
                               [&](const PooledName& it) { return it.holds == kindsNamedBy(op); })
          : std::nullopt;
  const std::size_t source =
      live ? *live : builder.chooseName(op, 2, [&] { return pickSlot(builder, kindsNamedBy(op)); });
  const std::size_t target =
      builder.destination ? *builder.destination : pickRenameTarget(builder, op, source);
  const NamePool& pool = builder.pool();
  Proposal proposal = builder.aim(op, source);
  proposal.target = target;
  proposal.call.to = pool[target].ident;
  addNameTrait(builder, target, proposal);
  pool.describe(target, kDestinationTopic, false, proposal.situation);
  proposal.situation.add(
      34,
      {pool[source].holds, pool[target].holds, pool[source].parent == pool[target].parent ? 1U : 0U,
       pool[source].ident.name == pool[target].ident.name ? 1U : 0U,
       pool[source].partner == target ? static_cast<unsigned>(pool[source].kinship) : 0U});
  proposal.situation.add(
      35, {pool[target].holds, pool[target].content, pool[target].readSinceWrite ? 1U : 0U});
  return proposal;
}

Proposal aimedWrite(SequenceBuilder& builder, Op op, std::size_t batchSize) {
  const std::size_t subject = builder.chooseName(
      op, op == Op::AlterTable ? 1 : 3, [&] { return pickSlot(builder, kindsNamedBy(op)); });
  Proposal proposal = builder.aim(op, subject);
  if (op == Op::AlterTable) {
    const Entry entry = builder.entryAt(subject);
    if (entry.table || builder.dice().chance(50)) {
      proposal.call.changes = tableChanges(builder.contents(), builder.novelty(),
                                           entry.table ? entry.table->definition() : Definition{},
                                           batchSize, proposal.situation);
    } else {
      proposal.call.changes = {{.key = "k", .value = "v"}};
    }
  } else if (describe(op).takes(args::kBranch) && builder.offers(Op::CreateBranch)) {
    const Entry entry = builder.entryAt(subject);
    const bool creates = op == Op::CreateBranch;
    proposal.call.branch = creates || !entry.table || entry.table->branches.empty()
                               ? builder.dice().oneOf({"b", "c"})
                               : builder.dice().pick(entry.table->branches).first;
    proposal.situation.add(36, {proposal.call.branch.empty() ? 0U : 1U});
  }
  return proposal;
}

std::optional<Proposal> anyWrite(SequenceBuilder& builder, Op op, std::size_t batchSize) {
  const Operation& operation = describe(op);
  if (operation.takes(args::kNamespace)) {
    return namespaceWrite(builder, op, batchSize);
  }
  if (operation.takes(args::kSource)) {
    return creationLike(builder, op);
  }
  if (operation.takes(args::kTable | args::kView)) {
    return creation(builder, op);
  }
  Proposal proposal =
      operation.takes(args::kTo) ? renaming(builder, op) : aimedWrite(builder, op, batchSize);
  if (operation.takes(args::kIgnoreIfNotExists) && dialectOf(builder).hasIgnoreFlags) {
    proposal.call.ignoreIfNotExists = builder.dice().chance(40);
    proposal.situation.add(37, {proposal.call.ignoreIfNotExists ? 1U : 0U});
  }
  return proposal;
}

}  // namespace

std::size_t pickSlot(SequenceBuilder& builder, Kinds wanted) {
  if (builder.focus) {
    return *builder.focus;
  }
  const NamePool& pool = builder.pool();
  Dice& dice = builder.dice();
  const auto among = [&](auto test) {
    return pool.any(
        dice, [&](const PooledName& pooled) { return !pooled.isNamespace() && test(pooled); });
  };
  const auto isUsable = [&](const PooledName& pooled) {
    return pooled.holds == wanted &&
           (hasParent(pool, pooled) || !builder.offers(Op::CreateNamespace));
  };
  std::optional<std::size_t> picked;
  const std::size_t roll = dice.below(100);
  if (!builder.meantToWork) {
    const std::size_t amiss = dice.oneOf({0, 0, 0, 4, 4, 4, 5, 5, 6, 7});
    picked = among([&](const PooledName& pooled) {
      if (amiss < 4) {
        return pooled.exists() && pooled.holds != wanted;
      }
      return !pooled.exists() && (amiss == 4   ? pooled.past != Past::Never
                                  : amiss == 5 ? hasLiveKin(pool, pooled)
                                               : hasParent(pool, pooled) == (amiss == 6));
    });
  } else if (roll < 32) {
    // Staying with the last write's names gives an object a long history.
    const SequenceBuilder::LastWrite& last = builder.lastWrite();
    picked = among([&](const PooledName& pooled) {
      return isUsable(pooled) && ((last.subject && &pooled == &pool[*last.subject]) ||
                                  (last.target && &pooled == &pool[*last.target]));
    });
  } else if (roll < 56) {
    picked = among(
        [&](const PooledName& pooled) { return isUsable(pooled) && hasLiveKin(pool, pooled); });
  } else if (roll < 68) {
    picked = among([&](const PooledName& pooled) {
      return isUsable(pooled) && pooled.former != kind::kAbsent;
    });
  } else if (roll < 80) {
    picked = among([&](const PooledName& pooled) {
      return isUsable(pooled) && hasNamesakeInLine(pool, pooled);
    });
  }
  picked = picked ? picked : among(isUsable);
  return picked ? *picked : *among([](const PooledName&) { return true; });
}

std::optional<Proposal> proposeWrite(SequenceBuilder& builder, Op op) {
  // The size is drawn once, since a longer batch would always be the more novel.
  const bool batches =
      op != Op::AlterTable ||
      builder.dice().chance(builder.session().profile.choices.is(Choice::Batches, way::kNo) ? 30
                                                                                            : 100);
  const std::size_t batchSize =
      batches ? builder.dice().oneOf({1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4, 6}) : 1;
  const bool isDear = describe(op).takes(args::kTable | args::kView);
  return builder.choose(op == Op::AlterTable ? 1
                        : isDear             ? 2
                                             : 4,
                        [&] {
                          builder.contents().takeTraits();
                          std::optional<Proposal> proposal = anyWrite(builder, op, batchSize);
                          if (proposal) {
                            const std::vector<Trait> traits = builder.contents().takeTraits();
                            proposal->traits.insert(proposal->traits.end(), traits.begin(),
                                                    traits.end());
                          }
                          return proposal;
                        });
}

}  // namespace catspec
