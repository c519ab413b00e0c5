// Where the target has come to hold something other than the recorded catalog did, and why.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catspec/model/state/entry.h"
#include "catspec/properties/replay/discrepancies.h"
#include "catspec/properties/replay/migration/cause_tally.h"

namespace catspec {

struct ObjectPart {
  Aspect aspect = Aspect::Existence;
  /// One column or property; empty for all.
  std::string name{};

  bool operator==(const ObjectPart&) const = default;
};
using ObjectParts = std::vector<ObjectPart>;

/// All but whether the object exists.
ObjectParts contentParts();

/// The parts of its objects that a call changes, or that decide whether it works.
ObjectParts partsTouchedBy(const Call& call);

/// Whether a call can work only if the table has had the past that it had in the trace.
bool needsHistory(const Call& call);

struct Divergence {
  ObjectPart part;
  CauseTally::Id cause = 0;
  /// Where it began.
  Position line = 0;
};

/// The objects that the trace has at present, and those that only the target still has. Names that
/// differ only in letter case are one object.
class Divergences {
 public:
  enum class Origin : std::uint8_t { Unknown, BeforeTheTrace, Job };

  /// `tally` must outlive it. What `home` diverges in says nothing of what is in it.
  Divergences(const CauseTally& tally, std::optional<Key> home)
      : tally_(tally), home_(std::move(home)) {}

  /// Notes that the trace has the object, and the namespaces above it.
  void notePresent(const Key& key, Origin origin);
  [[nodiscard]] Origin originOf(const Key& key) const;
  /// The key as its creator spelled it.
  [[nodiscard]] Key spellingOf(const Key& key) const;
  /// Whether the object, or a namespace above it, was created in another letter case.
  [[nodiscard]] bool isRespelled(const Key& key) const;

  /// The property keys that the job has set or removed on an object.
  void noteGivenKeys(const Key& key, const std::vector<std::string>& given);
  void forgetGivenKeys(const Key& key);
  [[nodiscard]] bool isGivenKey(const Key& key, const std::string& property) const;

  void add(const Key& key, const ObjectParts& parts, CauseTally::Id cause, Position line);
  /// The same for each object that is known below a namespace.
  void addBelow(const Key& ns, const ObjectParts& parts, CauseTally::Id cause, Position line);
  /// Gives `to` those of `from`, and its origin and given keys unless `isCopy`.
  void passOn(const Key& from, const Key& to, bool isCopy);
  /// Both catalogs have the same there again.
  void heal(const Key& key, const ObjectParts& parts);
  /// Neither catalog has the object any more, nor anything below it.
  void forget(const Key& key);

  /// The gravest divergence of the object in one of those parts, or in whether it or a namespace
  /// above it exists. With `takesHarmless`, a harmless one comes first; otherwise none is given.
  [[nodiscard]] std::optional<Divergence> behind(const Key& key, const ObjectParts& parts,
                                                 bool takesHarmless) const;
  /// A divergence in whether something below a namespace exists.
  [[nodiscard]] std::optional<Divergence> below(const Key& ns) const;

 private:
  struct Object {
    Key spelling;
    Origin origin = Origin::Unknown;
    std::vector<Divergence> divergences;
    std::set<std::string> givenKeys;
  };
  using Objects = std::map<Key, Object>;

  [[nodiscard]] const Object* find(const Key& key) const;
  Object& objectAt(const Key& key);
  static void addTo(Object& object, Divergence divergence);

  const CauseTally& tally_;
  std::optional<Key> home_;
  /// By the folded key.
  Objects objects_;
};

}  // namespace catspec
