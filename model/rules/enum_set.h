// A set of the enumerators of one table.
#pragma once

#include <bit>
#include <bitset>
#include <cstddef>

namespace catspec {

/// A set of the values of `Enum`, which are 0 to `kCount - 1`.
template <typename Enum, std::size_t kCount>
class EnumSet {
 public:
  void insert(Enum value) { bits_.set(static_cast<std::size_t>(value)); }
  void insert(const EnumSet& other) { bits_ |= other.bits_; }
  [[nodiscard]] bool contains(Enum value) const { return bits_[static_cast<std::size_t>(value)]; }
  [[nodiscard]] bool empty() const { return bits_.none(); }
  [[nodiscard]] std::size_t size() const { return bits_.count(); }

  template <typename Visit>
  void forEach(Visit visit) const {
    const std::bitset<kCount> word(~0ULL);
    for (std::size_t base = 0; base < kCount; base += 64) {
      for (auto bits = ((bits_ >> base) & word).to_ullong(); bits != 0; bits &= bits - 1) {
        visit(static_cast<Enum>(base + static_cast<std::size_t>(std::countr_zero(bits))));
      }
    }
  }

 private:
  std::bitset<kCount> bits_;
};

}  // namespace catspec
