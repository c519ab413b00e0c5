#include "catspec/properties/shrink/witness_reads.h"

#include <algorithm>
#include <ranges>

#include "catspec/properties/session/assume_effect.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec {

std::vector<Call> witnessReads(const Session& session, const Premises& premises,
                               const Script& script) {
  Judge judge(premises);
  std::vector<const Call*> concerned{&script.back().call};
  for (const Step& step : std::span(script).first(script.size() - 1)) {
    if (tookEffect(step)) {
      assumeEffect(judge, step);
    }
  }
  for (const Step& step : std::span(script).first(script.size() - 1) | std::views::reverse) {
    if (describe(step.call.op).writes && concerned.size() < 3) {
      concerned.insert(concerned.begin() + (concerned.size() == 1 ? 0 : 2), &step.call);
    }
  }
  std::vector<Call> ofNamespaces;
  std::vector<Call> ofRelations;
  const auto add = [&](std::vector<Call>& reads, Call read) {
    if (session.offers(read.op) && std::ranges::count(reads, read) == 0) {
      reads.push_back(std::move(read));
    }
  };
  for (const Call* call : concerned) {
    const Operation& operation = describe(call->op);
    if (operation.takes(args::kNamespace) && !call->ns.empty()) {
      add(ofNamespaces, calls::on(Op::NamespaceExists, call->ns));
    }
    for (const auto& [argument, ident] :
         {std::pair{args::kIdent, &call->ident}, {args::kTo, &call->to}}) {
      if (!operation.takes(argument)) {
        continue;
      }
      if (judge.state().lookup(Key::of(ident->ns)).origin != Origin::Created) {
        add(ofNamespaces, calls::on(Op::NamespaceExists, ident->ns));
      }
      const Kinds there = judge.state().lookup(Key::of(*ident)).possible;
      add(ofRelations, calls::at(loadFor(there, call->op), *ident));
    }
  }
  ofNamespaces.insert(ofNamespaces.end(), ofRelations.begin(), ofRelations.end());
  return ofNamespaces;
}

}  // namespace catspec
