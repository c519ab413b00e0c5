#include "catspec/model/spark/metadata_columns.h"

#include <algorithm>

#include "catspec/model/spark/store_assignment.h"

namespace catspec {

std::vector<MetadataField> resolveMetadataColumns(const Columns& data, const Columns& metadata,
                                                  bool canRename, bool caseSensitive) {
  const FieldMatching matching{.caseSensitive = caseSensitive};
  const auto isTaken = [&](const std::string& name) {
    return std::ranges::any_of(
        data, [&](const Column& column) { return matching.sameName(column.name, name); });
  };
  std::vector<MetadataField> fields;
  for (const Column& column : metadata) {
    if (!canRename && isTaken(column.name)) {
      continue;
    }
    std::string name = column.name;
    while (isTaken(name)) {
      name.insert(0, 1, '_');
    }
    fields.push_back({std::move(name), column.name});
  }
  return fields;
}

}  // namespace catspec
