#include "catspec/properties/races/allowances.h"

#include <algorithm>
#include <map>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/contract/mark.h"
#include "catspec/properties/races/company.h"

namespace catspec::races {
namespace {

bool cascades(const Call& call) { return call.op == Op::DropNamespace && call.cascade; }

bool claimsSomethingIsThere(ErrorClass error) {
  return Errors{ErrorClass::NamespaceAlreadyExists, ErrorClass::NonEmptyNamespace,
                ErrorClass::TableAlreadyExists, ErrorClass::ViewAlreadyExists}
      .contains(error);
}

/// A listing is read in pages or from a folder, so it is sure to show a moment only beside a single
/// write to a single name. Summaries are by default put together from many calls.
bool isNoSnapshot(Op op, const Company& company) {
  const ResultKind result = describe(op).result;
  if (result == ResultKind::Summaries) {
    return company.rivals > 0;
  }
  return (result == ResultKind::Identifiers || result == ResultKind::Namespaces) &&
         (company.rivals > 1 || company.hasRivalOfSeveralNames);
}

/// The leniency by which others may see the call half done, if there is one.
std::optional<Leniency> leniencyOfSteps(const Call& call, const CatalogInfo& catalog) {
  if (cascades(call)) {
    return Leniency::CascadeInSteps;
  }
  return mayLeaveAGap(call, catalog) ? std::optional(Leniency::ReplaceViewInSteps) : std::nullopt;
}

Company companyOf(const Timeline& timeline, std::size_t index, const CatalogInfo& catalog) {
  Company company{.any = !timeline[index].overlapping.empty()};
  for (const std::size_t other : timeline[index].overlapping) {
    if (timeline[other].writes && areRelated(timeline[index], timeline[other])) {
      company.addRival(timeline.step(other).call, timeline[other].paths.size(), catalog);
    }
  }
  return company;
}

/// Whether another client may have changed what the event at `order[now]` names, since the one at
/// `order[cached]`.
bool mayBeStale(const Timeline& timeline, std::size_t cached, std::size_t now) {
  const std::vector<std::size_t>& order = timeline.byStart();
  const Event& event = timeline[order[now]];
  const auto outdates = [&](std::size_t index) {
    const Event& other = timeline[index];
    return !other.passive && other.client != event.client && areRelated(event, other);
  };
  return std::ranges::any_of(timeline[order[cached]].overlapping, outdates) ||
         std::ranges::any_of(event.overlapping, outdates) ||
         std::ranges::any_of(std::span(order).subspan(cached, now - cached), outdates);
}

void ignoreCachedReplies(const Timeline& timeline, std::vector<Allowance>& allowances) {
  // For each client and name, where in the order by start it may have filled its cache.
  std::map<std::pair<int, Namespace>, std::size_t> cachedAt;
  for (std::size_t now = 0; now < timeline.size(); ++now) {
    const std::size_t index = timeline.byStart()[now];
    const Event& event = timeline[index];
    const Step& step = timeline.step(index);
    const bool invalidates = describe(step.call.op).role == Role::Invalidates;
    for (const Namespace& path : event.paths) {
      const auto [cached, isNew] = cachedAt.try_emplace({event.client, path}, now);
      if (invalidates && step.reply && !step.reply->error) {
        cachedAt.erase(cached);
      } else if (!event.passive) {
        cached->second = now;
      } else if (!isNew && mayBeStale(timeline, cached->second, now)) {
        allowances[index] = {Treatment::Ignored, Leniency::Cache};
      }
    }
  }
}

}  // namespace

void Company::addRival(const Call& call, std::size_t names, const CatalogInfo& catalog) {
  ++rivals;
  hasRivalOfSeveralNames = hasRivalOfSeveralNames || names > 1;
  hasRivalMark = hasRivalMark || markIn(call);
  rivalInSteps = rivalInSteps ? rivalInSteps : leniencyOfSteps(call, catalog);
}

Allowance allowanceFor(const Step& step, const Company& company, const CatalogInfo& catalog) {
  const auto& [call, reply, timing] = step;
  // The judge follows one held table, and each client has its own.
  if (!reply || reply->wasWithheld() || call.op == Op::Initialize || call.op == Op::HeldTable) {
    return {Treatment::Ignored};
  }
  const bool writes = describe(call.op).writes;
  const bool recursAlone = reply->attribution == Attribution::Recurring && !company.any;
  if (reply->hasUnknownEffect() && !recursAlone) {
    return {writes ? Treatment::Pending : Treatment::Ignored};
  }
  if (markIn(call)) {
    return {writes ? Treatment::Strict : Treatment::Ignored};
  }
  const bool hasRivals = company.rivals > 0;
  const Treatment besideSteps = changedNothing(step) ? Treatment::Ignored : Treatment::Partial;
  // A mark stands for any number of changes, at any moments of its interval.
  if (company.hasRivalMark) {
    return {besideSteps};
  }
  if (hasRivals && ((cascades(call) && reply->error) || mayLeaveAGap(call, catalog))) {
    return {Treatment::Partial, leniencyOfSteps(call, catalog)};
  }
  if (company.rivalInSteps) {
    return {besideSteps, company.rivalInSteps};
  }
  if (reply->error) {
    const bool busy = company.any && Errors::generic().contains(*reply->error);
    // This also covers the gap in the default createOrReplaceView.
    const bool yielded =
        writes && hasRivals &&
        (!describe(catalog.dialect).namesErrors || claimsSomethingIsThere(*reply->error));
    if (busy || yielded) {
      return {Treatment::Ignored, Leniency::FailUnderContention};
    }
  }
  if (isNoSnapshot(call.op, company)) {
    return {Treatment::Ignored, Leniency::ListWithoutSnapshot};
  }
  const bool hasContent = reply->get<Table>() != nullptr || reply->get<View>() != nullptr;
  // A late reply leans on its leniency only if the search finds no order without it.
  return {writes && hasContent && hasRivals ? Treatment::LateReply : Treatment::Strict};
}

bool mayLeaveAGap(const Call& call, const CatalogInfo& catalog) {
  return (call.op == Op::ReplaceView || call.op == Op::CreateOrReplaceView) &&
         describe(Leniency::ReplaceViewInSteps).isGrantedTo(catalog);
}

std::vector<Treatment> treatmentsOf(const Timeline& timeline, const Premises& premises) {
  LeniencyCounts unused;
  return treatmentsOf(timeline, premises, unused);
}

std::vector<Treatment> treatmentsOf(const Timeline& timeline, const Premises& premises,
                                    LeniencyCounts& leanedOn) {
  std::vector<Allowance> allowances;
  for (std::size_t index = 0; index < timeline.size(); ++index) {
    allowances.push_back(allowanceFor(
        timeline.step(index), companyOf(timeline, index, premises.catalog), premises.catalog));
  }
  if (premises.profile.choices.is(Choice::Caches, way::kYes)) {
    ignoreCachedReplies(timeline, allowances);
  }
  std::vector<Treatment> treatments;
  for (const auto& [treatment, leniency] : allowances) {
    treatments.push_back(treatment);
    if (leniency) {
      leanedOn.add(*leniency);
    }
  }
  return treatments;
}

}  // namespace catspec::races
