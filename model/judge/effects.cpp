#include "catspec/model/judge/effects.h"

#include <algorithm>
#include <map>

namespace catspec {
namespace {

/// Puts an entry, keeping the record of the calls that bore on its name.
void putKeepingProvenance(State& state, const Key& key, Entry entry) {
  const Provenance* const old = state.provenance(key);
  entry.provenance = old != nullptr ? *old : Provenance{};
  state.put(key, std::move(entry));
}

/// The state as one outcome leaves it.
class Overlay {
 public:
  Overlay(const State& state, const Outcome& outcome) : state_(state) {
    for (const Write& write : outcome.writes) {
      written_[write.key] = &write.entry;
    }
  }

  [[nodiscard]] Entry at(const Key& key) const {
    const auto write = written_.find(key);
    const Entry* const entry = write != written_.end() ? write->second : state_.find(key);
    return entry != nullptr ? *entry : State::implied(at(key.parent()), key.keyspace());
  }

 private:
  const State& state_;
  std::map<Key, const Entry*> written_;
};

void applyJoinedWrites(std::span<const Outcome* const> outcomes, State& state) {
  std::map<Key, std::optional<Entry>> joined;
  for (const Outcome* outcome : outcomes) {
    for (const Write& write : outcome->writes) {
      joined.try_emplace(write.key);
    }
  }
  for (const Outcome* outcome : outcomes) {
    const Overlay overlay(state, *outcome);
    for (auto& [key, entry] : joined) {
      if (entry) {
        entry->join(overlay.at(key));
      } else {
        entry = overlay.at(key);
      }
    }
  }
  // Keys sort after their parents, so each is compared with what its joined parent implies.
  for (auto& [key, entry] : joined) {
    // A twin's entry speaks for this name too, unless the name has one of its own.
    bool hasTwin = false;
    state.forEachTwin(key, [&hasTwin](const Key&, const Entry&) { hasTwin = true; });
    const bool saysNothing =
        !hasTwin && state.find(key) == nullptr && !entry->table && !entry->view &&
        entry->files == FileOwnership::Own && !entry->properties && !entry->functions &&
        (entry->closed == 0 || entry->isAbsent()) && entry->possible == state.lookup(key).possible;
    if (!saysNothing) {
      putKeepingProvenance(state, key, std::move(*entry));
    }
  }
}

void forgetSubtree(State& state, const Key& key) {
  std::vector<Key> children;
  state.forEachChild(key, [&](const Key& child, const Entry&) { children.push_back(child); });
  for (const Key& child : children) {
    forgetSubtree(state, child);
  }
  Entry entry = Entry::unknown(key.keyspace());
  entry.possible = key.isRoot() ? kind::kNamespace : entry.possible;
  entry.origin = key.isRoot() ? Origin::Created : entry.origin;
  putKeepingProvenance(state, key, std::move(entry));
}

}  // namespace

void applyOutcomes(std::span<const Outcome* const> outcomes, State& state, Profile& profile) {
  const Outcome& first = *outcomes.front();
  if (outcomes.size() == 1) {
    for (const Write& write : first.writes) {
      putKeepingProvenance(state, write.key, write.entry);
    }
  } else {
    applyJoinedWrites(outcomes, state);
  }
  profile.choices = first.choices;
  for (const Outcome* other : outcomes.subspan(1)) {
    profile.choices.widen(other->choices);
  }
  const auto allHave = [&](auto member, const auto& item) {
    return std::ranges::all_of(outcomes.subspan(1), [&](const Outcome* other) {
      return std::ranges::count(other->*member, item) > 0;
    });
  };
  for (const auto& note : first.notes) {
    if (allHave(&Outcome::notes, note)) {
      state.putNote(note.first, note.second);
    }
  }
  const auto learn = [&](auto member, auto& known) {
    for (const auto& item : first.*member) {
      if (allHave(member, item)) {
        known.insert(item);
      }
    }
  };
  learn(&Outcome::types, profile.types);
  learn(&Outcome::reservedKeys, profile.reservedKeys);
  learn(&Outcome::keptSettings, profile.keptSettings);
}

void forget(State& state, const Key& key) {
  forgetSubtree(state, key);
  // A missing ancestor may have come with it, and an implied one may have gone with it.
  for (Key above = key.parent(); !above.isRoot(); above = above.parent()) {
    Entry entry = state.lookup(above);
    if (entry.isPresent() && entry.origin == Origin::Created) {
      return;
    }
    const bool holdsOthers = entry.isPresent() && state.anyChild(above, &Entry::isPresent);
    entry.possible = holdsOthers ? kind::kNamespace : kind::kNamespace | kind::kAbsent;
    entry.origin = Origin::Unknown;
    putKeepingProvenance(state, above, std::move(entry));
  }
}

void forgetContent(State& state, const Key& key) {
  Entry entry = state.lookup(key);
  entry.properties = nullptr;
  entry.table = nullptr;
  entry.view = nullptr;
  if (entry.functions) {
    entry.functions = std::make_shared<const KnownFunctions>(KnownFunctions{.isInDoubt = true});
  }
  state.put(key, std::move(entry));
}

}  // namespace catspec
