// The leniencies, as data: what a catalog may refuse or choose and still pass. They are rows of the
// rule table, table/all.def.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "catspec/model/rules/choice.h"
#include "catspec/model/rules/enum_set.h"
#include "catspec/model/rules/source.h"

namespace catspec {

/// One thing that a contract lets pass.
enum class Leniency : std::uint8_t {
#define LENIENCY(enumerator, ...) enumerator,
#include "catspec/model/rules/table/all.def"
};

inline constexpr std::array kEveryLeniency{
#define LENIENCY(enumerator, ...) Leniency::enumerator,
#include "catspec/model/rules/table/all.def"
};

/// One row of the table.
struct LeniencyClause {
  Leniency leniency;
  std::string_view id;
  /// What a catalog may do.
  std::string_view statement;
  /// Why that is no deviation.
  std::string_view reason;
  Sources sources;

  [[nodiscard]] bool isIn(Dialect dialect) const { return sources.find(dialect) != nullptr; }
  /// Whether a text of that catalog's dialect and release supports it.
  [[nodiscard]] bool isGrantedTo(const CatalogInfo& catalog) const {
    return sources.anyAppliesTo(catalog);
  }
};

/// Every leniency, in the order of `Leniency`.
std::span<const LeniencyClause> leniencies();

const LeniencyClause& describe(Leniency leniency);

/// The leniency with that id, if there is one.
std::optional<Leniency> leniencyNamed(std::string_view id);

/// The leniency that a catalog leans on if its choice goes any one of these ways.
std::optional<Leniency> leniencyOf(Choice choice, Ways ways);

using LeniencySet = EnumSet<Leniency, kEveryLeniency.size()>;

/// For each leniency, how many replies leaned on it.
class LeniencyCounts {
 public:
  [[nodiscard]] std::uint64_t operator[](Leniency leniency) const {
    return counts_[static_cast<std::size_t>(leniency)];
  }
  void add(Leniency leniency, std::uint64_t count = 1) {
    counts_[static_cast<std::size_t>(leniency)] += count;
  }
  void add(const LeniencySet& leanedOn);
  void add(const LeniencyCounts& other);

  bool operator==(const LeniencyCounts&) const = default;

 private:
  std::array<std::uint64_t, kEveryLeniency.size()> counts_{};
};

}  // namespace catspec
