#include "oracle/random_schemas.h"

#include <algorithm>
#include <array>

#include "catspec/model/state/letter_case.h"

namespace catspec::testing {
namespace {

constexpr std::array kAtomicTypes{"void",
                                  "boolean",
                                  "byte",
                                  "short",
                                  "integer",
                                  "long",
                                  "float",
                                  "double",
                                  "decimal(10,2)",
                                  "decimal(38,0)",
                                  "string",
                                  "string collate UTF8_LCASE",
                                  "char(4)",
                                  "varchar(8)",
                                  "binary",
                                  "date",
                                  "time(3)",
                                  "time(6)",
                                  "timestamp",
                                  "timestamp_ntz",
                                  "interval",
                                  "interval year",
                                  "interval year to month",
                                  "interval day",
                                  "interval day to second",
                                  "variant"};
constexpr std::array kCommonTypes{"integer", "long", "double", "string", "varchar(8)"};
constexpr std::array kTableNames{"a", "b", "c", "key", "element", "é", "ss", "x.y"};
constexpr std::array kWriteNames{"a", "A", "B", "d", "e", "value", "É", "ß"};

bool hasField(const Columns& columns, const std::string& name) {
  return std::ranges::count(columns, name, &Column::name) > 0;
}

}  // namespace

std::span<const char* const> atomicTypes() { return kAtomicTypes; }

Columns RandomSchemas::table() {
  Columns columns = fields(2);
  for (Column& column : columns) {
    if (column.type.name == "integer" && oneIn(2)) {
      column.defaultValue = "1";
    }
  }
  return columns;
}

Columns RandomSchemas::writeTo(Columns columns) {
  for (Column& column : columns) {
    column.type = vary(std::move(column.type));
    column.nullable = column.nullable != oneIn(8);
    column.defaultValue.reset();
    column.name = oneIn(12) ? asciiUpper(column.name) : column.name;
  }
  if (columns.size() > 1 && oneIn(6)) {
    columns.erase(columns.begin() + static_cast<std::ptrdiff_t>(below(columns.size())));
  }
  while (oneIn(4)) {
    if (const std::string name = oneOf(kWriteNames); !hasField(columns, name)) {
      columns.push_back({.name = name, .type = type(1), .nullable = oneIn(2)});
    }
  }
  if (oneIn(8)) {
    std::swap(columns.front(), columns.back());
  }
  return columns;
}

Columns RandomSchemas::fields(int depth) {
  Columns columns;
  for (std::size_t tries = 1 + below(3); tries > 0; --tries) {
    if (const std::string name = oneOf(kTableNames); !hasField(columns, name)) {
      columns.push_back({.name = name, .type = type(depth), .nullable = !oneIn(4)});
    }
  }
  return columns;
}

DataType RandomSchemas::type(int depth) {
  switch (depth > 0 ? below(7) : 3) {
    case 0: return DataType::structOf(fields(depth - 1));
    case 1: {
      const bool containsNull = oneIn(2);
      return DataType::arrayOf(type(depth - 1), containsNull);
    }
    case 2: {
      const bool containsNull = oneIn(2);
      DataType key = mapKey();
      return DataType::mapOf(std::move(key), type(depth - 1), containsNull);
    }
    default: return DataType::atomic(oneIn(4) ? oneOf(kAtomicTypes) : oneOf(kCommonTypes));
  }
}

DataType RandomSchemas::mapKey() {
  // Spark has no maps whose keys hold a variant or another map.
  const DataType atomic = DataType::atomic(oneOf(kCommonTypes));
  return oneIn(4) ? DataType::structOf({{oneIn(4) ? "b" : "a", atomic}}) : atomic;
}

DataType RandomSchemas::vary(DataType original) {
  if (original.kind == DataType::Kind::Atomic ? oneIn(4) : oneIn(30)) {
    return oneIn(10) ? DataType::atomic("void") : type(oneIn(6) ? 1 : 0);
  }
  if (original.kind == DataType::Kind::Struct) {
    return DataType::structOf(writeTo(std::move(original.fields)));
  }
  for (Column& part : original.fields) {
    part.type = part.name != "key" ? vary(std::move(part.type)) : oneIn(4) ? mapKey() : part.type;
    part.nullable = part.name != "key" && part.nullable != oneIn(8);
  }
  return original;
}

}  // namespace catspec::testing
