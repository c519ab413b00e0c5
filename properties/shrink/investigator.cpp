#include "catspec/properties/shrink/investigator.h"

#include <algorithm>

#include "catspec/properties/shrink/rewrites.h"
#include "catspec/properties/shrink/shrinker.h"

namespace catspec {

bool Investigator::isWorthShrinking(const Violation& violation) {
  if (std::ranges::count(findings_, violation.signature, &Finding::signature) > 0) {
    return false;
  }
  // Each duplicate makes the next look wait longer.
  const auto isDue = [](Suspicion& suspicion, int growth) {
    return suspicion.met++ % (1 << std::min(suspicion.duplicates * growth, 20)) == 0;
  };
  return isDue(guises_[{violation.signature, violation.symptom}], 3) &&
         isDue(symptoms_[violation.symptom], 1);
}

bool Investigator::isAnotherSignOfOddNames(const Finding& finding) const {
  // A catalog that confuses two forms of a name does so in every operation, and one fix ends it.
  constexpr std::ptrdiff_t kMostForOneForm = 2;
  const auto formOf = [](const Finding& it) {
    return it.signature().severity() == Severity::WrongState && !it.rate
               ? oddityOfNames(it.trace.steps)
               : "";
  };
  const std::string form = formOf(finding);
  return !form.empty() && std::ranges::count(findings_, form, formOf) >= kMostForOneForm;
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
  try {
    if (!stopped && confirm(shrinker)) {
      shrinker.shrink();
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
  finding.hint = stopped ? "The run ended before this was fully shrunk." : "";
  if (shrinker.isMereFollowOn() || isAnotherSignOfOddNames(finding) ||
      !addFinding(findings_, std::move(finding))) {
    ++guises_[{incident.violation.signature, incident.violation.symptom}].duplicates;
    ++symptoms_[incident.violation.symptom].duplicates;
  } else if (onFinding) {
    onFinding(findings_.back());
  }
  return true;
}

void Investigator::review(const Sequence& sequence) {
  const std::uint64_t callsToEnd = session_.calls() - calls_;
  std::exception_ptr stopped;
  for (const Incident& incident : sequence.incidents()) {
    const std::uint64_t callsAfter = sequence.steps().size() - incident.step - 1;
    const bool stands =
        isWorthShrinking(incident.violation)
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
