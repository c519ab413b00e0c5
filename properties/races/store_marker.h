// Tells whether another client, or another process, has the same store.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catspec/properties/races/client_sequence.h"

namespace catspec::races {

/// A namespace with a table or view in it, as far as the run may make them.
class StoreMarker {
 public:
  /// Client 0 makes it.
  explicit StoreMarker(Clients& clients);

  /// What the client was told, if it finds no part of the marker.
  std::optional<std::string> whyMissedBy(int client);
  void remove() { sequence_.cleanUp(); }

 private:
  ClientSequence sequence_;
  std::vector<Call> looks_;
};

// Former names.
using Landmark [[deprecated]] = StoreMarker;

}  // namespace catspec::races
