#include "catspec/cli/reports/merge/shards.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

namespace catspec::cli {
namespace {

constexpr std::size_t kMostShardsNamed = 8;

/// The seeds that each shard was run with, by its index.
using SeedsByShard = std::map<unsigned, std::multiset<std::uint64_t>>;

/// By the number of shards.
std::map<unsigned, SeedsByShard> campaignsOf(std::span<const MergedRun> runs) {
  std::map<unsigned, SeedsByShard> campaigns;
  for (const MergedRun& run : runs) {
    if (run.shard) {
      campaigns[run.shard->count][run.shard->index].insert(run.seed);
    }
  }
  return campaigns;
}

std::size_t distinctSeeds(const std::multiset<std::uint64_t>& seeds) {
  return std::set(seeds.begin(), seeds.end()).size();
}

/// `Shard 2/4`, or `Shards 2/4, 3/4`.
std::string namesOfShards(const std::vector<Shard>& shards) {
  std::string names = shards.size() == 1 ? "Shard " : "Shards ";
  const std::size_t named = std::min(shards.size(), kMostShardsNamed);
  for (std::size_t index = 0; index < named; ++index) {
    names += (index == 0 ? "" : ", ") + labelOf(shards[index]);
  }
  return named == shards.size() ? names
                                : fmt::format("{} and {} more", names, shards.size() - named);
}

}  // namespace

std::string labelOf(const Shard& shard) { return fmt::format("{}/{}", shard.index, shard.count); }

std::optional<std::string> missingShardsOf(std::span<const MergedRun> runs) {
  std::vector<Shard> missing;
  bool severalSeeds = false;
  for (const auto& [count, seeds] : campaignsOf(runs)) {
    std::size_t most = 0;
    for (const auto& shard : seeds) {
      most = std::max(most, distinctSeeds(shard.second));
    }
    for (unsigned index = 1; index <= count; ++index) {
      const auto shard = seeds.find(index);
      if (shard == seeds.end() || distinctSeeds(shard->second) < most) {
        missing.push_back({index, count});
        severalSeeds = severalSeeds || most > 1;
      }
    }
  }
  if (missing.empty()) {
    return std::nullopt;
  }
  return fmt::format("{} {} missing{}.", namesOfShards(missing), missing.size() == 1 ? "is" : "are",
                     severalSeeds ? " for some seed" : "");
}

std::optional<std::string> doubledShardsOf(std::span<const MergedRun> runs) {
  std::vector<Shard> doubled;
  for (const auto& [count, seeds] : campaignsOf(runs)) {
    for (const auto& [index, ofShard] : seeds) {
      if (distinctSeeds(ofShard) < ofShard.size()) {
        doubled.push_back({index, count});
      }
    }
  }
  if (doubled.empty()) {
    return std::nullopt;
  }
  return fmt::format("{} ran more than once with one seed, so the same sequences count again.",
                     namesOfShards(doubled));
}

}  // namespace catspec::cli
