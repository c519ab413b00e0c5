// What a call did to the judge's state, in the numbers of a universe.
#pragma once

#include <compare>
#include <cstddef>
#include <optional>
#include <vector>

#include "catspec/model/judge/judge.h"
#include "catspec/properties/explore/universe.h"

namespace catspec::explore {

/// The namespaces and slots that changed.
struct Effect {
  struct OfNamespace {
    std::size_t ns = 0;
    Standing standing = Standing::Absent;

    friend auto operator<=>(const OfNamespace&, const OfNamespace&) = default;
  };
  struct OfSlot {
    std::size_t slot = 0;
    Holds holds = Holds::Nothing;
    /// The slots that had this table's id and this definition before; none if it is new.
    std::optional<std::size_t> idFrom;
    std::optional<std::size_t> contentFrom;

    friend auto operator<=>(const OfSlot&, const OfSlot&) = default;
  };

  std::vector<OfNamespace> namespaces;
  std::vector<OfSlot> slots;

  [[nodiscard]] bool isEmpty() const { return namespaces.empty() && slots.empty(); }
  [[nodiscard]] Layout appliedTo(Layout layout) const;

  friend auto operator<=>(const Effect&, const Effect&) = default;
};

/// Watches the names of a universe in one judge, which must outlive it.
class Observer {
 public:
  /// Takes the judge's state now as the one that effects are measured from.
  Observer(const Universe& universe, const Judge& judge);

  /// A call whose answer would settle a name that the judge is unsure of, if there is one.
  [[nodiscard]] std::optional<Call> question() const;
  /// These two take a name that the judge is unsure of to be absent.
  [[nodiscard]] Layout layout() const;
  [[nodiscard]] Effect effect() const;

 private:
  [[nodiscard]] const Entry& entryAt(const Key& key) const;
  [[nodiscard]] Standing standingOf(const Entry& entry) const;
  [[nodiscard]] Effect::OfSlot trace(std::size_t slot, const Entry& entry) const;

  const Universe& universe_;
  const Judge& judge_;
  std::vector<Key> namespaceKeys_;
  std::vector<Key> slotKeys_;
  std::vector<Entry> slotsBefore_;
  Layout before_;
};

}  // namespace catspec::explore
