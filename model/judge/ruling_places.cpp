// What a ruling asks of the state: where a name leads, and what is there.
#include <algorithm>
#include <bit>

#include "catspec/model/judge/ruling.h"
#include "catspec/model/rules/plainness.h"
#include "catspec/model/spec/prefixes.h"

namespace catspec {

const Entry* Ruling::findEntry(const Key& key) const {
  for (const std::vector<Write>* writes : {&effect_, &assumed_}) {
    for (auto write = writes->rbegin(); write != writes->rend(); ++write) {
      if (write->key == key) {
        return &write->entry;
      }
    }
  }
  return given_.state.find(key);
}

Entry Ruling::entry(const Key& key) const {
  const Entry* const found = findEntry(key);
  return found != nullptr ? *found : State::implied(entry(key.parent()), key.keyspace());
}

Place Ruling::descendTo(const Namespace& ns) {
  Place place{.holds = kind::kNamespace, .parentExists = true};
  for (const std::string& level : ns) {
    place = descend(place, kind::kNamespace, level);
  }
  if (place.exists() && passesForMissing(place.key)) {
    place.holds = kind::kAbsent;
  }
  return place;
}

bool Ruling::passesForMissing(const Key& ns) {
  if (!choices_.mayBe(Choice::PrefixesExist, way::kNo) || !isMerePrefix(given_, ns) ||
      decide(Choice::PrefixesExist, way::kYes)) {
    return false;
  }
  // Such a catalog may go either way from call to call. Only its first word on whether the
  // namespace exists settles that it is none.
  const bool settles = given_.call.op == Op::NamespaceExists &&
                       entry(ns).origin == Origin::Implied &&
                       !settled(Choice::PrefixesExist, way::kNo);
  return (settles || !eitherWay()) && leanOn(Leniency::HidePrefixes);
}

Place Ruling::locate(const Namespace& ns) {
  Place place = descendTo(ns);
  addSubject(place.key);
  return place;
}

Place Ruling::locate(const Identifier& ident) {
  const Place ns = descendTo(ident.ns);
  if (!ns.exists()) {
    addSubject(ns.key);
  }
  const Place place = descend(ns, kind::kRelation, ident.name);
  addSubject(place.key);
  return place;
}

Place Ruling::descend(const Place& parent, Kinds keyspace, const std::string& name) {
  Place place{.key = parent.key.child(keyspace, name), .parentExists = parent.exists()};
  if (parent.exists()) {
    place.key = resolveCase(place.key);
    if (place.key.name() != name) {
      respelled_.push_back(place.key);
    }
    place.holds = settlePresence(place.key);
  }
  const bool nested = keyspace == kind::kNamespace && !parent.key.isRoot();
  // A twin of an existing name is as unusual as any other name that does not exist.
  const bool unusual = (!place.exists() || place.key.name() != name) && !isPlain(name);
  place.refusable = parent.refusable || unusual || (nested && !place.exists());
  place.excuse = parent.refusable ? parent.excuse
                 : unusual        ? Leniency::RefuseName
                                  : Leniency::RefuseNesting;
  return place;
}

Key Ruling::resolveCase(const Key& key) {
  const CaseChoices kind = key.keyspace() == kind::kNamespace ? kNamespaceCase : kRelationCase;
  if (choices_.is(kind.mode, way::kSensitive)) {
    return key;
  }
  const Entry* const exact = findEntry(key);
  if (exact != nullptr && exact->isPresent()) {
    return key;
  }
  std::vector<Key> candidates;
  given_.state.forEachTwin(key, [&](const Key& twin, const Entry&) {
    if (!findEntry(twin)->isAbsent() && sameName(kind, twin.name(), key.name())) {
      candidates.push_back(twin);
    }
  });
  for (const Key& twin : candidates) {
    if (findEntry(twin)->isPresent()) {
      return twin;
    }
  }
  // Any of several entries that may be present could be the one that stands for the name.
  if (candidates.empty() || (exact != nullptr && !exact->isAbsent())) {
    candidates.push_back(key);
  }
  return candidates[candidates.size() == 1 ? 0 : branch(candidates.size())];
}

Kinds Ruling::settlePresence(const Key& key) {
  const Entry* const known = findEntry(key);
  const bool mayLackFiles = known != nullptr && known->files == FileOwnership::MayBeLost;
  if (known != nullptr && std::has_single_bit(known->possible)) {
    if (mayLackFiles) {
      lackingFiles_.push_back(key);
    }
    return known->possible;
  }
  Entry unsettled = entry(key);
  Kinds rest = unsettled.possible;
  if (std::has_single_bit(rest)) {
    return rest;
  }
  if (unsettled.origin == Origin::Vacated) {
    rest = chose(unsettled.lifetime, way::kYes) ? kind::kNamespace : kind::kAbsent;
    unsettled.origin = Origin::Implied;
  }
  for (std::size_t skip = branch(std::popcount(rest)); skip > 0; --skip) {
    rest &= static_cast<Kinds>(rest - 1);
  }
  const auto holds = static_cast<Kinds>(1U << std::countr_zero(rest));
  if (holds == kind::kAbsent) {
    assumeEmpty(key);
    assume(key, Entry::absent());
  } else {
    unsettled.possible = holds;
    unsettled.table = holds == kind::kTable ? unsettled.table : nullptr;
    unsettled.view = holds == kind::kView ? unsettled.view : nullptr;
    assume(key, std::move(unsettled));
    if (mayLackFiles) {
      lackingFiles_.push_back(key);
    }
  }
  return holds;
}

void Ruling::assume(const Key& key, Entry entry) { assumed_.push_back({key, std::move(entry)}); }

void Ruling::assumeEmpty(const Key& ns) {
  given_.state.forEachChild(ns, [this](const Key& child, const Entry&) {
    if (!findEntry(child)->isAbsent()) {
      assumeEmpty(child);
      assume(child, Entry::absent());
    }
  });
}

void Ruling::erase(const Key& key) {
  given_.state.forEachChild(key, [this](const Key& child, const Entry& entry) {
    if (!entry.isAbsent()) {
      erase(child);
    }
  });
  write(key, Entry::absent());
}

bool Ruling::hasContent(const Key& ns) {
  const auto isHere = [&](const Write& write) {
    return write.key.parent() == ns && findEntry(write.key)->isPresent();
  };
  if (std::ranges::any_of(effect_, isHere) || std::ranges::any_of(assumed_, isHere)) {
    return true;
  }
  // An effect removes few names, so enough present entries settle it without reading them all.
  std::size_t removable = effect_.size();
  if (given_.state.anyChild(ns,
                            [&](const Entry& it) { return it.isPresent() && removable-- == 0; })) {
    return true;
  }
  Entry self = entry(ns);
  bool present = self.functions && !self.functions->made.empty();
  bool uncertain = self.closed != kind::kAnyObject || (self.functions && self.functions->isInDoubt);
  given_.state.forEachChild(ns, [&](const Key& child, const Entry&) {
    present = present || findEntry(child)->isPresent();
    uncertain = uncertain || !findEntry(child)->isAbsent();
  });
  if (present || !uncertain || eitherWay()) {
    return present || uncertain;
  }
  assumeEmpty(ns);
  self.closed = kind::kAnyObject;
  assume(ns, std::move(self));
  return false;
}

}  // namespace catspec
