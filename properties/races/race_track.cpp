#include "catspec/properties/races/race_track.h"

#include <algorithm>

#include "catspec/properties/races/cast.h"
#include "catspec/properties/sequence.h"

namespace catspec::races {

Interleaving laneByLane(const Race& race) {
  Interleaving order;
  for (std::size_t lane = 0; lane < race.lanes.size(); ++lane) {
    order.insert(order.end(), race.lanes[lane].calls.size(), lane);
  }
  return order;
}

bool RaceTrack::admits(const Race& race) {
  const Performance performance(clients_);
  const auto admitsAll = [&](const std::vector<Call>& calls) {
    return std::ranges::all_of(calls, [&](const Call& it) { return performance.admits(it); });
  };
  return admitsAll(race.setUp) && std::ranges::all_of(race.lanes, admitsAll, &Lane::calls);
}

std::optional<Heat> RaceTrack::runWith(const Race& race, const Interleaving* order, bool isRetry) {
  const Session& session = clients_.session();
  Performance performance(clients_);
  if (!performance.setUp(0, race.setUp)) {
    performance.cleanUp();
    const bool mayPass = !isRetry && session.failures.unanswered() > 0;
    return mayPass ? runWith(race, order, true) : std::nullopt;
  }
  if (order == nullptr) {
    performance.together(race.lanes);
  } else {
    std::vector<std::size_t> done(race.lanes.size());
    for (const std::size_t lane : *order) {
      performance.inTurn(race.lanes[lane].client, race.lanes[lane].calls[done[lane]++]);
    }
  }
  Cast cast;
  for (const Step& step : performance.steps()) {
    cast.add(step.call);
  }
  for (const Call& read : cast.audit()) {
    if (performance.admits(read)) {
      performance.inTurn(0, read);
    }
  }
  performance.cleanUp();
  const auto judged = [&](std::vector<Step> steps) {
    HistoryVerdict verdict = judgeHistory(session.premises(), steps, {.anomalies = 1});
    return Heat{std::move(steps), std::move(verdict)};
  };
  Heat heat = judged(performance.steps());
  if (heat.anomaly() != nullptr && std::ranges::any_of(heat.steps, [](const Step& step) {
        return step.reply->isBareFailure();
      })) {
    std::vector<Step> steps = heat.steps;
    attributeBareFailures(steps, Attribution::Transient);
    if (Heat cautious = judged(std::move(steps)); cautious.anomaly() != nullptr) {
      return cautious;
    }
    heat.needsRerun = true;
  }
  return heat;
}

}  // namespace catspec::races
