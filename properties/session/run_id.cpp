#include "catspec/properties/session/run_id.h"

#include <random>

#include "catspec/model/state/letter_case.h"

namespace catspec {
namespace {

constexpr std::string_view kAlphabet = "abcdefghijklmnopqrstuvwxyz0123456789";
constexpr std::size_t kCheckedLength = 8;
constexpr std::size_t kIdLength = 10;
constexpr std::size_t kSequenceDigits = 4;

std::string withCheck(std::string_view checked) {
  std::size_t sum = 7;
  for (const char letter : checked) {
    sum = (sum * 131 + static_cast<unsigned char>(letter)) % 1291;
  }
  return std::string(checked) + kAlphabet[sum / kAlphabet.size()] +
         kAlphabet[sum % kAlphabet.size()];
}

}  // namespace

RunId RunId::fresh() {
  std::random_device entropy;
  std::string checked = "cs";
  while (checked.size() < kCheckedLength) {
    checked += kAlphabet[entropy() % kAlphabet.size()];
  }
  return RunId(withCheck(checked));
}

std::optional<RunId> RunId::parse(std::string_view text) {
  const bool valid = text.starts_with("cs") && text == withCheck(text.substr(0, kCheckedLength)) &&
                     text.size() == kIdLength &&
                     text.find_first_not_of(kAlphabet) == std::string_view::npos;
  return valid ? std::optional(RunId(std::string(text))) : std::nullopt;
}

std::optional<RunId> RunId::owning(std::string_view name) {
  const std::string lower = asciiLower(name);
  const std::size_t end = lower.find_first_not_of(kAlphabet);
  if (end == std::string::npos || end < kIdLength + kSequenceDigits || lower[end] != '_') {
    return std::nullopt;
  }
  return parse(std::string_view(lower).substr(0, kIdLength));
}

std::string RunId::prefix(std::uint64_t sequence) const {
  std::string digits;
  for (; sequence > 0 || digits.size() < kSequenceDigits; sequence /= kAlphabet.size()) {
    digits.insert(digits.begin(), kAlphabet[sequence % kAlphabet.size()]);
  }
  return text_ + digits + "_";
}

}  // namespace catspec
