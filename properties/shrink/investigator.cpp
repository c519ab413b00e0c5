#include "catspec/properties/shrink/investigator.h"

#include <algorithm>

#include "catspec/properties/causes/aftermath.h"
#include "catspec/properties/shrink/shrinker.h"

namespace catspec {
namespace {

/// So many guises of one symptom may turn out to be duplicates before further ones have to wait.
constexpr int kSparedGuises = 3;

Damage damageAt(const Sequence& sequence, const Incident& incident) {
  return damageOf(std::span(sequence.steps()).first(incident.step + 1), incident.violation);
}

}  // namespace

Investigator::Record& Investigator::recordOf(const Violation& violation, const Damage& damage) {
  return records_[{violation.signature, violation.symptom,
                   damage.wording + damage.exceptionType()}];
}

Investigator::Suspicion& Investigator::suspicionOf(const Violation& violation,
                                                   const Damage& damage) {
  return symptoms_[{violation.symptom, damage.wording}];
}

bool Investigator::isDueForALook(const Sequence& sequence, const Incident& incident) {
  // Each duplicate makes the next look wait twice as long.
  const auto isDue = [](Suspicion& suspicion, int spared) {
    return suspicion.met++ % (1 << std::clamp(suspicion.duplicates - spared, 0, 20)) == 0;
  };
  const Damage damage = damageAt(sequence, incident);
  Record& record = recordOf(incident.violation, damage);
  if (record.triggers.empty()) {
    // Without a look, the rule would be reported as held.
    const bool isFirstOfItsRule = !suspectedRules_.contains(incident.violation.signature.rule);
    suspectedRules_.insert(incident.violation.signature.rule);
    return isDue(record.others, 0) &&
           (isDue(suspicionOf(incident.violation, damage), kSparedGuises) || isFirstOfItsRule);
  }
  // One exception that is not translated is one fault, whatever brings it about.
  if (incident.violation.signature.severity() == Severity::WrongError &&
      !damage.exception.empty()) {
    return false;
  }
  // Names are used again and again, and what an earlier holder had must not explain a new fault.
  const auto slice = record.needsEarlierHolders ? stepsThatBearOn : stepsOfPresentObjects;
  const Ingredients ingredients = ingredientsOf(
      sequence.premises(),
      slice(sequence.stepsTo(incident), incident.violation, Sequence::kFirstPosition));
  return std::ranges::none_of(record.triggers,
                              [&](const Trigger& it) { return it.isIn(ingredients); }) &&
         isDue(record.others, 0);
}

/// Whether earlier findings explain it, and it does more harm than any of those.
bool Investigator::isWorstSymptom(const Finding& finding, Harm harm) const {
  const Trigger trigger(finding);
  std::optional<Harm> worst;
  for (const Trigger& earlier : triggers_) {
    if (earlier.explains(trigger)) {
      worst = std::min(earlier.harm(), worst.value_or(Harm::Advice));
    }
  }
  return worst && harm < *worst;
}

/// Whether it is of a fault that no earlier finding has.
bool Investigator::keep(const Finding& finding) {
  const Trigger trigger(finding);
  const bool isNewFault = std::ranges::none_of(triggers_, [&](const Trigger& it) {
    return it.explains(trigger) || it.sharesAFaultWith(trigger);
  });
  const bool isNew = addFinding(findings_, finding);
  triggers_ = {findings_.begin(), findings_.end()};
  for (const Finding& kept : findings_) {
    for (const Finding& variant : kept.variants) {
      triggers_.emplace_back(variant);
    }
  }
  if (isNew && onFinding) {
    onFinding(findings_.back());
  }
  return isNew && isNewFault;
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
  return confirm(sequence.premises(), sequence.steps(), incident);
}

bool Investigator::confirm(const Premises& premises, const std::vector<Step>& steps,
                           const Incident& incident) {
  if (!incident.needsRerun) {
    return true;
  }
  Shrinker shrinker(session_, premises, steps, incident);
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
        const Finding shrunk = shrinker.finding();
        aftermath = lookAtAftermath(session_, sequence.premises(), shrunk);
        if (isWorstSymptom(shrunk, aftermath ? aftermath->harm : shrunk.harm())) {
          // It will stand for its cause, so it is polished after all.
          shrinker.shrink();
          aftermath = lookAtAftermath(session_, sequence.premises(), shrinker.finding());
        }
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
  const Damage damage = damageAt(sequence, incident);
  Record& record = recordOf(incident.violation, damage);
  const bool isNewGuise = record.triggers.empty();
  const std::size_t count = findings_.size();
  if (shrinker.isMereFollowOn() || !keep(finding)) {
    ++record.others.duplicates;
    suspicionOf(incident.violation, damage).duplicates += isNewGuise ? 1 : 0;
  }
  if (!shrinker.isMereFollowOn()) {
    // What is left of a symptom that was not polished says less than the trigger that explains it.
    const Trigger own(finding);
    record.triggers.push_back(own);
    const Script& steps = finding.trace.steps;
    record.needsEarlierHolders =
        record.needsEarlierHolders ||
        stepsOfPresentObjects(steps, finding.violation, Sequence::kFirstPosition).size() <
            stepsThatBearOn(steps, finding.violation, Sequence::kFirstPosition).size();
    std::ranges::copy_if(triggers_, std::back_inserter(record.triggers),
                         [&own](const Trigger& it) { return it.explains(own); });
  }
  if (findings_.size() > count && !stopped) {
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
    const bool stands =
        isDueForALook(sequence, incident)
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
