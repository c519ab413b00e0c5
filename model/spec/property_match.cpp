#include "catspec/model/spec/property_match.h"

#include <algorithm>

#include "catspec/model/text.h"

namespace catspec::spec {
namespace {

std::string showValue(const std::string* value) {
  return value != nullptr ? inQuotes(*value) : "absent";
}

/// The note that a setting was seen to be kept. With a value after it, that this value was.

/// Holds one object's properties against what is known of them, key by key.
class PropertyMatcher {
 public:
  PropertyMatcher(Inspection& inspection, Rule rule) : inspection_(inspection), rule_(rule) {}

  /// A key that a caller has set or removed. Null stands for an absent value.
  bool matchGiven(const std::string& key, const std::string* actual, const std::string* expected) {
    if (actual == nullptr && expected == nullptr) {
      return true;
    }
    if (actual != nullptr && expected != nullptr && *actual == *expected) {
      if (isSpelledLikeASetting(key) && kindOf(key) == KeyKind::Setting) {
        noteKept(key, *actual);
      }
      return true;
    }
    const KeyKind kind = kindOf(key);
    if (kind == KeyKind::Ordinary) {
      return differs(key, actual, expected);
    }
    if (kind == KeyKind::Setting) {
      if (isKept(key) && (expected != nullptr || !mayBeDefault(key, *actual))) {
        return differs(key, actual, expected);
      }
      if (!mayDiscardAll()) {
        inspection_.learnReserved(key);
      }
    }
    inspection_.leanOn(Leniency::ReserveProperties);
    return true;
  }

  /// A key that no caller is known to have given this object; `unasked` if none can have.
  bool matchOther(const std::string& key, const std::string& value, bool unasked) {
    if (unasked) {
      inspection_.leanOn(Leniency::ReserveProperties);
    }
    const KeyKind kind = kindOf(key);
    if (kind == KeyKind::Reserved) {
      return true;
    }
    const std::string* const owner = inspection_.note(keyTopic(key));
    // Catalogs give settings defaults, so one that a caller has used elsewhere is no leak.
    if (owner == nullptr || (unasked && kind == KeyKind::Setting)) {
      inspection_.learnNote(keyTopic(key), std::string(unasked ? kCatalogsKey : kFoundKey));
    } else if (unasked && *owner == kCallersKey) {
      return differs(key, &value, nullptr);
    }
    return true;
  }

 private:
  /// A key that the catalog has added unasked counts as reserved.
  [[nodiscard]] KeyKind kindOf(const std::string& key) const {
    const KeyKind kind = kindOfKey(key, inspection_.given().profile);
    const std::string* const owner =
        kind == KeyKind::Reserved ? nullptr : inspection_.note(keyTopic(key));
    return owner != nullptr && *owner == kCatalogsKey ? KeyKind::Reserved : kind;
  }

  /// The name in `Profile::keptSettings`. A rule's id starts with its kind of object.
  [[nodiscard]] std::string settingName(const std::string& key) const {
    const std::string_view id = describe(rule_).id;
    return std::string(id.substr(0, id.find('.') + 1)) + key;
  }

  [[nodiscard]] bool isKept(const std::string& key) const {
    return inspection_.given().profile.keptSettings.contains(settingName(key));
  }

  /// Whether a removed setting shows none of the values that this history has given it.
  [[nodiscard]] bool mayBeDefault(const std::string& key, const std::string& value) const {
    return inspection_.note(keptTopic(key)) != nullptr &&
           inspection_.note(keptTopic(key) + value) == nullptr;
  }

  void noteKept(const std::string& key, const std::string& value) {
    if (isKept(key)) {
      inspection_.reach(rule_);
    } else {
      inspection_.learnKept(settingName(key));
    }
    inspection_.learnNote(keptTopic(key), "");
    inspection_.learnNote(keptTopic(key) + value, "");
  }

  /// Whether the object may be one that has no properties, and so says nothing of any one key.
  [[nodiscard]] bool mayDiscardAll() const {
    return rule_ == Rule::NamespaceKeepsProperties &&
           !inspection_.choices().is(Choice::NamespaceProperties, way::kYes);
  }

  bool differs(const std::string& key, const std::string* actual, const std::string* expected) {
    return inspection_.rejectContent(rule_, "property " + inQuotes(key) + " is " +
                                                showValue(actual) + ", expected " +
                                                showValue(expected));
  }

  Inspection& inspection_;
  Rule rule_;
};

}  // namespace

std::string keptTopic(const std::string& key) { return "kept " + key + "="; }

std::string keyTopic(std::string_view key) { return "key " + std::string(key); }

bool setsOrdinaryKey(const KnownProperties& known, const Profile& profile) {
  return std::ranges::any_of(known.entries, [&](const auto& entry) {
    return entry.second && isOrdinaryKey(entry.first, profile);
  });
}

bool matchProperties(Inspection& inspection, const KnownProperties& known,
                     const Properties& reported, Rule rule) {
  PropertyMatcher matcher(inspection, rule);
  for (const auto& [key, value] : known.entries) {
    const auto shown = reported.find(key);
    if (!matcher.matchGiven(key, shown != reported.end() ? &shown->second : nullptr,
                            value ? &*value : nullptr)) {
      return false;
    }
  }
  for (const auto& [key, value] : reported) {
    if (!known.entries.contains(key) && !matcher.matchOther(key, value, known.complete)) {
      return false;
    }
  }
  if (setsOrdinaryKey(known, inspection.given().profile)) {
    inspection.reach(rule);
  }
  return true;
}

}  // namespace catspec::spec
