#include "catspec/cli/reproductions/outward_steps.h"

#include "catspec/properties/session/calls.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::cli {
namespace {

void spellOutNamespace(Reply& reply, const Namespace& within) {
  const auto spellOut = [&within](Identifier& ident) {
    if (ident.ns == kWithinAlias) {
      ident.ns = within;
    }
  };
  if (auto* const idents = reply.get<std::vector<Identifier>>()) {
    for (Identifier& ident : *idents) {
      spellOut(ident);
    }
  } else if (auto* const summaries = reply.get<std::vector<TableSummary>>()) {
    for (TableSummary& summary : *summaries) {
      spellOut(summary.ident);
    }
  } else if (auto* const table = reply.get<Table>()) {
    for (Constraint& constraint : table->info.constraints) {
      spellOut(constraint.referencedTable);
    }
  }
}

}  // namespace

std::vector<Step> groundworkOf(const Trace& trace, const Confinement& confinement) {
  std::vector<Step> steps;
  if (describe(Op::CreateNamespace).isOfferedBy(trace.header.catalog)) {
    Namespace ns;
    for (const std::string& level : confinement.within) {
      ns.push_back(level);
      steps.push_back({calls::on(Op::CreateNamespace, ns), Reply::ok()});
    }
  }
  return steps;
}

std::vector<Step> outwardSteps(const Trace& trace, const Confinement& confinement) {
  std::vector<Step> steps = groundworkOf(trace, confinement);
  const Scope scope(confinement, "");
  for (Step step : trace.steps) {
    if (scope.admits(step.call)) {
      step.call = scope.outward(std::move(step.call));
      if (step.reply && !confinement.within.empty()) {
        spellOutNamespace(*step.reply, confinement.within);
      }
      maskSecrets(step);
      steps.push_back(std::move(step));
    }
  }
  return steps;
}

}  // namespace catspec::cli
