// Dice that RapidCheck rolls.
#pragma once

#include <rapidcheck/Random.h>

#include <cstdint>

#include "catspec/properties/generate/dice.h"

namespace catspec {

/// RapidCheck's generator for one part of a seeded campaign. Parts are independent.
inline rc::Random randomFor(std::uint64_t seed, std::uint64_t part) {
  return rc::Random(rc::Random::Key{{seed, part, 0, 0}});
}

/// The same for the invariants' cases, which leave the search's stream as it is.
inline rc::Random randomForInvariants(std::uint64_t seed, std::uint64_t part) {
  return rc::Random(rc::Random::Key{{seed, part, 1, 0}});
}

inline Dice diceFrom(const rc::Random& random) {
  return Dice([source = random]() mutable { return source.next(); });
}

}  // namespace catspec
