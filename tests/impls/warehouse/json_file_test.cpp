#include "catspec/impls/warehouse/json_file.h"

#include <gtest/gtest.h>

#include "catspec/impls/warehouse/table_schema.h"

namespace catspec::warehouse {
namespace {

TEST(StoredJson, MembersAreReadByType) {
  decodeFile("f", R"({"list":[1,2],"id":-3,"name":"n","none":null})", [](const Json& json) {
    EXPECT_EQ(arrayAt(json, "list").size(), 2U);
    EXPECT_EQ(integerAt(json, "id"), -3);
    EXPECT_EQ(optionalInteger(json, "none"), std::nullopt);
    EXPECT_EQ(optionalText(json, "name"), "n");
  });
  for (const char* text :
       {"{}", R"({"id":"1"})", R"({"id":1.0})", R"({"id":9223372036854775808})"}) {
    EXPECT_THROW(decodeFile("f", text, [](const Json& json) { integerAt(json, "id"); }),
                 CatalogError)
        << text;
  }
}

TEST(StoredJson, DamageIsNamedByItsPath) {
  try {
    decodeSchemaFile("f",
                     R"({"id":0,"fields":[{"name":"a","type":{"type":"ARRAY","element":1}}]})");
    ADD_FAILURE() << "it was read";
  } catch (const CatalogError& error) {
    EXPECT_STREQ(error.what(),
                 "f is damaged: fields[0].type.element: expected a string, found a number");
  }
}

}  // namespace
}  // namespace catspec::warehouse
