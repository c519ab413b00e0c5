// Every object's parents exist: how namespaces come and go with their content.
#pragma once

#include "catspec/model/judge/ruling.h"

namespace catspec::spec {

/// Makes room for a new object at `place`. If its namespace is missing, the call either fails by
/// `rule` with one of `errors` or implies the namespace, as the catalog has chosen for `op`.
void requireParent(Ruling& ruling, Op op, const Place& place, Rule rule, Errors errors);

/// Brings a missing namespace and its missing ancestors into being. One that was already implied,
/// with another lifetime, may now have either.
void implyNamespace(Ruling& ruling, const Key& ns, Choice lifetime);

/// Follows the removal of an object from `ns`: an implied namespace may vanish with its content.
void vacate(Ruling& ruling, const Key& ns);

/// Lets the catalog refuse a call that names something unusual which does not exist. A refusal may
/// say that something is missing, but not that something is there.
void allowRefusalOfName(Ruling& ruling, const Place& place);

/// If the call only asks what is at a name, lets the catalog refuse it, against advice.
void adviseAgainstRefusedRead(Ruling& ruling);

/// Lets the catalog refuse to put an object at `place`, unless the call is plain.
void allowRefusalToPlace(Ruling& ruling, const Place& place, bool plainContent);

/// The reply of a drop that did its work.
Pattern dropped(const Ruling& ruling);

}  // namespace catspec::spec
