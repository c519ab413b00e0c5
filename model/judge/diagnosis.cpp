#include "catspec/model/judge/diagnosis.h"

#include <algorithm>
#include <array>

namespace catspec {
namespace {

using Nature = Outcome::Nature;

bool creates(Op op) { return describe(op).role == Role::Creates; }

template <typename Test>
const Outcome* firstOutcome(const Allowed& allowed, Test test) {
  const auto found = std::ranges::find_if(allowed.outcomes, test);
  return found == allowed.outcomes.end() ? nullptr : &*found;
}

const Outcome* firstOutcome(const Allowed& allowed, Nature nature) {
  return firstOutcome(allowed, [nature](const Outcome& it) { return it.nature == nature; });
}

std::string showAllowed(const Allowed& allowed) {
  std::vector<std::string> ways;
  const auto add = [&ways](std::string_view way) {
    if (std::ranges::count(ways, way) == 0) {
      ways.emplace_back(way);
    }
  };
  Errors errors;
  bool mayRefuse = false;
  for (const Outcome& outcome : allowed.outcomes) {
    const Pattern& pattern = outcome.pattern;
    if (outcome.nature == Nature::Refusal && outcome.rule == kNoRule) {
      mayRefuse = mayRefuse || pattern.errors != Errors{ErrorClass::Unsupported};
    } else if (pattern.isError()) {
      errors = errors + pattern.errors;
    } else if (pattern.answer) {
      add(*pattern.answer ? "true" : "false");
    } else {
      add(pattern.inspect ? pattern.shape : "ok");
    }
  }
  if (errors + Errors{ErrorClass::NamespaceAlreadyExists} == Errors::any()) {
    add("an error");
    errors = {};
  }
  for (std::size_t error = 0; error < kErrorClassCount; ++error) {
    if (errors.contains(static_cast<ErrorClass>(error))) {
      add(nameOf(static_cast<ErrorClass>(error)));
    }
  }
  if (mayRefuse) {
    add("a refusal");
  }
  std::string text;
  for (const std::string& way : ways) {
    text += (text.empty() ? "" : " or ") + way;
  }
  return text;
}

Signature classifyResult(Op op, const Reply& reply, const Allowed& allowed) {
  if (const Outcome* const success = firstOutcome(allowed, Nature::Success)) {
    return {success->rule, op, Mismatch::WrongAnswer};
  }
  const Outcome* const precondition = firstOutcome(allowed, Nature::Precondition);
  const bool* const answer = reply.get<bool>();
  const bool deniesEffect = answer != nullptr && !*answer;
  return {precondition != nullptr ? precondition->rule : kNoRule, op,
          deniesEffect ? Mismatch::WrongClass : Mismatch::WronglySucceeded};
}

/// Whether a write broke off where it might have been refused, so that it did not have to work.
bool isARefusalInAnotherClass(const Signature& symptom, const Reply& reply,
                              const Allowed& allowed) {
  return describe(symptom.op).writes && symptom.mismatch == Mismatch::WronglyFailed &&
         reply.error == ErrorClass::Other && reply.attribution == Attribution::Recurring &&
         firstOutcome(allowed, [](const Outcome& it) {
           return it.nature == Nature::Refusal && it.assumptions == 0 &&
                  it.pattern.errors.contains(ErrorClass::IllegalArgument);
         }) != nullptr;
}

/// The rule by which that operation changes nothing if it fails.
Rule atomicityOf(Op op) {
  switch (op) {
    case Op::AlterTable: return Rule::AlterAllOrNothing;
    case Op::UpdateTable:
    case Op::UpdateView: return Rule::CommitAllOrNothing;
    case Op::CommitTransaction: return Rule::CommitTransaction;
    default: return Rule::CallFailureChangesNothing;
  }
}

/// The rule that a failed write breaks by changing something.
Rule ruleOfFailedWrite(const Provenance& provenance) {
  const std::string_view group = describe(provenance.rule).group();
  if (group == "relation" || group == "paimon") {
    return provenance.rule;
  }
  return atomicityOf(provenance.op);
}

/// Whether a read's rule already says all, so that no write is to blame.
bool speaksForItself(Rule rule) {
  return rule == Rule::NamespaceParentsExist || rule == Rule::NamespaceParentsListed ||
         rule == Rule::PaimonSystemTableNotListed || rule == Rule::PaimonSystemTableOfMissing ||
         (describe(rule).group() == "relation" && rule != Rule::RelationLoad &&
          rule != Rule::RelationLoadMissing && rule != Rule::RelationSummaries);
}

/// Whether the read does nothing but show what is at a name.
bool showsAnEntry(const Call& call) {
  const Role role = describe(call.op).role;
  return (role == Role::Finds || role == Role::Loads) && !call.version && !call.timestamp &&
         call.writePrivileges.empty() && describe(call.op).keyspace != Keyspace::Functions;
}

bool isAboutData(Rule rule) {
  constexpr std::array kRules{Rule::RowsKept,  Rule::RowsNoOthers, Rule::RowsFollowColumns,
                              Rule::FilesKept, Rule::FilesPurged,  Rule::FilesLocationKept};
  return std::ranges::count(kRules, rule) > 0;
}

/// Rows and files are read seldom, so their loss is laid to the last write of all. In a shrunk
/// sequence that is the one at fault.
Signature blameForData(const Signature& own, const Recent& recent) {
  if (recent.writeAt == 0) {
    return own;
  }
  return {own.rule, recent.reopenAt > recent.writeAt ? Op::Reopen : recent.write,
          Mismatch::WrongEffect};
}

Signature blameForRead(const Signature& own, const Provenance& provenance, const Recent& recent,
                       bool content, bool listing) {
  const Position confirmedAt = content ? provenance.readAt : provenance.seenAt;
  const Position since = std::max(provenance.touchedAt, confirmedAt);
  const bool unconfirmed = provenance.touchedAt > confirmedAt;
  const bool failed = provenance.touchedAt > provenance.wroteAt;
  if (since == 0) {
    return own;
  }
  if (recent.reopenAt > since) {
    return {Rule::StoreReopen, Op::Reopen, Mismatch::WrongEffect};
  }
  if (unconfirmed && failed && recent.writeAt == provenance.touchedAt) {
    return {ruleOfFailedWrite(provenance), provenance.op, Mismatch::WrongEffect};
  }
  if (speaksForItself(own.rule)) {
    return own;
  }
  if (recent.writeAt > since && !(creates(recent.write) && (listing || (unconfirmed && content)))) {
    return {Rule::CallBystandersUntouched, recent.write, Mismatch::WrongEffect};
  }
  // That a creation did nothing is for the plainest reads to show.
  const bool plainest =
      describe(own.op).role == Role::Finds || own.op == Op::LoadTable || own.op == Op::LoadView;
  if (!unconfirmed || (!plainest && !content && !failed && creates(provenance.op))) {
    return own;
  }
  if (failed) {
    return {ruleOfFailedWrite(provenance), provenance.op, Mismatch::WrongEffect};
  }
  const bool byAspect = (content && creates(provenance.op)) || provenance.rule == kNoRule;
  return {byAspect ? own.rule : provenance.rule, provenance.op, Mismatch::WrongEffect};
}

std::vector<Position> earlierCalls(const Circumstances& given, const Allowed& allowed,
                                   const Diagnosis& diagnosis, const Recent& recent) {
  std::vector<Key> keys = allowed.subjects;
  if (diagnosis.subject) {
    keys.push_back(*diagnosis.subject);
  }
  std::vector<Position> positions;
  for (Key key : keys) {
    // A name without a history is absent because of how its namespace began.
    while (!key.isRoot() && given.state.find(key) == nullptr) {
      key = key.parent();
    }
    const Provenance& provenance = given.state.find(key)->provenance;
    positions.insert(positions.end(), {provenance.wroteAt, provenance.touchedAt});
    positions.push_back(provenance.wroteAt == 0 ? provenance.seenAt : 0);
  }
  const Signature& signature = diagnosis.violation.signature;
  positions.push_back(signature.rule == Rule::CallBystandersUntouched ? recent.writeAt : 0);
  positions.push_back(signature.rule == Rule::StoreReopen ? recent.reopenAt : 0);
  std::erase(positions, 0);
  std::ranges::sort(positions);
  positions.erase(std::unique(positions.begin(), positions.end()), positions.end());
  return positions;
}

}  // namespace

Signature classifyFailure(Op op, ErrorClass error, const Allowed& allowed) {
  const Outcome* const success = firstOutcome(allowed, Nature::Success);
  const Outcome* const rightlyFails = firstOutcome(allowed, [&](const Outcome& outcome) {
    // A precondition that fails only if some unknown is so does not make the failure right.
    return (outcome.nature == Nature::Precondition &&
            (success == nullptr || outcome.assumptions == 0)) ||
           (outcome.nature == Nature::Refusal && outcome.rule != kNoRule &&
            Errors::generic().contains(error));
  });
  if (rightlyFails != nullptr) {
    // An ignore flag asks for success, so failing is more than a wrong class.
    const bool ignoresFlag = rightlyFails->rule == Rule::PaimonIgnoreIfExists ||
                             rightlyFails->rule == Rule::PaimonIgnoreIfNotExists;
    return {rightlyFails->rule, op, ignoresFlag ? Mismatch::WronglyFailed : Mismatch::WrongClass};
  }
  if (success == nullptr || success->rule == kNoRule) {
    return {op == Op::Reopen ? Rule::StoreReopen : kNoRule, op, Mismatch::WronglyFailed};
  }
  // Throwing where the answer is "no" tells the truth in the wrong form. But a staging that answers
  // false has done its work.
  const bool saysNo = (success->pattern.answer == false && describe(op).role != Role::Stages) ||
                      success->pattern.shape == "[]" || success->pattern.isError();
  return {success->rule, op, saysNo ? Mismatch::WrongClass : Mismatch::WronglyFailed};
}

Diagnosis diagnose(const Circumstances& given, const Reply& reply, const Allowed& allowed,
                   const std::optional<Rejection>& rejection, const Recent& recent) {
  const Op op = given.call.op;
  const bool writes = describe(op).writes;
  Diagnosis diagnosis{.violation = {.allowed = showAllowed(allowed)}};
  Violation& violation = diagnosis.violation;
  if (!allowed.subjects.empty()) {
    diagnosis.subject = allowed.subjects.back();
  }
  auto of = Departure::Of::Result;
  if (rejection) {
    const Departure& departure = rejection->departure;
    of = departure.of;
    violation.symptom = {departure.rule, op,
                         writes ? Mismatch::WrongEffect : Mismatch::WrongAnswer};
    violation.detail = departure.detail;
    diagnosis.subject = departure.subject ? departure.subject : diagnosis.subject;
    diagnosis.contentOnly = writes || of == Departure::Of::Content;
  } else {
    violation.symptom = reply.error ? classifyFailure(op, *reply.error, allowed)
                                    : classifyResult(op, reply, allowed);
    if (isARefusalInAnotherClass(violation.symptom, reply, allowed)) {
      violation.symptom.mismatch = Mismatch::WrongClass;
    }
    if (const Outcome* const broken = firstOutcome(allowed, [&](const Outcome& it) {
          return it.nature == Nature::Precondition && it.rule == violation.symptom.rule;
        })) {
      violation.detail = broken->detail;
    }
  }
  violation.signature = violation.symptom;

  const bool content = of == Departure::Of::Content;
  const bool listing = of == Departure::Of::Listing;
  const Entry* const entry = diagnosis.subject ? given.state.find(*diagnosis.subject) : nullptr;
  if (!writes && isAboutData(violation.symptom.rule)) {
    violation.signature = blameForData(violation.symptom, recent);
  } else if (describe(op).keyspace == Keyspace::Functions || op == Op::ReadRows ||
             isAboutData(violation.symptom.rule)) {
    // The rule that the reply breaks says all.
  } else if (content && (writes ? !creates(op) : !showsAnEntry(given.call))) {
    violation.signature.rule = rejection->outcome->rule;
  } else if (!writes && entry != nullptr && violation.symptom.mismatch != Mismatch::WrongClass &&
             (listing || (showsAnEntry(given.call) && (content || !rejection)))) {
    violation.signature =
        blameForRead(violation.symptom, entry->provenance, recent, content, listing);
  }
  const Mismatch mismatch = violation.signature.mismatch;
  violation.corrupting =
      !diagnosis.contentOnly &&
      (writes ? mismatch == Mismatch::WronglySucceeded || mismatch == Mismatch::WrongAnswer
              : mismatch == Mismatch::WrongEffect);
  violation.because = earlierCalls(given, allowed, diagnosis, recent);
  return diagnosis;
}

Violation diagnoseContained(const Circumstances& given, const Reply& reply, const Allowed& allowed,
                            const Outcome& outcome, const Recent& recent) {
  const auto& [rule, detail] = outcome.contained.value();
  // Only a load's content can be an earlier write's doing.
  const Departure departure{
      showsAnEntry(given.call) ? Departure::Of::Content : Departure::Of::Result, rule, std::nullopt,
      detail};
  Violation violation =
      diagnose(given, reply, allowed, Rejection{&outcome, departure}, recent).violation;
  if (describe(rule).standing == Basis::Recommended) {
    violation.signature = violation.symptom = {rule, describe(rule).op, Mismatch::AgainstAdvice};
  }
  violation.corrupting = false;
  violation.isContained = true;
  return violation;
}

Violation diagnoseInternalError(const Circumstances& given, const Allowed& allowed,
                                const Recent& recent) {
  Violation violation =
      diagnose(given, Reply::failure(ErrorClass::Other, {}, Attribution::Recurring), allowed,
               std::nullopt, recent)
          .violation;
  const auto has = [&](auto test) { return firstOutcome(allowed, test) != nullptr; };
  // A 409 has no class of its own, and yet is named.
  if (const Outcome* const due =
          firstOutcome(allowed, [](const Outcome& it) { return it.pattern.status != 0; })) {
    violation.signature = violation.symptom = {due->rule, given.call.op, Mismatch::WrongClass};
    violation.detail = due->detail;
  } else if (has([](const Outcome& it) { return it.pattern.errors.contains(ErrorClass::Other); })) {
    const Signature advice{Rule::CallInternalError, describe(Rule::CallInternalError).op,
                           Mismatch::AgainstAdvice};
    // A call that had to fail keeps its symptom, so that shrinking can lead to the plain case.
    const bool hadToFail = firstOutcome(allowed, Nature::Success) == nullptr &&
                           violation.symptom.mismatch == Mismatch::WrongClass;
    const Outcome* const forbidden = firstOutcome(allowed, Nature::Precondition);
    return {.signature = advice,
            .symptom = hadToFail ? violation.symptom : advice,
            .detail = forbidden != nullptr && firstOutcome(allowed, Nature::Success) == nullptr
                          ? forbidden->detail
                          : ""};
  }
  return violation;
}

RuleSet borneOut(const Provenance& provenance, const Recent& recent) {
  RuleSet rules;
  const Position since = std::max(provenance.touchedAt, provenance.seenAt);
  if (provenance.touchedAt > std::max(provenance.wroteAt, provenance.seenAt)) {
    rules.insert(atomicityOf(provenance.op));
  }
  if (provenance.wroteAt != 0 && recent.writeAt > since) {
    rules.insert(Rule::CallBystandersUntouched);
  }
  if (provenance.wroteAt != 0 && recent.reopenAt > since) {
    rules.insert(Rule::StoreReopen);
  }
  return rules;
}

}  // namespace catspec
