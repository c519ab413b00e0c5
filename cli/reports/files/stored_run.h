// Reading an output folder back.
#pragma once

#include <filesystem>
#include <vector>

#include "catspec/cli/reports/publish.h"

namespace catspec::cli {

/// A report with all that is needed to publish it again. `publication.folder` is where it was read,
/// and `publication.runs` is never empty.
struct StoredRun {
  Report report;
  Publication publication;
};

/// The report in a folder with its traces and reproductions, or each report of a comparison. It
/// reads nothing outside the folder. Throws FormatError, which names the file and the cause.
std::vector<StoredRun> readOutputFolder(const std::filesystem::path& folder);

}  // namespace catspec::cli
