#include "catspec/properties/causes/holdings.h"

#include <algorithm>
#include <map>
#include <ranges>

#include "catspec/properties/session/kind_ops.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec {
namespace {

Identifier subjectOf(const Call& call) {
  return describe(call.op).takes(args::kNamespace) ? Identifier{call.ns, ""} : call.ident;
}

bool isUnder(const Holding& holding, const Namespace& ns) {
  const Namespace& levels = holding.ident.ns;
  return levels.size() >= ns.size() && std::equal(ns.begin(), ns.end(), levels.begin());
}

}  // namespace

std::vector<Holding> holdingsAfter(std::span<const Step> steps) {
  std::vector<Holding> holdings;
  std::map<Identifier, std::size_t> stagedBy;
  // Once a file is registered, a drop may rightly take the files of its other owner.
  bool mayShareFiles = false;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const Call& call = steps[index].call;
    const Operation& operation = describe(call.op);
    const Identifier subject = subjectOf(call);
    const auto isNamed = [&](const Holding& it) {
      return it.ident == subject && it.kind == kindsNamedBy(call.op);
    };
    const std::optional<Reply>& reply = steps[index].reply;
    if (operation.role == Role::Drops && reply && (!reply->error || reply->hasUnknownEffect())) {
      std::erase_if(holdings, [&](const Holding& it) {
        return isNamed(it) || (call.cascade && isUnder(it, call.ns)) ||
               (mayShareFiles && it.kind != kind::kNamespace);
      });
    }
    if (!tookEffect(steps[index])) {
      continue;
    }
    mayShareFiles = mayShareFiles || operation.takes(args::kMetadataFile);
    if (operation.role == Role::Stages) {
      stagedBy[subject] = index;
      continue;
    }
    const std::size_t defining = call.op == Op::CommitStagedChanges && stagedBy.contains(subject)
                                     ? stagedBy[subject]
                                     : index;
    const Call& definition = steps[defining].call;
    const std::size_t rows = definition.row.empty() ? 0 : 1;
    const auto named = std::ranges::find_if(holdings, isNamed);
    const bool replaces =
        (operation.role != Role::Creates && definition.op != Op::StageCreate) || call.replace;
    const auto sharesItsName = [&](const Holding& it) {
      return it.ident == subject && (it.kind == 0) == (kindsNamedBy(call.op) == 0);
    };
    if (named == holdings.end()) {
      if (mayCreate(call.op) && std::ranges::none_of(holdings, sharesItsName)) {
        holdings.push_back({kindsNamedBy(call.op), subject, {defining}, 0, rows});
      }
    } else if (operation.role == Role::Moves) {
      named->ident = call.to;
    } else if (replaces && describe(definition.op).takes(args::kTable | args::kView)) {
      named->definedBy.push_back(defining);
      named->rows = rows;
    } else if (call.op == Op::CommitData && (call.branch.empty() || call.branch == "main")) {
      ++named->commits;
      named->rows += rows;
    }
  }
  return holdings;
}

}  // namespace catspec
