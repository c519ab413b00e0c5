// Namespaces that are there only as the first levels of another's name.
#pragma once

#include "catspec/model/judge/ruling.h"
#include "catspec/model/state/state.h"

namespace catspec {

/// Whether a table or a view is known to be in the namespace, or anywhere under it.
bool hasRelationUnder(const State& state, const Key& ns);

/// Whether nothing but a namespace under it speaks for this one, which was not seen to be created.
/// No dialect says that it must then exist. Spark requires the parents of a table or a view, at any
/// depth, and Iceberg REST only that they are listed. A namespace under it that was never seen
/// counts only once the catalog is known to be one whose prefixes do not exist.
bool isMerePrefix(const Circumstances& given, const Key& ns);

}  // namespace catspec
