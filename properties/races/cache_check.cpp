// Two clients in turn.
#include <algorithm>

#include "catspec/model/contract/roles.h"
#include "catspec/properties/races/check_context.h"
#include "catspec/properties/races/client_sequence.h"
#include "catspec/properties/races/history.h"
#include "catspec/properties/races/plain_objects.h"
#include "catspec/properties/races/store_marker.h"

namespace catspec::races {
namespace {

constexpr int kReader = 0;
constexpr int kWriter = 1;

/// What the writer does before the reader has looked at `t`, and after.
struct Turns {
  Keyspace keyspace = Keyspace::Tables;
  std::vector<Call> before;
  std::vector<Call> after;
};

std::vector<Turns> allTurns() {
  const Identifier t = atHome("t");
  std::vector<Turns> turns;
  for (const Keyspace keyspace : kRelationKeyspaces) {
    const Op create = opFor(Role::Creates, keyspace);
    const Call make = createMarked(create, t, 0);
    const Call drop = calls::at(opFor(Role::Drops, keyspace), t);
    turns.push_back({keyspace, {make}, {changeMarked(keyspace, t, 1)}});
    turns.push_back({keyspace, {make}, {drop}});
    turns.push_back({keyspace, {make}, {drop, createMarked(create, t, 1)}});
    turns.push_back(
        {keyspace, {make}, {calls::rename(opFor(Role::Moves, keyspace), t, atHome("u"))}});
    turns.push_back({keyspace, {}, {make}});
  }
  return turns;
}

/// The steps, of which there are none if the catalog would not do the writer's part.
std::vector<Step> takeTurns(Clients& clients, const Turns& turns, int writer) {
  ClientSequence sequence(clients);
  const auto admits = [&](const Call& call) { return sequence.admits(call); };
  const Call load = calls::at(opFor(Role::Loads, turns.keyspace), atHome("t"));
  const Call invalidate = calls::at(opFor(Role::Invalidates, turns.keyspace), load.ident);
  if (!admits(load) || !std::ranges::all_of(turns.before, admits) ||
      !std::ranges::all_of(turns.after, admits)) {
    return {};
  }
  bool done =
      sequence.setUp(writer, homeSetUp(clients.session())) && sequence.setUp(writer, turns.before);
  if (done) {
    sequence.inTurn(kReader, load);
    done = sequence.setUp(writer, turns.after);
  }
  if (done) {
    sequence.inTurn(kReader, load);
    if (admits(invalidate) && !sequence.inTurn(kReader, invalidate).reply->error) {
      sequence.inTurn(kReader, load);
    }
  }
  sequence.cleanUp();
  return done ? sequence.steps() : std::vector<Step>();
}

Premises premisesIfCaches(const Session& session, Ways way) {
  Premises premises = session.premises();
  premises.profile.choices.set(Choice::Caches, way);
  return premises;
}

bool isLegalIfCaches(const Session& session, Ways way, const std::vector<Step>& steps) {
  return judgeHistory(premisesIfCaches(session, way), steps).isLegal();
}

/// The histories that bear on caching. What goes wrong with one client too is the search's to find.
std::vector<std::vector<Step>> playAllTurns(Clients& clients) {
  std::vector<std::vector<Step>> histories;
  for (const Turns& turns : allTurns()) {
    std::vector<Step> steps = takeTurns(clients, turns, kWriter);
    if (!steps.empty() &&
        (isLegalIfCaches(clients.session(), way::kNo, steps) ||
         isLegalIfCaches(clients.session(), way::kNo, takeTurns(clients, turns, kReader)))) {
      histories.push_back(std::move(steps));
    }
  }
  return histories;
}

/// Whether the reader's look before any invalidation is the first thing wrong.
bool showsCache(const Session& session, const std::vector<Step>& steps) {
  const HistoryVerdict verdict = judgeHistory(premisesIfCaches(session, way::kNo), steps);
  return !verdict.anomalies.empty() &&
         verdict.anomalies[0].violation.signature.rule == Rule::CacheOtherClient;
}

void judgeTurns(const CheckContext& context, const std::vector<Step>& steps) {
  const Premises premises = context.session.premises();
  HistoryVerdict verdict = judgeHistory(premises, steps);
  if (verdict.anomalies.empty()) {
    context.hit(Rule::CacheOtherClient);
    const Op beforeLast = steps[steps.size() - 2].call.op;
    if (describe(beforeLast).role == Role::Invalidates) {
      context.hit(beforeLast == Op::InvalidateView ? Rule::CacheInvalidateView
                                                   : Rule::CacheInvalidateTable);
    }
    return;
  }
  Anomaly& anomaly = verdict.anomalies[0];
  const std::vector<std::size_t> excerpt = excerptFor(premises, steps, anomaly);
  // It needs two clients, though the reader had not yet looked.
  if (Violation& it = anomaly.violation; describe(it.signature.rule).group() != "cache") {
    it.signature = {Rule::CacheOtherClient, steps[anomaly.step].call.op, Mismatch::WrongAnswer};
  }
  Finding finding = findingOf(premises, steps, anomaly, excerpt);
  finding.callsToFind = context.session.calls() + context.report.calls;
  context.add(std::move(finding));
}

/// Clients with a store each would seem to break every rule of caches and races.
void requireSharedStore(Clients& clients) {
  StoreMarker marker(clients);
  const std::optional<std::string> missed = marker.whyMissedBy(1);
  const bool apart = missed && !marker.whyMissedBy(0);
  marker.remove();
  if (apart) {
    throw TargetError(
        "--clients needs clients that share one store, and a new client found nothing of what the "
        "first had made: " +
        *missed);
  }
}

}  // namespace

void checkCaches(const CheckContext& context) {
  Session& session = context.session;
  Clients clients(session, 1);
  requireSharedStore(clients);
  const std::vector<std::vector<Step>> histories = playAllTurns(clients);
  context.report.calls += clients.calls();
  if (!histories.empty()) {
    const bool caches =
        std::ranges::any_of(histories, [&](const auto& it) { return showsCache(session, it); });
    session.profile.choices.narrow(Choice::Caches, caches ? way::kYes : way::kNo);
  }
  for (const std::vector<Step>& steps : histories) {
    judgeTurns(context, steps);
  }
}

}  // namespace catspec::races
