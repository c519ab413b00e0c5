// A table's definition, as far as it is known.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "catspec/model/contract/table.h"
#include "catspec/model/state/known_properties.h"

namespace catspec {

/// What a table consists of. A part that is not known is taken from the next load.
struct Definition {
  std::optional<Columns> columns;
  std::optional<std::vector<Transform>> partitioning;
  std::optional<std::vector<Constraint>> constraints;
  std::optional<std::vector<std::string>> primaryKeys;
  KnownProperties properties;
  /// Whether some columns were taken from a reply, so already have the catalog's spelling and
  /// types.
  bool fromReply = false;

  static Definition given(const TableInfo& table) {
    return {table.columns, table.partitioning, table.constraints, table.primaryKeys,
            KnownProperties::given(table.properties)};
  }

  bool operator==(const Definition&) const = default;
};

}  // namespace catspec
