// Judging the traces of 8 busy clients: what it costs, and what share of planted faults it finds.
//
// The clients are simulated on `memory`, and each is always in a call. The workloads range from 25
// tables for each client to one table for all. A trace with a planted fault has 2,000 calls.
#include <benchmark/benchmark.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "bench/peak_memory.h"
#include "catspec/properties/races/history.h"
#include "catspec/properties/replay/recorded.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/replay/premises.h"
#include "properties/busy/busy_clients.h"
#include "traces/scratch_file.h"

namespace catspec::busy {
namespace {

constexpr Simulation kOwnTables{.workload = Workload::OwnTables, .tables = 25};
constexpr Simulation kHotTables{.workload = Workload::HotTables, .tables = 4};
constexpr Simulation kOneTable{.workload = Workload::HotTables, .tables = 1};
constexpr Simulation kHotNames{.workload = Workload::HotNames, .tables = 6};
constexpr Simulation kLostReplies{.workload = Workload::HotTables, .lostPerMille = 10};
constexpr Simulation kSlowCall{.workload = Workload::HotTables, .slowCall = 50'000};

/// In a process of its own, since the memory catalog keeps every version of each table.
void writeTrace(const Simulation& simulation, const std::string& path) {
  if (const pid_t writer = fork(); writer != 0) {
    waitpid(writer, nullptr, 0);
    return;
  }
  std::ofstream out(path);
  out << encodeTraceHeader(headerFor(simulation)) << '\n';
  simulate(simulation, [&out](const Step& step) { out << encodeStep(step) << '\n'; });
  out.close();
  _exit(0);
}

/// From the file to the report. The argument is the number of calls.
void judge(benchmark::State& state, Simulation simulation) {
  simulation.calls = static_cast<std::size_t>(state.range(0));
  const ScratchFile file;
  writeTrace(simulation, file.path());
  const std::filesystem::path path = file.path();
  resetPeakMemory();
  while (state.KeepRunning()) {
    const Report report = judgeRecorded({&path, 1});
    if (report.failure || !report.findings.empty() || !report.undecided.empty() ||
        report.calls != simulation.calls) {
      state.SkipWithError("the trace was not judged clean to its end");
    }
  }
  state.SetItemsProcessed(state.range(0) * state.iterations());
  state.counters["peak_MiB"] = peakMemoryInMiB();
  state.counters["file_MiB"] = static_cast<double>(file_size(path) >> 20U);
}

/// Plants the fault that is the argument, once in each of 40 traces. One that is not reported is
/// `legal` if the exhaustive search finds an order too, `missed` if that finds there is none,
/// and `unknown` if that gives up.
void plant(benchmark::State& state, Simulation simulation) {
  simulation.calls = 2'000;
  simulation.fault = static_cast<Fault>(state.range(0));
  std::vector<std::int64_t> distances;
  for (const char* const name :
       {"planted", "found", "inconclusive", "legal", "missed", "unknown"}) {
    state.counters[name] = 0;
  }
  while (state.KeepRunning()) {
    ++simulation.seed;
    simulation.faultFrom = 500 + simulation.seed * 20;
    const Recording recording = record(simulation);
    if (!recording.faulty) {
      continue;
    }
    ++state.counters["planted"];
    const Report report = replay(recording);
    if (const std::vector<Position> lines = accusedLines(report); !lines.empty()) {
      ++state.counters["found"];
      distances.push_back(std::abs(static_cast<std::int64_t>(lines[0] - 2 - *recording.faulty)));
    } else if (report.inconclusive > 0) {
      ++state.counters["inconclusive"];
    } else {
      const auto verdict =
          races::judgeHistory(premisesOf(recording.header), recording.steps, {.anomalies = 1});
      ++state.counters[verdict.isLegal()           ? "legal"
                       : verdict.anomalies.empty() ? "unknown"
                                                   : "missed"];
    }
  }
  if (!distances.empty()) {
    std::ranges::sort(distances);
    state.counters["median_lines_off"] = static_cast<double>(distances[distances.size() / 2]);
    state.counters["most_lines_off"] = static_cast<double>(distances.back());
  }
}

void lengths(benchmark::internal::Benchmark* benchmark) {
  benchmark->Arg(100'000)->Arg(1'000'000)->Iterations(1)->Unit(benchmark::kMillisecond);
}

void faults(benchmark::internal::Benchmark* benchmark) {
  benchmark->ArgName("fault")->DenseRange(0, std::to_underlying(Fault::ShortListing));
  benchmark->Iterations(40)->Unit(benchmark::kMillisecond);
}

BENCHMARK_CAPTURE(judge, ownTables, kOwnTables)->Apply(lengths);
BENCHMARK_CAPTURE(judge, hotTables, kHotTables)->Apply(lengths);
BENCHMARK_CAPTURE(judge, oneTable, kOneTable)->Apply(lengths);
BENCHMARK_CAPTURE(judge, hotNames, kHotNames)->Apply(lengths);
BENCHMARK_CAPTURE(judge, lostReplies, kLostReplies)->Apply(lengths);
BENCHMARK_CAPTURE(judge, slowCall, kSlowCall)->Apply(lengths);
BENCHMARK_CAPTURE(plant, ownTables, kOwnTables)->Apply(faults);
BENCHMARK_CAPTURE(plant, hotTables, kHotTables)->Apply(faults);
BENCHMARK_CAPTURE(plant, hotNames, kHotNames)->Apply(faults);

}  // namespace
}  // namespace catspec::busy
