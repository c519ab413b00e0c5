#include "catspec/properties/races/allowances.h"

#include <algorithm>
#include <map>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/contract/mark.h"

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
bool isNoSnapshot(const Timeline& timeline, Op op, const std::vector<std::size_t>& rivals) {
  const ResultKind result = describe(op).result;
  if (result == ResultKind::Summaries) {
    return !rivals.empty();
  }
  return (result == ResultKind::Identifiers || result == ResultKind::Namespaces) &&
         (rivals.size() > 1 || (rivals.size() == 1 && timeline[rivals[0]].paths.size() > 1));
}

/// A step's treatment, and the leniency that it is owed to.
struct Allowance {
  Treatment treatment = Treatment::Strict;
  std::optional<Leniency> leniency{};
};

/// The leniency by which others may see the call half done, if there is one.
std::optional<Leniency> leniencyOfSteps(const Call& call, const CatalogInfo& catalog) {
  if (cascades(call)) {
    return Leniency::CascadeInSteps;
  }
  return mayLeaveAGap(call, catalog) ? std::optional(Leniency::ReplaceViewInSteps) : std::nullopt;
}

Allowance allowanceFor(const Timeline& timeline, std::size_t index, const CatalogInfo& catalog) {
  const Event& event = timeline[index];
  const auto& [call, reply, timing] = timeline.step(index);
  // The judge follows one held table, and each client has its own.
  if (!reply || reply->wasWithheld() || call.op == Op::Initialize || call.op == Op::HeldTable) {
    return {Treatment::Ignored};
  }
  const bool recursAlone =
      reply->attribution == Attribution::Recurring && event.overlapping.empty();
  if (reply->hasUnknownEffect() && !recursAlone) {
    return {event.writes ? Treatment::Pending : Treatment::Ignored};
  }
  std::vector<std::size_t> rivals;
  std::ranges::copy_if(event.overlapping, std::back_inserter(rivals), [&](std::size_t it) {
    return timeline[it].writes && areRelated(event, timeline[it]);
  });
  if (markIn(call)) {
    return {event.writes ? Treatment::Strict : Treatment::Ignored};
  }
  // A mark stands for any number of changes, at any moments of its interval.
  if (std::ranges::any_of(
          rivals, [&](std::size_t it) { return markIn(timeline.step(it).call).has_value(); })) {
    return {event.passive ? Treatment::Ignored : Treatment::Partial};
  }
  if (!rivals.empty() && ((cascades(call) && reply->error) || mayLeaveAGap(call, catalog))) {
    return {Treatment::Partial, leniencyOfSteps(call, catalog)};
  }
  for (const std::size_t rival : rivals) {
    if (const auto inSteps = leniencyOfSteps(timeline.step(rival).call, catalog)) {
      return {event.passive ? Treatment::Ignored : Treatment::Partial, inSteps};
    }
  }
  if (reply->error) {
    const bool busy = !event.overlapping.empty() && Errors::generic().contains(*reply->error);
    // This also covers the gap in the default createOrReplaceView.
    const bool yielded =
        event.writes && !rivals.empty() &&
        (!describe(catalog.dialect).namesErrors || claimsSomethingIsThere(*reply->error));
    if (busy || yielded) {
      return {Treatment::Ignored, Leniency::FailUnderContention};
    }
  }
  if (isNoSnapshot(timeline, call.op, rivals)) {
    return {Treatment::Ignored, Leniency::ListWithoutSnapshot};
  }
  const bool hasContent = reply->get<Table>() != nullptr || reply->get<View>() != nullptr;
  // A late reply leans on its leniency only if the search finds no order without it.
  return {event.writes && hasContent && !rivals.empty() ? Treatment::LateReply : Treatment::Strict};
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
    allowances.push_back(allowanceFor(timeline, index, premises.catalog));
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
