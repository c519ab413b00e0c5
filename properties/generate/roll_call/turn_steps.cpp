#include "catspec/properties/generate/roll_call/turn_steps.h"

#include "catspec/model/contract/roles.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec::roll_call {

const RelationOps& opsOn(Kinds holder) {
  const auto opsIn = [](Keyspace keyspace) {
    return RelationOps{opFor(Role::Creates, keyspace), opFor(Role::Loads, keyspace),
                       opFor(Role::Finds, keyspace),   opFor(Role::Lists, keyspace),
                       opFor(Role::Moves, keyspace),   opFor(Role::Drops, keyspace)};
  };
  static const RelationOps kOnTables = opsIn(Keyspace::Tables);
  static const RelationOps kOnViews = opsIn(Keyspace::Views);
  return holder == kind::kView ? kOnViews : kOnTables;
}

bool works(SequenceBuilder& builder, Call call) {
  const Reply* const reply = builder.perform(std::move(call));
  return reply != nullptr && tookEffect(*reply);
}

bool putMarked(SequenceBuilder& builder, Op op, const Identifier& ident) {
  return works(builder, calls::create(op, ident, {calls::column(builder.contents().marker())}));
}

bool makesNamespaces(const SequenceBuilder& builder) {
  return builder.session().options().confinement.within.empty() &&
         builder.offers(Op::CreateNamespace);
}

bool makesNestedNamespaces(const SequenceBuilder& builder) {
  return makesNamespaces(builder) &&
         builder.session().profile.choices.is(Choice::Nesting, way::kYes);
}

bool makeRoom(SequenceBuilder& builder, Op create) {
  if (builder.offers(create) && builder.session().options().confinement.within.empty()) {
    builder.perform(calls::on(Op::CreateNamespace, kWithinAlias));
  }
  return builder.offers(create);
}

const Identifier& changedTable() {
  static const Identifier kIdent{kWithinAlias, "t"};
  return kIdent;
}

bool writeAndLoad(SequenceBuilder& builder, Call write) {
  const Reply* const reply = builder.perform(std::move(write));
  const bool worked = reply != nullptr && tookEffect(*reply);
  if (worked && reply->get<Table>() == nullptr) {
    builder.perform(calls::at(Op::LoadTable, changedTable()));
  }
  return worked;
}

bool changeAndLoad(SequenceBuilder& builder, std::vector<Change> changes) {
  return writeAndLoad(builder, calls::alter(changedTable(), std::move(changes)));
}

bool startWith(SequenceBuilder& builder, TableInfo table) {
  const Call create{.op = Op::CreateTable, .ident = changedTable(), .table = std::move(table)};
  return makeRoom(builder, create.op) && writeAndLoad(builder, create);
}

}  // namespace catspec::roll_call
