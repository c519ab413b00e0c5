#include "catspec/properties/replay/migration/assessment.h"

#include <algorithm>
#include <set>

#include "catspec/model/contract/roles.h"
#include "catspec/model/text.h"
#include "catspec/properties/replay/migration/recorded_steps.h"
#include "catspec/properties/replay/outcomes.h"
#include "catspec/properties/replay/subjects.h"
#include "catspec/properties/session/took_effect.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec {
namespace {

std::optional<Key> homeOf(const Session& session) {
  return session.options().confinement.within.empty() ? std::nullopt
                                                      : std::optional(Key::of(kWithinAlias));
}

/// The keys that a call sets or removes.
std::vector<std::string> propertyKeysIn(const Call& call) {
  std::vector<std::string> keys;
  const auto addEach = [&keys](const Properties& properties) {
    std::ranges::transform(properties, std::back_inserter(keys), &Properties::value_type::first);
  };
  addEach(call.properties);
  addEach(call.table.properties);
  addEach(call.view.properties);
  std::ranges::transform(call.changes, std::back_inserter(keys), &Change::key);
  for (const iceberg::Commit& commit : iceberg::requestOf(call).commits) {
    for (const iceberg::Update& update : commit.updates) {
      if (const auto* const set = std::get_if<iceberg::SetProperties>(&update)) {
        addEach(set->updates);
      } else if (const auto* const removed = std::get_if<iceberg::RemoveProperties>(&update)) {
        std::ranges::copy(removed->removals, std::back_inserter(keys));
      }
    }
  }
  return keys;
}

bool addsASnapshot(const Call& call) {
  return std::ranges::any_of(iceberg::requestOf(call).commits, [](const iceberg::Commit& commit) {
    return iceberg::lastUpdate<iceberg::AddSnapshot>(commit) != nullptr;
  });
}

}  // namespace

Assessment::Assessment(Session& session, const TraceSource& trace)
    : session_(session),
      trace_(trace),
      resender_(session),
      trials_(session, resender_),
      divergences_(tally_, homeOf(session)) {}

void Assessment::run(Rerun& rerun) {
  rerun_ = &rerun;
  const std::vector<bool> contended = contendedSteps(trace_);
  const Unexplained unexplained = unexplainedSteps(trace_, contended);
  brokenWhenRecorded_ = unexplained.rules;
  if (const std::optional<Key> home = homeOf(session_)) {
    divergences_.add(*home, {{Aspect::Existence}},
                     tally_.cause(Weight::Doubt, "they are about the namespace that was given"),
                     trace_.firstLine());
  }
  rerun.wantsAgain = [this](const Step& sent) {
    fault_ = fault_ ? fault_ : uncomparedFaultOfLastStep(rerun_->sequence());
    return resender_.wantsAgain(sent);
  };
  for (const SetUpCall& found : setUpCalls(trace_)) {
    setUp(found);
  }
  std::size_t index = 0;
  trace_.forEach([&](const Step& step, Position line) {
    take({.recorded = step,
          .line = line,
          .subjects = subjectsOf(step.call),
          .isContended = contended[index],
          .isExplained = !unexplained.steps[index]});
    ++index;
  });
}

void Assessment::addTo(Report& report) const {
  report.migration->compared += compared_;
  tally_.addTo(report);
  remarks_.appendTo(report.notes);
  std::ranges::copy(trace_.warnings(), std::back_inserter(report.undecided));
  if (compared_ == 0 && report.isConclusive() && !report.deviates()) {
    report.undecided.push_back(trace_.name() + ": no call that worked in it could be compared.");
  }
}

/// What cannot be set up counts only once the job uses it.
void Assessment::setUp(const SetUpCall& found) {
  const Step step{found.call, Reply::ok()};
  const Comparison comparison{.recorded = step,
                              .line = found.line,
                              .subjects = subjectsOf(found.call),
                              .attempt = rerun_->setUp(found),
                              .failedSteadily = resender_.failedSteadily(),
                              .wasAnsweredLate = resender_.wasAnsweredLate()};
  const Attempt& attempt = comparison.attempt;
  const Key& key = comparison.subjects.front();
  divergences_.notePresent(key, Divergences::Origin::BeforeTheTrace);
  if ((attempt.sent == nullptr ? !attempt.gaps.empty() : comparison.now().error.has_value()) &&
      !divergenceBehind(comparison)) {
    const CauseIds causes =
        attempt.sent == nullptr ? causesOfGaps(attempt.gaps) : causesOfEnding(comparison);
    tally_.illustrate(causes.front(), [&] {
      Blocker::Example example = exampleOf(comparison);
      example.outcome = "for what was already there " + example.outcome;
      return example;
    });
    diverge(comparison, {{Aspect::Existence}}, causes.front());
  }
  const CauseTally::Id unknown = tally_.cause(Weight::Doubt, doubts::kUnknownStart);
  const bool isNamespace = key.keyspace() == kind::kNamespace;
  diverge(comparison, {{isNamespace ? Aspect::Members : Aspect::History}}, unknown);
  if (!isNamespace && (found.isGuessed || !attempt.gaps.empty())) {
    diverge(comparison, contentParts(), unknown);
  }
}

void Assessment::take(Comparison comparison) {
  const Step& step = comparison.recorded;
  const Position line = comparison.line;
  const Operation& operation = describe(step.call.op);
  if (const std::optional<Mark> mark = markIn(step.call)) {
    takeMark(*mark, line);
    return;
  }
  if (!step.reply) {
    comparison.attempt = rerun_->runStep(step, line);
    const CauseTally::Id cause = tally_.cause(Weight::Doubt, "the trace has no reply to compare");
    diverge(comparison, partsTouchedBy(step.call), charge(comparison, {cause}, std::nullopt));
    return;
  }
  const Reply& before = *step.reply;
  const bool lostARace = comparison.isContended && operation.writes && hadNoEffect(step);
  if (before.wasWithheld() || lostARace) {
    return;
  }
  noteGivenKeys(comparison);
  fault_.reset();
  comparison.attempt = rerun_->runStep(step, line);
  comparison.failedSteadily = resender_.failedSteadily();
  comparison.wasAnsweredLate = resender_.wasAnsweredLate();
  const std::uint64_t affectedCalls = tally_.affectedCalls();
  const std::optional<CauseTally::Id> failure = compare(comparison);
  if (fault_ && tally_.affectedCalls() == affectedCalls) {
    chargeFault(comparison, *fault_);
  }
  if (tookEffect(step) || (before.hasUnknownEffect() && mayCreate(operation.op))) {
    followWrite(comparison, failure);
  }
  if (failure && showsOtherPresence(comparison)) {
    diverge(comparison, {{Aspect::Existence}}, *failure);
  } else if (failure && !tookEffect(step) &&
             (operation.writes || operation.op == Op::StageIcebergTable)) {
    diverge(comparison, partsTouchedBy(step.call), *failure);
  }
}

void Assessment::takeMark(const Mark& mark, Position line) {
  const std::string reason = printable(maskCredentials(mark.reason));
  if (mark.changed == Changed::Nothing) {
    remarks_.add(trace_.name(), line, "a read that is only marked is not tried: " + reason, "mark");
    return;
  }
  const Key key = mark.name ? Key::of(Identifier{mark.ns, *mark.name}) : Key::of(mark.ns);
  const CauseTally::Id cause =
      tally_.cause(Weight::Doubt, "the recorder could not express a change");
  tally_.count(cause, {key}, false);
  tally_.illustrate(cause, [&] {
    return Blocker::Example{trace_.name(), line, "a change at " + show(key.levels()),
                            "is only marked (" + reason + ")"};
  });
  const ObjectParts parts = mark.changed == Changed::History   ? ObjectParts{{Aspect::History}}
                            : mark.changed == Changed::Content ? contentParts()
                                                               : ObjectParts{{Aspect::Existence}};
  divergences_.add(key, parts, cause, line);
  if (!mark.name && mark.changed != Changed::Anything) {
    divergences_.addBelow(key, parts, cause, line);
  }
}

void Assessment::noteGivenKeys(const Comparison& comparison) {
  const Call& call = comparison.call();
  const Operation& operation = describe(call.op);
  const bool defines = operation.role == Role::Creates || operation.takes(args::kTable) ||
                       call.op == Op::StageIcebergTable;
  const std::vector<std::string> keys = propertyKeysIn(call);
  if (comparison.subjects.empty() || (defines && comparison.before().error)) {
    return;
  }
  // A table that is replaced may keep its other properties or not.
  if (defines && !call.ignoreIfExists) {
    divergences_.forgetGivenKeys(comparison.subjects.front());
  }
  for (const Key& subject :
       std::span(comparison.subjects).first(defines ? 1 : comparison.subjects.size())) {
    divergences_.noteGivenKeys(subject, keys);
  }
}

std::optional<CauseTally::Id> Assessment::compare(const Comparison& comparison) {
  const Call& call = comparison.call();
  const Reply& before = comparison.before();
  const Attempt& attempt = comparison.attempt;
  const bool writes = describe(call.op).writes;
  if (attempt.missesData) {
    diverge(comparison, {{Aspect::History}}, tally_.cause(Weight::Doubt, doubts::kOtherPast));
  }
  if (before.hasUnknownEffect()) {
    return writes ? std::optional(tally_.cause(
                        Weight::Doubt, "they follow a write whose effect the trace does not show"))
                  : std::nullopt;
  }
  if (attempt.sent == nullptr) {
    return compareGaps(comparison);
  }
  const Reply& now = comparison.now();
  if (needsNoParticularAnswer(comparison)) {
    return std::nullopt;
  }
  if (endingOf(call, before) == Ending::Refused || (before.error && needsHistory(call))) {
    // No job relies on such a failure, but what the call now does may change later results.
    return writes && tookEffect(now) ? std::optional(causeOfSuccess(comparison)) : std::nullopt;
  }
  if (!attempt.isRebound && call.request) {
    diverge(comparison, contentParts(), tally_.cause(Weight::Doubt, doubts::kOtherIds));
  }
  compared_ += before.error || isAuxiliary(call) ? 0 : 1;
  const std::optional<CauseTally::Id> lacking = compareGaps(comparison);
  if (const std::optional<CauseTally::Id> failure = compareEndings(comparison)) {
    return failure;
  }
  if (lacking) {
    diverge(comparison, call.changes.empty() ? contentParts() : partsTouchedBy(call), *lacking);
  } else if (!before.error && !now.error && !comparison.isContended && !ownerOfHiddenName(call)) {
    startAfresh(comparison);
    compareContent(comparison);
  }
  return std::nullopt;
}

/// Nothing that an earlier holder of its name had explains what a new object shows.
void Assessment::startAfresh(const Comparison& comparison) {
  const Call& call = comparison.call();
  if (!mayCreate(call.op) || call.ignoreIfExists || call.op == Op::CommitStagedChanges) {
    return;
  }
  ObjectParts parts = contentParts();
  parts.insert(parts.end(), {{Aspect::Existence}, {Aspect::Members}, {Aspect::Files}});
  divergences_.heal(comparison.subjects.front(), parts);
  if (call.op == Op::CreateTableLike) {
    divergences_.passOn(Key::of(call.source), Key::of(call.ident), true);
  }
}

std::optional<CauseTally::Id> Assessment::compareGaps(const Comparison& comparison) {
  const std::vector<Gap>& gaps = comparison.attempt.gaps;
  const bool wasSent = comparison.attempt.sent != nullptr;
  if (gaps.empty() || !isMissedIfSkipped(comparison.recorded) ||
      (wasSent && comparison.before().error)) {
    return std::nullopt;
  }
  std::optional<Divergence> earlier = wasSent ? std::nullopt : divergenceBehind(comparison);
  const bool isLacked = std::ranges::any_of(gaps, &Gap::isLacked);
  if (earlier && (earlier->part.aspect != Aspect::Existence ||
                  (isLacked && (mayCreate(comparison.call().op) ||
                                tally_.weightOf(earlier->cause) != Weight::Blocker)))) {
    earlier.reset();
  }
  return charge(comparison, earlier ? CauseIds{earlier->cause} : causesOfGaps(gaps), earlier);
}

std::optional<CauseTally::Id> Assessment::compareEndings(const Comparison& comparison) {
  const Call& call = comparison.call();
  const Reply& now = comparison.now();
  if (endsAlike(comparison.recorded, now, trace_.header().catalog.dialect,
                session_.info().dialect) ||
      (comparison.isContended && !describe(call.op).writes &&
       endingOf(call, now) != Ending::Refused)) {
    return std::nullopt;
  }
  std::optional<Divergence> earlier = divergenceBehind(comparison);
  CauseIds causes;
  // A creation that is refused for a reason of its own would be so whatever came before.
  if (earlier && (mayCreate(call.op) || describe(call.op).role == Role::Moves) &&
      endingOf(call, now) == Ending::Refused && !doubtAboutEnding(comparison)) {
    for (const std::string& title : trials_.causesOf(comparison.attempt.sent->call)) {
      causes.push_back(tally_.cause(Weight::Blocker, title));
      earlier.reset();
    }
  } else if (earlier && lacksTimeTravel(comparison) &&
             tally_.weightOf(earlier->cause) != Weight::Blocker) {
    earlier.reset();
  }
  if (causes.empty()) {
    causes = earlier ? CauseIds{earlier->cause} : causesOfEnding(comparison);
  }
  return charge(comparison, causes, earlier);
}

void Assessment::compareContent(const Comparison& comparison) {
  const std::vector<Discrepancy> all = discrepanciesBetween(comparison.recorded, comparison.now());
  if (all.empty()) {
    return;
  }
  struct Share {
    std::vector<Discrepancy> discrepancies;
    std::vector<Key> objects;
    std::optional<Divergence> earlier;
  };
  std::map<CauseTally::Id, Share> shares;
  for (const Discrepancy& discrepancy : all) {
    if (!matters(discrepancy, comparison, all)) {
      continue;
    }
    const bool isEntry = discrepancy.aspect == Aspect::Existence;
    const Key key = isEntry                       ? Key::ofBytes(discrepancy.name)
                    : comparison.subjects.empty() ? Key()
                                                  : comparison.subjects.front();
    const bool isNamed =
        discrepancy.aspect == Aspect::ColumnSet || discrepancy.aspect == Aspect::PropertySet;
    const ObjectPart part{discrepancy.aspect, isNamed ? discrepancy.name : ""};
    ObjectParts parts = needsHistory(comparison.call()) ? contentParts() : ObjectParts{part};
    if (part.aspect == Aspect::ColumnOrder) {
      parts.push_back({Aspect::ColumnSet});
    }
    std::optional<Divergence> earlier = divergences_.behind(key, parts, true);
    earlier = earlier || !isEntry ? earlier : divergences_.below(key);
    const CauseTally::Id cause = earlier ? earlier->cause : causeOfContent(comparison, discrepancy);
    const auto [share, isNew] = shares.try_emplace(cause, Share{.earlier = earlier});
    share->second.discrepancies.push_back(discrepancy);
    share->second.objects.push_back(key);
    if (!earlier && !needsHistory(comparison.call()) && (!isEntry || !comparison.isExplained)) {
      divergences_.add(key, {part}, cause, comparison.line);
    }
  }
  for (const auto& entry : shares) {
    const Share& share = entry.second;
    tally_.count(entry.first, share.objects, share.earlier.has_value());
    tally_.illustrate(entry.first, [&] {
      return Blocker::Example{
          trace_.name(), comparison.line, inOneLine(comparison.call()),
          describeDiscrepancies(share.discrepancies) +
              (share.earlier ? ", which follows from line " + std::to_string(share.earlier->line)
                             : "")};
    });
  }
}

/// A fault that the recorded catalog shares changes nothing for the job.
void Assessment::chargeFault(const Comparison& comparison, const UncomparedFault& fault) {
  if (!comparison.isExplained && brokenWhenRecorded_.contains(fault.rule)) {
    return;
  }
  const CauseTally::Id cause =
      fault.missesData
          ? tally_.cause(Weight::Blocker, "tables come back without data that was committed")
          : tally_.cause(Weight::Doubt,
                         "the target deviates from the contract in a part that is not compared");
  tally_.count(cause, comparison.subjects, false);
  tally_.illustrate(cause, [&] {
    return Blocker::Example{trace_.name(), comparison.line, inOneLine(comparison.call()),
                            "breaks " + std::string(describe(fault.rule).id)};
  });
  if (fault.missesData) {
    diverge(comparison, {{Aspect::History}}, cause);
  }
}

/// Keeps up with a write that took effect in the trace, or may have.
void Assessment::followWrite(const Comparison& comparison, std::optional<CauseTally::Id> failure) {
  const Call& call = comparison.call();
  const Role role = describe(call.op).role;
  if (comparison.subjects.empty() || describe(call.op).keyspace == Keyspace::Functions) {
    return;
  }
  const Key& key = comparison.subjects.front();
  const Key spelling = divergences_.spellingOf(key);
  const bool isKnown = divergences_.originOf(key) != Divergences::Origin::Unknown;
  if (mayCreate(call.op) && (!isKnown || (!failure && !call.ignoreIfExists))) {
    divergences_.notePresent(key, Divergences::Origin::Job);
  } else if (role == Role::Moves) {
    if (!failure && foldedWhole(key) != foldedWhole(comparison.subjects.back())) {
      divergences_.forget(comparison.subjects.back());
    }
    divergences_.passOn(key, comparison.subjects.back(), false);
  }
  if (failure) {
    diverge(comparison, partsTouchedBy(call), *failure);
  } else if (comparison.attempt.sent != nullptr) {
    followAlteration(comparison);
  }
  const bool hasLeft =
      role == Role::Drops ||
      (role == Role::Moves && foldedWhole(key) != foldedWhole(comparison.subjects.back()));
  if (hasLeft && (!failure || rerun_->sequence().judge().state().lookup(spelling).isAbsent())) {
    divergences_.forget(key);
  }
}

void Assessment::followAlteration(const Comparison& comparison) {
  const Call& call = comparison.call();
  if (comparison.attempt.wasRecreated) {
    diverge(comparison, {{Aspect::History}}, tally_.cause(Weight::Doubt, doubts::kOtherPast));
  }
  if (call.op == Op::CommitData && comparison.wasAnsweredLate) {
    // It may have been made twice.
    diverge(comparison, {{Aspect::History}}, tally_.cause(Weight::Doubt, doubts::kReplyLost));
  }
  if (addsASnapshot(call)) {
    diverge(comparison, {{Aspect::Files}}, tally_.cause(Weight::Doubt, doubts::kOtherPast));
  }
  if (describe(call.op).role != Role::Alters && describe(call.op).role != Role::CreatesOrReplaces) {
    return;
  }
  // The parts that this write decides alone, unless it raced with another.
  ObjectParts decided = partsTouchedBy(call);
  std::erase_if(decided, [&](const ObjectPart& part) {
    return part.aspect != Aspect::PropertySet || part.name.empty();
  });
  if (describe(call.op).takes(args::kView)) {
    decided = {{Aspect::ColumnSet}, {Aspect::ColumnOrder}, {Aspect::Query}};
  }
  if (!comparison.isContended) {
    divergences_.heal(comparison.subjects.front(), decided);
    return;
  }
  decided.push_back({call.request || describe(call.op).takes(args::kView) ? Aspect::PropertySet
                                                                          : Aspect::ColumnOrder});
  diverge(comparison, decided, tally_.cause(Weight::Harmless, ""));
}

CauseTally::Id Assessment::charge(const Comparison& comparison, const CauseIds& causes,
                                  const std::optional<Divergence>& earlier) {
  std::vector<Key> objects = comparison.subjects;
  if (const std::optional<Key> owner = ownerOfHiddenName(comparison.call())) {
    objects = {*owner};
  }
  for (const CauseTally::Id cause : causes) {
    tally_.count(cause, objects, earlier.has_value());
    tally_.illustrate(cause, [&] {
      Blocker::Example example = exampleOf(comparison);
      example.outcome +=
          earlier ? ", which follows from line " + std::to_string(earlier->line) : "";
      return example;
    });
  }
  return causes.front();
}

void Assessment::diverge(const Comparison& comparison, const ObjectParts& parts,
                         CauseTally::Id cause) {
  const Call& call = comparison.call();
  if (describe(call.op).keyspace == Keyspace::Functions) {
    return;
  }
  for (const Key& key : comparison.subjects) {
    if (!key.isRoot() && (call.op != Op::CreateTableLike || &key == &comparison.subjects.front())) {
      divergences_.add(key, parts, cause, comparison.line);
    }
  }
}

Blocker::Example Assessment::exampleOf(const Comparison& comparison) const {
  const Attempt& attempt = comparison.attempt;
  std::string outcome = "is not sent";
  if (attempt.sent != nullptr && !comparison.recorded.reply) {
    outcome = "gives " + (comparison.now().error ? show(comparison.now()) : "ok");
  } else if (attempt.sent != nullptr && !attempt.gaps.empty() && !comparison.now().error) {
    outcome = "is sent only in part";
  } else if (attempt.sent != nullptr) {
    outcome = contrastOf(comparison.before(), comparison.now()) +
              quotationOf(comparison.call(), comparison.now());
  }
  return {trace_.name(), comparison.line, inOneLine(comparison.call()), outcome};
}

}  // namespace catspec
