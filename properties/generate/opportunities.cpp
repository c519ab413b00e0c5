#include "catspec/properties/generate/opportunities.h"

#include "catspec/properties/generate/making.h"
#include "catspec/properties/generate/moves.h"
#include "catspec/properties/generate/reads.h"
#include "catspec/properties/generate/writes.h"

namespace catspec {
namespace {

/// The most novel thing that could be done at one name.
struct Opportunity {
  enum class Use : std::uint8_t { WeightedOp, Read, Destination };

  float appeal = 0;
  std::size_t pooled = 0;
  Op op = Op::Reopen;
  Use use = Use::WeightedOp;
};

void lookAt(const SequenceBuilder& builder, std::size_t pooled, Opportunity& best) {
  const bool isNamespace = builder.pool()[pooled].isNamespace();
  Situation situation;
  const auto consider = [&](Op op, Opportunity::Use use) {
    situation.retarget(op, op == Op::LoadTable && use == Opportunity::Use::WeightedOp);
    if (const float appeal = builder.novelty().glance(situation); appeal > best.appeal) {
      best = {appeal, pooled, op, use};
    }
  };
  builder.pool().describe(pooled, 0, true, situation);
  for (const WeightedOp& move : moves()) {
    // The moves that need a live table go without a call where there is none.
    const bool needsTable = move.op == Op::PruneColumns || move.op == Op::CreateTableLike ||
                            move.op == Op::HoldTable || move.op == Op::SupportsColumnChange;
    if (!needsTable && describe(move.op).takes(isNamespace ? args::kNamespace : args::kIdent) &&
        isOffered(builder, move) && !isLacking(builder, move)) {
      consider(move.op, Opportunity::Use::WeightedOp);
    }
  }
  for (const Op read : readsOf(builder.pool()[pooled])) {
    if (mayRead(builder, read)) {
      consider(read, Opportunity::Use::Read);
    }
  }
  situation = {};
  builder.pool().describe(pooled, kDestinationTopic, false, situation);
  for (const Op rename : {Op::RenameTable, Op::RenameView}) {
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
  for (const std::optional<std::size_t> pooled :
       {std::optional(subject), builder.lastWrite().target, pool[subject].partner,
        pool[subject].parent, std::optional(anywhere)}) {
    if (pooled) {
      lookAt(builder, *pooled, best);
    }
  }
  if (best.appeal <= kWorthACall || !builder.dice().chance(best.appeal > 0.9F ? 90 : 30)) {
    return false;
  }
  if (best.use == Opportunity::Use::Read) {
    readWithRelatedName(builder, builder.aim(best.op, best.pooled));
  } else {
    (best.use == Opportunity::Use::WeightedOp ? builder.focus : builder.destination) = best.pooled;
    make(builder, best.op, readRate);
  }
  return true;
}

}  // namespace catspec
