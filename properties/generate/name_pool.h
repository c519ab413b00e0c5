// The few, related names that one sequence uses, and what has happened to each.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "catspec/properties/generate/acceptance.h"
#include "catspec/properties/generate/kinship.h"
#include "catspec/properties/generate/novelty.h"
#include "catspec/properties/session/sequence.h"

namespace catspec {

/// The last thing that took effect at a name.
enum class Past : std::uint8_t {
  Never,
  Created,
  Implied,
  RenamedIn,
  Altered,
  Committed,
  Dropped,
  RenamedAway,
  /// Gone with its namespace.
  Swept,
};

/// A namespace, or a slot for a table or view, in the pool.
struct PooledName {
  /// For a namespace, `ident.ns` is the namespace and `ident.name` is empty.
  Identifier ident;
  Key key;
  /// Indices into the pool: the namespace above it, and the other name of its related pair.
  std::optional<std::size_t> parent;
  std::optional<std::size_t> partner;
  Kinship kinship = Kinship::None;
  /// Whether it has the odder name of the pair.
  bool odd = false;
  /// Whether it is a namespace that is seldom made, so that there is always one to miss.
  bool phantom = false;
  /// What the catalog may refuse about it, if it is not plain.
  std::optional<Trait> trait;

  /// What the model has there.
  Kinds holds = kind::kAbsent;
  /// For a namespace, the kinds directly in it; for a relation, its features as bits.
  unsigned content = 0;
  Past past = Past::Never;
  /// What was here before the present object, or last.
  Kinds former = kind::kAbsent;
  /// The features of that object.
  unsigned formerContent = 0;
  bool everRead = false;
  bool readSinceWrite = false;
  bool failedSinceWrite = false;
  bool reopenedSinceWrite = false;
  /// Versions and commit times that were reported here, for this table or an earlier one.
  std::vector<std::string> versions;
  std::vector<Micros> times;

  [[nodiscard]] bool isNamespace() const { return ident.name.empty(); }
  [[nodiscard]] bool exists() const { return (holds & kind::kAbsent) == 0; }
};

/// Every name of a sequence: a handful of namespaces, and the same few relation names in each.
class NamePool {
 public:
  NamePool(const Session& session, const Acceptance& acceptance, Dice& dice);

  [[nodiscard]] const std::vector<PooledName>& names() const { return names_; }
  [[deprecated, nodiscard]] const std::vector<PooledName>& spots() const { return names_; }
  [[nodiscard]] const PooledName& operator[](std::size_t index) const { return names_[index]; }
  /// The namespaces come first.
  [[nodiscard]] std::size_t namespaceCount() const { return namespaceCount_; }
  /// The slot with the same relation name as `relation`, in another namespace.
  [[nodiscard]] std::size_t namesake(std::size_t relation, std::size_t ns) const;
  /// The slot of the `name`th relation name in a namespace.
  [[nodiscard]] std::size_t slot(std::size_t ns, std::size_t name) const;
  [[nodiscard]] std::size_t nameCount() const { return nameCount_; }
  [[nodiscard]] std::optional<std::size_t> find(const Key& key) const;

  /// A random name for which `test` holds.
  template <typename Test>
  std::optional<std::size_t> any(Dice& dice, Test test) const {
    std::array<std::uint8_t, 128> found{};
    std::size_t count = 0;
    for (std::size_t index = 0; index < names_.size(); ++index) {
      if (test(names_[index])) {
        found[count++] = static_cast<std::uint8_t>(index);
      }
    }
    return count == 0 ? std::nullopt : std::optional<std::size_t>(found[dice.below(count)]);
  }

  /// Brings the names up to date with the last step of a sequence, which was aimed at `subject`.
  void follow(const Sequence& sequence, std::optional<std::size_t> subject);
  /// Adds the facts about one name to a situation, under topics from `topic` on.
  void describe(std::size_t index, unsigned topic, bool fully, Situation& situation) const;

 private:
  void addNamespace(Namespace levels, Kinship kinship = Kinship::None, bool odd = false);
  void addNamespacePair(const Session& session, const Acceptance& acceptance, Dice& dice,
                        bool nests);
  void refresh(const State& state, const Step& step);

  std::vector<PooledName> names_;
  std::size_t namespaceCount_ = 0;
  std::size_t nameCount_ = 0;
  std::size_t lastChanged_ = 0;
};

// Former names.
using Cast [[deprecated]] = NamePool;
using Spot [[deprecated]] = PooledName;

}  // namespace catspec
