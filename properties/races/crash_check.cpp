// Crashes: each kind of write is first run undisturbed, and then killed at many moments.
#include <algorithm>
#include <future>
#include <limits>

#include "catspec/properties/races/check_context.h"
#include "catspec/properties/races/client_sequence.h"
#include "catspec/properties/races/crash_judge.h"
#include "catspec/properties/races/crash_scripts.h"
#include "catspec/properties/races/history.h"
#include "catspec/properties/races/starting_gate.h"
#include "catspec/properties/races/store_marker.h"

namespace catspec::races {
namespace {

/// How often a crash is repeated to measure its rate.
constexpr int kCrashRateRuns = 10;
/// A kill comes after up to so many thousandths of the time that its victim takes.
constexpr std::uint64_t kLatestKill = 1100;
/// Each kill of a script comes so much later than its last, wrapping round. As the golden section
/// of the range, it leaves no wide stretch untried however few the kills.
constexpr std::uint64_t kKillStride = 679;
/// So many make any of those moments the very start.
constexpr unsigned kMostHalvings = 11;
/// A catalog that has saved nothing so long after its last call is taken to have no lasting store.
constexpr std::chrono::seconds kTimeToSave{2};

/// One kill, and what followed.
struct Crash {
  std::vector<Step> steps;
  /// The index of the call that the kill was aimed at. The restart is the next step.
  std::size_t victim = 0;
  /// From that call to the kill.
  Micros delay = 0;
  std::optional<Anomaly> anomaly;

  [[nodiscard]] bool cutShort() const { return steps[victim].reply->error == ErrorClass::Unknown; }
};

/// The first step that no state explains, and why.
std::optional<Anomaly> firstAnomaly(const Premises& premises, std::span<const Step> steps) {
  CrashJudge crashJudge(premises);
  for (std::size_t index = 0; index < steps.size(); ++index) {
    if (std::optional<Violation> violation = crashJudge.hear(steps[index])) {
      return Anomaly{index, std::move(*violation)};
    }
  }
  return std::nullopt;
}

/// The steps up to the anomaly, without the reads after the restart that it shows without.
std::vector<std::size_t> excerptOfCrash(const Premises& premises, const Crash& crash) {
  std::vector<std::size_t> kept(crash.anomaly->step + 1);
  std::ranges::generate(kept, [next = std::size_t{0}]() mutable { return next++; });
  for (std::size_t index = crash.anomaly->step; index-- > crash.victim + 2;) {
    std::vector<Step> fewer;
    for (const std::size_t it : kept) {
      if (it != index || describe(crash.steps[it].call.op).writes) {
        fewer.push_back(crash.steps[it]);
      }
    }
    const std::optional<Anomaly> again = firstAnomaly(premises, fewer);
    if (fewer.size() < kept.size() && again && again->step + 1 == fewer.size()) {
      std::erase(kept, index);
    }
  }
  return kept;
}

class CrashCheck {
 public:
  CrashCheck(const CheckContext& context, const CrashOptions& options)
      : context_(context),
        session_(context.session),
        options_(options),
        clients_(context.session, 0) {}

  bool run() {
    std::vector<CrashScript> scripts = crashScripts(session_);
    std::erase_if(scripts, [this](const CrashScript& script) {
      return context_.isOver() || !isSoundUndisturbed(script, true) ||
             !isSoundUndisturbed(script, false);
    });
    // A slow catalog may not get through them all, and then does with other seeds.
    const std::size_t first = scripts.empty() ? 0 : context_.dice.below(scripts.size());
    std::vector<std::uint64_t> moments(scripts.size());
    std::ranges::generate(moments, [this] { return context_.dice.below(kLatestKill); });
    // Until a kill has come in time for a script, each is aimed twice as early as it would be.
    std::vector<std::optional<unsigned>> misses(scripts.size(), 0U);
    for (std::uint64_t turn = 0;
         turn < options_.kills && !scripts.empty() && !lost_ && !context_.isOver(); ++turn) {
      const std::size_t index = (first + turn) % scripts.size();
      moments[index] = (moments[index] + kKillStride) % kLatestKill;
      const std::uint64_t cutShortBefore = cutShort_;
      strike(scripts[index], static_cast<Micros>(moments[index] >> misses[index].value_or(0)));
      misses[index] = misses[index] && cutShort_ == cutShortBefore
                          ? std::optional(std::min(*misses[index] + 1, kMostHalvings))
                          : std::nullopt;
    }
    context_.report.notes.push_back("The catalog was killed " + std::to_string(kills_) +
                                    " times, " + std::to_string(cutShort_) +
                                    " of them before it had answered.");
    reportUndecided();
    return !lost_;
  }

 private:
  void reportUndecided() {
    Report& report = context_.report;
    report.inconclusive += spoiled_;
    if (kills_ == 0) {
      report.undecided.emplace_back(
          "The catalog was never killed: it got no write right undisturbed, or the time was over.");
    } else if (spoiled_ > 0 && report.findings.empty()) {
      report.undecided.push_back("In " + std::to_string(spoiled_) +
                                 " of the crashes, a call that had worked before went wrong ahead "
                                 "of the kill.");
    }
  }

  static void send(ClientSequence& clientSequence, const std::vector<Call>& calls) {
    for (const Call& call : calls) {
      if (clientSequence.admits(call)) {
        clientSequence.inTurn(0, call);
      }
    }
  }

  /// Whether the catalog gets a script right with no crash, with or without its victim.
  bool isSoundUndisturbed(const CrashScript& script, bool withVictim) {
    ClientSequence clientSequence(clients_);
    const auto admits = [&](const Call& call) { return clientSequence.admits(call); };
    if (!admits(script.victim) || !std::ranges::all_of(script.setUp, admits)) {
      return false;
    }
    bool sound = clientSequence.setUp(0, script.setUp) &&
                 (!withVictim || clientSequence.setUp(0, {&script.victim, 1}));
    if (sound) {
      send(clientSequence, script.bystanders);
      send(clientSequence, script.audit);
      send(clientSequence, script.reuse);
      sound = !firstAnomaly(session_.premises(), clientSequence.steps());
    }
    clientSequence.cleanUp();
    return sound;
  }

  /// How long the victim takes in this process, or nothing if a call failed. A process that has
  /// just started spends most of a first call on loading code, so it is the quicker of two runs.
  std::optional<Micros> timeOfVictim(const CrashScript& script) {
    Micros least = std::numeric_limits<Micros>::max();
    for (int run = 0; run < 2; ++run) {
      ClientSequence clientSequence(clients_);
      const bool done =
          clientSequence.setUp(0, script.setUp) && clientSequence.setUp(0, {&script.victim, 1});
      clientSequence.cleanUp();
      if (!done) {
        return std::nullopt;
      }
      const Timing& timing = *clientSequence.steps().back().timing;
      least = std::min(least, timing.end - timing.start);
    }
    return least;
  }

  /// Whether anything outlives a kill that comes so long after the last call.
  bool keepsAnythingAfter(std::chrono::seconds rest) {
    StoreMarker marker(clients_);
    if (marker.whyMissedBy(0)) {
      return true;
    }
    waitFor(rest);
    options_.kill(session_.catalog());
    if (const std::optional<std::string> refusal = restart()) {
      throw TargetError(*refusal);
    }
    const bool kept = !marker.whyMissedBy(0);
    marker.remove();
    return kept;
  }

  /// A store in memory would seem to lose every acknowledged write.
  void requireLastingStore() {
    lasts_ = lasts_ || keepsAnythingAfter({}) || keepsAnythingAfter(kTimeToSave);
    if (!lasts_) {
      throw TargetError(
          "--crash needs a store that outlives the process. This catalog names the feature "
          "durable, "
          "but had kept nothing when it was killed " +
          std::to_string(kTimeToSave.count()) + " seconds after its last call");
    }
  }

  void strike(const CrashScript& script, Micros thousandths) {
    const std::optional<Crash> crash = crashOnce(script, thousandths);
    if (!crash) {
      ++spoiled_;
      return;
    }
    if (!crash->anomaly) {
      for (const Rule rule : {Rule::CrashRestarts, Rule::CrashKeepsAcknowledged}) {
        context_.hit(rule);
      }
      if (crash->cutShort()) {
        context_.hit(Rule::CrashNameUsable);
        context_.hit(script.victim.cascade ? Rule::CrashCascade : Rule::CrashAllOrNothing);
      }
    } else if (!context_.hasFound(crash->anomaly->violation.signature)) {
      if (!lost_) {
        requireLastingStore();
      }
      report(script, thousandths, *crash);
    }
  }

  /// Kills after so many thousandths of the victim's time. Nothing if all was not well before that.
  std::optional<Crash> crashOnce(const CrashScript& script, Micros thousandths) {
    const std::optional<Micros> duration = timeOfVictim(script);
    ClientSequence clientSequence(clients_);
    if (!duration || !clientSequence.setUp(0, script.setUp)) {
      clientSequence.cleanUp();
      return std::nullopt;
    }
    Crash crash{.victim = clientSequence.steps().size(), .delay = *duration * thousandths / 1000};
    session_.checkForStop();
    // Control calls must not be what the kill hits.
    session_.health.checkIfDue(session_);
    const std::optional<std::string> refusal =
        killAndRestart(clientSequence, script.victim, crash.delay);
    if (refusal) {
      lost_ = true;
      crash.steps = clientSequence.steps();
      crash.steps.back().reply = Reply::failure(ErrorClass::Other, *refusal);
      crash.anomaly = Anomaly{crash.victim + 1, {.allowed = "ok"}};
      blame(crash, Rule::CrashRestarts);
      session_.leftovers.insert(clientSequence.scope().prefix() + "*");
      return crash;
    }
    send(clientSequence, script.bystanders);
    const std::size_t endOfBystanders = clientSequence.steps().size();
    send(clientSequence, script.audit);
    const std::size_t endOfAudit = clientSequence.steps().size();
    send(clientSequence, script.reuse);
    clientSequence.cleanUp();
    crash.steps = clientSequence.steps();
    crash.anomaly = firstAnomaly(session_.premises(), crash.steps);
    if (!crash.anomaly) {
      return crash;
    }
    const std::size_t step = crash.anomaly->step;
    if (step <= crash.victim + 1) {
      return std::nullopt;
    }
    if (step >= endOfAudit) {
      blame(crash, Rule::CrashNameUsable);
    } else if (step < endOfBystanders || !crash.cutShort()) {
      blame(crash, Rule::CrashKeepsAcknowledged);
    } else {
      blame(crash, script.victim.cascade ? Rule::CrashCascade : Rule::CrashAllOrNothing);
    }
    return crash;
  }

  /// Adds the call and then a `reopen` for the restart. If that fails, why.
  std::optional<std::string> killAndRestart(ClientSequence& clientSequence, const Call& victim,
                                            Micros delay) {
    StartingGate gate(2);
    const auto kill = [&] {
      gate.pass();
      waitFor(std::chrono::microseconds(delay));
      options_.kill(session_.catalog());
    };
    std::future<void> killer = std::async(std::launch::async, kill);
    gate.pass();
    if (const Reply& reply = *clientSequence.once(0, victim).reply;
        reply.error == ErrorClass::Unknown) {
      ++cutShort_;
      if (isUnanswered(reply)) {
        session_.failures.discount(reply);  // It was the kill, and no fault of the network.
      }
    }
    killer.get();
    ++kills_;
    const Micros start = clientSequence.now();
    std::optional<std::string> refusal = restart();
    clientSequence.record(Op::Reopen, start);
    return refusal;
  }

  /// Why the catalog did not start, if it failed twice.
  std::optional<std::string> restart() { return startOnce() ? startOnce() : std::nullopt; }

  std::optional<std::string> startOnce() {
    try {
      options_.restart(session_.catalog());
      return std::nullopt;
    } catch (const TargetError& error) {
      session_.checkForStop();
      return error.what();
    }
  }

  /// What is lost or stands in the way of a start need have nothing to do with the victim, so only
  /// the other rules have its operation in their signature.
  static void blame(Crash& crash, Rule rule) {
    const bool general = rule == Rule::CrashRestarts || rule == Rule::CrashKeepsAcknowledged;
    Violation& violation = crash.anomaly->violation;
    violation.signature = violation.symptom = {
        rule, general ? Op::Reopen : crash.steps[crash.victim].call.op, Mismatch::WrongEffect};
    violation.because = {crash.victim, crash.victim + 1};
    std::erase(violation.because, crash.anomaly->step);
  }

  void report(const CrashScript& script, Micros thousandths, const Crash& crash) {
    const Premises premises = session_.premises();
    Finding finding =
        findingOf(premises, crash.steps, *crash.anomaly, excerptOfCrash(premises, crash));
    finding.callsToFind = session_.calls();
    finding.hint = "The catalog was killed " + std::to_string(crash.delay) + " µs after " +
                   std::string(nameOf(script.victim.op)) +
                   " was sent, and reopen stands for its restart.";
    Rate rate;
    for (; rate.runs < kCrashRateRuns && !lost_ && !context_.isOver(); ++rate.runs) {
      const std::optional<Crash> again = crashOnce(script, thousandths);
      const bool wrong = again && again->anomaly;
      rate.shown += wrong && again->anomaly->violation.signature == finding.signature() ? 1 : 0;
      if (lost_) {
        report(script, thousandths, *again);
      }
    }
    finding.rate = rate.runs > 0 ? std::optional(rate) : std::nullopt;
    finding.callsToShrink = session_.calls() - finding.callsToFind;
    context_.add(std::move(finding));
  }

  const CheckContext& context_;
  Session& session_;
  const CrashOptions& options_;
  Clients clients_;
  std::uint64_t kills_ = 0;
  std::uint64_t cutShort_ = 0;
  /// The crashes in which something went wrong before the kill.
  std::uint64_t spoiled_ = 0;
  bool lost_ = false;
  /// Whether something has been seen to outlive a kill.
  bool lasts_ = false;
};

}  // namespace

bool checkCrashes(const CheckContext& context, const CrashOptions& options) {
  return CrashCheck(context, options).run();
}

}  // namespace catspec::races
