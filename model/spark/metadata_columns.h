// How Spark resolves a conflict between a metadata column and a data column. The catalog has no
// part in it: its metadata columns keep their own names.
#pragma once

#include <vector>

#include "catspec/model/contract/table.h"

namespace catspec {

/// The metadata columns that a query can reach, each with the name that it goes by.
///
/// One whose name a data column has is hidden, unless `canRename`; then underscores are put in
/// front until no data column has the name. Other metadata columns are not looked at.
std::vector<MetadataField> resolveMetadataColumns(const Columns& data, const Columns& metadata,
                                                  bool canRename, bool caseSensitive = false);

}  // namespace catspec
