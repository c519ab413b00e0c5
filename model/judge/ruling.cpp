// How a ruling branches and collects outcomes. What it asks of the state is in ruling_places.cpp.
#include "catspec/model/judge/ruling.h"

#include <algorithm>
#include <iterator>

#include "catspec/model/contract/dialect.h"

namespace catspec {
namespace {

/// The errors that stand for `due` in a catalog that only borrows the dialect. What only that
/// dialect says of classes is no promise of the catalog's.
Errors errorsOfAnOwnApi(const Clause& clause, Dialect dialect, Errors due) {
  if (clause.needs == Choice::BothKinds) {
    // It may name the kind that was asked for, or the kind that is there.
    for (const Errors either :
         {Errors{ErrorClass::TableAlreadyExists, ErrorClass::ViewAlreadyExists},
          Errors{ErrorClass::NoSuchTable, ErrorClass::NoSuchView}}) {
      due = due - either != due ? due + either : due;
    }
  }
  return clause.dialects == dialects::of(dialect) ? due + Errors::generic() : due;
}

}  // namespace

Allowed Ruling::enumerate(const Circumstances& circumstances, Specification specify) {
  Allowed allowed;
  allowed.outcomes.reserve(3);
  std::vector<Decision> decisions;
  do {
    Ruling ruling(circumstances, decisions, allowed);
    specify(ruling, circumstances.call);
    ruling.allowForLostFiles();
    ruling.finish();
    while (!decisions.empty() && ++decisions.back().taken == decisions.back().count) {
      decisions.pop_back();
    }
  } while (!decisions.empty());
  return allowed;
}

Ruling::Ruling(const Circumstances& given, std::vector<Decision>& decisions, Allowed& allowed)
    : given_(given),
      decisions_(decisions),
      allowed_(allowed),
      firstOutcome_(allowed.outcomes.size()),
      choices_(given.profile.choices) {}

std::size_t Ruling::branch(std::size_t count) {
  if (nextDecision_ == decisions_.size()) {
    decisions_.push_back({.count = count});
  }
  return decisions_[nextDecision_++].taken;
}

bool Ruling::decide(Choice choice, Ways ways) {
  const auto these = static_cast<Ways>(choices_[choice] & ways);
  const auto others = static_cast<Ways>(choices_[choice] & ~ways);
  if (these == 0 || others == 0) {
    return these != 0;
  }
  const bool yes = eitherWay();
  choices_.set(choice, yes ? these : others);
  return yes;
}

bool Ruling::chose(Choice choice, Ways ways) {
  const bool yes = decide(choice, ways);
  if (const auto leniency = leniencyOf(choice, choices_[choice])) {
    leanOn(*leniency);
  }
  return yes;
}

bool Ruling::leanOn(Leniency leniency) {
  const bool granted = grants(leniency);
  if (granted) {
    leanedOn_.insert(leniency);
  }
  return granted;
}

bool Ruling::settled(Choice choice, Ways one) const {
  return given_.profile.choices.is(choice, one);
}

bool Ruling::sameName(CaseChoices kind, std::string_view one, std::string_view other) {
  return chose(kind.mode, way::kInsensitive) &&
         (asciiLower(one) == asciiLower(other) || chose(kind.beyondAscii, way::kYes));
}

Outcome& Ruling::add(Outcome::Nature nature, Rule rule, Pattern pattern) {
  if (!describe(dialect()).namesErrors && pattern.isError() &&
      pattern.errors != Errors{ErrorClass::Unsupported}) {
    pattern.errors = Errors::any();
  } else if (pattern.isError() && given_.catalog.hasFeature(features::kOwnApi)) {
    pattern.errors = errorsOfAnOwnApi(describe(rule), dialect(), pattern.errors);
  }
  Outcome& outcome = allowed_.outcomes.emplace_back(nature, rule, std::move(pattern), choices_);
  if (nature != Outcome::Nature::Refusal) {
    outcome.leansOn = leanedOn_;
  }
  if (nature == Outcome::Nature::Precondition && outcome.pattern.status == 0 &&
      outcome.pattern.errors.contains(ErrorClass::Other)) {
    outcome.leansOn.insert(Leniency::ChooseError);
  }
  return outcome;
}

void Ruling::fail(Rule rule, Errors errors) { answerInstead(rule, {.errors = errors}); }

Outcome& Ruling::answerInstead(Rule rule, Pattern pattern) {
  blocked_ = true;
  return add(Outcome::Nature::Precondition, rule, std::move(pattern));
}

Outcome& Ruling::mayRefuse(Rule rule, Errors errors) {
  return add(Outcome::Nature::Refusal, rule, {.errors = errors});
}

Outcome& Ruling::mayRefuse(Leniency leniency, Errors errors) {
  Outcome& refusal = mayRefuse(kNoRule, errors);
  refusal.leansOn.insert(leniency);
  return refusal;
}

void Ruling::mayLack(Choice choice, Errors errors) {
  if (!settled(choice, way::kYes)) {
    mayRefuse(leniencyOf(choice, way::kNo).value(), errors);
  }
}

bool Ruling::optional(Choice choice, Rule rule, Errors errors) {
  if (decide(choice, way::kYes)) {
    return true;
  }
  mayRefuse(leniencyOf(choice, way::kNo).value_or(Leniency::OmitOperation), errors).rule = rule;
  // Doing the work after all breaks no contract, but when first seen it settles the choice.
  blocked_ = blocked_ || !settled(choice, way::kNo);
  return false;
}

void Ruling::write(const Key& key, Entry entry) {
  entry.spelledAsGiven = entry.spelledAsGiven && std::ranges::count(respelled_, key) == 0;
  effect_.push_back({key, std::move(entry)});
}

Outcome& Ruling::succeed(Rule rule, Pattern pattern) {
  if (blocked_) {
    return dummy_.emplace(Outcome::Nature::Success, rule, Pattern{}, choices_);
  }
  Outcome& outcome = add(Outcome::Nature::Success, rule, std::move(pattern));
  outcome.writes = std::move(effect_);
  effect_.clear();
  return outcome;
}

void Ruling::leaveOpen(Leniency leniency) {
  leanedOn_.insert(leniency);
  add(Outcome::Nature::Unspecified, kNoRule, {.errors = Errors::any()});
  add(Outcome::Nature::Unspecified, kNoRule, Pattern::anyResult()).writes = effect_;
}

void Ruling::allowForLostFiles() {
  if (lackingFiles_.empty()) {
    return;
  }
  effect_.clear();
  for (const Key& key : lackingFiles_) {
    Entry broken = entry(key);
    broken.join(Entry::unknown(broken.possible));
    write(key, std::move(broken));
  }
  leaveOpen(Leniency::ShareRegisteredFiles);
}

void Ruling::addSubject(const Key& key) {
  std::erase(allowed_.subjects, key);
  allowed_.subjects.push_back(key);
}

void Ruling::finish() {
  for (std::size_t index = firstOutcome_; index < allowed_.outcomes.size(); ++index) {
    Outcome& outcome = allowed_.outcomes[index];
    outcome.choices = choices_;
    outcome.writes.insert(outcome.writes.begin(), assumed_.begin(), assumed_.end());
    outcome.assumptions = assumed_.size();
    if (outcome.nature == Outcome::Nature::Success) {
      for (const Choice observed : shown_) {
        outcome.choices.set(observed, way::kYes);
      }
    }
  }
}

}  // namespace catspec
