// The search in a window, which release 0.1.0 installed and programs may still use.
#include <gtest/gtest.h>

#include "catspec/properties/replay/order_search.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/replay/premises.h"
#include "properties/busy/busy_clients.h"

namespace catspec::busy {
namespace {

/// The lines at which it finds a deviation.
std::vector<Position> searchInWindow(const Recording& recording) {
  const Premises premises = premisesOf(recording.header);
  Judge judge(premises);
  OverlapFinder overlaps;
  Position position = 0;
  for (std::size_t line = 2; const Step& step : recording.steps) {
    position = positionAfter(position, line++);
    const auto violation = judge.judge(step.call, *step.reply, position).violation;
    overlaps.add({position, encodeStep(step), *step.timing, describe(step.call.op).writes, false,
                  violation ? std::make_unique<Violation>(*violation) : nullptr});
  }
  const std::string file = "t.jsonl";
  StepWindow window;
  Tally tally;
  OrderSearch search(premises, window, file, tally);
  while (std::optional<Overlap> overlap = overlaps.take(true)) {
    search.observe(*overlap);
    for (JudgedStep& step : overlap->steps) {
      if (step.violation) {
        search.suspect({step.position, *step.violation});
      }
      window.add(step.position, step.text, &step == &overlap->steps.front());
    }
  }
  EXPECT_TRUE(search.isDue(true));
  EXPECT_TRUE(search.settle(judge.catalog(), true).empty());
  tally.report.findings = tally.sightings.findings();
  return accusedLines(tally.report);
}

TEST(ReleasedSearch, StillClearsAndConvictsSuspects) {
  Simulation simulation{.calls = 150};
  EXPECT_EQ(searchInWindow(record(simulation)), std::vector<Position>{});
  simulation.fault = Fault::WrongExistence;
  const Recording faulty = record(simulation);
  EXPECT_EQ(searchInWindow(faulty), std::vector<Position>{faulty.faulty.value() + 2});
}

}  // namespace
}  // namespace catspec::busy
