// The table of dialects: how their calls and replies differ in form. What each demands of a
// catalog, and what it lets pass, is in the rule table.
#pragma once

#include <span>
#include <string_view>

#include "catspec/model/contract/catalog_info.h"

namespace catspec {

/// One row of the table.
struct DialectTraits {
  Dialect dialect;
  /// The name in prose, such as `Iceberg REST`.
  std::string_view title;
  /// Whether `CatalogInfo::contract` says which release of its documents applies.
  bool hasReleases = false;
  /// The dialect in which the built-in catalogs can answer its calls.
  Dialect builtInAs = dialect;

  // Calls.

  /// Whether a namespace may have more than one level.
  bool nestsNamespaces = false;
  /// Whether a drop of a namespace may cascade.
  bool hasCascade = false;
  /// Whether writes take `ignoreIfExists` and `ignoreIfNotExists`.
  bool hasIgnoreFlags = false;
  /// Whether a table may be loaded by version, by time or for a write.
  bool hasLoadModes = false;
  /// Whether a table is partitioned by transforms. If not, its partition keys are column names.
  bool hasTransforms = false;
  /// Whether a table may be clustered.
  bool hasClustering = false;
  /// Whether a definition lists its primary keys, apart from any constraints.
  bool hasPrimaryKeys = false;
  /// Whether a name such as `t$snapshots` stands for a part of the table `t`.
  bool hasSystemTables = false;

  // Replies.

  /// Whether a write to a table may answer with that table.
  bool writesGiveTables = false;
  /// Whether a drop answers true or false, and does not fail when there is nothing to drop.
  bool dropsAnswer = false;
  /// Whether its text says which error a failure has. If not, any will do.
  bool namesErrors = false;
  /// Whether errors are HTTP statuses: one for all that is missing, and a conflict that has no
  /// class.
  bool errorsAreStatuses = false;
};

/// Every dialect, in the order of `Dialect`.
std::span<const DialectTraits> everyDialect();

const DialectTraits& describe(Dialect dialect);

/// Whether that catalog is of that release, given as 402 for 4.2, or of a later one. True in a
/// dialect that has no releases.
bool hasReached(const CatalogInfo& catalog, int release);

/// Whether that catalog has the dialect, the release and the feature for clustering.
bool canCluster(const CatalogInfo& catalog);

}  // namespace catspec
