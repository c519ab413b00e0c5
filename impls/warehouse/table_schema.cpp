#include "catspec/impls/warehouse/table_schema.h"

#include <algorithm>
#include <chrono>
#include <limits>
#include <utility>

#include "catspec/impls/warehouse/json_file.h"
#include "catspec/model/contract/paimon/arrow_schema.h"
#include "catspec/model/contract/paimon/text.h"

namespace catspec::warehouse {
namespace {

constexpr int kSchemaVersion = 3;
constexpr std::string_view kNotNull = " NOT NULL";

Json fieldsJson(const std::vector<Field>& fields);

Json typeJson(const Field& field) {
  std::string name = field.type + std::string(field.nullable ? "" : kNotNull);
  if (field.isAtomic()) {
    return name;
  }
  Json json;
  json["type"] = name;
  putIfSet(json, "length", field.length);
  if (field.isRow()) {
    json["fields"] = fieldsJson(field.children);
  } else {
    for (const Field& part : field.children) {
      json[part.name] = typeJson(part);
    }
  }
  return json;
}

Json fieldsJson(const std::vector<Field>& fields) {
  Json array = Json::array();
  for (const Field& field : fields) {
    Json& json = array.emplace_back();
    json["id"] = field.id;
    json["name"] = field.name;
    json["type"] = typeJson(field);
    putIfSet(json, "description", field.description);
    putIfSet(json, "defaultValue", field.defaultValue);
  }
  return array;
}

std::vector<Field> fieldsFrom(StoredValue owner, int depth);

Field typedField(std::string name, StoredValue type, int depth) {
  if (depth > paimon::kMaxNesting) {
    throw std::invalid_argument("its fields are nested too deeply");
  }
  Field field{.name = std::move(name),
              .type = std::string((type.is(JsonKind::Object) ? type["type"] : type).string())};
  if (field.type.ends_with(kNotNull)) {
    field.type.resize(field.type.size() - kNotNull.size());
    field.nullable = false;
  }
  const auto addPart = [&](const char* part) {
    field.children.push_back(typedField(part, type[part], depth + 1));
  };
  // Some writers spell a container with its parts, as in `MAP<STRING, INT>`.
  const std::string container = field.type.substr(0, field.type.find('<'));
  if (container == "ROW") {
    field.children = fieldsFrom(type, depth + 1);
  } else if (container == "MAP") {
    addPart("key");
    addPart("value");
  } else if (container == "ARRAY" || container == "MULTISET" || container == "VECTOR") {
    addPart("element");
    field.length = type["length"].optionalInteger();
  } else {
    return field;
  }
  field.type = container;
  if (type["nullable"].is(JsonKind::Boolean)) {
    field.nullable = type["nullable"].boolean();
  }
  return field;
}

std::vector<Field> fieldsFrom(StoredValue owner, int depth) {
  std::vector<Field> fields;
  for (const StoredValue json : owner["fields"].expect(JsonKind::Array).elements()) {
    Field field = typedField(std::string(json["name"].string()), json["type"], depth);
    field.id = json["id"].integer();
    field.description = json["description"].optionalString();
    field.defaultValue = json["defaultValue"].optionalString();
    fields.push_back(std::move(field));
  }
  return fields;
}

}  // namespace

const Field* TableSchema::field(const std::string& name) const {
  const auto found = std::ranges::find(fields, name, &Field::name);
  return found == fields.end() ? nullptr : &*found;
}

std::string TableSchema::tableType() const {
  const auto type = options.find("type");
  return type == options.end() ? "table" : paimon::lowerCase(type->second);
}

TableSchema firstSchema(const Columns& columns, std::vector<std::string> partitionKeys,
                        std::vector<std::string> primaryKeys, Properties options) {
  TableSchema schema{.partitionKeys = std::move(partitionKeys),
                     .primaryKeys = std::move(primaryKeys),
                     .options = std::move(options)};
  for (const Column& column : columns) {
    Field& field = schema.fields.emplace_back(toField(column, schema.highestFieldId));
    if (std::ranges::count(schema.primaryKeys, field.name) != 0) {
      field.nullable = false;
    }
  }
  return schema;
}

std::int64_t nowMillis() {
  return std::chrono::system_clock::now().time_since_epoch() / std::chrono::milliseconds(1);
}

std::string schemaFile(const TableSchema& schema) {
  Json json;
  json["version"] = kSchemaVersion;
  json["id"] = schema.id;
  json["fields"] = fieldsJson(schema.fields);
  json["highestFieldId"] = schema.highestFieldId;
  json["partitionKeys"] = schema.partitionKeys;
  json["primaryKeys"] = schema.primaryKeys;
  json["options"] = schema.options;
  putIfSet(json, "comment", schema.comment);
  json["timeMillis"] = nowMillis();
  return storedText(json);
}

TableSchema decodeSchemaFile(const std::string& location, const std::string& text) {
  return decodeFile(location, text, [&location](StoredValue json) {
    const std::int64_t version = json["version"].optionalInteger().value_or(1);
    checkVersion(location, version, kSchemaVersion);
    TableSchema schema{.id = json["id"].integer(),
                       .fields = fieldsFrom(json, 1),
                       .highestFieldId = json["highestFieldId"].integer(),
                       .comment = json["comment"].optionalString()};
    schema.partitionKeys = json["partitionKeys"].strings();
    schema.primaryKeys = json["primaryKeys"].strings();
    schema.options = json["options"].stringMap();
    if (std::max(schema.id, schema.highestFieldId) > std::numeric_limits<std::int32_t>::max()) {
      throw std::invalid_argument("an id is out of range");
    }
    // The defaults of these two options changed with the versions of the file.
    if (version <= 1) {
      schema.options.emplace("bucket", "1");
    }
    if (version <= 2) {
      schema.options.emplace("file.format", "orc");
    }
    return schema;
  });
}

}  // namespace catspec::warehouse
