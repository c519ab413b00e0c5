#include "catspec/model/spec/prefixes.h"

namespace catspec {
namespace {

bool isKnownRelation(const Entry& entry) {
  return entry.isPresent() && (entry.possible & kind::kRelation) != 0;
}

}  // namespace

bool hasRelationUnder(const State& state, const Key& ns) {
  bool found = state.anyChild(ns, isKnownRelation);
  if (!found) {
    state.forEachChild(ns, [&](const Key& child, const Entry& entry) {
      found = found || (entry.possible == kind::kNamespace && hasRelationUnder(state, child));
    });
  }
  return found;
}

bool isMerePrefix(const Circumstances& given, const Key& ns) {
  const State& state = given.state;
  const Entry* const entry = state.find(ns);
  if (ns.isRoot() || (entry != nullptr && entry->origin == Origin::Created) ||
      (describe(Rule::NamespaceParentsExist).binds(given.catalog)
           ? hasRelationUnder(state, ns)
           : state.anyChild(ns, isKnownRelation))) {
    return false;
  }
  return state.anyChild(ns,
                        [](const Entry& it) { return (it.possible & kind::kNamespace) != 0; }) ||
         (given.profile.choices.is(Choice::PrefixesExist, way::kNo) &&
          (state.lookup(ns).closed & kind::kNamespace) == 0);
}

}  // namespace catspec
