// The fixed sequences of a search: that they stay in their scope, and that a campaign shares them.
#include "catspec/properties/generate/programme.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "catspec/impls/memory/memory.h"
#include "catspec/model/text.h"
#include "catspec/properties/generate/rapidcheck_dice.h"
#include "catspec/properties/generate/roll_call/roll_call.h"
#include "catspec/properties/probe/probe.h"

namespace catspec {
namespace {

/// A probed `memory`, on which sequences are played one at a time.
class Rehearsal {
 public:
  explicit Rehearsal(Dialect dialect = Dialect::Spark, const SessionOptions& options = {})
      : catalog_(withNamespace(openMemory(dialect), options.confinement.within)),
        session_(*catalog_, options) {
    probe(session_, [](const Sequence& /*sequence*/) {});
  }

  /// The calls that `play` makes, none of which may be accused or kept from the catalog.
  std::vector<std::string> callsOf(const std::function<void(SequenceBuilder&)>& play) {
    Sequence sequence(session_);
    Experience experience;
    Dice dice = diceFrom(randomFor(1, 0));
    SequenceBuilder builder(sequence, experience, dice);
    const std::uint64_t before = session_.calls();
    play(builder);
    EXPECT_EQ(session_.calls() - before, sequence.steps().size());
    EXPECT_TRUE(sequence.incidents().empty());
    std::vector<std::string> calls;
    for (const Step& step : sequence.steps()) {
      calls.push_back(std::string(nameOf(step.call.op)) + " " + show(step.call.ident.ns) + " " +
                      step.call.ident.name + " " + show(step.call.ns));
    }
    return calls;
  }

 private:
  static std::unique_ptr<Catalog> withNamespace(std::unique_ptr<Catalog> catalog,
                                                const Namespace& ns) {
    if (!ns.empty()) {
      catalog->answer({.op = Op::Initialize, .name = "catspec"});
      catalog->answer({.op = Op::CreateNamespace, .ns = ns});
    }
    return catalog;
  }

  std::unique_ptr<Catalog> catalog_;
  Session session_;
};

/// Every sequence that the searches of one campaign take from the programme.
std::multiset<std::vector<std::string>> playedBy(std::uint64_t parts) {
  constexpr std::uint64_t kAllIsDue = 1'000'000;
  constexpr std::uint64_t kMostCalls = 3000;
  Rehearsal rehearsal;
  std::multiset<std::vector<std::string>> played;
  for (std::uint64_t part = 0; part < parts; ++part) {
    Programme programme({part, parts});
    const auto playNext = [&](SequenceBuilder& builder) {
      programme.playWhatIsDue(builder, kAllIsDue, kMostCalls);
    };
    for (auto calls = rehearsal.callsOf(playNext); !calls.empty();
         calls = rehearsal.callsOf(playNext)) {
      played.insert(calls);
    }
  }
  return played;
}

TEST(Programme, TheSearchesOfACampaignPlayEachSequenceOnceBetweenThem) {
  const auto whole = playedBy(1);
  EXPECT_GT(whole.size(), 200);
  EXPECT_TRUE(playedBy(3) == whole);
}

TEST(RollCall, EveryTurnMakesCallsWhereAllIsAllowed) {
  SessionOptions options;
  options.confinement.unsafeNames = true;
  Rehearsal rehearsal(Dialect::Spark, options);
  for (const roll_call::Turn& turn : roll_call::turns()) {
    EXPECT_GT(rehearsal.callsOf(turn).size(), 3) << "turn " << &turn - roll_call::turns().data();
  }
}

TEST(RollCall, KeepsToALentNamespaceAndToSafeNames) {
  SessionOptions options;
  options.confinement.within = {"lent"};
  for (const Dialect dialect : {Dialect::Spark, Dialect::Paimon}) {
    Rehearsal rehearsal(dialect, options);
    EXPECT_GT(std::ranges::count_if(
                  roll_call::turns(),
                  [&](const roll_call::Turn& turn) { return !rehearsal.callsOf(turn).empty(); }),
              100);
  }
}

}  // namespace
}  // namespace catspec
