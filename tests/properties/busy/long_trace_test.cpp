// Traces of busy clients that are longer than the look-ahead.
#include <gtest/gtest.h>

#include <algorithm>
#include <ranges>

#include "catspec/model/contract/mark.h"
#include "catspec/properties/replay/online/call_stream.h"
#include "catspec/properties/session/calls.h"
#include "catspec/traces/codec/format_error.h"
#include "full_run.h"
#include "properties/busy/busy_clients.h"
#include "traces/scratch_file.h"

namespace catspec::busy {
namespace {

using calls::at;

const std::size_t kLong = isFullRun() ? 100'000 : 3'000;
const Identifier kQuiet{kSales, "quiet"};
const Identifier kMoved{kSales, "moved"};
const Reply kLost = Reply::failure(ErrorClass::Unknown, {}, Attribution::Transient);
/// A time by which the set-up is over.
constexpr Micros kEarly = 3'000;

/// `passed`, or what stands in the way of that.
std::string outcomeOf(const Report& report) {
  std::string text = report.failure.value_or("");
  for (const Finding& finding : report.findings) {
    text += std::string(describe(finding.signature().rule).id) + " at " +
            std::to_string(finding.sighting->lines.back()) + ": " + finding.violation.detail + "\n";
  }
  for (const std::string& note : report.notes) {
    text += note.contains("inconclusive") ? note + "\n" : "";
  }
  return text.empty() && report.undecided.empty() ? "passed" : text;
}

Call setOn(const Identifier& table, const std::string& key, const std::string& value) {
  return calls::alter(table, {calls::setProperty(key, value)});
}

std::vector<TimedLine> linesOf(const Simulation& simulation, bool withListings) {
  std::vector<TimedLine> lines;
  simulate(simulation, [&](const Step& step) {
    if (withListings || step.call.op != Op::ListTables) {
      lines.push_back(lineFor(step));
    }
  });
  return lines;
}

/// A busy trace, with further calls on tables that its clients leave alone.
class Interleaved {
 public:
  Interleaved() {
    // Only the listings would notice those tables.
    static const std::vector<TimedLine> kBackground = linesOf({.calls = kLong}, false);
    lines_ = kBackground;
    end_ = lines_.back().timing.end;
    add(10, kEarly, kEarly + 1, calls::create(Op::CreateTable, kQuiet));
  }

  /// A time near the end.
  [[nodiscard]] Micros late() const { return end_ - 5'000; }

  /// Puts a step where a recorder would, and gives its line so far.
  Position add(int client, Micros start, Micros end, Call call, Reply reply = Reply::ok()) {
    const auto place =
        std::ranges::upper_bound(lines_, end, {}, [](const auto& it) { return it.timing.end; });
    const Position line = place - lines_.begin() + 2;
    lines_.insert(place, lineFor({std::move(call), std::move(reply), Timing{client, start, end}}));
    return line;
  }

  Position load(Micros time, Properties shown, const Identifier& table = kQuiet) {
    const Table loaded{{.columns = {calls::column("x")}, .properties = std::move(shown)}};
    return add(10, time, time + 1, at(Op::LoadTable, table), Reply::ok(loaded));
  }

  void declare(Properties profile) { header_.profile = std::move(profile); }
  [[nodiscard]] Report judged() const { return replay(header_, lines_); }

 private:
  TraceHeader header_ = headerFor({});
  std::vector<TimedLine> lines_;
  Micros end_ = 0;
};

TEST(LegalBusyTrace, IsPassedWhateverItsClientsDo) {
  for (const Simulation& simulation : std::vector<Simulation>{
           {.workload = Workload::OwnTables, .calls = kLong, .tables = 20},
           {.workload = Workload::HotTables, .calls = kLong, .tables = 1},
           {.workload = Workload::HotTables, .calls = kLong, .showsTables = false},
           {.workload = Workload::HotNames, .calls = kLong, .tables = 6},
           {.workload = Workload::Everything, .calls = kLong},
           {.workload = Workload::Everything, .calls = kLong, .dialect = Dialect::Paimon}}) {
    Recording recording = record(simulation);
    for (const bool empty : {true, false}) {
      recording.header.empty = empty;
      const Report report = replay(recording);
      EXPECT_EQ(accusedLines(report), std::vector<Position>{}) << outcomeOf(report);
      EXPECT_EQ(report.inconclusive, 0U) << outcomeOf(report);
      EXPECT_EQ(report.calls, kLong);
    }
  }
}

TEST(LegalBusyTrace, IsPassedWithLostReplies) {
  for (const Workload workload : {Workload::OwnTables, Workload::HotTables, Workload::HotNames}) {
    EXPECT_EQ(outcomeOf(replay(record({.workload = workload, .calls = kLong, .lostPerMille = 20}))),
              "passed");
  }
}

TEST(LegalBusyTrace, IsNotAccusedHoweverLateItsLostWritesTakeEffect) {
  for (const Workload workload : {Workload::HotTables, Workload::HotNames, Workload::Everything}) {
    const Report report = replay(
        record({.workload = workload, .calls = kLong, .lostPerMille = 20, .lateness = 2'000}));
    EXPECT_EQ(accusedLines(report), std::vector<Position>{}) << outcomeOf(report);
  }
}

TEST(LegalBusyTrace, IsPassedInAnyOrderOfItsLinesAndWithAVerySlowCall) {
  const TraceHeader header = headerFor({});
  std::vector<TimedLine> lines = linesOf({.calls = kLong, .slowCall = kLong * 3 / 4}, true);
  EXPECT_EQ(outcomeOf(replay(header, lines)), "passed");
  std::ranges::stable_sort(lines, {}, [](const TimedLine& it) { return it.timing.start; });
  EXPECT_EQ(outcomeOf(replay(header, lines)), "passed");
  std::ranges::stable_sort(lines, {}, [](const TimedLine& it) { return it.timing.client; });
  EXPECT_EQ(outcomeOf(replay(header, lines)), "passed");
  std::ranges::reverse(lines);
  const Report reversed = replay(header, lines);
  EXPECT_EQ(outcomeOf(reversed), "passed");
  EXPECT_EQ(reversed.calls, kLong);
}

TEST(BusyTrace, IsRefusedIfItHasLostLinesByItsSecondReading) {
  std::string text;
  for (const TimedLine& line : linesOf({.calls = kLong}, true) | std::views::reverse) {
    text.append(line.text).push_back('\n');
  }
  const ScratchFile file(text);
  online::CallStream calls(file.path(), {});
  const auto readThrough = [&calls] {
    while (calls.next({})) {
    }
  };
  readThrough();
  ASSERT_TRUE(calls.isSpoiled());
  ASSERT_FALSE(calls.failure());

  std::filesystem::resize_file(file.path(), text.find('\n') + 1);
  calls.startAgain();
  readThrough();

  ASSERT_TRUE(calls.failure());
  EXPECT_THROW(std::rethrow_exception(calls.failure()), FormatError);
}

TEST(BusyTrace, EitherOfTwoWritesMayHaveWonButOnlyOne) {
  const auto showing = [](const std::string& first, const std::string& second) {
    Interleaved trace;
    trace.add(10, kEarly + 10, kEarly + 20, setOn(kQuiet, "p", "one"));
    trace.add(11, kEarly + 11, kEarly + 21, setOn(kQuiet, "p", "two"));
    trace.add(10, kEarly + 30, kEarly + 40, calls::rename(Op::RenameTable, kQuiet, kMoved));
    trace.load(trace.late(), {{"p", first}}, kMoved);
    const Position line = trace.load(trace.late() + 10, {{"p", second}}, kMoved);
    const Report report = trace.judged();
    return accusedLines(report) == std::vector{line} ? "accused" : outcomeOf(report);
  };
  EXPECT_EQ(showing("one", "one"), "passed");
  EXPECT_EQ(showing("two", "one"), "accused");
}

TEST(BusyTrace, ManyOpenOrdersDoNotMultiply) {
  Interleaved trace;
  const auto table = [](std::size_t it) { return Identifier{kSales, calls::serialName('q', it)}; };
  constexpr std::size_t kTables = 30;
  for (std::size_t index = 0; index < kTables; ++index) {
    const Micros now = kEarly + 100 * static_cast<Micros>(index + 1);
    trace.add(10, now, now + 1, calls::create(Op::CreateTable, table(index)));
    trace.add(10, now + 10, now + 20, setOn(table(index), "p", "one"));
    trace.add(11, now + 10, now + 20, setOn(table(index), "p", "two"));
    if (index > 0) {
      // It ties the two tables together for a moment.
      trace.add(12, now + 5, now + 30,
                calls::rename(Op::RenameTable, table(index - 1), table(index)), kLost);
      trace.add(10, now + 40, now + 41, at(Op::TableExists, table(index - 1)), Reply::ok(true));
    }
  }
  trace.load(trace.late(), {{"p", "one"}}, table(kTables - 1));
  trace.load(trace.late() + 10, {{"p", "two"}}, table(kTables - 2));
  EXPECT_EQ(outcomeOf(trace.judged()), "passed");
}

TEST(BusyTrace, ASlowWriteShowsLongBeforeItsLineButNotBeforeItsStart) {
  for (const Micros start : {kEarly + 10, kEarly + 30}) {
    Interleaved trace;
    trace.add(10, kEarly + 2, kEarly + 3, setOn(kQuiet, "p", "old"));
    const Position line = trace.load(kEarly + 20, {{"p", "slow"}});
    trace.add(11, start, trace.late(), setOn(kQuiet, "p", "slow"));
    EXPECT_EQ(accusedLines(trace.judged()),
              start == kEarly + 10 ? std::vector<Position>{} : std::vector{line});
  }
}

TEST(BusyTrace, ASlowReadIsJudged) {
  for (const bool exists : {true, false}) {
    Interleaved trace;
    const Position line =
        trace.add(11, kEarly + 10, trace.late(), at(Op::TableExists, kQuiet), Reply::ok(exists));
    EXPECT_EQ(accusedLines(trace.judged()), exists ? std::vector<Position>{} : std::vector{line});
  }
}

/// A lost write, and then so many loads without its effect that it is no longer followed.
Interleaved withDormantWrite(Call lost) {
  Interleaved trace;
  trace.add(10, kEarly + 2, kEarly + 3, setOn(kQuiet, "p", "old"));
  trace.add(11, kEarly + 4, kEarly + 5, std::move(lost), kLost);
  for (Micros time = kEarly + 10; time < kEarly + 500; time += 10) {
    trace.load(time, {{"p", "old"}});
  }
  return trace;
}

TEST(BusyTrace, ALostWriteMayTakeEffectMuchLaterButOnce) {
  Interleaved trace = withDormantWrite(setOn(kQuiet, "p", "lost"));
  trace.load(trace.late(), {{"p", "lost"}});
  trace.add(10, trace.late() + 10, trace.late() + 11, setOn(kQuiet, "p", "new"));
  EXPECT_EQ(outcomeOf(trace.judged()), "passed");
  const Position again = trace.load(trace.late() + 20, {{"p", "lost"}});
  EXPECT_EQ(accusedLines(trace.judged()), std::vector{again});
}

TEST(BusyTrace, ALostWriteMayHaveComeBeforeOneThatEndedWhileItWasRead) {
  Interleaved trace = withDormantWrite(setOn(kQuiet, "p", "lost"));
  const Micros late = trace.late();
  const Table loaded{{.columns = {calls::column("x")}, .properties = {{"p", "lost"}}}};
  trace.add(11, late, late + 20, at(Op::LoadTable, kQuiet), Reply::ok(loaded));
  trace.add(12, late + 5, late + 10, setOn(kQuiet, "p", "new"));
  trace.load(late + 30, {{"p", "new"}});
  EXPECT_EQ(outcomeOf(trace.judged()), "passed");
  trace.add(10, late + 40, late + 41, setOn(kQuiet, "p", "newer"));
  const Position stale = trace.load(late + 50, {{"p", "new"}});
  EXPECT_EQ(accusedLines(trace.judged()), std::vector{stale});
}

TEST(BusyTrace, ALostWriteIsNotUsedUpByOneReadWhileAnEarlierOneIsUnderWay) {
  Interleaved trace = withDormantWrite(setOn(kQuiet, "p", "lost"));
  const Micros late = trace.late();
  const Table loaded{{.columns = {calls::column("x")}, .properties = {{"p", "lost"}}}};
  trace.add(11, late, late + 40, at(Op::LoadTable, kQuiet), Reply::ok(loaded));
  trace.add(12, late + 5, late + 10, setOn(kQuiet, "q", "new"));
  trace.load(late + 20, {{"p", "lost"}, {"q", "new"}});
  EXPECT_EQ(accusedLines(trace.judged()), std::vector<Position>{});
}

TEST(BusyTrace, ALostWriteExcusesOnlyWhatItCouldHaveDone) {
  Interleaved trace = withDormantWrite(setOn(kQuiet, "p", "lost"));
  const Position line = trace.load(trace.late(), {{"p", "other"}});
  EXPECT_EQ(accusedLines(trace.judged()), std::vector{line});
}

TEST(BusyTrace, ALostWriteThatARenameMayHaveTakenAlongLeavesDoubt) {
  Interleaved trace = withDormantWrite(setOn(kQuiet, "p", "lost"));
  trace.add(10, kEarly + 600, kEarly + 601, calls::rename(Op::RenameTable, kQuiet, kMoved));
  const Position line = trace.load(trace.late(), {{"p", "lost"}}, kMoved);
  const Report report = trace.judged();
  EXPECT_TRUE(report.findings.empty());
  EXPECT_TRUE(outcomeOf(report).contains(":" + std::to_string(line) + ": inconclusive"));
}

TEST(BusyTrace, AnOutageIsNoAlarm) {
  Interleaved trace;
  for (Micros index = 0; index < 200; ++index) {
    trace.add(10, kEarly + 10 + 2 * index, kEarly + 11 + 2 * index,
              setOn(kQuiet, calls::serialName('k', index), "v"), kLost);
  }
  trace.load(trace.late(), {{calls::serialName('k', 3), "v"}, {calls::serialName('k', 199), "v"}});
  EXPECT_EQ(outcomeOf(trace.judged()), "passed");
}

TEST(BusyTrace, AMarkExcusesWhatOverlapsItHoweverLateItsLine) {
  Interleaved trace;
  trace.add(10, kEarly + 2, kEarly + 3, setOn(kQuiet, "p", "old"));
  trace.load(kEarly + 20, {{"p", "half"}});
  trace.add(11, kEarly + 10, trace.late(), callFor({Changed::Content, kSales, kQuiet.name}));
  trace.load(trace.late() + 10, {{"p", "new"}});
  trace.add(10, trace.late() + 20, trace.late() + 21, setOn(kQuiet, "p", "newer"));
  EXPECT_EQ(outcomeOf(trace.judged()), "passed");
  const Position stale = trace.load(trace.late() + 30, {{"p", "new"}});
  EXPECT_EQ(accusedLines(trace.judged()), std::vector{stale});
}

TEST(BusyTrace, ADeclaredCacheIsStaleUntilInvalidated) {
  Interleaved trace;
  trace.declare({{"caches", "yes"}});
  trace.add(11, kEarly + 10, kEarly + 11, setOn(kQuiet, "p", "new"));
  trace.load(trace.late(), {});
  EXPECT_EQ(outcomeOf(trace.judged()), "passed");
  trace.add(10, trace.late() + 10, trace.late() + 11, at(Op::InvalidateTable, kQuiet));
  const Position stale = trace.load(trace.late() + 20, {});
  EXPECT_EQ(accusedLines(trace.judged()), std::vector{stale});
}

TEST(BusyTrace, EachViolationIsReportedAtItsLineAndJudgingGoesOn) {
  Interleaved trace;
  const Micros half = trace.late() / 2;
  trace.add(10, kEarly + 10, kEarly + 20, setOn(kQuiet, "p", "v"));
  trace.add(11, kEarly + 11, kEarly + 21, setOn(kQuiet, "q", "v"));
  const Position lostUpdate = trace.load(kEarly + 5'000, {{"p", "v"}});
  trace.add(10, half, half + 10, calls::create(Op::CreateTable, kMoved));
  const Position doubleCreate =
      trace.add(11, half + 1, half + 11, calls::create(Op::CreateTable, kMoved));
  trace.add(10, half + 20, half + 21, at(Op::DropTable, kMoved), Reply::ok(true));
  const Position gone = trace.add(12, trace.late(), trace.late() + 1,
                                  at(Op::TableExists, {kSales, "never"}), Reply::ok(true));
  const Report report = trace.judged();
  EXPECT_EQ(accusedLines(report), (std::vector{lostUpdate, doubleCreate, gone}));
  EXPECT_TRUE(outcomeOf(report).contains("race.lost-update at " + std::to_string(lostUpdate)));
  EXPECT_TRUE(outcomeOf(report).contains("race.one-name at " + std::to_string(doubleCreate)));
  EXPECT_EQ(report.inconclusive, 0U);
}

TEST(BusyTrace, AFaultOfTheCatalogIsReportedAtItsLineAlone) {
  for (const Fault fault : {Fault::StaleRead, Fault::DoubleCreate, Fault::WrongExistence}) {
    const Recording recording = record({.workload = Workload::OwnTables,
                                        .calls = kLong,
                                        .fault = fault,
                                        .faultFrom = kLong * 2 / 3});
    const Report report = replay(recording);
    EXPECT_EQ(accusedLines(report), std::vector<Position>{recording.faulty.value() + 2})
        << outcomeOf(report);
  }
}

TEST(BusyTrace, WhereTheSearchGivesUpItSaysSoAndGoesOnAfterwards) {
  for (const int writers : {40, 600}) {
    Interleaved trace;
    Position first = 0;
    for (int client = 0; client < writers; ++client) {
      const Position line = trace.add(20 + client, kEarly + 10, kEarly + 20,
                                      setOn(kQuiet, "p", calls::serialName('v', client)));
      first = client == 0 ? line : first;
    }
    trace.load(kEarly + 15, {{"p", calls::serialName('v', 3)}});
    trace.load(kEarly + 5'000, {{"p", calls::serialName('v', 7)}});
    trace.add(10, trace.late(), trace.late() + 1, setOn(kQuiet, "p", "new"));
    const Position stale = trace.load(trace.late() + 10, {{"p", "old"}});
    const Report report = trace.judged();
    EXPECT_EQ(accusedLines(report), std::vector{stale});
    EXPECT_GE(report.inconclusive, writers);
    EXPECT_LE(report.inconclusive, writers + 50);
    EXPECT_EQ(report.undecided.size(), 1U);
    EXPECT_TRUE(outcomeOf(report).contains(std::to_string(first + 1)));
  }
}

}  // namespace
}  // namespace catspec::busy
