#include "catspec/properties/generate/moves.h"

#include "catspec/model/contract/dialect.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec {
namespace {

WeightedOp weighted(Op op, unsigned weight, Choice wants = Choice::Nothing) {
  const Operation& operation = describe(op);
  if (mayCreate(op) && !operation.takes(args::kSource)) {
    return {op, weight, 0, wants};
  }
  return {op, weight, operation.keyspace == Keyspace::None ? kind::kRelation : kindsNamedBy(op),
          wants};
}

/// Whether it is the usual way to make a namespace, a table or a view.
bool isBasicCreation(Op op) { return describe(op).role == Role::Creates && isBasic(op); }

}  // namespace

std::span<const WeightedOp> moves() {
  // A plain read needs no row: those are made around the writes.
  static const std::array kWeightedOps{
      weighted(Op::CreateNamespace, 8),
      weighted(Op::AlterNamespace, 8),
      weighted(Op::DropNamespace, 8),
      weighted(Op::CreateTable, 14),
      weighted(Op::CreateTableLike, 3),
      weighted(Op::AlterTable, 12),
      weighted(Op::RenameTable, 22),
      weighted(Op::DropTable, 6),
      weighted(Op::PurgeTable, 3),
      weighted(Op::CommitData, 4),
      weighted(Op::CreateBranch, 6),
      weighted(Op::CreateView, 11),
      weighted(Op::ReplaceView, 5),
      weighted(Op::CreateOrReplaceView, 5),
      weighted(Op::RenameView, 19),
      weighted(Op::DropView, 5),
      weighted(Op::LoadTable, 6, Choice::TravelByVersion),
      weighted(Op::LoadChangelog, 3),
      weighted(Op::PruneColumns, 3, Choice::MetadataColumns),
      weighted(Op::ListSnapshots, 12),
      weighted(Op::SupportsColumnChange, 3, Choice::Evolution),
      weighted(Op::HoldTable, 1, Choice::TableVersions),
      weighted(Op::InvalidateTable, 1),
      weighted(Op::InvalidateView, 1),
      weighted(Op::Reopen, 2),
  };
  return kWeightedOps;
}

bool isOffered(const SequenceBuilder& builder, const WeightedOp& move) {
  const Session& session = builder.session();
  const bool confined = !session.options().confinement.within.empty();
  return session.offers(move.op) && !(confined && describe(move.op).takes(args::kNamespace)) &&
         (!describe(move.op).takes(args::kLoadMode) ||
          describe(session.info().dialect).hasLoadModes);
}

bool isLacking(const SequenceBuilder& builder, const WeightedOp& move) {
  const Choices& choices = builder.session().profile.choices;
  return choices.is(move.wants, way::kNo) &&
         !(move.op == Op::LoadTable && choices.is(Choice::TravelByTimestamp, way::kYes));
}

Weights drawWeights(const SequenceBuilder& builder) {
  Weights weights(moves().size());
  for (std::size_t index = 0; index < moves().size(); ++index) {
    const WeightedOp& move = moves()[index];
    if (isOffered(builder, move)) {
      weights[index] =
          move.weight *
          builder.dice().oneOf({isBasicCreation(move.op) ? 4U : 0U, 4U, 4U, 4U, 4U, 12U}) /
          (isLacking(builder, move) ? 8 : 1);
    }
  }
  return weights;
}

Weights definitionWeights(const SequenceBuilder& builder) {
  Weights weights(moves().size());
  for (std::size_t index = 0; index < moves().size(); ++index) {
    const WeightedOp& move = moves()[index];
    const bool onTopic =
        move.wants != Choice::Nothing || describe(move.op).takes(args::kTable | args::kContext);
    // These store or load a definition anew, and may lose what the changes have made of it.
    const bool carries = move.op == Op::CommitData || move.op == Op::InvalidateTable;
    const bool occasional =
        move.op == Op::CreateNamespace || move.op == Op::RenameTable || move.op == Op::Reopen;
    const unsigned factor = move.op == Op::AlterTable ? 32
                            : onTopic || carries      ? 4
                            : occasional              ? 1
                                                      : 0;
    weights[index] =
        isOffered(builder, move) && !isLacking(builder, move) ? move.weight * factor : 0;
  }
  return weights;
}

Weights weighFor(const SequenceBuilder& builder, Weights weights) {
  Kinds present = 0;
  std::size_t relations = 0;
  std::size_t missingNamespaces = 0;
  for (const PooledName& pooled : builder.pool().names()) {
    present |= pooled.exists() ? pooled.holds : Kinds{0};
    relations += pooled.exists() && !pooled.isNamespace() ? 1 : 0;
    missingNamespaces += !pooled.exists() && pooled.isNamespace() && !pooled.phantom ? 1 : 0;
  }
  const bool homeless = (present & kind::kNamespace) == 0;
  for (std::size_t index = 0; index < moves().size(); ++index) {
    const WeightedOp& move = moves()[index];
    if (move.op == Op::CreateNamespace) {
      weights[index] = missingNamespaces == 0 ? weights[index] / 8
                                              : weights[index] * (homeless                ? 100
                                                                  : missingNamespaces > 1 ? 4
                                                                                          : 1);
    } else if (move.needs != 0 && (present & move.needs) == 0) {
      weights[index] /= 12;
    } else if (isBasicCreation(move.op)) {
      weights[index] *= relations < 3 ? 3 : 1;
    }
  }
  return weights;
}

}  // namespace catspec
