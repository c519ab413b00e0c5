#include "catspec/model/spec/property_match.h"

#include <algorithm>

#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

bool isCallers(const Inspection& inspection, const std::string& key) {
  const std::string* const owner = inspection.note(keyTopic(key));
  return isOrdinaryKey(key, inspection.given().profile) &&
         (owner == nullptr || *owner != kCatalogsKey);
}

std::string showValue(const std::string* value) {
  return value != nullptr ? inQuotes(*value) : "absent";
}

bool matchEachKey(Inspection& inspection, const KnownProperties& known, const Properties& reported,
                  Rule rule) {
  const auto differs = [&](const std::string& key, const std::string* actual,
                           const std::string* expected) {
    return inspection.rejectContent(rule, "property " + inQuotes(key) + " is " + showValue(actual) +
                                              ", expected " + showValue(expected));
  };
  for (const auto& [key, value] : known.entries) {
    const auto found = reported.find(key);
    const std::string* const actual = found == reported.end() ? nullptr : &found->second;
    if (actual != nullptr ? value != *actual : value.has_value()) {
      if (isCallers(inspection, key)) {
        return differs(key, actual, value ? &*value : nullptr);
      }
      inspection.leanOn(Leniency::ReserveProperties);
    }
  }
  for (const auto& [key, value] : reported) {
    if (known.entries.contains(key)) {
      continue;
    }
    if (known.complete) {
      inspection.leanOn(Leniency::ReserveProperties);
    }
    if (!isOrdinaryKey(key, inspection.given().profile)) {
      continue;
    }
    const std::string* const owner = inspection.note(keyTopic(key));
    if (owner == nullptr) {
      inspection.learnNote(keyTopic(key), std::string(known.complete ? kCatalogsKey : kFoundKey));
    } else if (known.complete && *owner == kCallersKey) {
      return differs(key, &value, nullptr);
    }
  }
  return true;
}

}  // namespace

std::string keyTopic(std::string_view key) { return "key " + std::string(key); }

bool setsOrdinaryKey(const KnownProperties& known, const Profile& profile) {
  return std::ranges::any_of(known.entries, [&](const auto& entry) {
    return entry.second && isOrdinaryKey(entry.first, profile);
  });
}

bool matchProperties(Inspection& inspection, const KnownProperties& known,
                     const Properties& reported, Rule rule) {
  const auto isAsKnown = [](const auto& entry, const auto& shown) {
    return entry.first == shown.first && entry.second == shown.second;
  };
  if (!std::ranges::equal(known.entries, reported, isAsKnown) &&
      !matchEachKey(inspection, known, reported, rule)) {
    return false;
  }
  if (setsOrdinaryKey(known, inspection.given().profile)) {
    inspection.reach(rule);
  }
  return true;
}

}  // namespace catspec::spec
