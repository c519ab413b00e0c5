#include "catspec/properties/replay/subjects.h"

#include "catspec/model/state/letter_case.h"

namespace catspec {

std::vector<Key> subjectsOf(const Call& call) {
  std::vector<Key> keys;
  if (describe(call.op).takes(args::kNamespace)) {
    keys.push_back(Key::of(call.ns));
  }
  forEachIdentifier(call, [&keys](const Identifier& ident) { keys.push_back(Key::of(ident)); });
  return keys;
}

Key foldedWhole(const Key& key) {
  return key.isRoot() ? key : foldedWhole(key.parent()).child(key.keyspace(), foldCase(key.name()));
}

bool isBelow(const Key& key, const Key& ns) {
  if (key.bytes().size() <= ns.bytes().size() || !key.bytes().starts_with(ns.bytes())) {
    return false;
  }
  const Key parent = key.parent();
  return parent == ns || isBelow(parent, ns);
}

bool changesWhatExists(Op op) {
  const Role role = describe(op).role;
  return role == Role::Creates || role == Role::CreatesOrReplaces || role == Role::Moves ||
         role == Role::Drops;
}

}  // namespace catspec
