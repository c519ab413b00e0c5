// How much a deviation costs the catalog's users.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace catspec {

/// The worst comes first.
enum class Harm : std::uint8_t {
  /// An object or rows that the catalog acknowledged are destroyed, overwritten or no longer
  /// loadable, unasked.
  DataLoss,
  /// Any other wrong answer or effect.
  WrongState,
  /// A call that must work fails, and changes nothing.
  Unavailable,
  /// Rightly refused, with a class that misleads its callers.
  WrongError,
  /// Against a recommendation only.
  Advice,
};

/// `data-loss`, `wrong-state`, `unavailable`, `wrong-error` or `advice`.
std::string_view nameOf(Harm harm);

/// The harm of that name, if there is one.
std::optional<Harm> harmNamed(std::string_view name);

}  // namespace catspec
