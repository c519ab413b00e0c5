// What --known and --write-known do to a check.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <set>

#include "catspec/cli/known/known_file.h"
#include "catspec/properties/check.h"

namespace catspec::cli {

/// The known-deviations files of one run: the one that it is held to, and the one that it writes.
/// Neither bears on the search, so the seed that wrote a file gives the same findings under it.
class Baseline {
 public:
  /// Either path may be empty. Reads both files, so that a run fails before it starts rather than
  /// after. Throws FormatError or UsageError.
  Baseline(const std::filesystem::path& toRead, std::filesystem::path toWrite);

  /// How much of a run's `time` to keep for `settle`, which may have to start the catalog again.
  [[nodiscard]] std::chrono::milliseconds timeNeeded(std::chrono::milliseconds time,
                                                     std::chrono::milliseconds startUp) const;

  /// Runs again the traces of the entries that the search missed, marks the known findings, adds
  /// regressions and notes, and writes the new file if the run was whole. A catalog that is lost or
  /// a file that cannot be written becomes the report's failure.
  void settle(Report& report, const CatalogFactory& open, const CheckOptions& options);

 private:
  void consultCatalog(Report& report, const CatalogFactory& open, const CheckOptions& options);
  void recheckEntry(Session& session, const KnownDeviation& entry, Report& report);
  [[nodiscard]] KnownFile rewritten(const Report& report) const;
  void write(Report& report) const;

  std::optional<KnownFile> binding_;
  std::filesystem::path toWrite_;
  /// What both files have.
  KnownFile earlier_;
  std::set<Signature> gone_;
  /// What the probe alone settles, which no seed changes.
  std::optional<Choices> probed_;
};

}  // namespace catspec::cli
