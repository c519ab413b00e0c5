#include "catspec/properties/shrink/shrinker.h"

#include <algorithm>

#include "catspec/model/contract/iceberg/bindings.h"
#include "catspec/model/contract/roles.h"
#include "catspec/properties/finding_secrets.h"
#include "catspec/properties/shrink/related_changes.h"
#include "catspec/properties/shrink/rewrites.h"
#include "catspec/properties/shrink/witness_reads.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/replay/premises.h"
#include "catspec/traces/replay/rebinder.h"

namespace catspec {
namespace {

constexpr int kRunsForARate = 10;
constexpr int kMostAttempts = 6;
/// A bare failure must come again in at least so many reruns, of at most so many.
constexpr int kFewestRecurrences = 2;
constexpr int kMostReruns = 24;
/// Where it is not looked into thoroughly, so many slices of at most so many steps are tried.
constexpr std::size_t kQuickSlices = 2;
constexpr std::size_t kLongestQuickSlice = 16;
/// From this many like calls in a row, only their number is taken to matter.
constexpr std::size_t kCrowd = 7;
/// Longer scripts are not rewritten call by call.
constexpr std::size_t kLongestToRewrite = 24;
constexpr std::size_t kWideTable = 8;

std::string textOf(const Script& script) {
  std::string text;
  for (const Step& step : script) {
    // What came from the catalog differs from run to run.
    const auto blank = [](std::string& given) { given.resize(given.empty() ? 0 : 1); };
    text +=
        step.call.request
            ? encodeCall(iceberg::withRewritten(step.call, blank, [](auto& time) { time = 0; }), {})
            : encodeCall(step.call, {});
  }
  return text;
}

std::size_t fingerprint(const Script& script) { return std::hash<std::string>()(textOf(script)); }

/// After a wrong read or a wrong failure the judge has to guess what is there, so what it finds
/// next proves nothing new. An object that was made, but made wrongly, can still serve.
bool misleads(const Step& step, const Violation& violation) {
  return violation.leavesDoubt() &&
         !(describe(step.call.op).writes && violation.signature.mismatch == Mismatch::WrongEffect);
}

bool areAlike(const Call& one, const Call& other) {
  return one.op == other.op && one.ident.ns == other.ident.ns && one.branch == other.branch &&
         one.ns.size() == other.ns.size() && describe(one.op).writes &&
         std::ranges::equal(one.changes, other.changes, {}, &Change::kind, &Change::kind);
}

/// The steps before the last, one by one, except that a crowd stays together.
std::vector<Stretch> unitsOf(const Script& script) {
  std::vector<Stretch> units;
  for (std::size_t first = 0; first + 1 < script.size();) {
    std::size_t end = first + 1;
    while (end + 1 < script.size() && areAlike(script[first].call, script[end].call)) {
      ++end;
    }
    units.push_back({first, end - first >= kCrowd ? end : first + 1});
    first = units.back().end;
  }
  return units;
}

Script without(Script script, Stretch steps) {
  script.erase(script.begin() + static_cast<std::ptrdiff_t>(steps.first),
               script.begin() + static_cast<std::ptrdiff_t>(steps.end));
  return script;
}

}  // namespace

Shrinker::Shrinker(Session& session, Premises premises, const std::vector<Step>& steps,
                   const Incident& incident)
    : session_(session),
      premises_(std::move(premises)),
      best_{{steps.begin(), steps.begin() + static_cast<std::ptrdiff_t>(incident.step) + 1},
            incident.violation,
            incident.needsRerun},
      confirmed_(!incident.needsRerun) {
  attributeBareFailures(best_.script,
                        incident.needsRerun ? Attribution::Recurring : Attribution::Transient);
  followsAnother_ = withoutMisleadingSteps().size() < best_.script.size();
}

template <typename Wanted>
std::optional<Shrinker::Failure> Shrinker::run(const Script& script, Wanted wanted) {
  for (bool isRetry = false;; isRetry = true) {
    Sequence sequence(session_, premises_);
    Rebinder rebinder;
    for (const Step& step : script) {
      rebinder.learn(step, sequence.run(rebinder.rebind(step.call)));
      const std::optional<Violation>& violation = sequence.lastVerdict().violation;
      // A finding that needs no bare failure must not turn into one that does.
      if (violation && wanted(*violation, sequence.steps().size() - 1) &&
          (best_.needsRerun || !sequence.incidents().back().needsRerun)) {
        const Incident& incident = sequence.incidents().back();
        return Failure{sequence.stepsTo(incident), *violation, incident.needsRerun};
      }
      if (sequence.isCorrupted() || sequence.lastVerdict().followOn ||
          (violation && misleads(step, *violation))) {
        break;
      }
    }
    const bool disturbed = std::ranges::any_of(sequence.unansweredSteps(), [&](std::size_t step) {
      return script[step].reply && script[step].reply->error != sequence.steps()[step].reply->error;
    });
    if (isRetry || !disturbed || session_.failures.unanswered() == 0) {
      return std::nullopt;
    }
  }
}

std::optional<Shrinker::Failure> Shrinker::reproduce(const Script& script) {
  // The network can give the same symptom to any step, but seldom to one in particular. And so can
  // another fault, until the sequence has been sliced.
  std::optional<Failure> failure = run(script, [&](const Violation& violation, std::size_t step) {
    return violation.symptom == best_.violation.symptom &&
           ((isSliced_ && !best_.needsRerun) || step + 1 == script.size());
  });
  shownAgain_ = shownAgain_ || failure.has_value();
  return failure;
}

bool Shrinker::confirm(bool thorough) {
  if (confirmed_) {
    return true;
  }
  const Signature suspect = best_.violation.signature;
  const Forecast forecast(premises_, best_.script, best_.violation.symptom);
  std::set<std::size_t> tried;
  for (Script& slice : slices(best_.script, best_.violation, Sequence::kFirstPosition)) {
    if (!thorough && !tried.empty() &&
        (tried.size() >= kQuickSlices || slice.size() > kLongestQuickSlice)) {
      break;
    }
    const std::optional<Script> viable = forecast.viable(std::move(slice));
    if (!viable || !tried.insert(fingerprint(*viable)).second) {
      continue;
    }
    if (std::optional<Failure> failure = reproduce(*viable)) {
      best_ = std::move(*failure);
      confirmed_ = recursBeyondChance();
      break;
    }
  }
  if (confirmed_) {
    session_.failures.noteRecurring(suspect);
  }
  return confirmed_;
}

bool Shrinker::recursBeyondChance() {
  if (!best_.needsRerun) {
    return true;
  }
  // In an outage, everything comes again.
  session_.health.check(session_);
  const Signature& signature = best_.violation.signature;
  // Where the last step only shows an earlier failure, that may be of any step.
  const bool failsItself = best_.script.back().reply->attribution == Attribution::Recurring;
  const std::size_t calls = failsItself ? 1 : best_.script.size();
  // One that shows in under a quarter of its reruns is given up.
  for (Rate rate; rate.runs < kMostReruns && rate.runs < 4 * (rate.shown + 1);) {
    ++rate.runs;
    rate.shown += reproduce(best_.script) ? 1 : 0;
    if (rate.shown >= kFewestRecurrences &&
        session_.failures.isBeyondChance(signature, rate.shown, rate.runs, calls)) {
      session_.failures.noteRecurring(signature);
      return true;
    }
  }
  return false;
}

bool Shrinker::adopt(Script candidate) {
  const std::optional<Script> viable = forecast_->viable(std::move(candidate));
  if (!viable || session_.calls() >= lastCall_ || !isWorthTrying(*viable) ||
      !tried_.insert(fingerprint(*viable)).second) {
    return false;
  }
  // The network can make any candidate show a bare failure once.
  const int needed = best_.needsRerun && session_.failures.unanswered() > 0 ? 2 : 1;
  for (int shown = 0, misses = 0; misses < attempts_;) {
    std::optional<Failure> failure = reproduce(*viable);
    misses = failure ? 0 : misses + 1;
    if (failure && ++shown == needed) {
      best_ = std::move(*failure);
      tried_.insert(fingerprint(best_.script));
      suspectAFoundFault();
      return true;
    }
  }
  return false;
}

void Shrinker::suspectAFoundFault() {
  suspect_ = nullptr;
  if (found_.empty() || best_.script.size() > kLongestToRewrite) {
    return;
  }
  const Trigger mine({.violation = best_.violation,
                      .trace = {headerOf(premises_), best_.script},
                      .isShrunk = true,
                      .needsUncreatedNamespace = true});
  for (const Trigger& trigger : found_) {
    if (!isARepeat() && trigger.explains(mine)) {
      suspect_ = &trigger;
    }
  }
}

/// Whether a finding under this very signature explains the sequence, so that it will not be kept.
bool Shrinker::isARepeat() const {
  return suspect_ != nullptr && suspect_->signature() == best_.violation.signature;
}

bool Shrinker::isWorthTrying(const Script& candidate) const {
  const auto shareOf = [this](const Script& script) {
    return suspect_->shareOf(ingredientsOf(premises_, script));
  };
  // A new symptom will be shown, so it gets the few rewrites that take out a tenth at once.
  return suspect_ == nullptr || candidate.size() < best_.script.size() ||
         (!isARepeat() && 10 * textOf(candidate).size() < 9 * textOf(best_.script).size()) ||
         shareOf(candidate) < shareOf(best_.script);
}

void Shrinker::tryWithNamespacesCreated() {
  const Script whole = withNamespacesCreated(premises_, best_.script);
  needsUncreatedNamespace_ = whole.size() > best_.script.size() &&
                             session_.offers(Op::CreateNamespace) && !reproduce(whole);
}

bool Shrinker::startFromASlice(std::size_t longest) {
  tried_.clear();
  const std::vector<Script> candidates =
      slices(best_.script, best_.violation, Sequence::kFirstPosition);
  isSliced_ = false;
  isSliced_ = std::ranges::any_of(
      candidates, [&](const Script& slice) { return slice.size() <= longest && adopt(slice); });
  return isSliced_;
}

Rate Shrinker::measure(int runs) {
  Rate rate;
  for (; rate.runs < runs; ++rate.runs) {
    rate.shown += reproduce(best_.script) ? 1 : 0;
  }
  return rate;
}

void Shrinker::removeSteps() {
  // Reads and failed writes seldom matter, so they go first, and together.
  for (const bool keepFailures : {false, true}) {
    Script fewer;
    std::ranges::copy_if(best_.script, std::back_inserter(fewer), [&](const Step& step) {
      return &step == &best_.script.back() || tookEffect(step) ||
             (keepFailures && describe(step.call.op).writes);
    });
    if (adopt(std::move(fewer))) {
      break;
    }
  }
  const std::size_t count = unitsOf(best_.script).size();
  for (std::size_t piece = count <= 6 ? 1 : count / 2; piece > 0; piece /= 2) {
    std::vector<Stretch> units = unitsOf(best_.script);
    for (std::size_t end = units.size(); end > 0;) {
      const std::size_t first = end - std::min(end, piece);
      if (adopt(without(best_.script, {units[first].first, units[end - 1].end}))) {
        units = unitsOf(best_.script);
      }
      end = std::min(first, units.size());
    }
  }
}

void Shrinker::thinOutCrowds() {
  std::vector<Stretch> units = unitsOf(best_.script);
  for (auto unit = units.rbegin(); unit != units.rend(); ++unit) {
    // A binary search for the fewest that will do.
    Stretch crowd = *unit;
    for (std::size_t tooFew = 0;
         crowd.end - crowd.first > tooFew + 1 && crowd.end < best_.script.size();) {
      const std::size_t count = (tooFew + crowd.end - crowd.first) / 2;
      if (adopt(without(best_.script, {crowd.first + count, crowd.end}))) {
        crowd.end = crowd.first + count;
      } else {
        tooFew = count;
      }
    }
  }
}

void Shrinker::rewrite(std::vector<Script> (*candidates)(const Script&)) {
  while (best_.script.size() <= kLongestToRewrite &&
         std::ranges::any_of(candidates(best_.script),
                             [this](const Script& it) { return adopt(it); })) {
  }
}

bool Shrinker::findRootCause() {
  const Violation& known = best_.violation;
  const bool deniesAnObject = damageOf(best_.script, known).isOfPresence();
  if (isARepeat() || known.isContained ||
      (known.signature.severity() != Severity::WrongState && !deniesAnObject) ||
      best_.script.size() < 2 || !triedForRootCause_.insert(fingerprint(best_.script)).second) {
    return false;
  }
  Script script = without(best_.script, {best_.script.size() - 1, best_.script.size()});
  const std::size_t firstRead = script.size();
  // A wrong answer about a namespace may be the root of it, but would hide that a table is lost.
  const bool losesATable = finding().harm() == Harm::DataLoss;
  for (Call& read : witnessReads(session_, premises_, best_.script)) {
    if (!losesATable || read.op != Op::NamespaceExists) {
      script.push_back({std::move(read)});
    }
  }
  // A read that is always wrong says nothing about this fault, unless both need odd names.
  const bool oddNames = !oddityOfNames(best_.script).empty();
  const std::optional<Failure> cause =
      run(script, [&](const Violation& violation, std::size_t step) {
        const bool presence = violation.detail.empty();
        return step >= firstRead && violation.leavesDoubt() &&
               (violation.corrupting || (presence && oddNames) ||
                (violation.symptom.rule == known.symptom.rule && !known.detail.empty()));
      });
  if (!cause || cause->violation.symptom == known.symptom) {
    return false;
  }
  return turnTo(run(without(cause->script, {firstRead, cause->script.size() - 1}),
                    [&](const Violation& violation, std::size_t) {
                      return violation.symptom == cause->violation.symptom;
                    }));
}

/// The judge blames the last write before a read. If the object is lost without that write, an
/// earlier one had destroyed it.
bool Shrinker::findEarlierLoss() {
  const std::size_t size = best_.script.size();
  if (isARepeat() || best_.violation.signature.rule != Rule::CallBystandersUntouched || size < 2) {
    return false;
  }
  return turnTo(run(without(best_.script, {size - 2, size - 1}),
                    [&](const Violation& violation, std::size_t step) {
                      return step == size - 2 && violation.corrupting && violation.detail.empty();
                    }));
}

bool Shrinker::turnTo(std::optional<Failure> other) {
  if (!other) {
    return false;
  }
  best_ = std::move(*other);
  forecast_.emplace(premises_, best_.script, best_.violation.symptom);
  tried_ = {fingerprint(best_.script)};
  suspectAFoundFault();
  return true;
}

void Shrinker::simplify() {
  if (!adopt(withPlainDefinitions(best_.script))) {
    adopt(withOnlyWhatIsNamed(best_.script, best_.violation.detail, true));
  }
  for (std::size_t at = best_.script.size();
       at-- > 0 && best_.script.size() <= kLongestToRewrite;) {
    if (at < best_.script.size() && best_.script[at].call.table.columns.size() > kWideTable) {
      // The changes that follow it are as few as they can be by now.
      adopt(withOnlyWhatIsNamed(best_.script, "", false));
    }
    for (std::size_t next = 0; at < best_.script.size();) {
      const std::vector<Call> variants = simplerCalls(best_.script[at].call);
      const auto isAdopted = [&](const Call& variant) {
        Script candidate = best_.script;
        candidate[at].call = variant;
        return adopt(std::move(candidate));
      };
      // The variants before one that worked have failed, and mostly would again.
      const auto from =
          variants.begin() + static_cast<std::ptrdiff_t>(std::min(next, variants.size()));
      const auto adopted = std::find_if(from, variants.end(), isAdopted);
      if (adopted == variants.end()) {
        break;
      }
      next = static_cast<std::size_t>(adopted - variants.begin()) / 2;
    }
  }
}

Script Shrinker::withoutMisleadingSteps() const {
  Judge judge(premises_);
  Script kept;
  for (const Step& step : best_.script) {
    const Verdict verdict = step.reply ? judge.judge(step.call, *step.reply) : Verdict{};
    const bool wrong =
        verdict.followOn || (verdict.violation && misleads(step, *verdict.violation));
    if (&step == &best_.script.back() || !wrong) {
      kept.push_back(step);
    }
  }
  return kept;
}

void Shrinker::shrink(std::span<const Trigger> found) {
  found_ = found;
  if (!confirm(true)) {
    return;
  }
  lastCall_ = session_.calls() + kBudget + 30 * best_.script.size();
  forecast_.emplace(premises_, best_.script, best_.violation.symptom);
  if (followsAnother_ && !shownAgain_ && !startFromASlice(kLongestQuickSlice)) {
    if (auto failure = reproduce(withoutMisleadingSteps())) {
      best_ = std::move(*failure);
      forecast_.emplace(premises_, best_.script, best_.violation.symptom);
    }
  }
  if (!isSliced_ && !startFromASlice()) {
    rate_ = followsAnother_ ? Rate{} : measure(kRunsForARate);
    if (rate_->shown == 0) {
      return;
    }
    attempts_ = std::min(2 * rate_->runs / rate_->shown + 1, kMostAttempts);
    startFromASlice();
  }
  isSliced_ = true;
  removeSteps();
  thinOutCrowds();
  rewrite(renamings);
  if (findEarlierLoss() || findRootCause()) {
    removeSteps();
  }
  for (std::size_t before = 0; before != fingerprint(best_.script);) {
    before = fingerprint(best_.script);
    simplify();
    rewrite(shortcuts);
    rewrite(flattenings);
    rewrite(shorterBatches);
    removeSteps();
    if (before == fingerprint(best_.script)) {
      rewrite(renamings);
      findRootCause();
    }
  }
  const bool isKept = !isARepeat();
  const bool isWithinBudget = session_.calls() < lastCall_;
  suspect_ = nullptr;
  found_ = {};
  if (isKept) {
    rewrite(renamings);
    rewrite(columnRenamings);
  }
  tryWithNamespacesCreated();
  if (attempts_ > 1 || (isKept && measure(2).shown < 2)) {
    rate_ = measure(kRunsForARate);
  }
  confirmed_ = recursBeyondChance();
  isShrunk_ = isWithinBudget;
}

Finding Shrinker::finding() const {
  Finding finding{best_.violation, {headerOf(premises_), best_.script}};
  if (echoesInitialization(best_.script.back().call.op)) {
    // These are judged against what the catalog was initialized with.
    finding.trace.steps.insert(finding.trace.steps.begin(), session_.initialization());
    finding.violation.because = {Sequence::kFirstPosition};
  }
  maskSecrets(finding);
  if (rate_ && rate_->shown < rate_->runs) {
    finding.rate = rate_;
  }
  finding.isShrunk = isShrunk_;
  finding.needsUncreatedNamespace = needsUncreatedNamespace_;
  return finding;
}

}  // namespace catspec
