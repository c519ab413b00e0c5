// Holding reported columns against those that were given.
#pragma once

#include <string_view>
#include <vector>

#include "catspec/model/judge/inspection.h"

namespace catspec::spec {

/// Whose columns are compared, and how strictly.
struct ColumnsOf {
  /// `table` or `view`: each has its own mapping of types.
  std::string_view holder;
  Rule rule;
  /// Whether the expected columns may already be in the catalog's spelling and types.
  bool fromReply = false;
  /// Columns that a catalog may make NOT NULL.
  const std::vector<std::string>* primaryKeys = nullptr;
};

/// The columns must be the same, in the same order, at every depth: up to the catalog's letter case
/// and to one lossless mapping of atomic types. Ids are not compared.
bool matchColumns(Inspection& inspection, const Columns& expected, const Columns& reported,
                  const ColumnsOf& of);

/// Whether two paths name the same field, for all that is known of the catalog's letter case.
bool mayBeSameField(const Choices& choices, const FieldPath& one, const FieldPath& other);

}  // namespace catspec::spec
