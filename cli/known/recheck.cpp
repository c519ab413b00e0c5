#include "catspec/cli/known/recheck.h"

#include <algorithm>

#include "catspec/properties/causes/aftermath.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/shrink/investigator.h"
#include "catspec/properties/shrink/shrinker.h"
#include "catspec/traces/replay/rebinder.h"

namespace catspec::cli {
namespace {

constexpr int kSteadyAttempts = 3;
constexpr int kIntermittentAttempts = 40;

/// The entry's steps, for a session that may be confined otherwise than the run that found it.
std::vector<Step> stepsToRecheck(const Session& session, const Trace& trace) {
  std::vector<Step> steps;
  const bool confined = !session.options().confinement.within.empty();
  if (!confined && session.offers(Op::CreateNamespace)) {
    for (const Namespace& ns : trace.header.namespaces) {
      steps.push_back({calls::on(Op::CreateNamespace, ns)});
    }
  }
  std::ranges::copy_if(trace.steps, std::back_inserter(steps), [&](const Step& step) {
    return step.call.op != Op::Initialize || &step == &trace.steps.back();
  });
  return steps;
}

/// What keeps the steps from running as they were recorded, if anything does.
std::optional<std::string> obstacleTo(const Session& session, const std::vector<Step>& steps) {
  const Scope scope(session.options().confinement, "");
  for (const Step& step : steps) {
    if (step.timing) {
      return "its calls were concurrent";
    }
    if (!scope.admits(step.call)) {
      return "its calls do not fit in the run's scope";
    }
    try {
      static_cast<void>(scope.outward(step.call));
    } catch (const TargetError& error) {
      return error.what();
    }
  }
  return std::nullopt;
}

/// The session's premises, with the trace's choices wherever this run has not got to one.
Premises withRecordedChoices(const Session& session, const TraceHeader& header) {
  Premises premises = session.premises();
  const Dialect dialect = session.info().dialect;
  Properties entries = premises.profile.entries(dialect);
  entries.insert(header.profile.begin(), header.profile.end());
  premises.profile = Profile::fromEntries(entries, dialect).value_or(premises.profile);
  return premises;
}

/// Runs the steps until one shows the signature, which is then the last incident.
bool showsAgain(Sequence& sequence, const std::vector<Step>& steps, const Signature& signature) {
  Rebinder rebinder;
  for (const Step& step : steps) {
    if (sequence.isCorrupted() || !describe(step.call.op).isOfferedBy(sequence.session().info())) {
      break;
    }
    rebinder.learn(step, sequence.run(rebinder.rebind(step.call)));
    const std::optional<Violation>& violation = sequence.lastVerdict().violation;
    if (violation && violation->signature == signature) {
      return true;
    }
  }
  return false;
}

/// The sequence's last incident as it stands and, if it is steady, as it shrinks. An earlier
/// release may have left in what this one takes out.
std::vector<Finding> findingsOf(Sequence& sequence, std::optional<Rate> rate) {
  Session& session = sequence.session();
  sequence.cleanUp();
  Shrinker shrinker(session, sequence.premises(), sequence.steps(), sequence.incidents().back());
  std::vector<Finding> findings{shrinker.finding()};
  findings.front().rate = rate;
  if (!rate) {
    shrinker.shrink();
    findings.front().isShrunk = true;
    findings.front().needsUncreatedNamespace = shrinker.finding().needsUncreatedNamespace;
    findings.push_back(shrinker.finding());
  }
  const std::optional<Aftermath> aftermath =
      lookAtAftermath(session, sequence.premises(), findings.back());
  for (Finding& finding : findings) {
    finding.aftermath = aftermath;
  }
  return findings;
}

}  // namespace

Recheck recheck(Session& session, const KnownDeviation& entry, std::vector<Finding>& findings) {
  const std::vector<Step> steps = stepsToRecheck(session, entry.trace);
  if (auto obstacle = obstacleTo(session, steps)) {
    return {Recheck::Result::NotRun, std::move(*obstacle)};
  }
  const int attempts = entry.intermittent ? kIntermittentAttempts : kSteadyAttempts;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    // Recorded choices may be out of date, so only the first attempt, without them, may accuse
    // the catalog of something else.
    Sequence sequence(session, attempt == 0 ? session.premises()
                                            : withRecordedChoices(session, entry.trace.header));
    if (showsAgain(sequence, steps, entry.signature)) {
      session.failures.noteRecurring(entry.signature);
      std::vector<Finding> shown = findingsOf(
          sequence, entry.intermittent ? std::optional(Rate{1, attempt + 1}) : std::nullopt);
      addFinding(findings, shown.back());
      return {Recheck::Result::Present, {}, std::move(shown)};
    }
    for (const Step& step : sequence.steps()) {
      if (isObstructed(*step.reply)) {
        return {Recheck::Result::NotRun, reasonFor(step.call.op, *step.reply)};
      }
    }
    if (attempt == 0) {
      Investigator investigator(session);
      investigator.review(sequence);
      for (const Finding& other : investigator.findings()) {
        addFinding(findings, other);
      }
    }
  }
  return {Recheck::Result::Gone};
}

}  // namespace catspec::cli
