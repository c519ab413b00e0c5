#include "catspec/properties/causes/harm.h"

#include <algorithm>
#include <array>

namespace catspec {
namespace {

constexpr std::array<std::string_view, 5> kHarmNames{"data-loss", "wrong-state", "unavailable",
                                                     "wrong-error", "advice"};

}  // namespace

std::string_view nameOf(Harm harm) { return kHarmNames[static_cast<std::size_t>(harm)]; }

std::optional<Harm> harmNamed(std::string_view name) {
  const auto* const found = std::ranges::find(kHarmNames, name);
  return found == kHarmNames.end() ? std::nullopt
                                   : std::optional(static_cast<Harm>(found - kHarmNames.begin()));
}

}  // namespace catspec
