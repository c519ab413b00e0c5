// Types, in each spelling that catspec reads: Spark's JSON, Arrow's, Paimon's and Iceberg's. The
// input is two lines, each a type as JSON or else the name of an atomic one.
#include "catspec/impls/iceberg_rest/schema.h"
#include "catspec/impls/sqlite/widening.h"
#include "catspec/impls/warehouse/table_schema.h"
#include "catspec/model/contract/error.h"
#include "catspec/model/contract/paimon/arrow_schema.h"
#include "catspec/model/spark/store_assignment.h"
#include "catspec/model/spec/types.h"
#include "catspec/model/text.h"
#include "catspec/traces/codec/codec.h"
#include "catspec/traces/codec/json_writer.h"
#include "support.h"

namespace catspec::fuzz {
namespace {

DataType typeIn(std::string_view line) {
  try {
    return decodeDataType(line);
  } catch (const FormatError& error) {
    requirePrintable(error.what());
  }
  JsonWriter name;
  name.string(line);
  return decodeDataType(name.take());
}

void requireSame(const Columns& given, const Columns& back, std::string_view claim) {
  if (given != back) {
    require(false, claim,
            encodeTable({.info = {given}}) + "  <>  " + encodeTable({.info = {back}}));
  }
}

/// `store` may refuse the columns, as long as it does so with IllegalArgument.
template <typename Store>
auto unlessRefused(Store store) -> std::optional<decltype(store())> {
  try {
    return store();
  } catch (const CatalogError& error) {
    require(error.errorClass() == ErrorClass::IllegalArgument, "a type is refused as illegal",
            error.what());
    return std::nullopt;
  }
}

void checkArrow(const Columns& columns) {
  const auto exported = paimon::toArrow(columns);
  if (!exported.ok()) {
    require(exported.status().IsNotImplemented(), "Arrow refuses a type as not implemented");
    return;
  }
  const auto back = paimon::fromArrow(*exported.value());
  require(back.ok(), "what is exported to Arrow can be imported", back.status().message());
  requireSame(columns, back.value(), "Arrow keeps a type");
}

/// Takes the text for the format of a field that another library has made.
void checkArrowFormat(const std::string& format) {
  const auto release = [](ArrowSchema* schema) { schema->release = nullptr; };
  ArrowSchema field{.format = format.c_str(), .name = "x", .release = release};
  ArrowSchema* children = &field;
  const auto columns = paimon::fromArrow(
      {.format = "+s", .n_children = 1, .children = &children, .release = release});
  if (columns.ok()) {
    require(paimon::toArrow(columns.value()).ok(), "what is imported from Arrow can be exported",
            format);
    checkArrow(columns.value());
  }
}

void checkPaimon(const Columns& columns) {
  using namespace warehouse;
  if (const auto file =
          unlessRefused([&] { return schemaFile(firstSchema(columns, {}, {}, {})); })) {
    requireSame(columns, toColumns(decodeSchemaFile("schema-0", *file).fields, Reader::Spark),
                "a Paimon schema keeps a type");
  }
}

/// Takes the text for a type that another writer has stored.
void checkPaimonSpelling(const std::string& stored) {
  using namespace warehouse;
  const Field field{.name = "x", .type = stored};
  if (stored == "MAP" || stored == "MULTISET") {
    return;  // The reader of a schema file gives these their parts.
  }
  for (const Reader reader : {Reader::Spark, Reader::Arrow}) {
    try {
      const DataType type = toColumn(field, reader).type;
      require(decodeDataType(encodeDataType(type)) == type,
              "a stored type reads in Spark's spelling", stored);
    } catch (const CatalogError& error) {
      require(error.errorClass() == ErrorClass::Unsupported, "an unknown type is unsupported",
              stored);
    }
  }
}

void checkIceberg(const Columns& columns) {
  using namespace iceberg_rest;
  if (const auto body = unlessRefused([&] { return serialize(writeSchema(schemaOf(columns))); })) {
    requireSame(columns, columnsOf(readSchema(parseObject(*body))),
                "an Iceberg schema keeps a type");
  }
}

/// The model and the SQLite catalog each read the sizes in a type's name for themselves.
void checkWidening(const DataType& from, const DataType& to) {
  const bool lossless = isLossless(from.name, to.name);
  require(!sqlite::widens(from, to) || lossless, "what sqlite widens is lossless",
          from.name + " to " + to.name);
  const auto problem = storeAssignmentProblem({{"x", to}}, {{"x", from}}, {});
  requirePrintable(problem.value_or(""));
}

void checkTypes(std::string_view input) {
  const std::array lines{std::string(takeLine(input)), std::string(takeLine(input))};
  const std::array types{typeIn(lines[0]), typeIn(lines[1])};
  for (const DataType& type : types) {
    const std::string json = encodeDataType(type);
    require(decodeDataType(json) == type, "a type reads as it was written", json);
    requirePrintable(show(type));
    const Columns columns{{"x", type}};
    checkArrow(columns);
    checkPaimon(columns);
    checkIceberg(columns);
  }
  for (const std::string& line : lines) {
    checkArrowFormat(line);
    checkPaimonSpelling(line);
  }
  checkWidening(types[0], types[1]);
  checkWidening(types[1], types[0]);
}

}  // namespace
}  // namespace catspec::fuzz

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  catspec::fuzz::checkTypes(catspec::fuzz::textOf(data, size));
  return 0;
}
