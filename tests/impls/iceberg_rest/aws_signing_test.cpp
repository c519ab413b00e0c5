#include "catspec/impls/iceberg_rest/aws_signing.h"

#include <gtest/gtest.h>

namespace catspec::iceberg_rest {
namespace {

constexpr unsigned kLastCurlThatKeepsPaths = 0x080d00;

TEST(TargetToSign, HasThePathEncodedOnceMoreUnlessLibcurlWillDoThat) {
  EXPECT_EQ(targetToSign("/v1/a:b/c%2Fd", "glue", kLastCurlThatKeepsPaths), "/v1/a%3Ab/c%252Fd");
  EXPECT_EQ(targetToSign("/v1/a:b/c%2Fd", "glue", 0x080e00), "/v1/a:b/c%2Fd");
  EXPECT_EQ(targetToSign("/v1/a:b/c%2Fd", "s3", 0x080e00), "/v1/a%3Ab/c%252Fd");
}

TEST(TargetToSign, HasNoDotSegmentsAndASortedQuery) {
  EXPECT_EQ(targetToSign("/a//b/./c/../d/?z=%1f&a-b=2&a=&k", "glue", kLastCurlThatKeepsPaths),
            "/a/b/d/?a=&a-b=2&k=&z=%1F");
  EXPECT_EQ(targetToSign("/..", "glue", kLastCurlThatKeepsPaths), "/");
}

}  // namespace
}  // namespace catspec::iceberg_rest
