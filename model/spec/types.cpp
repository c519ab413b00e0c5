#include "catspec/model/spec/types.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <limits>

namespace catspec {
namespace {

constexpr std::array<std::string_view, 4> kIntegrals{"byte", "short", "integer", "long"};
constexpr std::array<int, 4> kIntegralDigits{3, 5, 10, 19};

std::optional<std::size_t> integralRank(std::string_view type) {
  const auto* const found = std::ranges::find(kIntegrals, type);
  return found == kIntegrals.end() ? std::nullopt
                                   : std::optional<std::size_t>(found - kIntegrals.begin());
}

/// The number that follows the first `mark` in a type's name.
int numberAfter(std::string_view type, char mark) {
  int number = 0;
  if (const std::size_t at = type.find(mark); at != std::string_view::npos) {
    std::from_chars(type.data() + at + 1, type.data() + type.size(), number);
  }
  return number;
}

/// In 64 bits, since a type's name may hold any two numbers.
std::int64_t wholeDigits(Digits digits) { return std::int64_t{digits.precision} - digits.scale; }

/// How many characters a text type holds; nothing for other types.
std::optional<int> textLength(std::string_view type) {
  if (type.starts_with("char(") || type.starts_with("varchar(")) {
    return numberAfter(type, '(');
  }
  return type.starts_with("string") ? std::optional(std::numeric_limits<int>::max()) : std::nullopt;
}

}  // namespace

std::optional<Digits> digitsOf(std::string_view type) {
  if (const auto rank = integralRank(type)) {
    return Digits{.precision = kIntegralDigits[*rank]};
  }
  if (type.starts_with("decimal(")) {
    return Digits{numberAfter(type, '('), numberAfter(type, ',')};
  }
  return std::nullopt;
}

bool isLossless(std::string_view from, std::string_view to) {
  if (from == to || from == "void") {
    return true;
  }
  const auto fromRank = integralRank(from);
  if (const auto toRank = integralRank(to)) {
    if (fromRank) {
      return *fromRank <= *toRank;
    }
    const auto digits = digitsOf(from);
    return digits && digits->scale == 0 && digits->precision < kIntegralDigits[*toRank];
  }
  if (const auto narrow = digitsOf(from), wide = digitsOf(to); narrow && wide) {
    return narrow->scale <= wide->scale && wholeDigits(*narrow) <= wholeDigits(*wide);
  }
  if (const auto narrow = textLength(from), wide = textLength(to); narrow && wide) {
    return *narrow <= *wide && (!to.starts_with("char(") || from.starts_with("char("));
  }
  if (to == "float" || to == "double") {
    return from == "float" || (fromRank && *fromRank <= (to == "float" ? 1U : 2U));
  }
  if (from.starts_with("time(") && to.starts_with("time(")) {
    return numberAfter(from, '(') <= numberAfter(to, '(');
  }
  return from == "date" && to == "timestamp_ntz";
}

}  // namespace catspec
