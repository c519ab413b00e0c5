#include "catspec/properties/invariants/model_catalog.h"

#include <algorithm>
#include <bit>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/contract/roles.h"
#include "catspec/model/judge/judge.h"
#include "catspec/model/text.h"
#include "catspec/properties/invariants/model_results.h"

namespace catspec {
namespace {

using Nature = Outcome::Nature;

Premises settledPremises(Dialect dialect, const Properties& choices) {
  auto profile = Profile::fromEntries(choices, dialect);
  if (!profile) {
    throw TargetError(profile.error());
  }
  for (std::size_t index = 0; index < kChoiceCount; ++index) {
    const auto choice = static_cast<Choice>(index);
    if (const Ways open = profile->choices[choice]; open != 0 && !isObserved(choice)) {
      profile->choices.set(choice, static_cast<Ways>(1U << std::countr_zero(open)));
    }
  }
  return {modelInfo(dialect), *profile};
}

/// The first class of a set, unless it leaves room for one that claims nothing.
ErrorClass classFrom(Errors errors) {
  std::size_t index = 0;
  while (!errors.contains(static_cast<ErrorClass>(index))) {
    ++index;
  }
  return errors.contains(ErrorClass::IllegalArgument) ? ErrorClass::IllegalArgument
                                                      : static_cast<ErrorClass>(index);
}

class ModelCatalog final : public Catalog {
 public:
  explicit ModelCatalog(Premises premises) : judge_(std::move(premises)), results_(judge_) {}

  Reply answer(const Call& call) override {
    const Allowed allowed = judge_.allowed(call);
    std::optional<Reply> reply = replyOf(Nature::Precondition, call, allowed);
    reply = reply ? reply : replyOf(Nature::Success, call, allowed);
    if (!reply && std::ranges::count(allowed.outcomes, Nature::Unspecified, &Outcome::nature) > 0) {
      // The judge is not told, since it would have to forget what is at the names concerned.
      return withoutEffect(call);
    }
    reply = reply ? reply : replyOf(Nature::Refusal, call, allowed);
    if (!reply) {
      throw TargetError("the model has no answer to " + inWords(call));
    }
    const Verdict verdict = judge_.judge(call, *reply);
    if (verdict.violation && verdict.violation->signature.severity() != Severity::Advice) {
      throw TargetError("the model rejects its own answer to " + inWords(call) + ": " +
                        std::string(describe(verdict.violation->signature.rule).id) + " " +
                        verdict.violation->detail);
    }
    return *reply;
  }

 private:
  static std::string inWords(const Call& call) {
    return std::string(nameOf(call.op)) + " " + showArguments(call);
  }

  /// A reply for the first outcome of that nature whose result can be spelled out.
  std::optional<Reply> replyOf(Nature nature, const Call& call, const Allowed& allowed) {
    for (const Outcome& outcome : allowed.outcomes) {
      const Pattern& pattern = outcome.pattern;
      if (outcome.nature != nature) {
        continue;
      }
      if (pattern.isError()) {
        return Reply::failure(classFrom(pattern.errors));
      }
      if (!pattern.inspect) {
        return pattern.answer ? Reply::ok(*pattern.answer) : Reply::ok();
      }
      const Key subject = allowed.subjects.empty() ? Key() : allowed.subjects.back();
      if (std::optional<Value> result = results_.of(call, subject, outcome)) {
        return Reply::ok(std::move(*result));
      }
    }
    return std::nullopt;
  }

  /// For a call that the contract does not cover: a free name holds nothing, and all else is
  /// refused.
  [[nodiscard]] Reply withoutEffect(const Call& call) const {
    const Operation& operation = describe(call.op);
    if (!operation.takes(args::kIdent) || mayCreate(call.op) ||
        judge_.state().lookup(Key::of(call.ident)).isPresent()) {
      return Reply::failure(ErrorClass::IllegalArgument);
    }
    if (operation.role == Role::Invalidates) {
      return Reply::ok();
    }
    if (operation.role == Role::Finds || (operation.result == ResultKind::Dropped &&
                                          describe(judge_.catalog().dialect).dropsAnswer)) {
      return Reply::ok(false);
    }
    return Reply::failure(operation.keyspace == Keyspace::Views ? ErrorClass::NoSuchView
                                                                : ErrorClass::NoSuchTable);
  }

  Judge judge_;
  ModelResults results_;
};

}  // namespace

std::unique_ptr<Catalog> openModel(Dialect dialect, const Properties& choices) {
  return std::make_unique<ModelCatalog>(settledPremises(dialect, choices));
}

}  // namespace catspec
