// One of the values that the entry at a key may have.
#pragma once

#include <cstddef>

#include "catspec/model/state/entry.h"

namespace catspec::online {

/// An entry that can be compared with others quickly. Which calls made it does not count.
class Version {
 public:
  explicit Version(Entry entry, bool isImplied = false);

  [[nodiscard]] const Entry& entry() const { return entry_; }
  /// Whether the state has no entry, and knows nothing of the name. An entry that says so would
  /// make the judge less sure of the name's twins.
  [[nodiscard]] bool isImplied() const { return isImplied_; }
  bool operator==(const Version& other) const;

 private:
  Entry entry_;
  std::size_t hash_;
  bool isImplied_;
};

/// Whether no reply can tell the two apart.
bool areAlike(const Entry& one, const Entry& other);
/// Whether they agree on what is there, whatever its content.
bool haveSameShape(const Entry& one, const Entry& other);

/// The entry with its table's present state alone, so that orders which end alike become equal.
Entry withoutPast(Entry entry);

}  // namespace catspec::online
