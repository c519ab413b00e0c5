// Finding and removing what runs left behind, by asking the catalog rather than the model.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "catspec/properties/session/session.h"

namespace catspec {

/// A namespace, table or view that bears a run's prefix.
struct Leftover {
  /// Its name in the catalog.
  Namespace path;
  Kinds kind = kind::kNamespace;
  RunId run;
};

/// What bears any run's prefix: all at the root, or the tables and views in the namespace that the
/// session works in. Nothing if the catalog cannot list them.
std::optional<std::vector<Leftover>> findLeftovers(Session& session);

/// Sends a drop as it is, again while it gets no answer, and as a purge if the catalog will not
/// drop a table otherwise. False if nothing was seen to be dropped.
bool dropSomehow(Session& session, Call drop);

/// Removes a leftover and all that is in it, and nothing else. False if the catalog would not.
bool removeLeftover(Session& session, const Leftover& leftover);

/// Ends a run: tries once more to remove what it left, within a bound on calls, and sets the
/// session's `leftovers` to what the catalog still shows.
void sweep(Session& session);

}  // namespace catspec
