#include "catspec/fuzz/read_back.h"

#include <map>
#include <set>

#include "catspec/fuzz/sendable.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/session/kind_ops.h"

namespace catspec::fuzz {

void readBack(Sequence& sequence) {
  std::set<Namespace> namespaces{{}};
  // With the last write to each.
  std::map<Identifier, Op> relations;
  for (const Step& step : sequence.steps()) {
    const Call& call = step.call;
    const Operation& operation = describe(call.op);
    if (!operation.writes) {
      continue;
    }
    namespaces.insert({call.ns, call.ident.ns, call.to.ns});
    if (operation.takes(args::kIdent)) {
      relations[call.ident] = relations[call.to] = call.op;
    }
  }
  const auto read = [&sequence](Call call) {
    if (std::optional<Call> sound = sendable(std::move(call), sequence)) {
      sequence.run(std::move(*sound));
    }
  };
  const State& state = sequence.judge().state();
  for (const auto& [ident, write] : relations) {
    const Kinds holds = state.lookup(Key::of(ident)).possible;
    read(calls::at(loadFor(holds, write), ident));
  }
  for (const Namespace& ns : namespaces) {
    if (state.lookup(Key::of(ns)).isAbsent()) {
      read(calls::on(Op::NamespaceExists, ns));
      continue;
    }
    for (const Op op : plainReadsOfNamespaces()) {
      if (isBasic(op) && describe(op).role != Role::Finds) {
        read(calls::on(op, ns));
      }
    }
  }
}

}  // namespace catspec::fuzz
