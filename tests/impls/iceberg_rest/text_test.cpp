#include "catspec/impls/iceberg_rest/text.h"

#include <gtest/gtest.h>

#include "catspec/model/contract/error.h"

namespace catspec::iceberg_rest {
namespace {

TEST(PercentEncoding, KeepsEveryByte) {
  const std::string text("aZ9-._~ +/%\0\xff", 13);
  EXPECT_EQ(percentEncode(text), "aZ9-._~%20%2B%2F%25%00%FF");
  EXPECT_EQ(percentDecode(percentEncode(text)), text);
  EXPECT_EQ(percentDecode("%2f+%zz%4"), "/+%zz%4");
}

TEST(PercentEncoding, ReadsNothingBeyondAnEmptyText) {
  const std::string_view empty = std::string_view("beyond").substr(0, 0);
  EXPECT_EQ(percentEncode(empty), "");
  EXPECT_EQ(percentDecode(empty), "");
}

TEST(PercentEncoding, RefusesATextThatIsTooLongForLibcurl) {
  EXPECT_THROW(percentEncode(std::string(8'000'001, 'a')), TargetError);
}

}  // namespace
}  // namespace catspec::iceberg_rest
