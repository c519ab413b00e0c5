#include "catspec/model/state/state.h"

#include <boost/multi_index/hashed_index.hpp>
#include <boost/multi_index/member.hpp>
#include <boost/multi_index_container.hpp>
#include <deque>
#include <span>
#include <unordered_map>
#include <utility>

namespace catspec {
namespace {

namespace mi = boost::multi_index;

struct Slot {
  Key key;
  Key parent;
  Key folded;
  /// No index reads it, so it can change in place.
  mutable Entry entry;
};

struct HashKey {
  std::size_t operator()(const Key& key) const { return std::hash<std::string>()(key.bytes()); }
};

using Slots = boost::multi_index_container<
    Slot, mi::indexed_by<mi::hashed_unique<mi::member<Slot, Key, &Slot::key>, HashKey>,
                         mi::hashed_non_unique<mi::member<Slot, Key, &Slot::parent>, HashKey>,
                         mi::hashed_non_unique<mi::member<Slot, Key, &Slot::folded>, HashKey>>>;
constexpr int kByParent = 1;
constexpr int kByFoldedKey = 2;

/// What one change overwrote: an entry, or a note if there is a topic.
struct Overwritten {
  Key key;
  std::optional<Entry> entry;
  std::string topic;
  std::optional<std::string> fact;
};

}  // namespace

struct State::Store {
  Entry root;
  Slots slots;
  std::deque<Key> absentees;
  std::unordered_map<std::string, std::string> notes;
  std::deque<std::string> topics;
  std::vector<std::shared_ptr<const MetadataReport>> reports;
  bool journaling = false;
  std::vector<Overwritten> journal;

  void set(const Key& key, Entry entry) {
    if (key.isRoot()) {
      root = std::move(entry);
    } else if (const auto slot = slots.find(key); slot != slots.end()) {
      slot->entry = std::move(entry);
    } else {
      slots.insert({key, key.parent(), key.folded(), std::move(entry)});
    }
  }

  void rememberAbsent(const Key& key) {
    absentees.push_back(key);
    if (absentees.size() > kAbsentWindow) {
      const auto oldest = slots.find(absentees.front());
      if (oldest != slots.end() && oldest->entry.isAbsent()) {
        slots.erase(oldest);
      }
      absentees.pop_front();
    }
  }

  void rememberTopic(const std::string& topic) {
    topics.push_back(topic);
    if (topics.size() > kNoteWindow) {
      notes.erase(topics.front());
      topics.pop_front();
    }
  }
};

State::State(bool empty) : store_(std::make_unique<Store>()) {
  store_->root = {.possible = kind::kNamespace,
                  .closed = empty ? kind::kAnyObject : Kinds{0},
                  .origin = Origin::Created};
}

State::State(const State& other) : store_(std::make_unique<Store>(*other.store_)) {}
State::State(State&& other) noexcept = default;
State::~State() = default;

State& State::operator=(State other) noexcept {
  store_.swap(other.store_);
  return *this;
}

const Entry* State::find(const Key& key) const {
  if (key.isRoot()) {
    return &store_->root;
  }
  const auto slot = store_->slots.find(key);
  return slot == store_->slots.end() ? nullptr : &slot->entry;
}

Entry State::lookup(const Key& key) const {
  const Entry* const entry = find(key);
  return entry != nullptr ? *entry : implied(lookup(key.parent()), key.keyspace());
}

Entry State::implied(const Entry& parent, Kinds keyspace) {
  const auto open = static_cast<Kinds>(keyspace & ~parent.closed);
  return open == 0 ? Entry::absent() : Entry::unknown(open);
}

void State::forEachChild(const Key& parent, const Visitor& visit) const {
  for (auto [slot, end] = store_->slots.get<kByParent>().equal_range(parent); slot != end; ++slot) {
    visit(slot->key, slot->entry);
  }
}

bool State::anyChild(const Key& parent, const std::function<bool(const Entry&)>& test) const {
  const auto [first, end] = store_->slots.get<kByParent>().equal_range(parent);
  return std::any_of(first, end, [&](const Slot& slot) { return test(slot.entry); });
}

void State::forEachTwin(const Key& key, const Visitor& visit) const {
  const auto& index = store_->slots.get<kByFoldedKey>();
  for (auto [slot, end] = index.equal_range(key.folded()); slot != end; ++slot) {
    if (slot->key != key) {
      visit(slot->key, slot->entry);
    }
  }
}

void State::forEach(const Visitor& visit) const {
  for (const Slot& slot : store_->slots) {
    visit(slot.key, slot.entry);
  }
}

std::size_t State::size() const { return store_->slots.size(); }

void State::put(const Key& key, Entry entry) {
  const Entry* const old = find(key);
  const bool becomesAbsent = entry.isAbsent() && (old == nullptr || !old->isAbsent());
  if (store_->journaling) {
    store_->journal.push_back({key, old != nullptr ? std::optional(*old) : std::nullopt});
  }
  store_->set(key, std::move(entry));
  if (becomesAbsent && !store_->journaling) {
    store_->rememberAbsent(key);
  }
}

Provenance* State::provenance(const Key& key) {
  if (key.isRoot()) {
    return &store_->root.provenance;
  }
  const auto slot = store_->slots.find(key);
  return slot == store_->slots.end() ? nullptr : &slot->entry.provenance;
}

const std::string* State::note(const std::string& topic) const {
  const auto found = store_->notes.find(topic);
  return found == store_->notes.end() ? nullptr : &found->second;
}

void State::putNote(const std::string& topic, std::string fact) {
  if (store_->journaling) {
    const std::string* const old = note(topic);
    store_->journal.push_back(
        {.topic = topic, .fact = old != nullptr ? std::optional(*old) : std::nullopt});
  }
  if (store_->notes.insert_or_assign(topic, std::move(fact)).second && !store_->journaling) {
    store_->rememberTopic(topic);
  }
}

const std::vector<std::shared_ptr<const MetadataReport>>& State::reports() const {
  return store_->reports;
}

void State::addReport(std::shared_ptr<const MetadataReport> report) {
  if (store_->reports.size() == kReportWindow) {
    store_->reports.erase(store_->reports.begin());
  }
  store_->reports.push_back(std::move(report));
}

std::size_t State::checkpoint() {
  store_->journaling = true;
  return store_->journal.size();
}

void State::rollback(std::size_t checkpoint) {
  for (; store_->journal.size() > checkpoint; store_->journal.pop_back()) {
    Overwritten& old = store_->journal.back();
    if (old.fact) {
      store_->notes[old.topic] = std::move(*old.fact);
    } else if (!old.topic.empty()) {
      store_->notes.erase(old.topic);
    } else if (old.entry) {
      store_->set(old.key, std::move(*old.entry));
    } else {
      store_->slots.erase(old.key);
    }
  }
}

std::vector<Key> State::keysSince(std::size_t checkpoint) const {
  std::vector<Key> keys;
  for (const Overwritten& old : std::span(store_->journal).subspan(checkpoint)) {
    if (old.topic.empty()) {
      keys.push_back(old.key);
    }
  }
  return keys;
}

std::vector<std::string> State::topicsSince(std::size_t checkpoint) const {
  std::vector<std::string> topics;
  for (const Overwritten& old : std::span(store_->journal).subspan(checkpoint)) {
    if (!old.topic.empty()) {
      topics.push_back(old.topic);
    }
  }
  return topics;
}

void State::commit() {
  for (const Overwritten& old : store_->journal) {
    if (!old.topic.empty()) {
      if (!old.fact) {
        store_->rememberTopic(old.topic);
      }
    } else if (!old.entry || !old.entry->isAbsent()) {
      if (const Entry* const now = find(old.key); now != nullptr && now->isAbsent()) {
        store_->rememberAbsent(old.key);
      }
    }
  }
  store_->journal.clear();
  store_->journaling = false;
}

}  // namespace catspec
