// Replay against the exhaustive search for an order, on histories that are short enough for that.
#include <gtest/gtest.h>

#include <random>

#include "catspec/properties/races/history.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/replay/premises.h"
#include "full_run.h"
#include "properties/busy/busy_clients.h"

namespace catspec::busy {
namespace {

std::string textOf(const Recording& recording) {
  std::string text = encodeTraceHeader(recording.header);
  for (const Step& step : recording.steps) {
    text += "\n" + encodeStep(step);
  }
  return text;
}

/// Twins in a catalog that was not seen from its start leave the judge unsure, and how unsure
/// depends on the order in which it is asked. `isExact` keeps them apart.
Recording shortHistory(std::uint64_t seed, bool isExact) {
  std::mt19937_64 random(seed);
  constexpr std::array kWorkloads{Workload::HotTables, Workload::HotNames, Workload::Everything,
                                  Workload::Everything};
  Simulation simulation{.workload = kWorkloads[random() % kWorkloads.size()],
                        .calls = 12 + random() % 50,
                        .seed = seed,
                        .clients = 2 + static_cast<int>(random() % 5),
                        .tables = 1 + random() % 3,
                        .showsTables = random() % 2 == 0,
                        .lostPerMille = random() % 3 == 0 ? 80U : 0U};
  if (simulation.workload == Workload::Everything && random() % 4 == 0) {
    simulation.dialect = Dialect::Paimon;
  }
  const bool empty = random() % 3 != 0;
  simulation.hasTwins = empty || !isExact;
  Recording recording = record(simulation);
  recording.header.empty = empty;
  if (random() % 4 == 0) {
    // A coarse clock, by which many calls begin just as others end.
    for (Step& step : recording.steps) {
      step.timing->start = 1 + step.timing->start / 200;
      step.timing->end = 1 + step.timing->end / 200;
    }
  }
  return recording;
}

/// Gives a step the reply that another of its operation got. False if that changes nothing.
bool alterOneReply(Recording& recording, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<Step>& steps = recording.steps;
  for (int attempt = 0; attempt < 100; ++attempt) {
    Step& step = steps[random() % steps.size()];
    const Step& other = steps[random() % steps.size()];
    if (step.call.op == other.call.op && step.reply != other.reply &&
        !other.reply->hasUnknownEffect()) {
      step.reply = other.reply;
      return true;
    }
  }
  return false;
}

TEST(ShortTraces, ALegalOneIsNeverAccusedAndSeldomInconclusive) {
  const std::uint64_t seeds = isFullRun() ? 4'000 : 200;
  std::vector<std::uint64_t> inconclusive;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    const Recording recording = shortHistory(seed, false);
    const Report report = replay(recording);
    ASSERT_FALSE(report.failure) << *report.failure;
    for (const Finding& finding : report.findings) {
      ASSERT_EQ(finding.signature().severity(), Severity::Advice)
          << "seed " << seed << ", line " << finding.sighting->lines.back() << ": "
          << describe(finding.signature().rule).id << " " << finding.violation.detail << "\n"
          << textOf(recording);
    }
    if (report.inconclusive > 0) {
      inconclusive.push_back(seed);
    }
  }
  EXPECT_LE(inconclusive.size(), seeds / 500) << testing::PrintToString(inconclusive);
}

/// The two differ in rare cases. The exhaustive search holds no two top-level namespaces to one
/// profile, and they draw the line differently between a caller's property key and the catalog's
/// when its first write and its first showing overlap.
TEST(ShortTraces, AnAlteredOneGetsTheVerdictOfTheExhaustiveSearch) {
  const std::uint64_t seeds = isFullRun() ? 5'000 : 120;
  int legal = 0;
  int illegal = 0;
  std::vector<std::uint64_t> stricter;
  std::vector<std::uint64_t> laxer;
  for (std::uint64_t seed = 0; seed < seeds; ++seed) {
    Recording recording = shortHistory(seed, true);
    if (!alterOneReply(recording, seed)) {
      continue;
    }
    const races::HistoryVerdict expected = races::judgeHistory(
        premisesOf(recording.header), recording.steps, {.effort = 10'000, .anomalies = 1});
    if (expected.anomalies.empty() && expected.inconclusive > 0) {
      continue;
    }
    ++(expected.isLegal() ? legal : illegal);
    const Report report = replay(recording);
    if ((accusedLines(report).empty() && report.inconclusive == 0) != expected.isLegal()) {
      (expected.isLegal() ? stricter : laxer).push_back(seed);
    }
  }
  EXPECT_LE(stricter.size(), seeds / 250) << testing::PrintToString(stricter);
  EXPECT_LE(laxer.size(), seeds / 1'000) << testing::PrintToString(laxer);
  EXPECT_GT(legal, 20);
  EXPECT_GT(illegal, 20);
}

TEST(ShortTraces, ATwinInFlightHidesNoDoubleCreate) {
  Recording recording{headerFor({})};
  recording.header.empty = false;
  for (int client = 0; const char* const name : {"a", "A", "a"}) {
    ++client;
    recording.steps.push_back(
        {{.op = Op::CreateNamespace, .ns = {name}}, Reply::ok(), Timing{client, 1, 1 + client}});
  }
  EXPECT_EQ(accusedLines(replay(recording)), std::vector<Position>{4});
}

}  // namespace
}  // namespace catspec::busy
