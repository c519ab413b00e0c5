// Whether the runs of a merged report make up whole campaigns.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "catspec/cli/reports/publish.h"

namespace catspec::cli {

/// `2/4`.
std::string labelOf(const Shard& shard);

/// A sentence that names the shards that are missing, if any are. Of N shards, each must have been
/// run with as many seeds as the others.
std::optional<std::string> missingShardsOf(std::span<const MergedRun> runs);

/// A sentence that names the shards that were run more than once with one seed, if any were.
std::optional<std::string> doubledShardsOf(std::span<const MergedRun> runs);

}  // namespace catspec::cli
