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

  // Replies.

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

}  // namespace catspec
