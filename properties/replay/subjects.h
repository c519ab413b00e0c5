// The objects that a call is about, as keys.
#pragma once

#include <vector>

#include "catspec/model/contract/call.h"
#include "catspec/model/state/key.h"

namespace catspec {

/// Its namespace; or its `ident` and then the other tables and views that it names; or nothing.
std::vector<Key> subjectsOf(const Call& call);

/// The same for keys that differ only in letter case, at any level.
Key foldedWhole(const Key& key);

/// Whether `key` lies in the namespace `ns`, at any depth.
bool isBelow(const Key& key, const Key& ns);

/// Whether the operation can make, move or drop an object.
bool changesWhatExists(Op op);

}  // namespace catspec
