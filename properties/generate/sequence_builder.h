// One sequence in the making: its names, its contents, and the choice among proposed calls.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "catspec/properties/generate/contents.h"
#include "catspec/properties/generate/name_pool.h"
#include "catspec/properties/generate/novelty.h"

namespace catspec {

/// A call that could be made next.
struct Proposal {
  Call call;
  /// Indices into the pool: the name that the call is aimed at, and its second name.
  std::optional<std::size_t> subject;
  std::optional<std::size_t> target;
  Situation situation;
  std::vector<Trait> traits;
};

/// What a run remembers from one sequence to the next.
struct Experience {
  Novelty novelty;
  /// What the catalog has accepted and refused so far.
  Acceptance tastes;
  Columns metadataColumns;
};

/// All that the moves of a sequence work with.
class SequenceBuilder {
 public:
  SequenceBuilder(Sequence& sequence, Experience& experience, Dice& dice);

  /// A call of `op` aimed at a name, with what is there described.
  [[nodiscard]] Proposal aim(Op op, std::size_t subject, bool travels = false) const;
  /// How many calls the run has chosen.
  [[nodiscard]] std::size_t age() const { return experience_.novelty.meetings(); }
  [[nodiscard]] const Novelty& novelty() const { return experience_.novelty; }

  /// While set, the name that the next move is aimed at, or that a rename goes to.
  std::optional<std::size_t> focus;
  std::optional<std::size_t> destination;
  /// Whether the next write is to meet its preconditions. This is drawn before novelty has its say,
  /// since there are far more ways to fail than to work.
  bool meantToWork = true;

  /// The most novel of `count` proposals; `propose` may give none.
  template <typename Propose>
  std::optional<Proposal> choose(int count, Propose propose) {
    std::optional<Proposal> best;
    float bestAppeal = -1;
    while (count-- > 0) {
      std::optional<Proposal> proposal = propose();
      const float appeal = proposal ? experience_.novelty.appeal(proposal->situation) : -1;
      if (appeal > bestAppeal) {
        best = std::move(proposal);
        bestAppeal = appeal;
      }
    }
    return best;
  }

  /// The most novel for `op` of `count` names that `draw` gives. This is cheaper than whole
  /// proposals.
  template <typename Draw>
  std::size_t chooseName(Op op, int count, Draw draw) {
    std::size_t best = focus.value_or(0);
    float bestAppeal = -1;
    while (!focus && count-- > 0) {
      const std::size_t index = draw();
      Situation situation(op);
      pool_.describe(index, 0, true, situation);
      if (const float appeal = experience_.novelty.appeal(situation); appeal > bestAppeal) {
        best = index;
        bestAppeal = appeal;
      }
    }
    return best;
  }

  /// Whether to hold back a write that is known to corrupt the catalog.
  bool avoids(const Proposal& proposal);
  /// Makes the call, if the catalog has it and the sequence can go on. The reply, or null, is valid
  /// until the next call.
  const Reply* perform(Proposal proposal);
  const Reply* perform(Call call) { return perform(Proposal{.call = std::move(call)}); }

  /// What the model knows of a name.
  [[nodiscard]] Entry entryAt(std::size_t index) const;
  [[nodiscard]] bool offers(Op op) const { return sequence_.session().offers(op); }
  [[nodiscard]] const Session& session() const { return sequence_.session(); }
  [[nodiscard]] const Sequence& sequence() const { return sequence_; }
  [[nodiscard]] const NamePool& pool() const { return pool_; }
  [[nodiscard]] Contents& contents() { return contents_; }
  [[nodiscard]] Dice& dice() const { return dice_; }

  /// The last write, with its call's definition left out, and whether it did its work.
  struct LastWrite {
    Op op = Op::Initialize;
    bool tookEffect = false;
    std::optional<std::size_t> subject;
    std::optional<std::size_t> target;
    Situation situation;
    /// How much of its situation was new to the run.
    unsigned rarity = 0;
  };
  [[nodiscard]] const LastWrite& lastWrite() const { return lastWrite_; }

  // Former names.
  [[deprecated, nodiscard]] const NamePool& cast() const { return pool_; }
  template <typename Draw>
  [[deprecated]] std::size_t chooseSpot(Op op, int count, Draw draw) {
    return chooseName(op, count, draw);
  }

 private:
  Sequence& sequence_;
  Experience& experience_;
  Dice& dice_;
  NamePool pool_;
  Contents contents_;
  LastWrite lastWrite_;
};

// Former names.
using Stage [[deprecated]] = SequenceBuilder;

}  // namespace catspec
