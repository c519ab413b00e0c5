#include "catspec/traces/replay/rebinder.h"

#include <cmath>
#include <utility>

namespace catspec {
namespace {

/// A time further than this from every commit was not chosen with one in mind.
constexpr double kDayInMicros = 86'400e6;

}  // namespace

void Rebinder::Bindings::rebind(std::string& version) const {
  if (const auto found = versions.find(version); found != versions.end()) {
    version = found->second.name;
  }
}

void Rebinder::Bindings::rebind(Micros& time) const {
  if (times.empty()) {
    return;
  }
  const auto next = times.upper_bound(time);
  const auto isNear = [time](const auto& commit) {
    return std::abs(static_cast<double>(commit.first) - static_cast<double>(time)) < kDayInMicros;
  };
  if (next == times.begin()) {
    time = isNear(*next) && next->second.committed > 0 ? next->second.committed - 1 : time;
  } else if (next != times.end() && time + 1 == next->first && time != std::prev(next)->first &&
             next->second.committed > std::prev(next)->second.committed) {
    time = next->second.committed - 1;
  } else if (next != times.end() || isNear(*std::prev(next))) {
    time = std::prev(next)->second.committed;
  }
}

Call Rebinder::rebind(Call call) const {
  if (call.request) {
    return ofCommits_.rebind(std::move(call));
  }
  const auto table = byTable_.find(call.ident);
  if (table == byTable_.end()) {
    return call;
  }
  const auto rebindIfSet = [&](auto& value) {
    if (value) {
      table->second.rebind(*value);
    }
  };
  rebindIfSet(call.version);
  rebindIfSet(call.timestamp);
  if (call.context) {
    ChangelogRange& range = call.context->range;
    if (range.kind == ChangelogRange::Kind::Versions) {
      table->second.rebind(range.startVersion);
    } else if (range.kind == ChangelogRange::Kind::Timestamps) {
      table->second.rebind(range.startTimestamp);
    }
    rebindIfSet(range.endVersion);
    rebindIfSet(range.endTimestamp);
  }
  return call;
}

const Rebinder::Version* Rebinder::versionGivenBy(const Step& recorded) const {
  const auto table = byTable_.find(recorded.call.ident);
  const Table* const given = recorded.reply ? recorded.reply->get<Table>() : nullptr;
  if (table == byTable_.end() || given == nullptr || !given->version) {
    return nullptr;
  }
  const auto version = table->second.versions.find(*given->version);
  return version == table->second.versions.end() ? nullptr : &version->second;
}

Call Rebinder::rebind(const Step& recorded) const {
  Call call = rebind(recorded.call);
  const Version* const given = call.version || call.timestamp ? versionGivenBy(recorded) : nullptr;
  if (given != nullptr) {
    const Bindings& bindings = byTable_.at(call.ident);
    if (call.timestamp && bindings.times.empty() && given->committed) {
      call.timestamp = given->committed;
    } else if (call.version && !bindings.versions.contains(*recorded.call.version)) {
      call.version = given->name;
    }
  }
  return call;
}

bool Rebinder::covers(const Step& recorded) const {
  const Call& call = recorded.call;
  if (!call.version && !call.timestamp) {
    return true;
  }
  const auto table = byTable_.find(call.ident);
  const Version* const given = versionGivenBy(recorded);
  return call.version ? given != nullptr || (table != byTable_.end() &&
                                             table->second.versions.contains(*call.version))
                      : given != nullptr && given->committed;
}

void Rebinder::learn(const Step& recorded, const Reply& reply) {
  const Call& call = recorded.call;
  ofCommits_.learn(recorded, reply);
  if (call.op == Op::RenameTable && !reply.error && byTable_.contains(call.ident)) {
    byTable_[call.to] = byTable_[call.ident];
    forgetTheOldest();
  }
  if (describe(call.op).takes(args::kTable) && !reply.error && byTable_.contains(call.ident)) {
    byTable_[call.ident].latestVersion.clear();
  }
  const Table* const before = recorded.reply ? recorded.reply->get<Table>() : nullptr;
  const Table* const now = reply.get<Table>();
  if (before == nullptr || now == nullptr || call.version || call.timestamp ||
      !describe(call.op).takes(args::kIdent)) {
    return;
  }
  if (before->version && now->version) {
    Bindings& bindings = byTable_[call.ident];
    // A version that outlasts changes stands for the state in which it was first seen.
    if (std::exchange(bindings.latestVersion, *before->version) != *before->version) {
      bindings.versions[*before->version] = {*now->version, now->timestamp, learned_};
      forgetTheOldest();
    }
  }
  if (before->timestamp && now->timestamp) {
    if (byTable_[call.ident]
            .times.insert_or_assign(*before->timestamp, Time{*now->timestamp, learned_})
            .second) {
      forgetTheOldest();
    }
  }
}

void Rebinder::forgetTheOldest() {
  if (++learned_ % kFewestKept != 0) {
    return;
  }
  const auto isOld = [this](const auto& it) { return it.second.age + kFewestKept < learned_; };
  for (auto table = byTable_.begin(); table != byTable_.end();) {
    auto& [versions, times, latestVersion] = table->second;
    std::erase_if(versions, isOld);
    std::erase_if(times, isOld);
    table = versions.empty() && times.empty() ? byTable_.erase(table) : std::next(table);
  }
}

}  // namespace catspec
