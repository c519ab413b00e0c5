// Properties: which keys are the caller's, and what is known of an object's.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "catspec/model/contract/change.h"
#include "catspec/model/rules/profile.h"

namespace catspec {

/// The reserved key that holds an object's description.
inline constexpr std::string_view kCommentKey = "comment";

/// Whether a key means nothing to the catalog, which must then keep it as given. Not ordinary are
/// the keys that Spark and the table formats reserve, those that the profile reserves, and those
/// spelled like a setting: a word of two letters or more, then a dot or a hyphen.
bool isOrdinaryKey(std::string_view key, const Profile& profile);

/// What callers have done to the properties of one object.
struct KnownProperties {
  /// Each key's value; nothing for a key that was removed.
  std::map<std::string, std::optional<std::string>, std::less<>> entries;
  /// Whether the object was seen from its creation, so that it has no caller's key but these.
  bool complete = false;

  /// Those of an object just created with `properties`.
  static KnownProperties given(const Properties& properties);
  /// Applies a setProperty or a removeProperty.
  void apply(const Change& change);
  /// What holds whether the truth is this or `other`.
  [[nodiscard]] KnownProperties common(const KnownProperties& other) const;

  bool operator==(const KnownProperties&) const = default;
};

/// Whether catalogs show where a table's files are under that key.
bool isLocationKey(std::string_view key);

}  // namespace catspec
