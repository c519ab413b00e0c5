// Simulated clients of the memory catalog, each of which is always in a call.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "catspec/model/contract/step.h"
#include "catspec/properties/report.h"
#include "catspec/traces/files/trace_header.h"

namespace catspec::busy {

enum class Workload : std::uint8_t {
  /// Each client has `tables` of its own, in one namespace for all. Of the calls, 40% load a table,
  /// 20% alter one, 6% create, rename or drop one, 1% list them and the rest ask what exists.
  OwnTables,
  /// All share `tables`. 50% load one, 25% set one of its 4 properties and the rest ask what
  /// exists.
  HotTables,
  /// All share `tables` names. Half of the calls create, alter, rename or drop a table.
  HotNames,
  /// Namespaces, views, tables, columns, data and versions, under a few names.
  Everything,
};

/// What the catalog does wrong, once.
enum class Fault : std::uint8_t {
  /// An `alterTable` is acknowledged and not carried out.
  LostUpdate,
  /// A load shows the table as it was before its last change.
  StaleRead,
  /// A table that exists is said to have been created.
  DoubleCreate,
  /// `tableExists` gives the opposite.
  WrongExistence,
  /// A listing lacks a table.
  ShortListing,
};

struct Simulation {
  Workload workload = Workload::HotTables;
  std::size_t calls = 0;
  std::uint64_t seed = 1;
  int clients = 8;
  std::size_t tables = 4;
  Dialect dialect = Dialect::Spark;
  /// Whether the reply to a write shows the table.
  bool showsTables = true;
  /// Whether `Everything` has names that differ only in case.
  bool hasTwins = true;
  /// Of a thousand writes, how many lose their reply. A third each take effect at once, never, and
  /// up to `lateness` calls afterwards.
  unsigned lostPerMille = 0;
  std::size_t lateness = 10;
  /// If not 0, the first write lasts as long as so many calls.
  std::size_t slowCall = 0;
  /// It strikes the first call that it can from `faultFrom` on.
  std::optional<Fault> fault;
  std::size_t faultFrom = 0;
};

/// About so many microseconds pass with each call of 8 clients.
inline constexpr Micros kTimePerCall = 69;
/// The namespace of the workloads but `Everything`.
inline const Namespace kSales{"sales"};
/// One of the shared tables.
Identifier hotTable(std::size_t number);

/// Gives each step as it ends, after the set-up of client 0. The result is the timing of the step
/// that the fault struck.
std::optional<Timing> simulate(const Simulation& simulation,
                               const std::function<void(Step)>& record);

struct Recording {
  TraceHeader header;
  std::vector<Step> steps;
  /// The index of the step that the fault struck.
  std::optional<std::size_t> faulty;
};

/// A step as a file has it, which is cheaper to move about.
struct TimedLine {
  Timing timing;
  std::string text;
};

TimedLine lineFor(const Step& step);
TraceHeader headerFor(const Simulation& simulation);
Recording record(const Simulation& simulation);
/// Replays it from a file, in which the step at index 0 is line 2.
Report replay(const TraceHeader& header, const std::vector<TimedLine>& lines);
Report replay(const Recording& recording);
/// The lines of the findings that are about the catalog's state, each signature's first.
std::vector<Position> accusedLines(const Report& report);

}  // namespace catspec::busy
