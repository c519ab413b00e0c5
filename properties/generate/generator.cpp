#include "catspec/properties/generate/generator.h"

#include "catspec/properties/generate/epilogue.h"
#include "catspec/properties/generate/inquiries.h"
#include "catspec/properties/generate/making.h"
#include "catspec/properties/generate/moves.h"
#include "catspec/properties/generate/opportunities.h"
#include "catspec/properties/generate/reads.h"
#include "catspec/properties/generate/related_names.h"

namespace catspec {
namespace {

constexpr std::size_t kEarlyCalls = 1500;

}  // namespace

void Generator::play(Sequence& sequence, Dice& dice, std::uint64_t mostCalls,
                     const std::function<bool()>& isOver) {
  SequenceBuilder builder(sequence, experience_, dice);
  if (programme_ && programme_->playWhatIsDue(builder, calls_, mostCalls)) {
    calls_ += sequence.steps().size();
    return;
  }
  // By now the bugs that most sequences show have been found, and those left need more to meet.
  const bool late = builder.age() >= kEarlyCalls;
  const bool onDefinitions = dice.chance(late ? 36 : 26) && builder.offers(Op::AlterTable);
  const Weights weights = onDefinitions ? definitionWeights(builder) : drawWeights(builder);
  if (onDefinitions) {
    builder.contents().enrich();
  }
  const unsigned readRate = onDefinitions ? 1U : dice.oneOf({0U, 1U, 2U, 2U, 2U, 3U});
  const bool asksAboutTheCatalog = dice.chance(12);
  const auto goesOn = [&] {
    return !sequence.isCorrupted() && sequence.steps().size() < mostCalls && !(isOver && isOver());
  };
  if (asksAboutTheCatalog) {
    inquire(builder, Op::Name);
  }
  if (!onDefinitions && goesOn() && dice.chance(70)) {
    setUpRelatedNames(builder);
  }
  for (std::size_t left = 18 + dice.below(30) + (onDefinitions ? 15 : 0); left > 0 && goesOn();
       --left) {
    const Op op = moves()[dice.weighted(weighFor(builder, weights))].op;
    make(builder, op, readRate);
    for (int count = 0;
         count < (onDefinitions ? 0 : 2) && goesOn() && seizeAnOpportunity(builder, readRate);
         ++count) {
    }
  }
  if (goesOn()) {
    dropOneOfEachPair(builder);
    if (dice.chance(late ? 70 : 15)) {
      playEpilogue(builder);
    }
    if (dice.chance(asksAboutTheCatalog || late ? 60 : 25)) {
      inquire(builder, Op::Reopen);
    }
    readEverything(builder);
    if (asksAboutTheCatalog) {
      inquire(builder, Op::Name);
    }
    if (asksAboutTheCatalog && dice.chance(50)) {
      inquire(builder, Op::Reopen);
      inquire(builder, Op::Name);
    }
  }
  calls_ += sequence.steps().size();
}

}  // namespace catspec
