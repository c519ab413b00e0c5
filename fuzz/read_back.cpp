#include "catspec/fuzz/read_back.h"

#include <map>
#include <set>

#include "catspec/fuzz/sendable.h"
#include "catspec/properties/session/calls.h"

namespace catspec::fuzz {

void readBack(Sequence& sequence) {
  std::set<Namespace> namespaces{{}};
  // With the load that suits the last write.
  std::map<Identifier, Op> relations;
  for (const Step& step : sequence.steps()) {
    const Call& call = step.call;
    const Operation& operation = describe(call.op);
    if (!operation.writes) {
      continue;
    }
    namespaces.insert({call.ns, call.ident.ns, call.to.ns});
    for (const Identifier* ident : {&call.ident, &call.to}) {
      relations[*ident] =
          operation.interface == interfaces::kViewCatalog ? Op::LoadView : Op::LoadTable;
    }
  }
  const auto read = [&sequence](Call call) {
    if (std::optional<Call> sound = sendable(std::move(call), sequence)) {
      sequence.run(std::move(*sound));
    }
  };
  const State& state = sequence.judge().state();
  for (const auto& [ident, load] : relations) {
    const Kinds holds = state.lookup(Key::of(ident)).possible;
    read(calls::at(holds == kind::kView    ? Op::LoadView
                   : holds == kind::kTable ? Op::LoadTable
                                           : load,
                   ident));
  }
  for (const Namespace& ns : namespaces) {
    if (state.lookup(Key::of(ns)).isAbsent()) {
      read(calls::on(Op::NamespaceExists, ns));
      continue;
    }
    for (const Op op :
         {Op::LoadNamespaceMetadata, Op::ListNamespaces, Op::ListTables, Op::ListViews}) {
      read(calls::on(op, ns));
    }
  }
}

}  // namespace catspec::fuzz
