// Holding reported properties against what callers have done to them.
#pragma once

#include "catspec/model/judge/inspection.h"

namespace catspec::spec {

/// The note that says who first brought up a property key, and its values: a caller, the
/// catalog on an object of known history, or nobody knows who on another.
std::string keyTopic(std::string_view key);
inline constexpr std::string_view kCallersKey = "caller";
inline constexpr std::string_view kCatalogsKey = "catalog";
inline constexpr std::string_view kFoundKey = "found";

/// The note that a setting has been given a value. With a value appended, that it was that one.
std::string keptTopic(const std::string& key);

/// Whether an ordinary key is set in `known`.
bool setsOrdinaryKey(const KnownProperties& known, const Profile& profile);

/// Each ordinary key must have the value last given, or be gone if it was removed. So must a
/// setting that this kind of object has been seen to keep; one that is consumed before that is
/// reserved from then on. The catalog may add keys of its own, which are then not compared, but not
/// an ordinary key that callers brought in for some other object.
bool matchProperties(Inspection& inspection, const KnownProperties& known,
                     const Properties& reported, Rule rule);

}  // namespace catspec::spec
