#include <set>

#include "catspec/properties/generate/reads.h"
#include "catspec/properties/generate/roll_call/roll_call.h"
#include "catspec/properties/generate/roll_call/turn_steps.h"
#include "catspec/properties/session/calls.h"

namespace catspec::roll_call {
namespace {

/// A rename to each kind of place, and then the end of the namespace that it left.
void tryEachDestination(SequenceBuilder& builder, Kinds holder) {
  const RelationOps& ops = opsOn(holder);
  if (!makeRoom(builder, ops.create)) {
    return;
  }
  Identifier from{kWithinAlias, "t"};
  putMarked(builder, ops.create, from);
  const auto renameTo = [&](const Identifier& to) {
    const bool moved = works(builder, calls::rename(ops.rename, from, to));
    builder.perform(calls::at(ops.load, from));
    builder.perform(calls::at(ops.load, to));
    from = moved ? to : from;
  };
  const bool elsewhere =
      makesNamespaces(builder) && works(builder, calls::on(Op::CreateNamespace, {"b"}));
  if (elsewhere) {
    renameTo({{"z"}, "t"});
  }
  for (const Namespace& ns : elsewhere ? std::vector<Namespace>{kWithinAlias, {"b"}}
                                       : std::vector<Namespace>{kWithinAlias}) {
    for (const Kinds occupant : {kind::kTable, kind::kView}) {
      if (const Identifier taken{ns, builder.contents().marker()};
          putMarked(builder, opsOn(occupant).create, taken)) {
        renameTo(taken);
      }
    }
    renameTo({ns, "u"});
  }
  if (elsewhere && builder.session().profile.choices.is(Choice::Cascade, way::kYes)) {
    builder.perform(Call{.op = Op::DropNamespace, .ns = kWithinAlias, .cascade = true});
    builder.perform(calls::at(ops.load, from));
  }
}

/// Every plain read of what was never made, at each depth, with others beside it to be taken for
/// it.
void tryReadsOfTheMissing(SequenceBuilder& builder) {
  if (!makesNamespaces(builder)) {
    return;
  }
  std::vector<Namespace> missing{{"z"}};
  makeRoom(builder, Op::CreateNamespace);
  putMarked(builder, Op::CreateTable, {kWithinAlias, "t"});
  putMarked(builder, Op::CreateView, {kWithinAlias, "v"});
  if (makesNestedNamespaces(builder)) {
    builder.perform(calls::on(Op::CreateNamespace, {"a", "b"}));
    missing.insert(missing.end(), {{"a", "z"}, {"z", "b"}});
  }
  for (const Namespace& ns : missing) {
    for (const char* const name : {"", "t", "v"}) {
      const PooledName pooled{.ident = {ns, name}};
      for (const Op read : std::set<Op>(readsOf(pooled).begin(), readsOf(pooled).end())) {
        if (mayRead(builder, read)) {
          builder.perform(pooled.isNamespace() ? calls::on(read, ns)
                                               : calls::at(read, pooled.ident));
        }
      }
    }
  }
}

/// A relation, a namespace beside it and their parent, all with one name. Each goes first in turn.
void tryOneNameForAll(SequenceBuilder& builder, Kinds holder, const Namespace& home) {
  const RelationOps& ops = opsOn(holder);
  if (!makesNestedNamespaces(builder) || !makeRoom(builder, ops.create)) {
    return;
  }
  if (home != kWithinAlias) {
    builder.perform(calls::on(Op::CreateNamespace, home));
  }
  const Identifier ident{home, home.back()};
  Namespace ns = home;
  ns.push_back(ident.name);
  const auto lookAtBoth = [&] {
    builder.perform(calls::at(ops.load, ident));
    builder.perform(calls::on(ops.list, home));
    builder.perform(calls::on(Op::ListNamespaces, home));
  };
  putMarked(builder, ops.create, ident);
  builder.perform(calls::on(Op::NamespaceExists, ns));
  for (const Call& write : {calls::on(Op::CreateNamespace, ns), calls::on(Op::DropNamespace, ns),
                            calls::on(Op::CreateNamespace, ns), calls::at(ops.drop, ident),
                            calls::create(ops.create, ident)}) {
    builder.perform(write);
    lookAtBoth();
  }
}

}  // namespace

std::vector<Turn> turnsOfPlaces() {
  std::vector<Turn> turns{tryReadsOfTheMissing};
  for (const Kinds holder : {kind::kTable, kind::kView}) {
    turns.emplace_back([holder](SequenceBuilder& builder) { tryEachDestination(builder, holder); });
  }
  for (const Kinds holder : {kind::kTable, kind::kView}) {
    // At the top, the scope's prefix sets the parent's name apart.
    for (const Namespace& home : {kWithinAlias, Namespace{"a", "b"}}) {
      turns.emplace_back(
          [holder, home](SequenceBuilder& builder) { tryOneNameForAll(builder, holder, home); });
    }
  }
  return turns;
}

}  // namespace catspec::roll_call
