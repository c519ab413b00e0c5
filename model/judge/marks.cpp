#include "catspec/model/judge/marks.h"

#include "catspec/model/judge/effects.h"

namespace catspec {
namespace {

/// The keys that a name may have under any of `parents`.
std::vector<Key> spellingsBelow(const State& state, const Choices& choices,
                                const std::vector<Key>& parents, Kinds keyspace,
                                const std::string& name) {
  const Choice letterCase =
      keyspace == kind::kNamespace ? Choice::NamespaceCase : Choice::RelationCase;
  std::vector<Key> keys;
  for (const Key& parent : parents) {
    const Key exact = parent.child(keyspace, name);
    keys.push_back(exact);
    if (!choices.is(letterCase, way::kSensitive)) {
      state.forEachTwin(exact, [&keys](const Key& twin, const Entry&) { keys.push_back(twin); });
    }
  }
  return keys;
}

void forgetHistory(State& state, const Key& key) {
  Entry entry = state.lookup(key);
  if (!entry.table) {
    return;
  }
  const TableState& before = *entry.table;
  entry.table = std::make_shared<const TableState>(
      TableState{.history = History({before.history.current().definition}),
                 .createdAt = before.createdAt,
                 .id = before.id,
                 .columnIds = before.columnIds});
  state.put(key, std::move(entry));
}

/// No call before a mark is to blame for what comes after it.
void forgetProvenance(State& state, const Key& key) {
  Entry entry = state.lookup(key);
  entry.provenance = {};
  state.put(key, std::move(entry));
}

/// Applies `forgetOne` to the entry at a key, if there is one, and to all below it.
void forgetDownwards(State& state, const Key& key, void (*forgetOne)(State&, const Key&)) {
  std::vector<Key> children;
  state.forEachChild(key, [&](const Key& child, const Entry&) { children.push_back(child); });
  for (const Key& child : children) {
    forgetDownwards(state, child, forgetOne);
  }
  if (state.find(key) != nullptr) {
    forgetOne(state, key);
  }
}

}  // namespace

void forgetMarked(State& state, const Choices& choices, const Mark& mark) {
  if (mark.changed == Changed::Nothing) {
    return;
  }
  std::vector<Key> keys{Key()};
  for (const std::string& level : mark.ns) {
    keys = spellingsBelow(state, choices, keys, kind::kNamespace, level);
  }
  if (mark.name) {
    keys = spellingsBelow(state, choices, keys, kind::kRelation, *mark.name);
  }
  for (const Key& key : keys) {
    if (mark.changed == Changed::History) {
      forgetDownwards(state, key, forgetHistory);
      continue;
    }
    if (mark.changed == Changed::Content) {
      forgetDownwards(state, key, forgetContent);
    } else {
      forget(state, key);
    }
    forgetDownwards(state, key, forgetProvenance);
  }
}

}  // namespace catspec
