// Pairs of names that a careless catalog takes for one, or mangles.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/properties/generate/dice.h"

namespace catspec {

/// How the two names of a pair are related.
enum class Kinship : std::uint8_t {
  None,
  Prefix,
  Underscore,
  Percent,
  Glob,
  Case,
  CaseBeyondAscii,
  Accent,
  Space,
  Encoded,
  Padded,
  Long,
  Dot,
  Punctuation,
  Quote,
  Reserved,
  Suffix,
  Digits,
  Wide,
  Control,
  /// A namespace whose name is another's levels joined. It is made by the pool.
  Joined,
  /// A name that could escape as a path.
  Path,
};
inline constexpr std::size_t kKinshipCount = static_cast<std::size_t>(Kinship::Path) + 1;

/// How often each is worth trying, by how many real catalogs have tripped on it.
inline constexpr std::array<unsigned, kKinshipCount> kKinshipWeights{
    0, 9, 9, 5, 2, 10, 4, 3, 4, 6, 3, 6, 6, 4, 3, 3, 4, 2, 3, 1, 0, 3};

/// Two related names; the first is the plainer.
using NamePair = std::array<std::string, 2>;

/// The pairs of a kinship, the more telling ones several times in a row. All but reserved words are
/// made from the plain name `stem`.
std::vector<NamePair> kinPairs(Kinship kinship, const std::string& stem);

/// The levels `a` and `b` as one name, in each way that a catalog might join them.
std::span<const std::string_view> joinedNames();

/// One of `kinPairs`.
NamePair kin(Kinship kinship, const std::string& stem, Dice& dice);

}  // namespace catspec
