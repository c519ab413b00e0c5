// What --known and --write-known do to a check.
#pragma once

#include <chrono>
#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "catspec/cli/known/known_file.h"
#include "catspec/cli/known/matching.h"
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
  /// a file that cannot be written becomes the report's failure. `failOn` is given to the findings.
  void settle(Report& report, const CatalogFactory& open, const CheckOptions& options,
              Harm failOn = Harm::WrongError);

 private:
  /// One trace of an entry, and the findings that stand for it. With none, it is gone.
  struct Witness {
    const KnownDeviation* entry = nullptr;
    const KnownDeviation* stored = nullptr;
    std::vector<Finding> findings;
    bool isSettled = false;
  };

  static void lookAmongFindings(Witness& witness, const Report& report);
  static void runAgain(Session& session, Witness& witness, Report& report);
  Witness* nextToRunAgain(const Report& report);
  void consultCatalog(Report& report, const CatalogFactory& open, const CheckOptions& options);
  [[nodiscard]] bool isGone(const KnownDeviation& entry) const;
  /// By the entries of the file that the run is held to, or by all.
  [[nodiscard]] Accepted accepted(bool bindingOnly) const;
  [[nodiscard]] KnownFile withoutChoicesOfFixedFaults() const;
  [[nodiscard]] KnownFile rewritten(const Report& report) const;
  void write(Report& report) const;

  std::optional<KnownFile> binding_;
  std::filesystem::path toWrite_;
  /// What both files have.
  KnownFile earlier_;
  /// Those of `earlier_`.
  std::vector<Witness> witnesses_;
  /// What the probe alone settles, which no seed changes.
  std::optional<Choices> probed_;
};

}  // namespace catspec::cli
