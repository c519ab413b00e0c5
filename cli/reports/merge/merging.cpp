#include "catspec/cli/reports/merge/merging.h"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <set>
#include <tuple>

#include "catspec/cli/reports/merge/shards.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {
namespace {

bool isSameCatalog(const Report& left, const Report& right) {
  return !neverAnswered(left) && !neverAnswered(right) &&
         left.catalog.dialect == right.catalog.dialect &&
         (left.target == right.target || (hasOwnProduct(left) && hasOwnProduct(right) &&
                                          left.catalog.product == right.catalog.product));
}

/// For each run, the index of the one that stands for its catalog.
std::vector<std::size_t> leadersOf(const std::vector<StoredRun>& runs) {
  std::vector<std::size_t> leaders(runs.size());
  std::iota(leaders.begin(), leaders.end(), std::size_t{0});
  for (std::size_t later = 0; later < runs.size(); ++later) {
    for (std::size_t earlier = 0; earlier < later; ++earlier) {
      if (isSameCatalog(runs[earlier].report, runs[later].report)) {
        const std::size_t from = leaders[later];
        const std::size_t to = leaders[earlier];
        std::ranges::replace(leaders, from, to);
      }
    }
  }
  // A run that got no answer knows no dialect, so it only follows another with its target.
  for (std::size_t index = 0; index < runs.size(); ++index) {
    for (std::size_t other = 0; neverAnswered(runs[index].report) && other < runs.size(); ++other) {
      if (runs[other].report.target == runs[index].report.target &&
          (other < index || !neverAnswered(runs[other].report))) {
        leaders[index] = leaders[other];
        break;
      }
    }
  }
  return leaders;
}

/// Adds to `runs` those of `part` that are new, and takes the counts from a part with none.
void countOnce(StoredRun& part, std::vector<MergedRun>& runs) {
  std::size_t repeated = 0;
  for (const MergedRun& run : part.publication.runs) {
    if (!run.id.empty() && std::ranges::count(runs, run.id, &MergedRun::id) > 0) {
      ++repeated;
    } else {
      runs.push_back(run);
    }
  }
  if (repeated == part.publication.runs.size()) {
    part.report.calls = 0;
    part.report.hits = {};
    part.report.leniencies = {};
    part.report.goals = {};
    part.report.inconclusive = 0;
    part.report.unanswered = 0;
    part.report.migration.reset();
    part.report.nowFailing = 0;
    part.report.invariantTallies.clear();
  } else if (repeated > 0) {
    part.report.notes.push_back(
        fmt::format("{} shares {} with another report, so some calls and hits are counted twice.",
                    part.publication.folder.string(), counted(repeated, "run")));
  }
}

void noteDifferences(const Report& first, Report& other) {
  if (first.catalog.product != other.catalog.product) {
    other.notes.push_back(fmt::format("The runs name different products: {} and {}.",
                                      first.catalog.product, other.catalog.product));
  }
  for (std::size_t index = 0; index < kChoiceCount; ++index) {
    const auto choice = static_cast<Choice>(index);
    if (!isObserved(choice) && legalWays(choice, first.catalog.dialect) != 0 &&
        !first.profile.choices.mayBe(choice, other.profile.choices[choice])) {
      other.notes.push_back(
          fmt::format("The runs disagree on {}; the profile has the first.", nameOf(choice)));
    }
  }
}

/// A rule stays skipped only if every run skipped it. Those runs' hits on it say nothing.
RuleSet settleSkipped(std::vector<StoredRun>& parts) {
  RuleSet skipped;
  parts.front().report.skipped.forEach([&](Rule rule) {
    if (std::ranges::all_of(parts, [rule](const StoredRun& part) {
          return neverAnswered(part.report) || part.report.skipped.contains(rule);
        })) {
      skipped.insert(rule);
    }
  });
  for (StoredRun& part : parts) {
    part.report.skipped.forEach(
        [&part](Rule rule) { part.report.hits[static_cast<std::size_t>(rule)] = 0; });
  }
  return skipped;
}

/// What an earlier merge said of the shards need not be true of this one.
void forgetShardRemarks(StoredRun& part) {
  const std::optional<std::string> missing = missingShardsOf(part.publication.runs);
  const std::optional<std::string> doubled = doubledShardsOf(part.publication.runs);
  if (part.report.failure == missing) {
    part.report.failure.reset();
  }
  std::erase_if(part.report.notes,
                [&](const std::string& note) { return note == missing || note == doubled; });
}

void remarkOnShards(StoredRun& whole, MissingShards policy) {
  if (std::optional<std::string> missing = missingShardsOf(whole.publication.runs)) {
    if (policy == MissingShards::Fail && !whole.report.failure) {
      whole.report.failure = std::move(missing);
    } else {
      whole.report.notes.push_back(std::move(*missing));
    }
  }
  if (std::optional<std::string> doubled = doubledShardsOf(whole.publication.runs)) {
    whole.report.notes.push_back(std::move(*doubled));
  }
}

StoredRun mergeOneCatalog(std::vector<StoredRun> parts) {
  if (parts.size() == 1) {
    return std::move(parts.front());
  }
  // The first describes the catalog, and a merged report must come before the runs in it.
  std::ranges::stable_sort(parts, std::greater(), [](const StoredRun& part) {
    return std::tuple(!neverAnswered(part.report), part.publication.runs.size(),
                      !part.publication.replayed);
  });
  const RuleSet skipped = settleSkipped(parts);
  std::vector<MergedRun> runs;
  for (StoredRun& part : parts) {
    countOnce(part, runs);
    if (part.report.failure && part.publication.runs.size() == 1) {
      part.report.failure = part.publication.folder.string() + ": " + *part.report.failure;
    }
  }

  StoredRun whole = std::move(parts.front());
  Report& report = whole.report;
  for (StoredRun& part : std::span(parts).subspan(1)) {
    if (neverAnswered(part.report)) {
      part.report.profile = report.profile;
    } else {
      noteDifferences(report, part.report);
      report.confined = report.confined && part.report.confined;
      whole.publication.replayed = whole.publication.replayed && part.publication.replayed;
      report.run = report.run.empty() ? part.report.run : report.run;
    }
    report.merge(std::move(part.report));
  }
  const std::set<std::string> leftovers(report.leftovers.begin(), report.leftovers.end());
  report.leftovers.assign(leftovers.begin(), leftovers.end());
  report.skipped = skipped;
  report.sortFindings();
  whole.publication.shard = runs.size() == 1 ? runs.front().shard : std::nullopt;
  whole.publication.runs = std::move(runs);
  return whole;
}

}  // namespace

std::vector<StoredRun> mergeByCatalog(const std::vector<StoredRun>& runs, MissingShards missing) {
  const std::vector<std::size_t> leaders = leadersOf(runs);
  std::vector<StoredRun> catalogs;
  std::set<std::size_t> done;
  for (const std::size_t leader : leaders) {
    if (done.insert(leader).second) {
      std::vector<StoredRun> parts;
      for (std::size_t index = 0; index < runs.size(); ++index) {
        if (leaders[index] == leader) {
          forgetShardRemarks(parts.emplace_back(runs[index]));
        }
      }
      remarkOnShards(catalogs.emplace_back(mergeOneCatalog(std::move(parts))), missing);
    }
  }
  return catalogs;
}

}  // namespace catspec::cli
