// Putting stored runs together.
#pragma once

#include <cstdint>
#include <vector>

#include "catspec/cli/reports/files/stored_run.h"

namespace catspec::cli {

/// What becomes of a campaign that lacks some of its shards.
enum class MissingShards : std::uint8_t { Fail, Note };

/// One report for each catalog, in the order in which they first come. Two runs are on one catalog
/// if they share the dialect and either the target or the product. A run that comes twice is
/// counted once, and no report passes unless each of its runs does.
std::vector<StoredRun> mergeByCatalog(const std::vector<StoredRun>& runs,
                                      MissingShards missing = MissingShards::Fail);

}  // namespace catspec::cli
