// Every object's parents exist: how namespaces come and go with their content.
#pragma once

#include "catspec/model/judge/ruling.h"
#include "catspec/model/spec/refusals.h"

namespace catspec::spec {

/// Makes room for a new object at `place`. If its namespace is missing, the call either fails by
/// `rule` with one of `errors` or implies the namespace, as the catalog has chosen for `op`.
void requireParent(Ruling& ruling, Op op, const Place& place, Rule rule, Errors errors);

/// Whether a read or a drop of the missing namespace at `place` finds nothing, rather than failing.
/// Where a catalog may choose that, a name that it may refuse shows nothing of its choice.
bool passesOver(Ruling& ruling, Op op, const Place& place);

/// Brings a missing namespace and its missing ancestors into being. One that was already implied,
/// with another lifetime, may now have either.
void implyNamespace(Ruling& ruling, const Key& ns, Choice lifetime);

/// Follows the removal of an object from `ns`: an implied namespace may vanish with its content.
void vacate(Ruling& ruling, const Key& ns);

/// The reply of a drop that did its work.
Pattern dropped(const Ruling& ruling);

}  // namespace catspec::spec
