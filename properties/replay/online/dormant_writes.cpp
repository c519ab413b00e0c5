#include "catspec/properties/replay/online/dormant_writes.h"

#include <algorithm>
#include <ranges>

#include "catspec/model/contract/iceberg/commit.h"
#include "catspec/model/contract/mark.h"
#include "catspec/model/spec/commits.h"
#include "catspec/properties/races/hearing.h"

namespace catspec::online {
namespace {

/// The effect of a write that may be at more names than these is taken to be anywhere.
constexpr std::size_t kMostWhereabouts = 32;

/// What a call does to properties, if it does nothing else.
std::optional<KnownProperties> propertiesAloneOf(const Call& call) {
  KnownProperties touched;
  for (const Change& change : call.changes) {
    if (change.kind != ChangeKind::SetProperty && change.kind != ChangeKind::RemoveProperty) {
      return std::nullopt;
    }
    touched.apply(change);
  }
  for (const iceberg::Commit& commit : iceberg::requestOf(call).commits) {
    if (!std::ranges::all_of(commit.updates, [](const iceberg::Update& it) {
          return std::holds_alternative<iceberg::SetProperties>(it) ||
                 std::holds_alternative<iceberg::RemoveProperties>(it);
        })) {
      return std::nullopt;
    }
    spec::applyProperties(commit, touched);
  }
  return touched.entries.empty() ? std::nullopt : std::optional(std::move(touched));
}

bool showsAnyOf(const Reply& reply, const KnownProperties& touched) {
  const Properties* const shown = races::propertiesIn(reply);
  return shown != nullptr && std::ranges::any_of(touched.entries, [shown](const auto& entry) {
           const auto found = shown->find(entry.first);
           return found == shown->end() ? !entry.second : found->second == entry.second;
         });
}

bool mayExplain(const Flight& write, const Flight& call) {
  const bool isOfNamespaceContent =
      write.step.call.op == Op::AlterNamespace && !markIn(write.step.call);
  if (write.footprint.reshapes && !isOfNamespaceContent) {
    return true;
  }
  const std::optional<KnownProperties> touched = propertiesAloneOf(write.step.call);
  return call.footprint.usesContent && (!touched || showsAnyOf(*call.step.reply, *touched));
}

}  // namespace

void DormantWrites::add(const SharedFlight& write) {
  if (std::ranges::find(writes_, write, &Dormant::write) != writes_.end()) {
    return;
  }
  if (writes_.size() == kMost) {
    writes_.pop_front();
  }
  write->transitions = {};
  writes_.push_back({write, write->footprintNow()});
}

void DormantWrites::remove(const Flight& write) {
  std::erase_if(writes_, [&](const Dormant& it) { return it.write.get() == &write; });
}

void DormantWrites::observe(const Flight& call) {
  if (describe(call.step.call.op).role != Role::Moves || !call.footprint.changes) {
    return;
  }
  const Path& from = call.footprint.paths.front();
  const Path& to = call.footprint.paths.back();
  for (Dormant& dormant : writes_) {
    std::vector<Path>& paths = dormant.whereabouts.paths;
    if (std::ranges::count(paths, from) > 0 && std::ranges::count(paths, to) == 0) {
      paths.push_back(to);
    }
    if (paths.size() > kMostWhereabouts) {
      paths = {Path()};
    }
  }
}

std::vector<SharedFlight> DormantWrites::suspectsFor(std::span<Flight* const> calls) const {
  std::vector<SharedFlight> suspects;
  for (const auto& [write, whereabouts] : writes_ | std::views::reverse) {
    const auto isNear = [&it = whereabouts](const Flight* call) {
      return areRelated(it, call->footprint);
    };
    if (std::ranges::count(calls, write.get()) == 0 && std::ranges::any_of(calls, isNear) &&
        mayExplain(*write, *calls.front())) {
      suspects.push_back(write);
    }
  }
  return suspects;
}

}  // namespace catspec::online
