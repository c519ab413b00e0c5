#include "catspec/impls/warehouse/schema_validation.h"

#include <algorithm>
#include <set>

#include "catspec/impls/warehouse/errors.h"
#include "catspec/impls/warehouse/layout.h"
#include "catspec/impls/warehouse/option_faults.h"
#include "catspec/impls/warehouse/table_options.h"
#include "catspec/impls/warehouse/word_lists.h"
#include "catspec/model/contract/paimon/text.h"

namespace catspec::warehouse {
namespace {

using Keys = std::vector<std::string>;

/// The names of Paimon's system fields. `_INDEX_SCORE` is paimon-cpp's.
constexpr std::string_view kSystemFields =
    "_KEY_* _SEQUENCE_NUMBER _VALUE_KIND _LEVEL _ROW_ID _INDEX_SCORE rowkind";

bool allAmong(const Keys& keys, const Keys& names) {
  return std::ranges::all_of(names, [&](const std::string& name) { return isAmong(keys, name); });
}

void validateSiblings(const std::vector<Field>& fields, const std::string& owner) {
  if (fields.empty()) {
    refuse(owner + " needs at least one field");
  }
  std::set<std::string_view> seen;
  for (const Field& field : fields) {
    if (paimon::isBlank(field.name) || field.name.contains('\0')) {
      refuse(owner + " has a field whose name is blank or has a NUL");
    }
    if (!seen.insert(field.name).second) {
      refuse(owner + " has two fields named " + inQuotes(field.name));
    }
    if (!field.isAtomic()) {
      validateSiblings(field.children, "field " + inQuotes(field.name));
    }
  }
}

void validateKeys(const TableSchema& schema, const Keys& keys, const std::string& role) {
  std::set<std::string_view> seen;
  for (const std::string& key : keys) {
    const Field* const field = schema.field(key);
    if (field == nullptr) {
      refuse(role + " " + inQuotes(key) + " is not a column");
    }
    if (!seen.insert(key).second) {
      refuse(role + " " + inQuotes(key) + " is repeated");
    }
    if (!hasType(*field, "ordered")) {
      refuse(role + " " + inQuotes(key) + " has a nested type, or one without an order");
    }
  }
}

/// What every writer has always refused.
void validateStructure(const TableSchema& schema) {
  validateSiblings(schema.fields, "a table");
  validateKeys(schema, schema.partitionKeys, "partition key");
  validateKeys(schema, schema.primaryKeys, "primary key");
  if (!schema.primaryKeys.empty() && allAmong(schema.partitionKeys, schema.primaryKeys)) {
    refuse("the primary key needs a column that is not a partition key");
  }
}

SchemaFaults faultsOf(const TableSchema& schema) {
  SchemaFaults faults = optionFaults(schema);
  for (const Field& field : schema.fields) {
    if (isListed(kSystemFields, field.name)) {
      faults.push_back({"", "Paimon reserves the column name " + inQuotes(field.name)});
    }
  }
  return faults;
}

}  // namespace

void validate(const TableSchema& schema) {
  validateStructure(schema);
  for (const auto& [key, value] : schema.options) {
    refuseIfWithheld(key);
  }
  if (const SchemaFaults faults = faultsOf(schema); !faults.empty()) {
    refuse(faults.front().description);
  }
}

void validateAlteration(const TableSchema& before, const TableSchema& after) {
  validateStructure(after);
  for (const SchemaFault& fault : faultsOf(after)) {
    if (std::ranges::count(faultsOf(before), fault) == 0) {
      refuse(fault.description);
    }
  }
}

void validatePartitionTypes(const TableSchema& schema) {
  const Keys refused{"time", "timestamp", "decimal", "float", "double"};
  for (const Field& field : schema.fields) {
    if (isAmong(schema.partitionKeys, field.name) &&
        isAmong(refused, AtomicType::parse(field.type).base)) {
      refuse("partition key " + inQuotes(field.name) + " cannot have the type " + field.type);
    }
  }
}

}  // namespace catspec::warehouse
