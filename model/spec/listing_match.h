// Holding a listing against the children of a namespace.
#pragma once

#include "catspec/model/judge/inspection.h"

namespace catspec::spec {

/// The listing must hold each child of `ns` of those kinds once, by its full name and in any order,
/// and nothing else. Afterwards all such children are known.
void matchListing(Inspection& inspection, const Key& ns, Kinds kinds);

}  // namespace catspec::spec
