#include "catspec/properties/replay/home_namespace.h"

#include <algorithm>
#include <map>

#include "catspec/properties/session/scope.h"

namespace catspec {
namespace {

Namespace busiestNamespace(const Trace& trace) {
  std::map<Namespace, std::size_t> calls;
  for (const Step& step : trace.steps) {
    if (describe(step.call.op).takes(args::kIdent) && !step.call.ident.ns.empty()) {
      ++calls[step.call.ident.ns];
    }
  }
  if (calls.empty() || std::ranges::count(trace.header.namespaces, kWithinAlias) > 0) {
    return kWithinAlias;
  }
  return std::ranges::max_element(calls, {}, [](const auto& it) { return it.second; })->first;
}

}  // namespace

Namespace moveHome(Trace& trace) {
  Namespace home = busiestNamespace(trace);
  const auto exchange = [&home](Namespace& ns) {
    ns = ns == home ? kWithinAlias : ns == kWithinAlias ? home : ns;
  };
  for (Step& step : trace.steps) {
    Call& call = step.call;
    for (Namespace* ns : {&call.ns, &call.ident.ns, &call.to.ns, &call.source.ns}) {
      exchange(*ns);
    }
    if (auto* const idents = step.reply ? step.reply->get<std::vector<Identifier>>() : nullptr) {
      std::ranges::for_each(*idents, exchange, &Identifier::ns);
    }
    if (auto* const items = step.reply ? step.reply->get<std::vector<TableSummary>>() : nullptr) {
      std::ranges::for_each(*items, [&](TableSummary& item) { exchange(item.ident.ns); });
    }
  }
  return home;
}

}  // namespace catspec
