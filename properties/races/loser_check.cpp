#include "catspec/properties/races/loser_check.h"

#include <algorithm>

#include "catspec/properties/races/losers.h"
#include "catspec/properties/session/sequence.h"

namespace catspec::races {
namespace {

/// So many races are kept for one signature, and run again in turn.
constexpr std::size_t kMostRacesKept = 4;
/// A failure must come again so often. It is given up after so many runs without, or so many in
/// all.
constexpr int kFewestRepeats = 2;
constexpr int kRunsPerRepeat = 50;
constexpr int kMostLoserRuns = 200;
/// The least number of runs that a rate is given for.
constexpr int kFewestLoserRuns = 20;
/// How unlikely a loser's rate of `Other` must be, at the rate of those who have not lost.
constexpr double kRiskOfBusy = 1e-4;

}  // namespace

std::vector<Anomaly> LoserCheck::faultsIn(const RaceRun& raceRun) {
  std::vector<Anomaly> faults;
  const Timeline timeline(raceRun.steps);
  for (std::size_t step = 0; step < timeline.size(); ++step) {
    const Reply& reply = *raceRun.steps[step].reply;
    const bool racesToWrite = timeline[step].writes && !timeline[step].overlapping.empty();
    std::optional<Anomaly> fault = reply.isBareFailure()
                                       ? faultOfLoser(context_.session.premises(), timeline, step)
                                       : std::nullopt;
    if (fault) {
      context_.session.failures.noteSuspect(reply, fault->violation.signature);
      faults.push_back(std::move(*fault));
    } else if (racesToWrite) {
      ++overlapping_;
      busy_ += reply.isBareFailure() ? 1 : 0;
    }
  }
  return faults;
}

void LoserCheck::observe(const Race& race, const RaceRun& raceRun) {
  for (const Anomaly& fault : faultsIn(raceRun)) {
    if (std::vector<Race>& races = suspects_[fault.violation.signature];
        races.size() < kMostRacesKept) {
      races.push_back(race);
    }
  }
}

void LoserCheck::report() {
  for (const auto& [signature, races] : suspects_) {
    lookInto(signature, races);
  }
}

/// A catalog that refuses whatever overlaps is not wrong to refuse a loser so too.
bool LoserCheck::isMerelyBusy(const Rate& rate, std::size_t racers) const {
  const double share = static_cast<double>(busy_) / static_cast<double>(overlapping_ + 1);
  const double chance = std::min(2 * share * static_cast<double>(racers), 1.0);
  return chanceOfAtLeast(rate.shown, rate.runs, chance) >= kRiskOfBusy;
}

/// Then it is a fault of one client, which the search reports.
bool LoserCheck::failsInTurn(const Race& race, const Call& call) {
  const auto failsIn = [&](const Interleaving& order) {
    const std::optional<RaceRun> raceRun = runner_.runInTurn(race, order);
    return raceRun && std::ranges::any_of(raceRun->steps, [&](const Step& step) {
             return step.call == call && (step.reply->isBareFailure() ||
                                          step.reply->attribution == Attribution::Recurring);
           });
  };
  Interleaving order = laneByLane(race);
  const auto failsTwice = [&] {
    const bool first = failsIn(order);
    return first && failsIn(order);
  };
  if (failsTwice()) {
    return true;
  }
  std::ranges::reverse(order);
  return failsTwice();
}

void LoserCheck::lookInto(const Signature& signature, const std::vector<Race>& races) {
  Session& session = context_.session;
  session.health.check(session);
  const std::uint64_t callsBefore = session.calls() + runner_.calls();
  std::optional<Finding> finding;
  std::size_t racers = 0;
  Rate rate;
  const auto recurs = [&] {
    const bool isOther = finding && finding->trace.steps.back().reply->error == ErrorClass::Other;
    return rate.shown >= kFewestRepeats && !(isOther && isMerelyBusy(rate, racers)) &&
           session.failures.isBeyondChance(signature, rate.shown, rate.runs, racers);
  };
  while (rate.runs < std::min(kRunsPerRepeat * (rate.shown + 1), kMostLoserRuns) &&
         (rate.runs < kFewestLoserRuns || !recurs())) {
    const Race& race = races[rate.runs++ % races.size()];
    racers = std::max(racers, laneByLane(race).size());
    std::optional<RaceRun> raceRun = runner_.run(race);
    const std::vector<Anomaly> faults = raceRun ? faultsIn(*raceRun) : std::vector<Anomaly>();
    const auto fault = std::ranges::find(faults, signature,
                                         [](const Anomaly& it) { return it.violation.signature; });
    if (fault == faults.end()) {
      continue;
    }
    if (rate.shown++ == 0) {
      if (failsInTurn(race, raceRun->steps[fault->step].call)) {
        session.failures.noteRecurring(signature);
        return;
      }
      raceRun->steps[fault->step].reply->attribution = Attribution::Recurring;
      attributeBareFailures(raceRun->steps, Attribution::Transient);
      finding = findingOf(session.premises(), raceRun->steps, *fault,
                          excerptFor(session.premises(), raceRun->steps, *fault));
    }
  }
  if (finding && recurs()) {
    session.failures.noteRecurring(signature);
    finding->rate = rate;
    finding->callsToFind = callsBefore;
    finding->callsToShrink = session.calls() + runner_.calls() - callsBefore;
    context_.add(std::move(*finding));
  }
}

}  // namespace catspec::races
