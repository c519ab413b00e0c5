#include "catspec/properties/races/race_runner.h"

#include <algorithm>

#include "catspec/properties/races/plain_objects.h"
#include "catspec/properties/session/sequence.h"

namespace catspec::races {

Interleaving laneByLane(const Race& race) {
  Interleaving order;
  for (std::size_t lane = 0; lane < race.lanes.size(); ++lane) {
    order.insert(order.end(), race.lanes[lane].calls.size(), lane);
  }
  return order;
}

bool RaceRunner::admits(const Race& race) {
  const ClientSequence clientSequence(clients_);
  const auto admitsAll = [&](const std::vector<Call>& calls) {
    return std::ranges::all_of(calls, [&](const Call& it) { return clientSequence.admits(it); });
  };
  return admitsAll(race.setUp) && std::ranges::all_of(race.lanes, admitsAll, &Lane::calls);
}

std::optional<RaceRun> RaceRunner::runWith(const Race& race, const Interleaving* order,
                                           bool isRetry) {
  const Session& session = clients_.session();
  ClientSequence clientSequence(clients_);
  if (!clientSequence.setUp(0, race.setUp)) {
    clientSequence.cleanUp();
    const bool mayPass = !isRetry && session.failures.unanswered() > 0;
    return mayPass ? runWith(race, order, true) : std::nullopt;
  }
  if (order == nullptr) {
    clientSequence.together(race.lanes);
  } else {
    std::vector<std::size_t> done(race.lanes.size());
    for (const std::size_t lane : *order) {
      clientSequence.inTurn(race.lanes[lane].client, race.lanes[lane].calls[done[lane]++]);
    }
  }
  NamesInUse inUse;
  for (const Step& step : clientSequence.steps()) {
    inUse.add(step.call);
  }
  for (const Call& read : inUse.audit()) {
    if (clientSequence.admits(read)) {
      clientSequence.inTurn(0, read);
    }
  }
  clientSequence.cleanUp();
  const auto judged = [&](std::vector<Step> steps) {
    HistoryVerdict verdict = judgeHistory(session.premises(), steps, {.anomalies = 1});
    return RaceRun{std::move(steps), std::move(verdict)};
  };
  RaceRun raceRun = judged(clientSequence.steps());
  if (raceRun.anomaly() != nullptr && std::ranges::any_of(raceRun.steps, [](const Step& step) {
        return step.reply->isBareFailure();
      })) {
    std::vector<Step> steps = raceRun.steps;
    attributeBareFailures(steps, Attribution::Transient);
    if (RaceRun cautious = judged(std::move(steps)); cautious.anomaly() != nullptr) {
      return cautious;
    }
    raceRun.needsRerun = true;
  }
  return raceRun;
}

}  // namespace catspec::races
