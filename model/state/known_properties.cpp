#include "catspec/model/state/known_properties.h"

#include <algorithm>
#include <array>

#include "catspec/model/state/letter_case.h"

namespace catspec {
namespace {

/// In lower case. Spark's, then Iceberg's, Paimon's and Hive's.
constexpr auto kReservedKeys = std::to_array<std::string_view>({"comment",
                                                                "collation",
                                                                "location",
                                                                "owner",
                                                                "provider",
                                                                "external",
                                                                "is_managed_location",
                                                                "table_type",
                                                                "exists",
                                                                "format",
                                                                "uuid",
                                                                "metadata_location",
                                                                "previous_metadata_location",
                                                                "engine_version",
                                                                "create_engine_version",
                                                                "spark_query_column_names",
                                                                "path",
                                                                "bucket",
                                                                "partition",
                                                                "type",
                                                                "transient_lastddltime",
                                                                "numfiles",
                                                                "numrows",
                                                                "totalsize",
                                                                "clusteringcolumns",
                                                                "created_at"});

bool isSpelledLikeASetting(std::string_view key) {
  const std::size_t mark = key.find_first_of(".-");
  return mark != std::string_view::npos && mark >= 2;
}

}  // namespace

bool isOrdinaryKey(std::string_view key, const Profile& profile) {
  if (isSpelledLikeASetting(key) || profile.reservedKeys.contains(key)) {
    return false;
  }
  return key.size() < 4 || std::ranges::find(kReservedKeys, asciiLower(key)) == kReservedKeys.end();
}

bool isLocationKey(std::string_view key) { return key == "location" || key == "path"; }

KnownProperties KnownProperties::given(const Properties& properties) {
  return {.entries = {properties.begin(), properties.end()}, .complete = true};
}

KnownProperties KnownProperties::common(const KnownProperties& other) const {
  KnownProperties both{.complete = complete && other.complete && entries == other.entries};
  std::ranges::set_intersection(entries, other.entries,
                                std::inserter(both.entries, both.entries.end()));
  return both;
}

void KnownProperties::apply(const Change& change) {
  entries[change.key] =
      change.kind == ChangeKind::SetProperty ? std::optional(change.value) : std::nullopt;
}

}  // namespace catspec
