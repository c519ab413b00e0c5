#include "catspec/properties/replay/recorded_findings.h"

#include <algorithm>
#include <ranges>

#include "catspec/model/contract/roles.h"
#include "catspec/properties/races/blame.h"
#include "catspec/properties/races/hearing.h"
#include "catspec/properties/races/losers.h"
#include "catspec/properties/replay/order_search.h"
#include "catspec/properties/session/sequence.h"
#include "catspec/traces/replay/premises.h"

namespace catspec {
namespace {

/// How many of the last writes before it an excerpt shows that is not thinned out.
constexpr std::ptrdiff_t kWritesShownBefore = 3;
/// Thinning out an excerpt takes a search for each step, so it is done only where one is this
/// quick.
constexpr races::HistoryLimits kQuickSearch{.effort = 1'000, .effortPerStep = 10};

std::string tooFarBack(Position position) {
  return "Line " + std::to_string(lineOf(position)) + " bears on it, and is too far back to show.";
}

std::size_t indexOfPosition(const StepWindow::Content& content, Position position) {
  return static_cast<std::size_t>(std::ranges::find(content.positions, position) -
                                  content.positions.begin());
}

/// The steps that an anomaly names, the last writes before it and the writes beside it, by start,
/// and then its own.
std::vector<std::size_t> nearestSteps(const races::Timeline& timeline,
                                      const races::Anomaly& anomaly) {
  const races::Event& last = timeline[anomaly.step];
  std::vector<std::size_t> shown{anomaly.step};
  std::ptrdiff_t writes = 0;
  for (const std::size_t index : timeline.byStart() | std::views::reverse) {
    const races::Event& event = timeline[index];
    const bool isBefore = event.end < last.start;
    const bool isNear = isBefore ? !event.passive && ++writes <= kWritesShownBefore : event.writes;
    if (index != anomaly.step &&
        (isNear || std::ranges::count(anomaly.violation.because, index) > 0)) {
      shown.push_back(index);
    }
  }
  std::ranges::reverse(shown);
  return shown;
}

/// A finding whose steps have times is taken for a race, which the calls of one client are not.
void untimeIfOfOneClient(std::vector<Step>& steps) {
  const std::optional<Timing> last = steps.back().timing;
  if (last && std::ranges::all_of(steps, [&](const Step& step) {
        return step.timing && step.timing->client == last->client;
      })) {
    for (Step& step : steps) {
      step.timing.reset();
    }
  }
}

}  // namespace

void RecordedFindings::remember(online::Flight& call) {
  const Step& step = call.step;
  setting_.describesCatalog |= step.reply->get<CatalogInfo>() != nullptr;
  if (!namesAnObject(step.call) && !step.reply->error) {
    firstAnswers_.try_emplace(step.call.op, call.position);
  }
  recent_.add(call);
}

std::string RecordedFindings::sharedHintFor(const Step& step) const {
  const Judge& judge = setting_.judge;
  return !setting_.shared && namesAnObject(step.call) &&
                 !violationAlone(judge.catalog(), judge.profile(), step)
             ? kSharedHint
             : "";
}

void RecordedFindings::add(const online::Flight& call, Violation violation) {
  if (!sightings_.count(violation.signature, setting_.file, lineOf(call.position))) {
    return;
  }
  // What a catalog says of itself is held against `initialize`, or against its first answer.
  const Op op = call.step.call.op;
  if (const auto first = firstAnswers_.find(echoesInitialization(op) ? Op::Initialize : op);
      first != firstAnswers_.end() && op != Op::Reopen && op != Op::HeldTable) {
    violation.because = {first->second};
  }
  const Judge& judge = setting_.judge;
  Excerpt excerpt{.trace = {headerOf({judge.catalog(), judge.profile(), false})}};
  excerpt.trace.header.describesCatalog = setting_.describesCatalog;
  for (const Position position : std::exchange(violation.because, {})) {
    if (position == call.position || lineOf(position) == 0) {
      continue;
    }
    if (std::optional<Step> earlier = recent_.at(position)) {
      violation.because.push_back(Sequence::kFirstPosition + excerpt.lines.size());
      excerpt.add(std::move(*earlier), lineOf(position));
    } else {
      addSentence(excerpt.hint, tooFarBack(position));
    }
  }
  if (const std::string hint = sharedHintFor(call.step); !hint.empty()) {
    addSentence(excerpt.hint, hint);
  }
  excerpt.add(call.step, lineOf(call.position));
  untimeIfOfOneClient(excerpt.trace.steps);
  sightings_.illustrate(std::move(violation), setting_.file, std::move(excerpt));
}

void RecordedFindings::addAmongClients(const online::Flight& call, Violation violation) {
  if (call.company.any && violation.signature.rule == Rule::CallBystandersUntouched) {
    // Among busy clients some write elsewhere has always come between.
    violation.signature = violation.symptom;
    std::erase_if(violation.because, [&](Position it) { return recent_.isApartFrom(call, it); });
  }
  const StepWindow::Content around = recent_.around(call, violation.because);
  const races::Timeline timeline(around.steps);
  const std::size_t step = indexOfPosition(around, call.position);
  if (!races::blameFor(timeline, step) && !(call.company.any && recent_.isShortHistory())) {
    add(call, std::move(violation));
    return;
  }
  std::string hint;
  for (const Position position : std::exchange(violation.because, {})) {
    if (const std::size_t index = indexOfPosition(around, position);
        index < around.steps.size() && index != step) {
      violation.because.push_back(index);
    } else if (index != step && lineOf(position) != 0) {
      addSentence(hint, tooFarBack(position));
    }
  }
  addAnomaly(call, around, races::accusationOf(timeline, step, std::move(violation)),
             std::move(hint));
}

void RecordedFindings::addIfFaultOfLoser(const online::Flight& call) {
  const StepWindow::Content around = recent_.around(call, {});
  if (const auto fault = races::faultOfLoser(premisesOfExcerpt(), races::Timeline(around.steps),
                                             indexOfPosition(around, call.position))) {
    addAnomaly(call, around, *fault, "");
  }
}

Premises RecordedFindings::premisesOfExcerpt() const {
  return recent_.isShortHistory()
             ? setting_.premises
             : Premises{setting_.judge.catalog(), setting_.judge.profile(), false};
}

void RecordedFindings::addAnomaly(const online::Flight& call, const StepWindow::Content& around,
                                  const races::Anomaly& anomaly, std::string hint) {
  const Signature& signature = anomaly.violation.signature;
  if (!sightings_.count(signature, setting_.file, lineOf(call.position))) {
    return;
  }
  const Premises premises = premisesOfExcerpt();
  const bool isThinned =
      recent_.isShortHistory() &&
      races::judgeHistory(premises, around.steps, kQuickSearch).inconclusive == 0;
  const std::vector<std::size_t> shown = isThinned
                                             ? races::excerptFor(premises, around.steps, anomaly)
                                             : nearestSteps(races::Timeline(around.steps), anomaly);
  if (signature.rule == Rule::CacheOtherClient &&
      (legalWays(Choice::Caches, premises.catalog.dialect) & way::kYes) != 0) {
    addSentence(hint, "If the catalog is meant to cache, give it a profile with caches = yes.");
  }
  if (const std::string shared = sharedHintFor(call.step); !shared.empty()) {
    addSentence(hint, shared);
  }
  Finding finding = races::findingOf(premises, around.steps, anomaly, shown);
  Excerpt excerpt{.trace = std::move(finding.trace), .hint = std::move(hint)};
  for (const std::size_t step : shown) {
    excerpt.lines.push_back(lineOf(around.positions[step]));
  }
  sightings_.illustrate(std::move(finding.violation), setting_.file, std::move(excerpt));
}

}  // namespace catspec
