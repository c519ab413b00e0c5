#include "catspec/properties/finding_secrets.h"

#include "catspec/model/text.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec {
namespace {

/// Masks both values in the judge's `property "KEY" is VALUE, expected VALUE`, if the key is that
/// of a secret. Either may be `absent`.
std::string withSecretPropertyMasked(const std::string& detail) {
  constexpr std::string_view kBeforeKey = "property \"";
  constexpr std::string_view kAfterKey = "\" is ";
  const std::size_t start = detail.find(kBeforeKey);
  const std::size_t end = detail.find(kAfterKey, start);
  const std::size_t key = start + kBeforeKey.size();
  if (end == std::string::npos || !looksSecret(detail.substr(key, end - key))) {
    return detail;
  }
  const std::string values = detail.substr(end + kAfterKey.size());
  const auto shown = [](bool isAbsent) { return isAbsent ? "absent" : inQuotes(kSecretMask); };
  return detail.substr(0, end + kAfterKey.size()) + shown(values.starts_with("absent")) +
         ", expected " + shown(values.ends_with("absent"));
}

}  // namespace

void maskSecrets(Finding& finding) {
  Secrets secrets;
  for (Step& step : finding.trace.steps) {
    maskSecrets(step, secrets);
  }
  std::string& detail = finding.violation.detail;
  detail = scrubSecrets(withSecretPropertyMasked(detail), secrets);
}

}  // namespace catspec
