// AWS Signature Version 4. libcurl signs; this is what it must be told, and what AWS answers.
#pragma once

#include <string>
#include <string_view>

#include "catspec/impls/iceberg_rest/http.h"

namespace catspec::iceberg_rest {

/// The path and query that libcurl must be given in place of `target`, so that it signs what AWS
/// expects: a path without dot segments that is encoded once more, and a sorted query.
/// `curlVersion` is as in `LIBCURL_VERSION_NUM`, since libcurl does more of this from 8.14 on.
std::string targetToSign(std::string_view target, std::string_view service, unsigned curlVersion);

/// Whether AWS has turned down the keys or the signature, and not the call.
bool refusesSignature(const HttpResponse& response);

}  // namespace catspec::iceberg_rest
