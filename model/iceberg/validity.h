// What the table and view specifications demand of metadata, and what they leave in doubt.
#pragma once

#include <optional>
#include <string>

#include "catspec/model/contract/iceberg/metadata.h"

namespace catspec::iceberg {

inline constexpr Number kFirstPartitionId = 1000;

// Each of these gives what is wrong in a few words, or nothing.

/// A schema for a table of that format version, if that is known.
std::optional<std::string> faultOf(const Schema& schema, std::optional<Number> formatVersion);
/// An id that names nothing, a `main` that is no branch, or two queries in one dialect.
std::optional<std::string> danglingIn(const Metadata& metadata);
/// All of the above, a required member that is missing, or an id that two entries have.
std::optional<std::string> faultOf(const Metadata& metadata);

/// Whether metadata of that format version has default values. Before version 3 a catalog may
/// refuse them, keep them or drop them.
inline bool hasDefaults(std::optional<Number> formatVersion) { return formatVersion >= 3; }
/// Takes the defaults from these fields and from those below.
void dropDefaults(std::vector<Field>& fields);

// Grounds on which some catalogs refuse a commit.

/// Whether it has a field, only common types and plain names, and no default.
bool isOrdinary(const Schema& schema);
/// Whether all data that was written with one schema can be read with the other.
bool evolvesSafely(const Schema& before, const Schema& after);
/// Whether the transform is known and takes that field, which may be null.
bool canTransform(const Field* source, std::string_view transform);
/// Whether the default spec has a field with the name of a column other than its source.
bool hasPartitionNamedLikeAColumn(const Metadata& metadata);
/// Whether two of its fields have one name or id, or take the same from one source.
bool repeatsAField(const PartitionSpec& spec);
bool losesADialect(const ViewVersion& before, const ViewVersion& after);

}  // namespace catspec::iceberg
