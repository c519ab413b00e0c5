// What a client asks of an Iceberg catalog: requirements, updates, and a few arguments beside them.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "catspec/model/contract/call.h"
#include "catspec/model/contract/iceberg/metadata.h"

namespace catspec::iceberg {

/// In place of an id, the schema, spec, order or version that the commit has last added.
inline constexpr Number kLastAdded = -1;

// Declares an update by its `action` and its members.
// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are declarations.
#define CATSPEC_UPDATE(Name, action, ...)               \
  struct Name {                                         \
    static constexpr std::string_view kAction = action; \
    __VA_ARGS__;                                        \
    bool operator==(const Name&) const = default;       \
  }

CATSPEC_UPDATE(AssignUuid, "assign-uuid", std::string uuid);
CATSPEC_UPDATE(UpgradeFormatVersion, "upgrade-format-version", Number version = 0);
CATSPEC_UPDATE(AddSchema, "add-schema", Schema schema; std::optional<Number> lastColumnId);
CATSPEC_UPDATE(SetCurrentSchema, "set-current-schema", Number id = kLastAdded);
CATSPEC_UPDATE(RemoveSchemas, "remove-schemas", std::vector<Number> ids);
CATSPEC_UPDATE(AddSpec, "add-spec", PartitionSpec spec);
CATSPEC_UPDATE(SetDefaultSpec, "set-default-spec", Number id = kLastAdded);
CATSPEC_UPDATE(RemoveSpecs, "remove-partition-specs", std::vector<Number> ids);
CATSPEC_UPDATE(AddSortOrder, "add-sort-order", SortOrder order);
CATSPEC_UPDATE(SetDefaultSortOrder, "set-default-sort-order", Number id = kLastAdded);
CATSPEC_UPDATE(AddSnapshot, "add-snapshot", Snapshot snapshot);
CATSPEC_UPDATE(RemoveSnapshots, "remove-snapshots", std::vector<Number> ids);
CATSPEC_UPDATE(SetRef, "set-snapshot-ref", std::string name; Ref ref);
CATSPEC_UPDATE(RemoveRef, "remove-snapshot-ref", std::string name);
CATSPEC_UPDATE(SetLocation, "set-location", std::string location);
CATSPEC_UPDATE(SetProperties, "set-properties", Properties updates);
CATSPEC_UPDATE(RemoveProperties, "remove-properties", std::vector<std::string> removals);
CATSPEC_UPDATE(SetStatistics, "set-statistics", StatisticsFile file);
CATSPEC_UPDATE(RemoveStatistics, "remove-statistics", Number snapshotId = 0);
CATSPEC_UPDATE(SetPartitionStatistics, "set-partition-statistics", PartitionStatisticsFile file);
CATSPEC_UPDATE(RemovePartitionStatistics, "remove-partition-statistics", Number snapshotId = 0);
CATSPEC_UPDATE(AddEncryptionKey, "add-encryption-key", EncryptionKey key);
CATSPEC_UPDATE(RemoveEncryptionKey, "remove-encryption-key", std::string id);
CATSPEC_UPDATE(AddViewVersion, "add-view-version", ViewVersion version);
CATSPEC_UPDATE(SetCurrentViewVersion, "set-current-view-version", Number id = kLastAdded);

#undef CATSPEC_UPDATE

/// An update that no version of the specification has, nor will.
struct UnknownUpdate {
  static constexpr std::string_view kAction = "catspec-no-such-update";
  bool operator==(const UnknownUpdate&) const = default;
};

using Update =
    std::variant<AssignUuid, UpgradeFormatVersion, AddSchema, SetCurrentSchema, RemoveSchemas,
                 AddSpec, SetDefaultSpec, RemoveSpecs, AddSortOrder, SetDefaultSortOrder,
                 AddSnapshot, RemoveSnapshots, SetRef, RemoveRef, SetLocation, SetProperties,
                 RemoveProperties, SetStatistics, RemoveStatistics, SetPartitionStatistics,
                 RemovePartitionStatistics, AddEncryptionKey, RemoveEncryptionKey, AddViewVersion,
                 SetCurrentViewVersion, UnknownUpdate>;

/// Its `action`.
std::string_view nameOf(const Update& update);

/// One update of each kind, with nothing filled in.
std::span<const Update> everyUpdate();

struct Requirement {
  enum class Type : std::uint8_t {
    Create,
    TableUuid,
    RefSnapshotId,
    LastAssignedFieldId,
    CurrentSchemaId,
    LastAssignedPartitionId,
    DefaultSpecId,
    DefaultSortOrderId,
    ViewUuid,
    /// As `UnknownUpdate`.
    Unknown,
  };

  Type type = Type::Create;
  /// The id. For a ref, none requires that there is no such ref.
  std::optional<Number> number;
  /// The uuid, or the name of the ref.
  std::string text;

  bool operator==(const Requirement&) const = default;
};

/// One row of the table of requirements.
struct RequirementForm {
  Requirement::Type type;
  std::string_view name;
  /// The names of `Requirement::number` and `text`; empty if it has none.
  std::string_view numberKey;
  std::string_view textKey;
  /// What `number` must equal, unless it is about a ref.
  std::optional<Number> Metadata::* counter = nullptr;
};

/// In the order of `Requirement::Type`.
std::span<const RequirementForm> requirementForms();
const RequirementForm& describe(Requirement::Type type);

/// If every requirement holds, all the updates apply in order. Otherwise none does.
struct Commit {
  std::vector<Requirement> requirements;
  std::vector<Update> updates;

  bool operator==(const Commit&) const = default;
};

/// The arguments of the operations that need the feature `icebergMetadata`.
struct Request {
  /// That of `Call::ident`, and then one for each of `Call::otherTables`. A creation's updates are
  /// its definition.
  std::vector<Commit> commits;
  /// The metadata file to register.
  std::string metadataLocation;
  bool overwrite = false;
  /// Whether a load asks only for the snapshots that a branch or a tag points at.
  bool refsOnly = false;
  /// The ETag with which a load gives nothing; or empty.
  std::string ifNoneMatch;
  /// Whether the body of a REST request leaves out each optional member that says nothing.
  bool omitOptional = false;

  bool operator==(const Request&) const = default;
};

/// The call's request, or an empty one.
const Request& requestOf(const Call& call);

/// The commit to `ident` for 0, and to `otherTables[index - 1]` after that. It may be empty.
const Commit& commitOf(const Call& call, std::size_t index = 0);

/// A call of `op` with one commit.
Call callWith(Op op, Identifier ident, Commit commit);

/// The last update of that kind in a commit, or null.
template <typename Kind>
const Kind* lastUpdate(const Commit& commit) {
  const Kind* last = nullptr;
  for (const Update& update : commit.updates) {
    last = std::holds_alternative<Kind>(update) ? &std::get<Kind>(update) : last;
  }
  return last;
}

}  // namespace catspec::iceberg
