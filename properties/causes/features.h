// What is unusual in the names, definitions and values that calls carry.
#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>

#include "catspec/model/contract/call.h"

namespace catspec {

/// How often each feature occurs. A feature is a few words, such as `a default`.
using Features = std::map<std::string, int, std::less<>>;

/// Features that most others bring with them.
inline constexpr std::string_view kPropertyFeature = "a property";
inline constexpr std::string_view kNestingFeature = "a nested type";

inline constexpr std::string_view kDefaultFeature = "a default";
/// How the feature of an atomic type begins.
inline constexpr std::string_view kTypeFeature = "the type";

/// The kinds of unusual column names, which trip different code.
inline constexpr std::string_view kColumnNameFeature = "an unusual column name";
inline constexpr std::string_view kCapitalColumnFeature = "a column name with a capital";
inline constexpr std::string_view kUnderscoreColumnFeature = "a column name that starts with '_'";

/// What keeps a name from being plain: `'.'`, `a capital`, `very many letters` and so on.
std::set<std::string> marksOf(std::string_view name);

/// The marks of the names that a call gives to columns and fields.
std::set<std::string> marksOfColumnNames(const Call& call);

/// Whether `features` has each of `wanted`.
bool hasAll(const Features& features, const Features& wanted);

/// How often `features` has any of `wanted`.
int countIn(const Features& features, const Features& wanted);

/// Counts what the call's definitions, properties and changes have beyond the plainest.
void addDefinitionFeatures(const Call& call, Features& features);

}  // namespace catspec
