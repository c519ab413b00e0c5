// What judging a long recorded trace costs, from its file to the report.
//
// The trace has one client and no deviation. It creates the tables, 100 to a namespace and four
// columns each. Then come 40% loadTable, 25% tableExists, 26% reads of the namespace, 6%
// alterTable, 2% a create, rename and drop, and 1% listTables. The figures are CPU time and peak
// resident memory.
#include <benchmark/benchmark.h>
#include <fmt/format.h>
#include <malloc.h>

#include <fstream>
#include <random>

#include "catspec/properties/replay/recorded.h"
#include "traces/scratch_file.h"

namespace catspec {
namespace {

constexpr std::size_t kTablesInANamespace = 100;
constexpr std::string_view kDefinition =
    R"("columns":[{"name":"id","type":"long","nullable":false},)"
    R"({"name":"customer","type":"string","nullable":true,"comment":"who paid"},)"
    R"j({"name":"total","type":"decimal(10,2)","nullable":true},)j"
    R"({"name":"day","type":"date","nullable":true}],)"
    R"("partitioning":[{"transform":"identity","columns":[["day"]]}])";

/// Writes what a recorder would see of jobs on a correct catalog: first the creation of all the
/// tables, then a mix of calls on tables that are picked evenly at random.
class Workload {
 public:
  Workload(const std::string& path, std::size_t tables) : out_(path), versions_(tables) {
    out_ << R"({"catspec":1,"dialect":"spark"})" << '\n';
  }

  void write(std::int64_t calls) {
    for (std::size_t table = 0; table < versions_.size(); ++table) {
      if (table % kTablesInANamespace == 0) {
        add(R"("op":"createNamespace","namespace":[{}],"properties":{{"team":"x"}},"ok":null)",
            namespaceOf(table));
      }
      create(identOf(table));
    }
    while (calls_ < calls) {
      addFromTheMix(random_() % versions_.size(), random_() % 100, calls - calls_);
    }
  }

 private:
  static std::string namespaceOf(std::size_t table) {
    return fmt::format(R"("sales_{}")", table / kTablesInANamespace);
  }
  static std::string identOf(std::size_t table, std::string_view stem = "orders") {
    return fmt::format(R"([{},"{}_{}"])", namespaceOf(table), stem, table);
  }

  template <typename... Values>
  void add(fmt::format_string<Values...> members, Values&&... values) {
    ++calls_;
    out_ << '{' << fmt::format(members, std::forward<Values>(values)...)
         << fmt::format(R"(,"client":0,"start":{},"end":{}}})", calls_ * 100, calls_ * 100 + 60)
         << '\n';
  }

  void create(const std::string& ident) {
    add(R"("op":"createTable","ident":{},"table":{{{},"properties":{{"batch":"0"}}}},"ok":null)",
        ident, kDefinition);
  }

  void addFromTheMix(std::size_t table, std::uint64_t percentile, std::int64_t room) {
    const std::string ident = identOf(table);
    if (percentile < 40) {
      add(R"("op":"loadTable","ident":{},"ok":{{{},"properties":{{"batch":"{}","owner":"etl"}},)"
          R"("id":"id-{}","version":"{}"}})",
          ident, kDefinition, versions_[table], table, versions_[table]);
    } else if (percentile < 60) {
      add(R"("op":"tableExists","ident":{},"ok":true)", ident);
    } else if (percentile < 65) {
      add(R"("op":"tableExists","ident":{},"ok":false)", identOf(table, "missing"));
    } else if (percentile < 85) {
      add(R"("op":"loadNamespaceMetadata","namespace":[{}],"ok":{{"team":"x"}})",
          namespaceOf(table));
    } else if (percentile < 91 || room < 3) {
      add(R"("op":"namespaceExists","namespace":[{}],"ok":true)", namespaceOf(table));
    } else if (percentile < 97) {
      add(R"("op":"alterTable","ident":{},)"
          R"("changes":[{{"change":"setProperty","key":"batch","value":"{}"}}],"ok":null)",
          ident, ++versions_[table]);
    } else if (percentile < 99) {
      create(identOf(table, "staged"));
      add(R"("op":"renameTable","ident":{},"to":{},"ok":null)", identOf(table, "staged"),
          identOf(table, "daily"));
      add(R"("op":"dropTable","ident":{},"ok":true)", identOf(table, "daily"));
    } else {
      list(table - table % kTablesInANamespace);
    }
  }

  void list(std::size_t first) {
    std::string idents = identOf(first);
    for (std::size_t table = first + 1; table < first + kTablesInANamespace; ++table) {
      idents += "," + identOf(table);
    }
    add(R"("op":"listTables","namespace":[{}],"ok":[{}])", namespaceOf(first), idents);
  }

  std::ofstream out_;
  std::vector<int> versions_;
  std::mt19937_64 random_{1};
  std::int64_t calls_ = 0;
};

void resetPeakMemory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

double peakMemoryInMiB() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes / 1024;
}

void judgeFile(benchmark::State& state) {
  const std::int64_t calls = state.range(0);
  const ScratchFile file;
  Workload(file.path(), static_cast<std::size_t>(state.range(1))).write(calls);
  const std::vector<std::filesystem::path> traces{file.path()};
  resetPeakMemory();
  while (state.KeepRunning()) {
    const Report report = judgeRecorded(traces);
    if (report.failure || !report.findings.empty() || std::cmp_not_equal(report.calls, calls)) {
      state.SkipWithError("the trace was not judged clean to its end");
    }
  }
  state.SetItemsProcessed(calls * state.iterations());
  state.counters["peak_MiB"] = peakMemoryInMiB();
  state.counters["file_MiB"] = static_cast<double>(file_size(traces.front()) >> 20U);
}

BENCHMARK(judgeFile)
    ->ArgNames({"calls", "tables"})
    ->Args({1'000'000, 10'000})
    ->Args({1'000'000, 100'000})
    ->Args({1'000'000, 1'000})
    ->Args({3'000'000, 1'000})
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace catspec
