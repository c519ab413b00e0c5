#include "catspec/model/rules/leniency.h"

#include <algorithm>

namespace catspec {
namespace citing {

constexpr std::array kLeniencies{
#define LENIENCY(enumerator, id, statement, reason, ...) \
  LeniencyClause{Leniency::enumerator, id, statement, reason, {__VA_ARGS__}},
#include "catspec/model/rules/table/all.def"
};

}  // namespace citing

using citing::kLeniencies;

std::span<const LeniencyClause> leniencies() { return kLeniencies; }

const LeniencyClause& describe(Leniency leniency) {
  return kLeniencies[static_cast<std::size_t>(leniency)];
}

std::optional<Leniency> leniencyNamed(std::string_view id) {
  const auto* const found = std::ranges::find(kLeniencies, id, &LeniencyClause::id);
  return found == kLeniencies.end() ? std::nullopt : std::optional(found->leniency);
}

void LeniencyCounts::add(const LeniencySet& leanedOn) {
  leanedOn.forEach([this](Leniency leniency) { add(leniency); });
}

void LeniencyCounts::add(const LeniencyCounts& other) {
  std::ranges::transform(counts_, other.counts_, counts_.begin(), std::plus());
}

}  // namespace catspec
