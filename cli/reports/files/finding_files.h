// The folder findings/: each finding's trace and reproduction.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "catspec/properties/report.h"

namespace catspec::cli {

/// Where one of the report's findings has its trace, from the report's folder:
/// `findings/RULE.jsonl`, with the operation and the mismatch added where several findings break
/// one rule, and a number where several faults have even those alike.
std::string tracePathOf(const Report& report, const Finding& finding);

/// The same with the extension of the finding's reproduction, which it must have.
std::string reproductionPathOf(const Report& report, const Finding& finding);

/// The same for its SQL script, which it must have.
std::string sqlPathOf(const Report& report, const Finding& finding);

/// `-2` for the report's second finding with that signature, and so on; empty for the first.
std::string ordinalOf(const Report& report, const Finding& finding);

/// Whether a reproduction may have this extension, given with its dot.
bool isProgramExtension(std::string_view extension);

/// Writes the files of every finding under `folder`. Throws UsageError.
void writeFindingFiles(const Report& report, const std::filesystem::path& folder);

/// Removes the files of findings that the report does not have. They are told from the user's own
/// files by their names.
void removeOtherFindingFiles(const Report& report, const std::filesystem::path& folder);

}  // namespace catspec::cli
