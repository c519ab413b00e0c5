// What a catalog says of itself when it is initialized.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace catspec {

/// The contract that a catalog is held to.
enum class Dialect : std::uint8_t { Spark, Paimon, IcebergRest };

/// The protocol's name for a dialect: `spark`, `paimon` or `iceberg-rest`.
std::string_view nameOf(Dialect dialect);

/// The dialect with that protocol name, if there is one.
std::optional<Dialect> dialectNamed(std::string_view name);

/// The version of the adapter protocol that this release speaks.
inline constexpr int kProtocolVersion = 1;

/// The interfaces that a catalog can name.
namespace interfaces {
inline constexpr std::string_view kSupportsNamespaces = "SupportsNamespaces";
inline constexpr std::string_view kTableCatalog = "TableCatalog";
inline constexpr std::string_view kViewCatalog = "ViewCatalog";
inline constexpr std::string_view kRelationCatalog = "RelationCatalog";
inline constexpr std::string_view kStagingTableCatalog = "StagingTableCatalog";
inline constexpr std::string_view kFunctionCatalog = "FunctionCatalog";
}  // namespace interfaces

/// The optional parts of the protocol. Each is used only with a catalog that names it; the
/// protocol's page in the docs says what each one adds.
namespace features {
inline constexpr std::string_view kConcurrent = "concurrent";
inline constexpr std::string_view kDurable = "durable";
inline constexpr std::string_view kColumnDetails = "columnDetails";
inline constexpr std::string_view kConstraints = "constraints";
inline constexpr std::string_view kTransforms = "transforms";
inline constexpr std::string_view kViewDetails = "viewDetails";
inline constexpr std::string_view kCommits = "commits";
inline constexpr std::string_view kChangelogs = "changelogs";
inline constexpr std::string_view kProjections = "projections";
inline constexpr std::string_view kHandles = "handles";
inline constexpr std::string_view kPlugin = "plugin";
inline constexpr std::string_view kOptions = "options";
inline constexpr std::string_view kBranches = "branches";
inline constexpr std::string_view kTags = "tags";
inline constexpr std::string_view kIcebergMetadata = "icebergMetadata";
inline constexpr std::string_view kIdempotencyKeys = "idempotencyKeys";
inline constexpr std::string_view kRows = "rows";
inline constexpr std::string_view kFiles = "files";
inline constexpr std::string_view kFunctionWrites = "functionWrites";
/// The catalog has an API of its own, and its adapter only borrows the calls of the Spark dialect.
inline constexpr std::string_view kOwnApi = "ownApi";
}  // namespace features

/// Spark's TableCatalogCapability values.
namespace catalog_capabilities {
inline constexpr std::string_view kDefaults = "SUPPORT_COLUMN_DEFAULT_VALUE";
inline constexpr std::string_view kConstraints = "SUPPORT_TABLE_CONSTRAINT";
inline constexpr std::string_view kGenerated = "SUPPORTS_CREATE_TABLE_WITH_GENERATED_COLUMNS";
inline constexpr std::string_view kIdentity = "SUPPORTS_CREATE_TABLE_WITH_IDENTITY_COLUMNS";
}  // namespace catalog_capabilities

/// The reply to `initialize`.
struct CatalogInfo {
  int protocol = kProtocolVersion;
  Dialect dialect = Dialect::Spark;
  std::vector<std::string> interfaces;
  std::vector<std::string> features;
  /// In the Spark dialect, the Spark version whose contract applies.
  std::string contract = "4.2";
  /// What is under test, for reports: a name and a version.
  std::string product;

  /// Whether it has the interface. RelationCatalog includes TableCatalog and ViewCatalog, and the
  /// Paimon and Iceberg REST dialects always have namespaces and tables.
  [[nodiscard]] bool implements(std::string_view interface) const;
  [[nodiscard]] bool hasFeature(std::string_view feature) const;
  /// Whether `contract` is Spark `major.minor` or later.
  [[nodiscard]] bool contractAtLeast(int major, int minor) const;

  bool operator==(const CatalogInfo&) const = default;
};

}  // namespace catspec
