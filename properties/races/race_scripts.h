// The races that are run: who does what, from which start.
#pragma once

#include <vector>

#include "catspec/properties/generate/dice.h"
#include "catspec/properties/races/client_sequence.h"

namespace catspec::races {

/// The most clients in a race whose outcome depends on the order of all its calls. More than these
/// only ever create one name together.
inline constexpr unsigned kMostOrderedClients = 8;

struct Race {
  /// For client 0, which also reads everything back after the lanes.
  std::vector<Call> setUp;
  std::vector<Lane> lanes;
};

/// A race of clients 1 to `clients` at most, with plain names and definitions. It may have calls
/// that the catalog lacks.
Race drawRace(const Session& session, unsigned clients, Dice& dice);

}  // namespace catspec::races
