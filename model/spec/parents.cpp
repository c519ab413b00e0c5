#include "catspec/model/spec/parents.h"

#include "catspec/model/contract/dialect.h"

namespace catspec::spec {
namespace {

bool areSameLifetime(const Ruling& ruling, Choice one, Choice other) {
  const auto bothAre = [&](Ways it) {
    return ruling.settled(one, it) && ruling.settled(other, it);
  };
  return one == other || bothAre(way::kYes) || bothAre(way::kNo);
}

}  // namespace

void requireParent(Ruling& ruling, Op op, const Place& place, Rule rule, Errors errors) {
  if (place.parentExists || ruling.chose(missingNamespaceIn(op), way::kImplied)) {
    implyNamespace(ruling, place.key.parent(), lifetimeImpliedBy(op));
  } else {
    ruling.fail(rule, errors);
  }
}

bool passesOver(Ruling& ruling, Op op, const Place& place) {
  if (place.refusable && ruling.leanOn(Leniency::PassOverMissingNamespace)) {
    ruling.mayFail({ErrorClass::NoSuchNamespace});
    return true;
  }
  return !ruling.chose(missingNamespaceIn(op), way::kRefused);
}

void implyNamespace(Ruling& ruling, const Key& ns, Choice lifetime) {
  if (ns.isRoot()) {
    return;
  }
  implyNamespace(ruling, ns.parent(), Choice::ImpliedAncestorsStay);
  if (Entry entry = ruling.entry(ns); entry.isPresent()) {
    if (entry.origin == Origin::Implied && !areSameLifetime(ruling, entry.lifetime, lifetime)) {
      entry.origin = Origin::Unknown;
      ruling.write(ns, std::move(entry));
    }
    return;
  }
  ruling.write(ns, {.possible = kind::kNamespace,
                    .spelledAsGiven = true,
                    .closed = kind::kAnyObject,
                    .origin = Origin::Implied,
                    .lifetime = lifetime,
                    .properties = std::make_shared<KnownProperties>(KnownProperties::given({}))});
}

void vacate(Ruling& ruling, const Key& ns) {
  if (ruling.entry(ns).origin == Origin::Created || ruling.hasContent(ns)) {
    return;
  }
  Entry entry = ruling.entry(ns);
  const bool implied = entry.origin == Origin::Implied;
  if (implied && ruling.settled(entry.lifetime, way::kYes)) {
    return;
  }
  if (implied && ruling.settled(entry.lifetime, way::kNo)) {
    ruling.erase(ns);
  } else {
    entry.possible |= kind::kAbsent;
    entry.origin = implied ? Origin::Vacated : Origin::Unknown;
    ruling.write(ns, std::move(entry));
  }
  vacate(ruling, ns.parent());
}

Pattern dropped(const Ruling& ruling) {
  return describe(ruling.dialect()).dropsAnswer ? Pattern::boolean(true) : Pattern::nothing();
}

}  // namespace catspec::spec
