#include "catspec/properties/shrink/investigator.h"

#include <algorithm>

#include "catspec/properties/causes/aftermath.h"
#include "catspec/properties/shrink/shrinker.h"

namespace catspec {

Investigator::Guise Investigator::guiseOf(const Sequence& sequence, const Incident& incident) {
  const Damage damage =
      damageOf(std::span(sequence.steps()).first(incident.step + 1), incident.violation);
  return {incident.violation.signature, incident.violation.symptom,
          damage.wording + damage.exception};
}

/// Whether a finding has looked like this, and the calls that bear on it have that one's trigger.
bool Investigator::repeatsAFinding(const Sequence& sequence, const Incident& incident,
                                   const Guise& guise) const {
  if (!guisesFound_.contains(guise)) {
    return false;
  }
  const Ingredients ingredients = ingredientsOf(
      sequence.premises(),
      stepsThatBearOn(sequence.stepsTo(incident), incident.violation, Sequence::kFirstPosition));
  return std::ranges::any_of(triggers_, [&](const Trigger& trigger) {
    return trigger.signature() == incident.violation.signature && trigger.isIn(ingredients);
  });
}

bool Investigator::isDueForALook(const Guise& guise) {
  // Each duplicate makes the next look wait longer.
  const auto isDue = [](Suspicion& suspicion, int growth) {
    return suspicion.met++ % (1 << std::min(suspicion.duplicates * growth, 20)) == 0;
  };
  return isDue(guises_[guise], 3) && isDue(symptoms_[std::get<1>(guise)], 1);
}

bool Investigator::keep(Finding finding) {
  const bool isNew = addFinding(findings_, std::move(finding));
  triggers_ = {findings_.begin(), findings_.end()};
  if (isNew && onFinding) {
    onFinding(findings_.back());
  }
  return isNew;
}

/// The shrinker keeps to one rule. But a call that gives the same wrong reply with nothing there
/// does not need the other objects, and breaks a plainer rule.
void Investigator::lookForAPlainerCase(const Premises& premises, const Finding& finding) {
  const Step& last = finding.trace.steps.back();
  if (describe(finding.signature().rule).group() != "relation" ||
      finding.signature() != finding.violation.symptom) {
    return;
  }
  Sequence alone(session_, premises);
  for (const Step& step : finding.trace.steps) {
    if (&step == &last || step.call.op == Op::CreateNamespace) {
      alone.run(step.call);
    }
  }
  alone.cleanUp();
  review(alone);
}

bool Investigator::confirm(Shrinker& shrinker) {
  // Beyond a first allowance, a noisy network costs at most a fifth of the calls. A failure that
  // is the catalog's will be met again.
  constexpr std::uint64_t kAllowance = 200;
  const std::uint64_t before = session_.calls();
  if (!shrinker.isConfirmed() && wasted_ <= 2 * kAllowance + before / 5 &&
      !shrinker.confirm(wasted_ <= kAllowance + before / 50)) {
    wasted_ += session_.calls() - before;
  }
  return shrinker.isConfirmed();
}

bool Investigator::confirm(const Sequence& sequence, const Incident& incident) {
  if (!incident.needsRerun) {
    return true;
  }
  Shrinker shrinker(session_, sequence.premises(), sequence.steps(), incident);
  return confirm(shrinker);
}

/// False if the incident is not the catalog's.
bool Investigator::lookInto(const Sequence& sequence, const Incident& incident,
                            std::uint64_t callsToFind, std::exception_ptr& stopped) {
  const std::uint64_t before = session_.calls();
  Shrinker shrinker(session_, sequence.premises(), sequence.steps(), incident);
  std::optional<Aftermath> aftermath;
  try {
    if (!stopped && confirm(shrinker)) {
      shrinker.shrink(triggers_);
      if (shrinker.isConfirmed() && !shrinker.isMereFollowOn()) {
        aftermath = lookAtAftermath(session_, sequence.premises(), shrinker.finding());
      }
    }
  } catch (const std::exception&) {
    stopped = std::current_exception();
  }
  calls_ += session_.calls() - before;
  if (!shrinker.isConfirmed()) {
    return false;
  }
  Finding finding = shrinker.finding();
  finding.callsToFind = callsToFind;
  finding.callsToShrink = session_.calls() - before;
  finding.aftermath = std::move(aftermath);
  finding.hint = stopped && !finding.isShrunk ? "The run ended before this was fully shrunk." : "";
  const Guise guise = guiseOf(sequence, incident);
  guisesFound_.insert(guise);
  if (shrinker.isMereFollowOn() || !keep(finding)) {
    ++guises_[guise].duplicates;
    ++symptoms_[incident.violation.symptom].duplicates;
  } else if (!stopped) {
    try {
      lookForAPlainerCase(sequence.premises(), finding);
    } catch (const std::exception&) {
      stopped = std::current_exception();
    }
  }
  return true;
}

void Investigator::review(const Sequence& sequence) {
  const std::uint64_t callsToEnd = session_.calls() - calls_;
  std::exception_ptr stopped;
  for (const Incident& incident : sequence.incidents()) {
    const std::uint64_t callsAfter = sequence.steps().size() - incident.step - 1;
    const Guise guise = guiseOf(sequence, incident);
    const bool stands =
        !repeatsAFinding(sequence, incident, guise) && isDueForALook(guise)
            ? lookInto(sequence, incident, callsToEnd - std::min(callsToEnd, callsAfter), stopped)
            : !incident.needsRerun;
    if (stands && incident.violation.corrupting) {
      break;
    }
  }
  if (stopped) {
    std::rethrow_exception(stopped);
  }
}

}  // namespace catspec
