// What the replies so far leave open about the order of the calls.
#pragma once

#include <bitset>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "catspec/properties/replay/online/flight.h"

namespace catspec::online {

/// So many lost writes are followed beside the calls in flight.
inline constexpr std::size_t kMostFollowedLostWrites = 32;

/// Some of `Ambiguity::calls`, by their indices.
using CallSet = std::bitset<races::kMostInFlight + 2 * kMostFollowedLostWrites>;

/// The versions that the entry at a key may have.
struct Variable {
  Key key;
  std::vector<Version> versions;
};

/// Where one or more orders of the calls lead.
struct Alternative {
  /// For each variable, the index of its version.
  std::u16string picks;
  /// The calls in flight that have taken effect.
  CallSet placed;
  /// What the judge knows here beyond what it knows everywhere.
  Lessons lessons;
};

/// Entries and calls in flight whose fates hang together, with each way that they may stand. One
/// ambiguity is independent of all others, so the possible states are the product of them all.
struct Ambiguity {
  std::vector<Variable> variables;
  std::vector<Flight*> calls;
  std::vector<Alternative> alternatives{1};

  /// Becomes the product of the two.
  void multiplyBy(const Ambiguity& other);
};

using SharedAmbiguity = std::shared_ptr<Ambiguity>;

/// Adds one to a list that does not have it yet.
void include(std::vector<SharedAmbiguity>& list, const SharedAmbiguity& ambiguity);

/// The ambiguities of one history. The judge holds what is certain, and of each ambiguity the first
/// alternative, which serves any call that cannot tell it from the others.
class Ambiguities {
 public:
  /// The judge must outlive it.
  explicit Ambiguities(Judge& judge) : judge_(judge) {}

  [[nodiscard]] bool hasVariables() const { return !variables_.empty(); }
  /// The one with a variable for that key, or null.
  [[nodiscard]] SharedAmbiguity at(const Key& key) const;
  /// Includes those whose alternatives a call with that footprint can tell apart.
  void seenBy(const Footprint& footprint, std::vector<SharedAmbiguity>& list) const;
  /// Includes those with a variable at, above or below a path.
  void around(const Path& path, std::vector<SharedAmbiguity>& list) const;
  /// How many entries at or below a path have an open shape.
  [[nodiscard]] std::size_t openShapesFrom(std::string_view path) const;
  [[nodiscard]] bool hasOpenShapeAt(std::string_view path) const;

  /// Gives the judge what all alternatives agree on, and keeps the rest, in independent parts.
  void settle(Ambiguity ambiguity);
  void remove(const Ambiguity& ambiguity);
  /// Removes one, and leaves the judge with what holds in each of its alternatives.
  void blur(const Ambiguity& ambiguity);

 private:
  struct Indexed {
    Key key;
    SharedAmbiguity ambiguity;
    bool isShapeOpen = false;
  };

  void add(Ambiguity ambiguity);
  template <typename Visit>
  void forEachAround(std::string_view path, bool below, Visit visit) const;

  Judge& judge_;
  std::multimap<Path, Indexed, std::less<>> variables_;
};

}  // namespace catspec::online
