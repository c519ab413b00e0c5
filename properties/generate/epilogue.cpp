#include "catspec/properties/generate/epilogue.h"

#include "catspec/properties/generate/reads.h"
#include "catspec/properties/generate/writes.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec {
namespace {

/// Makes one move at a name, and reads back what a write named.
void makeAt(SequenceBuilder& builder, Op op, std::size_t index) {
  if (!builder.offers(op)) {
    return;
  }
  builder.focus = index;
  builder.meantToWork = true;
  std::optional<Proposal> write = proposeWrite(builder, op);
  builder.focus.reset();
  if (write && !builder.avoids(*write) && builder.perform(std::move(*write)) != nullptr &&
      builder.lastWrite().tookEffect) {
    readSubjects(builder);
  }
}

void visitThePast(SequenceBuilder& builder, std::size_t index) {
  const PooledName& pooled = builder.pool()[index];
  const Choices& choices = builder.session().profile.choices;
  if (choices.is(Choice::LoadForWrite, way::kYes)) {
    builder.perform(
        Call{.op = Op::LoadTable, .ident = pooled.ident, .writePrivileges = {"INSERT"}});
  }
  // The judge remembers only so many versions.
  const auto pickRecent = [&](const auto& all) {
    return all[all.size() - 1 - builder.dice().below(std::min(all.size(), History::kWindow - 2))];
  };
  if (choices.is(Choice::TravelByVersion, way::kYes) && !pooled.versions.empty()) {
    builder.perform(
        Call{.op = Op::LoadTable, .ident = pooled.ident, .version = pickRecent(pooled.versions)});
  }
  if (choices.is(Choice::TravelByTimestamp, way::kYes) && !pooled.times.empty()) {
    builder.perform(
        Call{.op = Op::LoadTable, .ident = pooled.ident, .timestamp = pickRecent(pooled.times)});
  }
}

void commitToEachBranch(SequenceBuilder& builder, std::size_t index) {
  const Identifier& ident = builder.pool()[index].ident;
  if (builder.offers(Op::CreateBranch)) {
    builder.perform(Call{.op = Op::CreateBranch, .ident = ident, .branch = "b"});
    builder.perform(Call{.op = Op::CommitData, .ident = ident, .branch = "b"});
  }
  makeAt(builder, Op::CommitData, index);
  for (const char* const branch : {"b", ""}) {
    builder.perform(Call{.op = Op::ListSnapshots, .ident = ident, .branch = branch});
  }
}

/// Puts a plain object where another was, mostly of the same kind.
void useAgain(SequenceBuilder& builder, std::size_t index, bool wasView) {
  const Op create = wasView == builder.dice().chance(80) ? Op::CreateView : Op::CreateTable;
  Proposal plain = builder.aim(builder.offers(create) ? create : Op::CreateTable, index);
  plain.call = calls::create(plain.call.op, builder.pool()[index].ident,
                             {calls::column(builder.contents().marker())});
  if (!builder.avoids(plain) && builder.perform(std::move(plain)) != nullptr) {
    readSubjects(builder);
  }
}

}  // namespace

void playEpilogue(SequenceBuilder& builder) {
  const NamePool& pool = builder.pool();
  Dice& dice = builder.dice();
  const auto isRelation = [](const PooledName& it) { return it.exists() && !it.isNamespace(); };
  std::optional<std::size_t> subject = pool.any(
      dice, [&](const PooledName& it) { return isRelation(it) && it.past == Past::Altered; });
  subject = subject ? subject : pool.any(dice, isRelation);
  if (!subject) {
    return;
  }
  const Kinds holds = pool[*subject].holds;
  const bool isView = holds == kind::kView;
  if (!isView) {
    commitToEachBranch(builder, *subject);
    visitThePast(builder, *subject);
  }
  const Op rename = opFor(Role::Moves, holds);
  const auto drop = [&](std::size_t index) {
    makeAt(builder,
           pool[index].holds == kind::kView ? Op::DropView
                                            : dice.oneOf({Op::DropTable, Op::PurgeTable}),
           index);
  };
  if (dice.chance(60)) {
    makeAt(builder, rename, *subject);
  }
  if (const auto moved = builder.lastWrite().target; moved && !pool[*subject].exists()) {
    // A client that lost the reply would say it again, and another may take the old name.
    builder.perform(calls::rename(rename, pool[*subject].ident, pool[*moved].ident));
    useAgain(builder, *subject, isView);
    drop(*subject);
    builder.perform(builder.aim(opFor(Role::Loads, holds), *moved));
    subject = moved;
  }
  drop(*subject);
  makeAt(builder, opFor(Role::Alters, holds), *subject);
  makeAt(builder, rename, *subject);
  useAgain(builder, *subject, isView);
}

}  // namespace catspec
