#include "catspec/properties/races/client_sequence.h"

#include <sys/prctl.h>

#include <algorithm>
#include <future>
#include <ranges>
#include <thread>

#include "catspec/properties/races/plain_commits.h"
#include "catspec/properties/races/plain_objects.h"
#include "catspec/properties/races/starting_gate.h"
#include "catspec/properties/session/leftovers.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::races {

Clients::Clients(Session& session, unsigned others) : session_(session) {
  for (Properties given :
       {session.options().catalogOptions, session.options().confinement.tableProperties}) {
    maskSecrets(given, secrets_);
  }
  while (others_.size() < others) {
    if (others_.emplace_back(session.catalog().connect()) == nullptr) {
      throw TargetError("the catalog names the feature concurrent, but takes no further client");
    }
  }
}

Reply Clients::send(int client, const Call& call) {
  if (client == 0) {
    return session_.send(call);
  }
  ++calls_;
  Reply reply = others_.at(client - 1)->answer(call);
  if (!secrets_.empty()) {
    reply.message = scrubSecrets(reply.message, secrets_);
  }
  return reply;
}

ClientSequence::ClientSequence(Clients& clients)
    : clients_(clients), scope_(clients.session().freshScope()) {}

bool ClientSequence::admits(const Call& call) const {
  return clients_.session().offers(call.op) && scope_.admits(call);
}

Micros ClientSequence::now() {
  const Micros real = (std::chrono::steady_clock::now() - began_) / std::chrono::microseconds(1);
  Micros last = lastReading_;
  while (!lastReading_.compare_exchange_weak(last, std::max(real, last + 1))) {
  }
  return std::max(real, last + 1);
}

Step ClientSequence::perform(int client, const Call& given) {
  const Call call = bindings_.rebind(given);
  const Call outward = scope_.outward(call);
  const Micros start = now();
  Reply reply =
      bindings_.covers(given)
          ? clients_.send(client, outward)
          : Reply::failure(ErrorClass::IllegalArgument,
                           "not sent: the table's location is not known", Attribution::NotSent);
  const Micros end = now();
  scope_.inward(call, reply);
  if (call.op == Op::CommitData && client != 0) {
    // The table is loaded after the commit, and so may already have the version of another.
    reply.value = {};
  }
  return {call, std::move(reply), Timing{client, start, end}};
}

void ClientSequence::noteFailure(const Step& step) {
  // The session hears of its own client's calls as they are sent.
  if (step.timing->client != 0) {
    Session& session = clients_.session();
    session.failures.note(step.call, *step.reply);
    session.health.observe(*step.reply,
                           std::chrono::microseconds(step.timing->end - step.timing->start));
  }
}

const Step& ClientSequence::once(int client, const Call& call) {
  noteFailure(steps_.emplace_back(perform(client, call)));
  if (const auto made = iceberg::metadataIn(*steps_.back().reply);
      made && call.op == Op::CreateIcebergTable) {
    bindings_.learn(standInFor(call.ident), *made);
  }
  return steps_.back();
}

const Step& ClientSequence::inTurn(int client, const Call& call) {
  constexpr int kTries = 4;
  Session& session = clients_.session();
  for (int tries = 1;; ++tries) {
    session.checkMayGoOn(0);
    if (const Step& step = once(client, call);
        !step.reply->isBareFailure() || step.reply->hasUnknownEffect()) {
      // The earlier tries have proved to be chance, which is what a racer's failure is held
      // against.
      for (int failed = 1; failed < tries; ++failed) {
        session.failures.note(call, Reply::failure(ErrorClass::Other, {}, Attribution::Transient));
      }
      return step;
    }
    Reply& reply = *steps_.back().reply;
    if (tries == kTries) {
      reply.attribution = Attribution::Recurring;
      return steps_.back();
    }
    reply.attribution = Attribution::Transient;
    if (!describe(call.op).writes) {
      steps_.pop_back();
    }
    if (tries == kTries / 2) {
      session.health.check(session);
    }
  }
}

bool ClientSequence::setUp(int client, std::span<const Call> calls) {
  return std::ranges::none_of(
      calls, [&](const Call& call) { return inTurn(client, call).reply->error.has_value(); });
}

void ClientSequence::record(Op op, Micros start) {
  steps_.push_back({{.op = op}, Reply::ok(), Timing{0, start, now()}});
}

void ClientSequence::together(std::span<const Lane> lanes) {
  clients_.session().checkMayGoOn(0);
  const Timing last = steps_.empty() ? Timing{} : *steps_.back().timing;
  StartingGate gate(lanes.size());
  const auto run = [&](const Lane& lane) {
    gate.pass();
    waitFor(std::chrono::microseconds(
        static_cast<Micros>(lane.lag * static_cast<double>(last.end - last.start))));
    std::vector<Step> steps;
    for (const Call& call : lane.calls) {
      steps.push_back(perform(lane.client, call));
    }
    return steps;
  };
  std::vector<std::future<std::vector<Step>>> running;
  try {
    for (const Lane& lane : lanes) {
      running.push_back(std::async(std::launch::async, run, std::cref(lane)));
    }
  } catch (const std::system_error&) {
    gate.excuse(lanes.size() - running.size());
    throw;
  }
  const auto first = std::ssize(steps_);
  for (std::future<std::vector<Step>>& lane : running) {
    std::ranges::move(lane.get(), std::back_inserter(steps_));
  }
  std::ranges::sort(steps_.begin() + first, steps_.end(), {},
                    [](const Step& step) { return step.timing->start; });
  for (const Step& step : std::span(steps_).subspan(first)) {
    noteFailure(step);
  }
}

void ClientSequence::cleanUp() {
  NamesInUse inUse;
  for (const Step& step : steps_) {
    inUse.add(step.call);
  }
  const auto drop = [this](const Call& call) {
    if (scope_.admits(call)) {
      dropSomehow(clients_.session(), scope_.outward(call));
    }
  };
  for (const Identifier& table : inUse.tables) {
    drop(calls::at(Op::DropTable, table));
  }
  for (const Identifier& view : inUse.views) {
    drop(calls::at(Op::DropView, view));
  }
  for (const Namespace& ns : inUse.namespaces | std::views::reverse) {
    drop(calls::on(Op::DropNamespace, ns));
  }
}

void waitFor(std::chrono::microseconds time) {
  constexpr std::chrono::microseconds kShortestSleep(20);
  if (time >= kShortestSleep) {
    // By default a thread may oversleep by 50 µs.
    prctl(PR_SET_TIMERSLACK, 1UL);
    std::this_thread::sleep_for(time);
    return;
  }
  for (const auto end = std::chrono::steady_clock::now() + time;
       std::chrono::steady_clock::now() < end;) {
  }
}

}  // namespace catspec::races
