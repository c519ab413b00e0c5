#include "catspec/properties/replay/run_log.h"

#include <algorithm>
#include <numeric>
#include <set>

#include "catspec/properties/replay/subjects.h"
#include "catspec/properties/session/took_effect.h"
#include "catspec/traces/codec/codec.h"

namespace catspec {
namespace {

/// Of the reads that bear on an incident, so many go into its slice.
constexpr std::size_t kMostReadsInASlice = 100;

}  // namespace

void RunLog::add(const Sequence& sequence, Position line) {
  const std::size_t last = sequence.steps().size() - 1;
  const Step& step = sequence.steps()[last];
  const std::size_t index = size();
  spool_.add(encodeStep(step), line);

  const bool isIncident = !sequence.incidents().empty() && sequence.incidents().back().step == last;
  if (isIncident) {
    const Incident& incident = sequence.incidents().back();
    if (counts_[{incident.violation.signature, incident.needsRerun}]++ < kMostKept) {
      incidents_.push_back(incident);
      incidents_.back().step = index;
    }
  }
  if (isUnanswered(*step.reply) && (isIncident || step.reply->hasUnknownEffect())) {
    open_.resize(std::min(open_.size(), kMostKept));
    open_.push_back(index);
  }
}

Step RunLog::stepFor(const Incident& incident, std::size_t step) const {
  Step found = spool_.at(step);
  attributeBareFailures({&found, 1},
                        incident.needsRerun ? Attribution::Recurring : Attribution::Transient);
  return found;
}

std::vector<std::size_t> RunLog::stepsBearingOn(const Incident& incident) const {
  std::vector<std::size_t> chosen;
  // The names that are involved so far, and the namespaces above them.
  std::set<Key> names;
  const Call culprit = spool_.at(incident.step).call;
  const bool isAboutANamespace = describe(culprit.op).takes(args::kNamespace);
  const Key home = foldedWhole(Key::of(culprit.ns));
  std::size_t reads = 0;
  for (std::size_t index = incident.step + 1; index-- > 0;) {
    const Step step = spool_.at(index);
    std::vector<Key> subjects = subjectsOf(step.call);
    std::ranges::transform(subjects, subjects.begin(), foldedWhole);
    const bool isNamed =
        std::ranges::any_of(subjects, [&](auto& it) { return names.contains(it); });
    const bool reshapes = changesWhatExists(step.call.op) && tookEffect(step);
    const bool isInside =
        isAboutANamespace && reshapes && chosen.size() < kMostStepsInASlice &&
        std::ranges::any_of(subjects, [&](auto& it) { return isBelow(it, home); });
    const std::size_t room = reshapes ? 2 * kMostStepsInASlice : kMostStepsInASlice;
    if (index == incident.step ||
        std::ranges::binary_search(incident.violation.because, Sequence::kFirstPosition + index) ||
        ((isNamed || isInside) && chosen.size() < room &&
         (describe(step.call.op).writes || reads++ < kMostReadsInASlice)) ||
        (isNamed && reshapes && step.call.op == Op::CreateNamespace &&
         chosen.size() < room + kMostStepsInASlice)) {
      chosen.push_back(index);
      for (Key key : subjects) {
        for (; !key.isRoot(); key = key.parent()) {
          names.insert(key);
        }
      }
    }
  }
  std::ranges::reverse(chosen);
  return chosen;
}

RunLog::Slice RunLog::sliceFor(const Incident& incident) const {
  std::vector<std::size_t> chosen;
  if (isShort()) {
    chosen.resize(incident.step + 1);
    std::iota(chosen.begin(), chosen.end(), std::size_t{0});
  } else {
    chosen = stepsBearingOn(incident);
  }
  Slice slice{.incident = incident};
  slice.incident.step = chosen.size() - 1;
  for (Position& position : slice.incident.violation.because) {
    if (position >= Sequence::kFirstPosition) {
      const auto at = std::ranges::lower_bound(chosen, position - Sequence::kFirstPosition);
      position = Sequence::kFirstPosition + (at - chosen.begin());
    }
  }
  slice.steps.reserve(chosen.size());
  for (const std::size_t index : chosen) {
    slice.steps.push_back(spool_.at(index));
  }
  return slice;
}

}  // namespace catspec
