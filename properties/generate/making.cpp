#include "catspec/properties/generate/making.h"

#include <algorithm>

#include "catspec/properties/generate/inquiries.h"
#include "catspec/properties/generate/reads.h"
#include "catspec/properties/generate/writes.h"

namespace catspec {
namespace {

/// Tries a refused batch one change at a time.
void retrySingly(SequenceBuilder& builder) {
  const Step& step = builder.sequence().steps().back();
  const std::size_t subject = *builder.lastWrite().subject;
  const std::vector<Change> batch = step.call.changes;
  for (const Change& change : batch) {
    Proposal single = builder.aim(Op::AlterTable, subject);
    single.call.changes = {change};
    builder.perform(std::move(single));
    if (!builder.lastWrite().tookEffect) {
      return;
    }
  }
}

/// The bugs that outlast many calls take more watching, so a write gets more reads as a run ages.
std::vector<Proposal> warmCaches(SequenceBuilder& builder, const Proposal& write,
                                 unsigned readRate) {
  constexpr std::size_t kCallsForAnotherRead = 1000;
  constexpr std::size_t kMostReads = 12;
  const std::size_t most = std::min(1 + builder.age() / kCallsForAnotherRead, kMostReads);
  std::vector<Proposal> reads;
  while (reads.size() < most) {
    std::optional<Proposal> read =
        readBefore(builder, write, reads.empty() && builder.dice().chance(3 * readRate));
    if (!read) {
      break;
    }
    reads.push_back(std::move(*read));
  }
  return reads;
}

void writeAndReadBack(SequenceBuilder& builder, Op op, unsigned readRate) {
  Dice& dice = builder.dice();
  std::optional<Proposal> write = proposeWrite(builder, op);
  if (!write || builder.avoids(*write)) {
    return;
  }
  const std::vector<Proposal> warmed =
      readRate > 0 ? warmCaches(builder, *write, readRate) : std::vector<Proposal>();
  const bool isBatch = op == Op::AlterTable && write->call.changes.size() > 1;
  const Reply* const reply = builder.perform(std::move(*write));
  if (reply == nullptr) {
    return;
  }
  // A situation that is new must not go by unobserved, and one that is stale needs little watching.
  const unsigned rarity = builder.lastWrite().rarity;
  const unsigned interest = readRate == 0 ? 0 : rarity >= 24 ? 3 : rarity >= 6 ? 2 : 1;
  const bool showedItself = reply->get<Table>() != nullptr || reply->get<View>() != nullptr;
  if (isBatch && builder.sequence().lastVerdict().refused && dice.chance(25 + 25 * interest)) {
    retrySingly(builder);
  }
  for (const Proposal& read :
       std::span(warmed).first(builder.lastWrite().tookEffect ? warmed.size() : 0)) {
    readAgain(builder, read);
  }
  if (dice.chance(std::min(10 + (showedItself ? 12 : 27) * interest, 100U))) {
    readSubjects(builder);
  }
  for (unsigned count = 0; count < readRate; ++count) {
    if (dice.chance((op == Op::AlterTable ? 4 : 14) * interest)) {
      readAround(builder);
    }
  }
}

/// In how many cases of a hundred a move meets its preconditions. A rename has the most to break.
unsigned shareMeantToWork(Op op) {
  if (op == Op::AlterTable || op == Op::CreateNamespace || !describe(op).writes) {
    return 90;
  }
  return describe(op).takes(args::kTo) ? 66 : 78;
}

}  // namespace

void make(SequenceBuilder& builder, Op op, unsigned readRate) {
  builder.meantToWork = builder.dice().chance(shareMeantToWork(op));
  if (describe(op).writes) {
    writeAndReadBack(builder, op, readRate);
  } else {
    inquire(builder, op);
  }
  builder.focus.reset();
  builder.destination.reset();
}

}  // namespace catspec
