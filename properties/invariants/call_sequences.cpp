#include "catspec/properties/invariants/call_sequences.h"

#include <rapidcheck.h>

#include <algorithm>
#include <ostream>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/text.h"
#include "catspec/properties/generate/generator.h"
#include "catspec/properties/generate/rapidcheck_dice.h"
#include "catspec/properties/invariants/model_catalog.h"
#include "catspec/properties/probe/probe.h"
#include "catspec/traces/replay/rebinder.h"

namespace catspec {
namespace {

/// The sequence less one stretch: each half, then each quarter, and so on down to each step.
rc::Seq<CallSequence> shorterSequences(const CallSequence& whole) {
  std::vector<Stretch> stretches;
  const std::size_t size = whole.steps.size();
  for (std::size_t length = (size + 1) / 2; length > 0; length /= 2) {
    for (std::size_t end = size; end > 0; end -= std::min(length, end)) {
      stretches.push_back({end - std::min(length, end), end});
    }
  }
  return rc::seq::map(rc::seq::fromContainer(std::move(stretches)), [whole](Stretch dropped) {
    CallSequence rest = whole;
    rest.steps.erase(rest.steps.begin() + static_cast<std::ptrdiff_t>(dropped.first),
                     rest.steps.begin() + static_cast<std::ptrdiff_t>(dropped.end));
    return rest;
  });
}

bool takesColumn(const Session& session, const Column& column) {
  namespace can = catalog_capabilities;
  return (!column.defaultValue || session.takes(can::kDefaults, features::kColumnDetails)) &&
         (!column.generationExpression ||
          session.takes(can::kGenerated, features::kColumnDetails)) &&
         (!column.identity || session.takes(can::kIdentity, features::kColumnDetails));
}

bool takesChange(const Session& session, const Change& change) {
  namespace can = catalog_capabilities;
  if (change.kind == ChangeKind::AddConstraint || change.kind == ChangeKind::DropConstraint) {
    return session.takes(can::kConstraints, features::kConstraints);
  }
  if (change.kind == ChangeKind::UpdateColumnDefaultValue || change.defaultValue) {
    return session.takes(can::kDefaults, features::kColumnDetails);
  }
  return change.kind != ChangeKind::ClusterBy || canCluster(session.info());
}

}  // namespace

void showValue(const CallSequence& sequence, std::ostream& out) {
  for (const Step& step : sequence.steps) {
    out << "  " << nameOf(step.call.op) << ' ' << showArguments(step.call) << '\n';
  }
}

rc::Gen<CallSequence> callSequences(Dialect dialect) {
  const std::unique_ptr<Catalog> probed = openModel(dialect);
  Session first(*probed, {});
  probe(first);
  return [dialect, profile = first.profile, capabilities = first.capabilities](
             const rc::Random& random, int size) {
    const std::unique_ptr<Catalog> model = openModel(dialect);
    Session session(*model, {});
    session.profile = profile;
    session.capabilities = capabilities;
    Sequence sequence(session);
    Dice dice = diceFrom(random);
    Generator(false).play(sequence, dice, 60 + 2 * static_cast<std::uint64_t>(size));
    return rc::shrinkable::shrinkRecur(CallSequence{sequence.steps()}, &shorterSequences);
  };
}

void learnCapabilities(Session& session) {
  if (session.offers(Op::Capabilities)) {
    const Reply reply = session.send({.op = Op::Capabilities});
    if (const auto* const capabilities = reply.get<std::vector<std::string>>()) {
      session.capabilities = *capabilities;
    }
  }
}

bool isOffered(const Session& session, const Call& call) {
  const CatalogInfo& info = session.info();
  const auto takesTransform = [&](const Transform& it) {
    return it.name == "cluster_by" ? canCluster(info)
                                   : it.arguments.empty() || info.hasFeature(features::kTransforms);
  };
  return session.offers(call.op) &&
         std::ranges::all_of(call.table.columns,
                             [&](const Column& it) { return takesColumn(session, it); }) &&
         std::ranges::all_of(call.changes,
                             [&](const Change& it) { return takesChange(session, it); }) &&
         std::ranges::all_of(call.table.partitioning, takesTransform) &&
         (call.table.constraints.empty() ||
          session.takes(catalog_capabilities::kConstraints, features::kConstraints)) &&
         (call.view.viewDependencies.empty() || info.hasFeature(features::kViewDetails));
}

std::optional<std::string> firstViolation(Catalog& catalog, const CallSequence& sequence) {
  Session session(catalog, {});
  learnCapabilities(session);
  Sequence run(session);
  Rebinder rebinder;
  for (const Step& step : sequence.steps) {
    if (!isOffered(session, step.call)) {
      continue;
    }
    const Reply& reply = run.run(rebinder.rebind(step.call));
    rebinder.learn(step, reply);
    const std::optional<Violation>& violation = run.lastVerdict().violation;
    if (violation && violation->signature.severity() != Severity::Advice) {
      return std::string(describe(violation->signature.rule).id) + ": " +
             std::string(nameOf(step.call.op)) + " " + showArguments(step.call) + " gave " +
             show(reply) + "; allowed: " + violation->allowed + " " + violation->detail;
    }
  }
  return std::nullopt;
}

}  // namespace catspec
