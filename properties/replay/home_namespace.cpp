#include "catspec/properties/replay/home_namespace.h"

#include <algorithm>

#include "catspec/properties/session/scope.h"

namespace catspec {

void HomeFinder::count(const Call& call) {
  if (describe(call.op).takes(args::kIdent) && !call.ident.ns.empty()) {
    ++calls_[call.ident.ns];
  }
}

Namespace HomeFinder::home(const TraceHeader& header) const {
  if (calls_.empty() || std::ranges::count(header.namespaces, kWithinAlias) > 0) {
    return kWithinAlias;
  }
  return std::ranges::max_element(calls_, {}, [](const auto& it) { return it.second; })->first;
}

void exchangeWithHome(const Namespace& home, Namespace& ns) {
  ns = ns == home ? kWithinAlias : ns == kWithinAlias ? home : ns;
}

void exchangeWithHome(const Namespace& home, Step& step) {
  const auto exchange = [&home](Identifier& ident) { exchangeWithHome(home, ident.ns); };
  exchangeWithHome(home, step.call.ns);
  forEachIdentifier(step.call, exchange);
  if (auto* const idents = step.reply ? step.reply->get<std::vector<Identifier>>() : nullptr) {
    std::ranges::for_each(*idents, exchange);
  }
  if (auto* const items = step.reply ? step.reply->get<std::vector<TableSummary>>() : nullptr) {
    std::ranges::for_each(*items, exchange, &TableSummary::ident);
  }
}

Namespace moveHome(Trace& trace) {
  HomeFinder finder;
  for (const Step& step : trace.steps) {
    finder.count(step.call);
  }
  Namespace home = finder.home(trace.header);
  for (Step& step : trace.steps) {
    exchangeWithHome(home, step);
  }
  return home;
}

}  // namespace catspec
