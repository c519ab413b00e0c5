// Telling the user what a run found: on the terminal and, if asked, in files.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "catspec/properties/report.h"

namespace catspec::cli {

/// The most shards that a campaign can have.
inline constexpr unsigned kMostShards = 1'000'000;

/// Which part of a campaign a run is, as in `--shard 2/4`.
struct Shard {
  /// Counted from 1.
  unsigned index = 1;
  unsigned count = 1;
};

/// One of the runs that a merged report is made of.
struct MergedRun {
  /// Empty for a trace that was judged as recorded.
  std::string id;
  std::uint64_t seed = 0;
  std::optional<Shard> shard;
};

struct Publication {
  /// Where the reports go; empty for the terminal alone.
  std::filesystem::path folder;
  /// The target as words for a shell, for the line that replays a finding; may be empty.
  std::string against;
  /// Whether the calls came from traces, so that unreached rules are to be expected. A report
  /// without a run id counts as such anyway.
  bool replayed = false;
  /// Empty unless the report is a merged one.
  std::vector<MergedRun> runs;
  /// Set if the report is that of one shard.
  std::optional<Shard> shard;
  /// Whether the terminal shows known causes like any other, and not in a line each.
  bool showsKnownInFull = false;
  /// What stands for `against` if a config file gave the target or its flags; else empty. It starts
  /// with `--config`, or with a target that was typed.
  std::string configured;
};

/// Makes the folder, if one is given, so that a run fails before it starts rather than after.
/// Throws UsageError.
void prepareOutputFolder(const std::filesystem::path& folder);

/// Removes the reports of an earlier run from the folder, if one is given, so that a run which
/// never ends leaves no verdict. The files of its findings stay until there are new reports. Throws
/// UsageError.
void discardVerdict(const std::filesystem::path& folder);

/// Writes the report's files into `publication.folder`, in place of an earlier run's. Throws
/// UsageError.
void writeReportFiles(const Report& report, const Publication& publication);

/// Prints the report and writes its files, if there is a folder. Throws UsageError, or
/// std::system_error if it could not be printed; the files are then written all the same.
void publish(const Report& report, const Publication& publication);

}  // namespace catspec::cli
