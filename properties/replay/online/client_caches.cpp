#include "catspec/properties/replay/online/client_caches.h"

namespace catspec::online {
namespace {

constexpr std::size_t kMostCachedNames = 262'144;

}  // namespace

bool ClientCaches::mayAnswer(const Flight& flight) {
  if (held_.size() > kMostCachedNames) {
    held_.clear();
    hasOverflowed_ = true;
  }
  const bool invalidates =
      describe(flight.step.call.op).role == Role::Invalidates && !flight.step.reply->error;
  const bool writes = !races::changedNothing(flight.step);
  bool mayBeStale = false;
  for (const Path& path : flight.footprint.paths) {
    std::map<int, bool>& holders = held_[path];
    const auto [holder, isNew] = holders.try_emplace(flight.client, hasOverflowed_);
    bool& isOutdated = holder->second;
    isOutdated = (isOutdated && !writes && !invalidates) || (flight.isOutdated && !invalidates);
    if (invalidates && !hasOverflowed_) {
      holders.erase(holder);
    } else if (writes) {
      outdate(path, flight.client);
    } else {
      mayBeStale = mayBeStale || (isOutdated && (!isNew || hasOverflowed_));
    }
  }
  return mayBeStale;
}

void ClientCaches::outdate(const Path& path, int writer) {
  const auto outdateAll = [writer](std::map<int, bool>& holders) {
    for (auto& [client, isOutdated] : holders) {
      isOutdated = isOutdated || client != writer;
    }
  };
  for (auto it = held_.lower_bound(path); it != held_.end() && it->first.starts_with(path); ++it) {
    outdateAll(it->second);
  }
  for (std::string_view above = path; !above.empty();) {
    above = parentOf(above);
    if (const auto it = held_.find(above); it != held_.end()) {
      outdateAll(it->second);
    }
  }
}

}  // namespace catspec::online
