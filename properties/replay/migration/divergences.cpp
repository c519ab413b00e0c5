#include "catspec/properties/replay/migration/divergences.h"

#include <algorithm>
#include <ranges>

#include "catspec/model/state/letter_case.h"
#include "catspec/properties/replay/subjects.h"

namespace catspec {
namespace {

/// From so many divergences of one object on, each further one is of all columns or properties.
constexpr std::size_t kMostNamedParts = 256;

bool overlap(const ObjectPart& one, const ObjectPart& other) {
  return one.aspect == other.aspect &&
         (one.name.empty() || other.name.empty() || areTwins(one.name, other.name));
}

void addPartsOf(const Change& change, ObjectParts& parts) {
  const auto addColumn = [&parts](const std::string& name) {
    if (!name.empty()) {
      parts.push_back({Aspect::ColumnSet, name});
    }
  };
  switch (change.kind) {
    case ChangeKind::SetProperty:
    case ChangeKind::RemoveProperty: parts.push_back({Aspect::PropertySet, change.key}); return;
    case ChangeKind::ClusterBy: parts.push_back({Aspect::Transforms}); return;
    case ChangeKind::AddConstraint:
    case ChangeKind::DropConstraint: parts.push_back({Aspect::Constraints}); return;
    case ChangeKind::RenameColumn:
    case ChangeKind::DeleteColumn:
      parts.insert(parts.end(), {{Aspect::Transforms}, {Aspect::Constraints}});
      break;
    case ChangeKind::UpdateColumnPosition: parts.push_back({Aspect::ColumnOrder}); break;
    default: break;
  }
  addColumn(change.field.empty() ? "" : change.field.front());
  if (change.field.size() == 1) {
    addColumn(change.newName);
    addColumn(change.position ? change.position->after.value_or("") : "");
  }
}

/// The entries of a map whose keys lie below a folded one. They stand together.
template <typename Map>
auto entriesBelow(Map& objects, const Key& ns) {
  const auto first = objects.lower_bound(ns.child(kind::kRelation, ""));
  return std::ranges::subrange(first, std::find_if(first, objects.end(), [&ns](const auto& it) {
                                 return !it.first.bytes().starts_with(ns.bytes());
                               }));
}

}  // namespace

ObjectParts contentParts() {
  using enum Aspect;
  return {{ColumnSet},   {ColumnOrder}, {Transforms}, {Constraints},
          {PropertySet}, {Query},       {History}};
}

bool needsHistory(const Call& call) {
  constexpr std::array kOfThePast{Op::LoadChangelog, Op::ListSnapshots, Op::CreateBranch,
                                  Op::CreateTag,     Op::DeleteTag,     Op::ListTags,
                                  Op::ReadRows};
  // Iceberg's plugin rolls back and cherry-picks when these properties are set.
  return call.version || call.timestamp || std::ranges::count(kOfThePast, call.op) > 0 ||
         std::ranges::any_of(call.changes, [](const Change& change) {
           return change.key == "current-snapshot-id" || change.key == "cherry-pick-snapshot-id";
         });
}

ObjectParts partsTouchedBy(const Call& call) {
  const Operation& operation = describe(call.op);
  ObjectParts parts;
  if (call.op == Op::PurgeTable) {
    parts = {{Aspect::Existence}, {Aspect::Files}};
  } else if (changesWhatExists(call.op) || operation.role == Role::Stages ||
             call.op == Op::StageIcebergTable) {
    parts = {{Aspect::Existence}};
  } else if (call.request || operation.takes(args::kView) || call.op == Op::PruneColumns) {
    parts = contentParts();
  } else if (call.op == Op::CommitData || needsHistory(call)) {
    parts = {{Aspect::History}};
  }
  for (const Change& change : call.changes) {
    addPartsOf(change, parts);
  }
  return parts;
}

const Divergences::Object* Divergences::find(const Key& key) const {
  const auto found = objects_.find(foldedWhole(key));
  return found == objects_.end() ? nullptr : &found->second;
}

Divergences::Object& Divergences::objectAt(const Key& key) {
  return objects_.try_emplace(foldedWhole(key), Object{key}).first->second;
}

void Divergences::notePresent(const Key& key, Origin origin) {
  Object& object = objectAt(key);
  object.spelling = key;
  object.origin = origin;
  if (const Key parent = key.parent(); !parent.isRoot() && originOf(parent) == Origin::Unknown) {
    notePresent(parent, origin);
  }
}

Divergences::Origin Divergences::originOf(const Key& key) const {
  const Object* const object = find(key);
  return object == nullptr ? Origin::Unknown : object->origin;
}

Key Divergences::spellingOf(const Key& key) const {
  const Object* const object = find(key);
  return object == nullptr ? key : object->spelling;
}

bool Divergences::isRespelled(const Key& key) const {
  return !key.isRoot() && (spellingOf(key) != key || isRespelled(key.parent()));
}

void Divergences::noteGivenKeys(const Key& key, const std::vector<std::string>& given) {
  if (!given.empty()) {
    objectAt(key).givenKeys.insert(given.begin(), given.end());
  }
}

void Divergences::forgetGivenKeys(const Key& key) {
  if (const auto found = objects_.find(foldedWhole(key)); found != objects_.end()) {
    found->second.givenKeys.clear();
  }
}

bool Divergences::isGivenKey(const Key& key, const std::string& property) const {
  const Object* const object = find(key);
  return object != nullptr && object->givenKeys.contains(property);
}

void Divergences::addTo(Object& object, Divergence divergence) {
  if (object.divergences.size() >= kMostNamedParts) {
    divergence.part.name.clear();
  }
  if (std::ranges::none_of(object.divergences, [&](const Divergence& it) {
        return it.part == divergence.part && it.cause == divergence.cause;
      })) {
    object.divergences.push_back(std::move(divergence));
  }
}

void Divergences::add(const Key& key, const ObjectParts& parts, CauseTally::Id cause,
                      Position line) {
  for (const ObjectPart& part : parts) {
    addTo(objectAt(key), {part, cause, line});
  }
}

void Divergences::addBelow(const Key& ns, const ObjectParts& parts, CauseTally::Id cause,
                           Position line) {
  for (auto& [key, object] : entriesBelow(objects_, foldedWhole(ns))) {
    for (const ObjectPart& part : parts) {
      addTo(object, {part, cause, line});
    }
  }
}

void Divergences::passOn(const Key& from, const Key& to, bool isCopy) {
  const Object source = objectAt(from);
  notePresent(to, isCopy || source.origin == Origin::Unknown ? Origin::Job : source.origin);
  for (const Divergence& divergence : source.divergences) {
    addTo(objectAt(to), divergence);
  }
  if (!isCopy) {
    objectAt(to).givenKeys = source.givenKeys;
  }
}

void Divergences::heal(const Key& key, const ObjectParts& parts) {
  if (const auto found = objects_.find(foldedWhole(key)); found != objects_.end()) {
    std::erase_if(found->second.divergences, [&](const Divergence& it) {
      return std::ranges::any_of(parts, [&](const ObjectPart& part) {
        return part.aspect == it.part.aspect && (part.name.empty() || part.name == it.part.name);
      });
    });
  }
}

void Divergences::forget(const Key& key) {
  const Key folded = foldedWhole(key);
  const auto inside = entriesBelow(objects_, folded);
  objects_.erase(inside.begin(), inside.end());
  objects_.erase(folded);
}

std::optional<Divergence> Divergences::behind(const Key& key, const ObjectParts& parts,
                                              bool takesHarmless) const {
  const auto rankOf = [this](const Divergence& it) {
    const Weight weight = tally_.weightOf(it.cause);
    return weight == Weight::Harmless ? -1 : static_cast<int>(weight);
  };
  const Key folded = foldedWhole(key);
  std::optional<Divergence> best;
  for (Key at = folded;; at = at.parent()) {
    const auto found = objects_.find(at);
    if (found != objects_.end() && (at == folded || at != home_)) {
      for (const Divergence& divergence : found->second.divergences) {
        const bool bears = divergence.part.aspect == Aspect::Existence ||
                           (at == folded && std::ranges::any_of(parts, [&](auto& it) {
                              return overlap(it, divergence.part);
                            }));
        if (bears && (takesHarmless || rankOf(divergence) >= 0) &&
            (!best || rankOf(divergence) < rankOf(*best))) {
          best = divergence;
        }
      }
    }
    if (at.isRoot()) {
      return best;
    }
  }
}

std::optional<Divergence> Divergences::below(const Key& ns) const {
  for (const auto& [key, object] : entriesBelow(objects_, foldedWhole(ns))) {
    for (const Divergence& divergence : object.divergences) {
      if (divergence.part.aspect == Aspect::Existence) {
        return divergence;
      }
    }
  }
  return std::nullopt;
}

}  // namespace catspec
