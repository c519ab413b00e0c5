#include "catspec/model/spec/refusals.h"

#include <algorithm>
#include <array>

#include "catspec/model/rules/plainness.h"

namespace catspec::spec {
namespace {

constexpr Errors kSomethingIsMissing{ErrorClass::NoSuchNamespace, ErrorClass::NoSuchTable,
                                     ErrorClass::NoSuchView};

constexpr auto kReadsOfAName =
    std::to_array({Op::NamespaceExists, Op::LoadNamespaceMetadata, Op::TableExists, Op::LoadTable,
                   Op::ListTables, Op::ViewExists, Op::LoadView, Op::ListViews, Op::LoadRelation});

bool hasPlainPath(const Key& key) {
  const Key parent = key.parent();
  return isPlain(key.name()) &&
         (parent.isRoot() || (key.keyspace() == kind::kRelation && hasPlainPath(parent)));
}

bool hasOddLevel(const Key& key) {
  return !key.isRoot() && (!isPlain(key.name()) || hasOddLevel(key.parent()));
}

/// Whether the path to `key` passes a name that the other keyspace holds. Catalogs that keep both
/// as folders cannot have the two.
bool crossesOtherKeyspace(const Ruling& ruling, const Key& key) {
  if (key.parent().isRoot()) {
    return false;
  }
  const Kinds other = key.keyspace() == kind::kNamespace ? kind::kRelation : kind::kNamespace;
  bool taken = !ruling.entry(key.parent().child(other, key.name())).isAbsent();
  ruling.given().state.forEachTwin(
      key.parent().child(other, key.name()),
      [&](const Key&, const Entry& twin) { taken |= !twin.isAbsent(); });
  return taken || crossesOtherKeyspace(ruling, key.parent());
}

/// Whether a call has given reason to think so of its last step.
bool sharesNameWithOtherKeyspace(const Ruling& ruling, const Key& key) {
  const Kinds other = key.keyspace() == kind::kNamespace ? kind::kRelation : kind::kNamespace;
  const Entry* const entry = ruling.given().state.find(key.parent().child(other, key.name()));
  return entry != nullptr && !entry->isAbsent();
}

}  // namespace

void allowRefusalOfName(Ruling& ruling, const Place& place) {
  if (place.refusable) {
    ruling.mayRefuse(place.excuse,
                     place.exists() ? Errors::generic() : Errors::generic() + kSomethingIsMissing);
    // A catalog of one level may refuse a second, however it is spelled.
    const Call& call = ruling.given().call;
    if (std::max(call.ns.size(), call.ident.ns.size()) <= 1 ||
        ruling.settled(Choice::Nesting, way::kYes)) {
      adviseAgainstRefusedRead(ruling);
    }
  }
}

void adviseAgainstRefusedRead(Ruling& ruling) {
  const Call& call = ruling.given().call;
  const bool asksWhatIsThere =
      std::ranges::count(kReadsOfAName, call.op) > 0 && !call.version && !call.timestamp;
  if (asksWhatIsThere && ruling.binds(Rule::CallReadRefused)) {
    ruling.mayRefuse(Leniency::RefuseName, {ErrorClass::IllegalArgument, ErrorClass::Other})
        .advice = Rule::CallReadRefused;
  }
}

void adviseOnMissingNamespace(Ruling& ruling, const Place& place, bool plainContent) {
  // Any other creation may be refused for what is unusual in it.
  if (place.parentExists || !plainContent || !hasPlainPath(place.key) ||
      !ruling.binds(Rule::CallMissingNamespaceClass) ||
      !(ruling.blocked() || describe(ruling.given().call.op).role == Role::Stages)) {
    return;
  }
  Outcome& refusal =
      ruling.mayRefuse(Leniency::ChooseError, {ErrorClass::IllegalArgument, ErrorClass::Other});
  if (ruling.given().state.lookup(place.key.parent()).isAbsent()) {
    refusal.advice = Rule::CallMissingNamespaceClass;
  }
}

void allowRefusalToPlace(Ruling& ruling, const Place& place, bool plainContent) {
  const bool plainPath = hasPlainPath(place.key);
  if (plainPath ? sharesNameWithOtherKeyspace(ruling, place.key)
                : crossesOtherKeyspace(ruling, place.key)) {
    ruling.mayRefuse(Leniency::RefuseNameOfOtherKeyspace, Errors::any());
  } else if (place.refusable) {
    // To deny a namespace that is there would be no refusal, except that of a further level.
    const bool deniesParent = place.parentExists && place.key.keyspace() == kind::kRelation;
    ruling.mayRefuse(place.excuse,
                     Errors::generic() + kSomethingIsMissing -
                         (deniesParent ? Errors{ErrorClass::NoSuchNamespace} : Errors{}));
  } else if (hasOddLevel(place.key) && !place.exists() &&
             describe(ruling.given().call.op).role == Role::Creates) {
    // As for any other odd name, it may say that there is no such object, which is true.
    ruling.mayRefuse(plainContent ? Leniency::RefuseName : Leniency::RefuseDefinition,
                     Errors::generic() + Errors{ErrorClass::NoSuchTable, ErrorClass::NoSuchView});
  } else if (!plainContent || !plainPath) {
    ruling.mayRefuse(plainContent ? Leniency::RefuseName : Leniency::RefuseDefinition,
                     Errors::generic());
  }
}

}  // namespace catspec::spec
