#include "catspec/properties/replay/order_search.h"

#include <algorithm>
#include <set>

#include "catspec/properties/races/history.h"

namespace catspec {
namespace {

constexpr const char* kGivenUp = "the search for an order of the calls was given up";

std::string hintFor(const Premises& premises, const Step& step, const Signature& signature) {
  std::string hint;
  if (signature.rule == Rule::CacheOtherClient &&
      (legalWays(Choice::Caches, premises.catalog.dialect) & way::kYes) != 0) {
    hint = "If the catalog is meant to cache, give it a profile with caches = yes.";
  }
  if (namesAnObject(step.call) && !violationAlone(premises.catalog, premises.profile, step)) {
    addSentence(hint, kSharedHint);
  }
  return hint;
}

}  // namespace

std::optional<Violation> violationAlone(const CatalogInfo& catalog, const Profile& profile,
                                        const Step& step) {
  return Judge({catalog, profile, false}).judge(step.call, *step.reply).violation;
}

void OrderSearch::observe(const Overlap& overlap) {
  const bool overlaps = overlap.isCut || overlap.steps.size() > 1;
  bool concurrent = overlaps;
  for (const JudgedStep& step : overlap.steps) {
    const Timing& timing = step.timing;
    concurrent = concurrent || client_.value_or(timing.client) != timing.client;
    client_ = timing.client;
    if (timing.end != 0) {
      disordered_ = disordered_ || timing.end < latestStart_;
      latestStart_ = std::max(latestStart_, timing.start);
    }
    orderIsOpen_ = orderIsOpen_ || overlap.isCut || (step.writes && (overlaps || step.isLost));
  }
  stepsSinceSettling_ += overlap.steps.size();
  lastCut_ = overlap.isCut ? overlap.steps.back().position : lastCut_;
  if (concurrent && concurrentFrom_ == 0) {
    concurrentFrom_ = overlap.steps.front().position;
  }
}

bool OrderSearch::isDue(bool atEnd) const {
  if (atEnd) {
    return !suspects_.empty() || (disordered_ && window_.isWhole());
  }
  return !suspects_.empty() && window_.isNearlyFull() && stepsSinceSettling_ > window_.size() / 2;
}

std::vector<Suspect> OrderSearch::settle(const CatalogInfo& catalog, bool atEnd) {
  const StepWindow::Content content = window_.content();
  const bool whole = window_.isWhole();
  const bool caches = premises_.profile.choices.is(Choice::Caches, way::kYes);
  std::vector<Suspect> convicted;
  if (!whole && !orderIsOpen_ && !caches) {
    std::ranges::copy_if(suspects_, std::back_inserter(convicted), [](const Suspect& it) {
      return it.violation.symptom.op != Op::HeldTable;
    });
  } else if (whole && (atEnd || lastCut_ == 0)) {
    search(premises_, content);
  } else if (!caches && !content.steps.empty() && lastCut_ < content.positions.front()) {
    search({catalog, premises_.profile, false}, content);
  } else {
    for (const Suspect& suspect : suspects_) {
      doubt(suspect.position, "the calls of other clients reach too far around it");
    }
  }
  suspects_.clear();
  settledUpTo_ = content.positions.empty() ? settledUpTo_ : content.positions.back();
  stepsSinceSettling_ = 0;
  return convicted;
}

void OrderSearch::search(const Premises& premises, const StepWindow::Content& content) {
  const auto& [steps, positions] = content;
  races::HistoryVerdict verdict = races::judgeHistory(premises, steps);
  std::ranges::transform(tally_.report.hits, verdict.hits, tally_.report.hits.begin(),
                         [](auto one, auto other) { return std::max(one, other); });
  // The replies have been counted once already, in the order of the file.
  LeniencyCounts& counts = tally_.report.leniencies;
  for (const Leniency leniency : kEveryLeniency) {
    counts.add(leniency,
               std::max(counts[leniency], verdict.leniencies[leniency]) - counts[leniency]);
  }
  std::vector<races::Anomaly>& anomalies = verdict.anomalies;
  std::ranges::move(verdict.blemishes, std::back_inserter(anomalies));
  std::ranges::sort(anomalies, {}, &races::Anomaly::step);
  std::set<Position> accused;
  for (const races::Anomaly& anomaly : anomalies) {
    const Position position = positions[anomaly.step];
    accused.insert(position);
    if (position < concurrentFrom_ || position <= settledUpTo_ ||
        !tally_.sightings.count(anomaly.violation.signature, file_, lineOf(position))) {
      continue;
    }
    const std::vector<std::size_t> shown = races::excerptFor(premises, steps, anomaly);
    Finding finding = races::findingOf(premises, steps, anomaly, shown);
    Excerpt excerpt{.trace = std::move(finding.trace),
                    .hint = hintFor(premises, steps[anomaly.step], anomaly.violation.signature)};
    for (const std::size_t step : shown) {
      excerpt.lines.push_back(lineOf(positions[step]));
    }
    tally_.sightings.illustrate(std::move(finding.violation), file_, std::move(excerpt));
  }
  // No line is suspect in their own order, but the times rule that order out.
  if (verdict.inconclusive > 0 && suspects_.empty() && accused.empty()) {
    doubt(concurrentFrom_ != 0 ? concurrentFrom_ : positions.front(), kGivenUp);
  }
  for (const auto& [position, violation] : suspects_) {
    if (accused.contains(position)) {
      continue;
    }
    if (verdict.inconclusive > 0) {
      doubt(position, kGivenUp);
    } else if (!window_.isWhole() &&
               (violation.because.empty() || violation.because.front() < positions.front())) {
      doubt(position, "calls overlapped and the lines that bear on it are too far back");
    }
  }
}

void OrderSearch::doubt(Position position, const std::string& reason) {
  tally_.doubts.add(file_, lineOf(position), "inconclusive, since " + reason);
}

}  // namespace catspec
