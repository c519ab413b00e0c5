#include "catspec/properties/generate/moves.h"

namespace catspec {
namespace {

constexpr auto kMoves = std::to_array<WeightedOp>({
    {Op::CreateNamespace, 8},
    {Op::AlterNamespace, 8, kind::kNamespace},
    {Op::DropNamespace, 8, kind::kNamespace},
    {Op::CreateTable, 14},
    {Op::CreateTableLike, 3, kind::kTable},
    {Op::AlterTable, 12, kind::kTable},
    {Op::RenameTable, 22, kind::kTable},
    {Op::DropTable, 6, kind::kTable},
    {Op::PurgeTable, 3, kind::kTable},
    {Op::CommitData, 4, kind::kTable},
    {Op::CreateBranch, 6, kind::kTable},
    {Op::CreateView, 11},
    {Op::ReplaceView, 5, kind::kView},
    {Op::CreateOrReplaceView, 5},
    {Op::RenameView, 19, kind::kView},
    {Op::DropView, 5, kind::kView},
    {Op::LoadTable, 6, kind::kTable, Choice::TravelByVersion},
    {Op::LoadChangelog, 3, kind::kTable},
    {Op::PruneColumns, 3, kind::kTable, Choice::MetadataColumns},
    {Op::ListSnapshots, 12, kind::kTable},
    {Op::SupportsColumnChange, 3, kind::kTable, Choice::Evolution},
    {Op::HoldTable, 1, kind::kTable, Choice::TableVersions},
    {Op::InvalidateTable, 1, kind::kTable},
    {Op::InvalidateView, 1, kind::kView},
    {Op::Reopen, 2, kind::kRelation},
});

}  // namespace

std::span<const WeightedOp> moves() { return kMoves; }

bool isOffered(const SequenceBuilder& builder, const WeightedOp& move) {
  const Session& session = builder.session();
  const bool confined = !session.options().confinement.within.empty();
  return session.offers(move.op) && !(confined && describe(move.op).takes(args::kNamespace)) &&
         (move.op != Op::LoadTable || session.info().dialect == Dialect::Spark);
}

bool isLacking(const SequenceBuilder& builder, const WeightedOp& move) {
  const Choices& choices = builder.session().profile.choices;
  return choices.is(move.wants, way::kNo) &&
         !(move.op == Op::LoadTable && choices.is(Choice::TravelByTimestamp, way::kYes));
}

Weights drawWeights(const SequenceBuilder& builder) {
  Weights weights(kMoves.size());
  for (std::size_t index = 0; index < kMoves.size(); ++index) {
    const WeightedOp& move = kMoves[index];
    const bool founds =
        move.op == Op::CreateNamespace || move.op == Op::CreateTable || move.op == Op::CreateView;
    if (isOffered(builder, move)) {
      weights[index] = move.weight * builder.dice().oneOf({founds ? 4U : 0U, 4U, 4U, 4U, 4U, 12U}) /
                       (isLacking(builder, move) ? 8 : 1);
    }
  }
  return weights;
}

Weights workshopWeights(const SequenceBuilder& builder) {
  Weights weights(kMoves.size());
  for (std::size_t index = 0; index < kMoves.size(); ++index) {
    const WeightedOp& move = kMoves[index];
    const bool onTopic = move.wants != Choice::Nothing || move.op == Op::CreateTableLike ||
                         move.op == Op::LoadChangelog || move.op == Op::CreateTable;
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
  for (std::size_t index = 0; index < kMoves.size(); ++index) {
    const WeightedOp& move = kMoves[index];
    if (move.op == Op::CreateNamespace) {
      weights[index] = missingNamespaces == 0 ? weights[index] / 8
                                              : weights[index] * (homeless                ? 100
                                                                  : missingNamespaces > 1 ? 4
                                                                                          : 1);
    } else if (move.needs != 0 && (present & move.needs) == 0) {
      weights[index] /= 12;
    } else if (move.op == Op::CreateTable || move.op == Op::CreateView) {
      weights[index] *= relations < 3 ? 3 : 1;
    }
  }
  return weights;
}

}  // namespace catspec
