// How long it takes to judge a history of 1,000 calls from 8 clients.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <array>
#include <random>

#include "catspec/impls/memory/memory.h"
#include "catspec/properties/races/history.h"
#include "catspec/properties/races/plain_objects.h"

namespace catspec::races {
namespace {

constexpr int kBenchClients = 8;
constexpr std::size_t kBenchCalls = 1'000;

/// Half of them are writes, all to six names in one namespace, so the history has one part.
Call randomCall(std::mt19937& random, std::size_t mark) {
  const auto name = [&] { return atHome(calls::serialName('t', random() % 6)); };
  const Identifier ident = name();
  switch (random() % 12) {
    case 0:
    case 1: return createMarked(Op::CreateTable, ident, mark);
    case 2:
    case 3: return calls::alter(ident, {markedProperty(mark)});
    case 4: return calls::rename(Op::RenameTable, ident, name());
    case 5: return calls::at(Op::DropTable, ident);
    case 6: return calls::at(Op::TableExists, ident);
    case 7: return calls::on(Op::ListTables, kHome);
    default: return calls::at(Op::LoadTable, ident);
  }
}

/// Every client is always in a call, which the memory catalog answers at a random moment of it.
std::vector<Step> busyHistory(Catalog& catalog, std::mt19937& random) {
  std::array<Micros, kBenchClients> clocks{};
  std::vector<std::pair<Micros, Timing>> moments;
  while (moments.size() < kBenchCalls) {
    auto* const idle = std::ranges::min_element(clocks);
    const Micros start = *idle + 1;
    *idle = start + 100 + static_cast<Micros>(random() % 900);
    moments.emplace_back(start + static_cast<Micros>(random()) % (*idle - start),
                         Timing{static_cast<int>(idle - clocks.begin()), start, *idle});
  }
  std::ranges::sort(moments, {}, &std::pair<Micros, Timing>::first);
  std::vector<Step> steps;
  for (const auto& [moment, timing] : moments) {
    const Call call = randomCall(random, steps.size());
    steps.push_back({call, catalog.answer(call), timing});
  }
  return steps;
}

/// The argument is the seed. A history is made illegal by a last read that finds a table nobody
/// made.
void judgeBusyHistory(benchmark::State& state, bool legal) {
  const auto catalog = openMemory();
  const Premises premises{.catalog = *catalog->answer({.op = Op::Initialize}).get<CatalogInfo>(),
                          .namespaces = {kHome}};
  catalog->answer(calls::on(Op::CreateNamespace, kHome));
  std::mt19937 random(state.range(0));
  std::vector<Step> steps = busyHistory(*catalog, random);
  if (!legal) {
    steps.push_back({calls::at(Op::TableExists, atHome("never")), Reply::ok(true)});
  }
  for ([[maybe_unused]] auto _ : state) {
    const HistoryVerdict verdict = judgeHistory(premises, steps);
    if (legal ? !verdict.isLegal() : verdict.anomalies.size() != 1) {
      state.SkipWithError(verdict.inconclusive > 0 ? "inconclusive" : "the verdict is wrong");
    }
  }
}

BENCHMARK_CAPTURE(judgeBusyHistory, legal, true)->DenseRange(1, 3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(judgeBusyHistory, illegal, false)
    ->DenseRange(1, 3)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace catspec::races

BENCHMARK_MAIN();
