#include "catspec/properties/replay/commit_ids.h"

#include <algorithm>

#include "catspec/model/contract/iceberg/bindings.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec {
namespace {

using iceberg::Metadata;
using OptionalId = std::optional<iceberg::Number>;

/// Every id that an update may refer to.
std::vector<OptionalId> numberingOf(const Metadata& metadata) {
  std::vector<OptionalId> ids{metadata.formatVersion, metadata.currentVersionId};
  for (const iceberg::RequirementForm& form : iceberg::requirementForms()) {
    ids.push_back(form.counter != nullptr ? metadata.*form.counter : std::nullopt);
  }
  for (const iceberg::Schema& schema : metadata.schemas) {
    ids.emplace_back(schema.id);
    for (const iceberg::Field* const field : iceberg::allFields(schema.fields)) {
      ids.emplace_back(field->id);
    }
  }
  return ids;
}

Metadata requirableIn(const Metadata& metadata) {
  Metadata kept{.formatVersion = metadata.formatVersion, .refs = metadata.refs};
  for (const iceberg::RequirementForm& form : iceberg::requirementForms()) {
    if (form.counter != nullptr) {
      kept.*form.counter = metadata.*form.counter;
    }
  }
  return kept;
}

OptionalId snapshotAt(const Metadata& metadata, const std::string& ref) {
  const auto found = metadata.refs.find(ref);
  return found == metadata.refs.end() ? std::nullopt : OptionalId(found->second.snapshotId);
}

void exchangeId(OptionalId& id, const OptionalId& recorded, const OptionalId& now) {
  id = id == recorded ? now : id == now ? recorded : id;
}

template <typename... Kinds>
bool isUpdateOf(const iceberg::Update& update) {
  return (std::holds_alternative<Kinds>(update) || ...);
}

}  // namespace

void CommitIds::learn(const Step& recorded, const Reply& reply) {
  const Call& call = recorded.call;
  const Role role = describe(call.op).role;
  if ((role == Role::Drops || role == Role::Moves) && tookEffect(reply)) {
    if (auto pair = pairs_.extract(call.ident); pair && role == Role::Moves) {
      pairs_[call.to] = std::move(pair.mapped());
    }
    return;
  }
  const SharedValue<Metadata> now = iceberg::metadataIn(reply);
  const SharedValue<Metadata> before =
      now && recorded.reply ? iceberg::metadataIn(*recorded.reply) : SharedValue<Metadata>();
  if (!before) {
    return;
  }
  const bool isNumberedAlike = numberingOf(*before) == numberingOf(*now);
  if (isNumberedAlike && before->refs == now->refs) {
    pairs_.erase(call.ident);
  } else {
    pairs_[call.ident] = {requirableIn(*before), requirableIn(*now), isNumberedAlike};
  }
}

bool CommitIds::rebind(const Pair& pair, iceberg::Commit& commit) {
  using namespace iceberg;
  for (Requirement& requirement : commit.requirements) {
    if (const auto counter = describe(requirement.type).counter) {
      exchangeId(requirement.number, pair.recorded.*counter, pair.now.*counter);
    } else if (requirement.type == Requirement::Type::RefSnapshotId) {
      exchangeId(requirement.number, snapshotAt(pair.recorded, requirement.text),
                 snapshotAt(pair.now, requirement.text));
    }
  }
  bool isRebound = pair.recorded.formatVersion == pair.now.formatVersion;
  for (Update& update : commit.updates) {
    if (auto* const added = std::get_if<AddSnapshot>(&update)) {
      exchangeId(added->snapshot.schemaId, pair.recorded.currentSchemaId, pair.now.currentSchemaId);
    } else if (!pair.isNumberedAlike) {
      isRebound = isRebound && isUpdateOf<SetRef, RemoveRef, RemoveSnapshots, SetLocation,
                                          SetProperties, RemoveProperties>(update);
    }
  }
  return isRebound;
}

bool CommitIds::rebind(Call& call) const {
  if (call.op == Op::CommitStagedTable) {
    const auto staged = pairs_.find(call.ident);
    return staged == pairs_.end() || staged->second.isNumberedAlike;
  }
  if (!call.request || pairs_.empty() || describe(call.op).role != Role::Alters) {
    return true;
  }
  iceberg::Request request = *call.request;
  bool isRebound = true;
  std::size_t index = 0;
  forEachIdentifier(call, [&](const Identifier& ident) {
    if (const auto pair = pairs_.find(ident);
        pair != pairs_.end() && index < request.commits.size()) {
      isRebound = rebind(pair->second, request.commits[index]) && isRebound;
    }
    ++index;
  });
  call.request = SharedValue<iceberg::Request>::of(std::move(request));
  return isRebound;
}

}  // namespace catspec
