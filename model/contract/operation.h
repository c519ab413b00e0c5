// The operations, as data. The table itself is operations.def; the codec, the scope, the generator,
// the shrinker, clean-up, replay and the reports work from it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>

#include "catspec/model/contract/catalog_info.h"

namespace catspec {

/// Everything that can be asked of a catalog, in any dialect.
enum class Op : std::uint8_t {
#define OPERATION(enumerator, ...) enumerator,
#include "catspec/model/contract/operations.def"
#undef OPERATION
};

inline constexpr std::array kEveryOp{
#define OPERATION(enumerator, ...) Op::enumerator,
#include "catspec/model/contract/operations.def"
#undef OPERATION
};
inline constexpr std::size_t kOpCount = kEveryOp.size();

/// What an operation does to the object that it names. Those from `Creates` on are the writes.
enum class Role : std::uint8_t {
  /// It names no object: it is about the catalog or its client.
  Describes,
  /// Says whether the object exists.
  Finds,
  /// Gives the object.
  Loads,
  /// Asks something else about the object.
  Reads,
  /// Gives the objects in a namespace.
  Lists,
  /// Drops what the client has cached of the object.
  Invalidates,
  Creates,
  CreatesOrReplaces,
  /// Changes or replaces an object that exists.
  Alters,
  Moves,
  Drops,
  /// Prepares a write or abandons one, with no effect that a read may show.
  Stages,
};

/// The objects that an operation is about. Tables and views draw on one set of names.
enum class Keyspace : std::uint8_t { None, Namespaces, Tables, Views, Relations, Functions };

/// The arguments that an operation takes, as bits. Each names members of `Call`.
namespace args {
inline constexpr std::uint32_t kNamespace = 1U << 0U;
inline constexpr std::uint32_t kIdent = 1U << 1U;
inline constexpr std::uint32_t kTo = 1U << 2U;
inline constexpr std::uint32_t kSource = 1U << 3U;
inline constexpr std::uint32_t kProperties = 1U << 4U;
inline constexpr std::uint32_t kTable = 1U << 5U;
inline constexpr std::uint32_t kView = 1U << 6U;
inline constexpr std::uint32_t kChanges = 1U << 7U;
/// Exactly one entry of `changes`.
inline constexpr std::uint32_t kChange = 1U << 8U;
inline constexpr std::uint32_t kCascade = 1U << 9U;
/// At most one of `version`, `timestamp` and `writePrivileges`.
inline constexpr std::uint32_t kLoadMode = 1U << 10U;
inline constexpr std::uint32_t kIgnoreIfExists = 1U << 11U;
inline constexpr std::uint32_t kIgnoreIfNotExists = 1U << 12U;
inline constexpr std::uint32_t kName = 1U << 13U;
inline constexpr std::uint32_t kOptions = 1U << 14U;
inline constexpr std::uint32_t kBranch = 1U << 15U;
inline constexpr std::uint32_t kProjection = 1U << 16U;
inline constexpr std::uint32_t kContext = 1U << 17U;
inline constexpr std::uint32_t kReplace = 1U << 18U;
/// The first commit of `request`.
inline constexpr std::uint32_t kCommit = 1U << 19U;
/// `otherTables`, and their commits in `request`.
inline constexpr std::uint32_t kOtherTables = 1U << 20U;
/// `metadataLocation` and `overwrite`, in `request`.
inline constexpr std::uint32_t kMetadataFile = 1U << 21U;
/// `refsOnly` and `ifNoneMatch`, in `request`.
inline constexpr std::uint32_t kLoadConditions = 1U << 22U;
inline constexpr std::uint32_t kRow = 1U << 23U;
/// `version` and `projection`, each of which may be left out.
inline constexpr std::uint32_t kScan = 1U << 24U;
}  // namespace args

/// What a successful reply holds: which alternative of `Value`.
enum class ResultKind : std::uint8_t {
  Nothing,
  Boolean,
  /// A boolean; nothing in the dialects whose drops give only a status.
  Dropped,
  /// A string, or nothing.
  Text,
  Texts,
  StringMap,
  Namespaces,
  Identifiers,
  Summaries,
  Table,
  TableOrNothing,
  View,
  TableOrView,
  Changelog,
  Snapshots,
  CatalogInfo,
  /// Nothing, and `Reply::rows`.
  RowList,
};

/// A set of dialects, as bits.
namespace dialects {
constexpr std::uint8_t of(Dialect dialect) {
  return static_cast<std::uint8_t>(1U << static_cast<unsigned>(dialect));
}
inline constexpr std::uint8_t kSpark = of(Dialect::Spark);
inline constexpr std::uint8_t kPaimon = of(Dialect::Paimon);
inline constexpr std::uint8_t kIcebergRest = of(Dialect::IcebergRest);
inline constexpr std::uint8_t kAll = kSpark | kPaimon | kIcebergRest;
}  // namespace dialects

/// One row of the table.
struct Operation {
  Op op;
  /// The protocol's name.
  std::string_view name;
  std::uint32_t arguments;
  ResultKind result;
  /// Whether it can change what the catalog holds.
  bool writes;
  std::uint8_t dialects;
  /// The interface that has it, or empty.
  std::string_view interface;
  /// The feature that a catalog must name before it is sent, or empty.
  std::string_view feature;
  Role role = Role::Describes;
  Keyspace keyspace = Keyspace::None;
  /// The first release of Spark that has it, as 402 for 4.2, or 0.
  int since = 0;

  [[nodiscard]] bool takes(std::uint32_t argument) const { return (arguments & argument) != 0; }
  [[nodiscard]] bool isIn(Dialect dialect) const;
  /// Whether that catalog has the dialect, the release, the interface and the feature for it.
  [[nodiscard]] bool isOfferedBy(const CatalogInfo& catalog) const;
};

/// Every operation, in the order of `Op`.
std::span<const Operation> operations();

const Operation& describe(Op op);

/// The protocol's name for an operation, such as `renameView`.
std::string_view nameOf(Op op);

/// The operation with that protocol name, if there is one.
std::optional<Op> opNamed(std::string_view name);

}  // namespace catspec
