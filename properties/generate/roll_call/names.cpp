#include <algorithm>
#include <map>

#include "catspec/model/rules/plainness.h"
#include "catspec/properties/generate/roll_call/roll_call.h"
#include "catspec/properties/generate/roll_call/turn_steps.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec::roll_call {
namespace {

void tryAsRelations(SequenceBuilder& builder, const NamePair& names, Kinds holder) {
  const RelationOps& ops = opsOn(holder);
  if (!makeRoom(builder, ops.create)) {
    return;
  }
  const Identifier plain{kWithinAlias, names[0]};
  const Identifier odd{kWithinAlias, names[1]};
  const Identifier spare{kWithinAlias, "v"};
  const auto onBoth = [&](Op op) {
    builder.perform(calls::at(op, plain));
    builder.perform(calls::at(op, odd));
  };
  putMarked(builder, ops.create, plain);
  builder.perform(calls::at(ops.exists, odd));
  if (!putMarked(builder, ops.create, odd)) {
    // The name may stand for something of the other's, which no write to it may harm.
    builder.perform(calls::at(ops.load, odd));
    builder.perform(calls::at(ops.drop, odd));
    builder.perform(calls::at(ops.load, plain));
    builder.perform(calls::at(ops.drop, plain));
    onBoth(ops.exists);
    return;
  }
  if (holder == kind::kView) {
    putMarked(builder, Op::ReplaceView, odd);
  } else {
    builder.perform(calls::alter(odd, {calls::setProperty("k", "v")}));
    builder.perform(calls::at(Op::CommitData, odd));
    onBoth(Op::GetTableLocation);
  }
  onBoth(ops.load);
  builder.perform(calls::on(ops.list, kWithinAlias));
  if (works(builder, calls::rename(ops.rename, odd, spare))) {
    builder.perform(calls::rename(ops.rename, spare, odd));
  }
  // A pattern matches more than itself, and a prefix more than its extension, so each goes first.
  builder.perform(calls::at(ops.drop, plain));
  onBoth(ops.exists);
  putMarked(builder, ops.create, plain);
  builder.perform(calls::at(ops.drop, odd));
  onBoth(ops.load);
  if (works(builder, calls::rename(ops.rename, plain, odd))) {
    builder.perform(calls::on(ops.list, kWithinAlias));
  }
}

void tryAsNamespaces(SequenceBuilder& builder, const Namespace& plain, const Namespace& odd) {
  const bool nests = makesNestedNamespaces(builder);
  if (!(plain.size() > 1 ? nests && makeRoom(builder, Op::CreateNamespace)
                         : makesNamespaces(builder))) {
    return;
  }
  const RelationOps& ops = opsOn(builder.offers(Op::CreateTable) ? kind::kTable : kind::kView);
  const bool cascades = builder.session().profile.choices.is(Choice::Cascade, way::kYes);
  const auto drop = [&](const Namespace& ns) {
    if (!cascades) {
      builder.perform(calls::at(ops.drop, {ns, "t"}));
    }
    builder.perform(Call{.op = Op::DropNamespace, .ns = ns, .cascade = cascades});
  };
  const auto fill = [&](const Namespace& ns) {
    return works(builder, calls::on(Op::CreateNamespace, ns)) &&
           putMarked(builder, ops.create, {ns, "t"});
  };
  fill(plain);
  builder.perform(calls::on(Op::NamespaceExists, odd));
  if (!fill(odd)) {
    builder.perform(calls::at(ops.load, {plain, "t"}));
    return;
  }
  builder.perform(
      Call{.op = Op::AlterNamespace, .ns = odd, .changes = {calls::setProperty("k", "v")}});
  for (const Op read : {Op::LoadNamespaceMetadata, ops.list, Op::GetDatabaseLocation}) {
    builder.perform(calls::on(read, plain));
    builder.perform(calls::on(read, odd));
  }
  builder.perform(calls::on(Op::ListNamespaces, {}));
  if (nests && cascades) {
    Namespace child = plain;
    child.emplace_back("c");
    builder.perform(calls::on(Op::CreateNamespace, std::move(child)));
    builder.perform(calls::on(Op::ListNamespaces, plain));
    builder.perform(calls::on(Op::ListNamespaces, odd));
  }
  builder.perform(calls::at(Op::CommitData, {odd, "t"}));
  drop(plain);
  builder.perform(calls::at(ops.load, {odd, "t"}));
  fill(plain);
  drop(odd);
  builder.perform(calls::at(ops.load, {plain, "t"}));
  builder.perform(calls::on(Op::NamespaceExists, odd));
}

/// They stand under `a`, since at the top the scope's prefix would hide them.
void tryReservedWords(SequenceBuilder& builder, Kinds holder) {
  if (holder == kind::kNamespace
          ? !makesNestedNamespaces(builder) || !makeRoom(builder, Op::CreateNamespace)
          : !makeRoom(builder, opsOn(holder).create)) {
    return;
  }
  for (const std::string_view word : reservedWords()) {
    const Identifier ident{kWithinAlias, std::string(word)};
    const Namespace ns{kWithinAlias.front(), ident.name};
    if (holder == kind::kNamespace) {
      builder.perform(calls::on(Op::CreateNamespace, ns));
    } else if (putMarked(builder, opsOn(holder).create, ident)) {
      builder.perform(calls::at(opsOn(holder).load, ident));
    }
  }
  builder.perform(calls::on(opFor(Role::Lists, holder), kWithinAlias));
}

bool maySend(const SequenceBuilder& builder, const std::string& name) {
  return !couldEscape(name) || builder.session().options().confinement.unsafeNames;
}

Turn turnOf(const NamePair& names, Kinds holder) {
  return [names, holder](SequenceBuilder& builder) {
    if (!maySend(builder, names[1])) {
      return;
    }
    if (holder == kind::kNamespace) {
      tryAsNamespaces(builder, {names[0]}, {names[1]});
    } else {
      tryAsRelations(builder, names, holder);
    }
  };
}

/// The turns of the pairs that `kinPairs` gives, by rank. The first pair of every kinship comes
/// before the second of any, and tables get further than the rest.
std::multimap<std::size_t, Turn> rankedPairs() {
  std::multimap<std::size_t, Turn> ranked;
  for (std::size_t index = 0; index < kKinshipCount; ++index) {
    const auto kinship = static_cast<Kinship>(index);
    if (kKinshipWeights[index] == 0 || kinship == Kinship::Reserved) {
      continue;
    }
    std::vector<NamePair> pairs = kinPairs(kinship, "t");
    pairs.erase(std::ranges::unique(pairs).begin(), pairs.end());
    for (std::size_t place = 0; place < pairs.size(); ++place) {
      ranked.emplace(place, turnOf(pairs[place], kind::kTable));
      ranked.emplace(2 * place, turnOf(pairs[place], kind::kView));
      ranked.emplace(2 * place, turnOf(pairs[place], kind::kNamespace));
    }
  }
  return ranked;
}

}  // namespace

std::vector<Turn> turnsOfNames() {
  std::vector<Turn> turns;
  for (const std::string_view joined : joinedNames()) {
    turns.emplace_back([name = std::string(joined)](SequenceBuilder& builder) {
      if (maySend(builder, name)) {
        tryAsNamespaces(builder, {"a", "b"}, {name});
      }
    });
  }
  for (const Kinds holder : {kind::kTable, kind::kView, kind::kNamespace}) {
    turns.emplace_back([holder](SequenceBuilder& builder) { tryReservedWords(builder, holder); });
  }
  for (auto& [rank, turn] : rankedPairs()) {
    turns.push_back(std::move(turn));
  }
  return turns;
}

}  // namespace catspec::roll_call
