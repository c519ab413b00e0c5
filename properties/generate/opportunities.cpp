#include "catspec/properties/generate/opportunities.h"

#include "catspec/model/contract/roles.h"
#include "catspec/properties/generate/making.h"
#include "catspec/properties/generate/moves.h"
#include "catspec/properties/generate/reads.h"
#include "catspec/properties/generate/writes.h"

namespace catspec {
namespace {

/// The most novel thing that could be done at one name.
struct Opportunity {
  enum class Use : std::uint8_t { Move, Read, Destination };

  float appeal = 0;
  std::size_t index = 0;
  Op op = Op::Reopen;
  Use use = Use::Move;
};

void lookAt(const SequenceBuilder& builder, std::size_t index, Opportunity& best) {
  const bool isNamespace = builder.pool()[index].isNamespace();
  Situation situation;
  const auto consider = [&](Op op, Opportunity::Use use) {
    situation.retarget(op, describe(op).takes(args::kLoadMode) && use == Opportunity::Use::Move);
    if (const float appeal = builder.novelty().glance(situation); appeal > best.appeal) {
      best = {appeal, index, op, use};
    }
  };
  builder.pool().describe(index, 0, true, situation);
  for (const WeightedOp& move : moves()) {
    // The moves that need a live table go without a call where there is none.
    const bool needsTable =
        describe(move.op).takes(args::kProjection | args::kSource | args::kChange) ||
        move.op == Op::HoldTable;
    if (!needsTable && describe(move.op).takes(isNamespace ? args::kNamespace : args::kIdent) &&
        isOffered(builder, move) && !isLacking(builder, move)) {
      consider(move.op, Opportunity::Use::Move);
    }
  }
  for (const Op read : readsOf(builder.pool()[index])) {
    if (mayRead(builder, read)) {
      consider(read, Opportunity::Use::Read);
    }
  }
  situation = {};
  builder.pool().describe(index, kDestinationTopic, false, situation);
  for (const Keyspace keyspace : kRelationKeyspaces) {
    const Op rename = opFor(Role::Moves, keyspace);
    if (!isNamespace && builder.offers(rename)) {
      consider(rename, Opportunity::Use::Destination);
    }
  }
}

}  // namespace

bool seizeAnOpportunity(SequenceBuilder& builder, unsigned readRate) {
  constexpr float kWorthACall = 0.25F;
  const NamePool& pool = builder.pool();
  const std::size_t subject = builder.lastWrite().subject.value_or(0);
  const std::size_t anywhere = builder.dice().below(pool.names().size());
  Opportunity best{.appeal = kWorthACall};
  for (const std::optional<std::size_t> index :
       {std::optional(subject), builder.lastWrite().target, pool[subject].partner,
        pool[subject].parent, std::optional(anywhere)}) {
    if (index) {
      lookAt(builder, *index, best);
    }
  }
  if (best.appeal <= kWorthACall || !builder.dice().chance(best.appeal > 0.9F ? 90 : 30)) {
    return false;
  }
  if (best.use == Opportunity::Use::Read) {
    readWithRelatedName(builder, builder.aim(best.op, best.index));
  } else {
    (best.use == Opportunity::Use::Move ? builder.focus : builder.destination) = best.index;
    make(builder, best.op, readRate);
  }
  return true;
}

}  // namespace catspec
