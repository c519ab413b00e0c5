#include "catspec/model/contract/iceberg/bindings.h"

#include <algorithm>

#include "catspec/model/contract/iceberg/commit.h"

namespace catspec::iceberg {
namespace {

/// The location in an update, which may be const; or null.
template <typename AnyUpdate>
auto* locationIn(AnyUpdate& update) {
  if (auto* const moved = std::get_if<SetLocation>(&update)) {
    return &moved->location;
  }
  if (auto* const added = std::get_if<AddSnapshot>(&update)) {
    return &added->snapshot.manifestList;
  }
  if (auto* const statistics = std::get_if<SetStatistics>(&update)) {
    return &statistics->file.path;
  }
  auto* const statistics = std::get_if<SetPartitionStatistics>(&update);
  return statistics != nullptr ? &statistics->file.path : nullptr;
}

/// Whatever a catalog or a trace says, the result is defined.
Number wrappingSum(Number one, Number other) {
  return static_cast<Number>(static_cast<std::uint64_t>(one) + static_cast<std::uint64_t>(other));
}

}  // namespace

SharedValue<Metadata> metadataIn(const Reply& reply) {
  const auto* const view = reply.get<View>();
  const auto* const table = reply.get<Table>();
  return view != nullptr    ? view->metadata
         : table != nullptr ? table->metadata
                            : SharedValue<Metadata>();
}

std::vector<std::string> locationsIn(const Call& call) {
  std::vector<std::string> locations;
  const Request& request = requestOf(call);
  if (!request.metadataLocation.empty()) {
    locations.push_back(request.metadataLocation);
  }
  for (const Commit& commit : request.commits) {
    for (const Update& update : commit.updates) {
      if (const std::string* const location = locationIn(update)) {
        locations.push_back(*location);
      }
    }
  }
  return locations;
}

Call withRewritten(Call call, const std::function<void(std::string&)>& rewrite,
                   const std::function<void(std::int64_t&)>& shift) {
  if (!call.request) {
    return call;
  }
  Request request = *call.request;
  rewrite(request.metadataLocation);
  rewrite(request.ifNoneMatch);
  for (Commit& commit : request.commits) {
    for (Requirement& requirement : commit.requirements) {
      if (describe(requirement.type).textKey == "uuid") {
        rewrite(requirement.text);
      }
    }
    for (Update& update : commit.updates) {
      if (std::string* const location = locationIn(update)) {
        rewrite(*location);
      } else if (auto* const assigned = std::get_if<AssignUuid>(&update)) {
        rewrite(assigned->uuid);
      }
      if (auto* const added = std::get_if<AddSnapshot>(&update);
          added != nullptr && added->snapshot.timestampMs) {
        shift(*added->snapshot.timestampMs);
      }
    }
  }
  call.request = SharedValue<Request>::of(std::move(request));
  return call;
}

void Bindings::learn(const Metadata& recorded, const Metadata& now) {
  for (const auto member :
       {&Metadata::uuid, &Metadata::location, &Metadata::metadataLocation, &Metadata::etag}) {
    std::string before = recorded.*member;
    std::string after = now.*member;
    for (std::string* const text : {&before, &after}) {
      text->erase(text->find_last_not_of('/') + 1);
    }
    if (!before.empty() && !after.empty()) {
      texts_[before] = {after, learned_++};
    }
  }
  if (texts_.size() > kMostTexts) {
    std::erase_if(texts_, [&](auto& it) { return it.second.age + kMostTexts / 2 < learned_; });
  }
  if (recorded.lastUpdatedMs && now.lastUpdatedMs) {
    lagMs_ = wrappingSum(wrappingSum(*now.lastUpdatedMs, ~*recorded.lastUpdatedMs), 1);
  }
}

void Bindings::learn(const Step& recorded, const Reply& reply) {
  if (const SharedValue<Metadata> now = metadataIn(reply); now && recorded.reply) {
    if (const SharedValue<Metadata> before = metadataIn(*recorded.reply)) {
      learn(*before, *now);
    }
  }
}

bool Bindings::rebind(std::string& text) const {
  for (std::size_t end = text.size(); end != 0 && end != std::string::npos;
       end = text.rfind('/', end - 1)) {
    if (const auto found = texts_.find(text.substr(0, end)); found != texts_.end()) {
      text.replace(0, end, found->second.text);
      return true;
    }
  }
  return false;
}

Call Bindings::rebind(Call call) const {
  return withRewritten(
      std::move(call), [this](std::string& text) { rebind(text); },
      [this](Number& time) { time = wrappingSum(time, lagMs_); });
}

bool Bindings::covers(const Call& call) const {
  std::vector<std::string> locations = locationsIn(call);
  return std::ranges::all_of(locations, [this](std::string& it) { return rebind(it); });
}

}  // namespace catspec::iceberg
