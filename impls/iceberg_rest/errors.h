// What an error response means.
#pragma once

#include <string>
#include <string_view>

#include "catspec/impls/iceberg_rest/http.h"
#include "catspec/model/contract/operation.h"
#include "catspec/model/contract/reply.h"

namespace catspec::iceberg_rest {

/// The `type` of an error body, or empty if it has none.
std::string errorTypeOf(std::string_view body);

/// `HTTP STATUS TYPE: MESSAGE`, or the status and the body if that is not an error of the API.
std::string describeError(int status, std::string_view body);

/// The failure that a status outside 2xx stands for, in answer to the operation's own request.
Reply failureOf(Op op, int status, std::string_view body);

/// The class for a reply that came and cannot be read: a write may well have taken effect.
ErrorClass unreadableReplyClass(Op op);

/// Whether a status says nothing of the request or its effect: 408, and any 5xx but 501.
bool isBareStatus(int status);

/// Whether a body is HTML or XML, which the API never sends.
bool isMarkup(std::string_view body);

/// Whether a response is a gateway's or a web server's page: markup, or a 404 in plain text.
bool isPage(const HttpResponse& response);

/// Whether the `type` of a 404's body is one of the specification's examples.
bool namesWhatIsMissing(std::string_view body);

/// What to throw for a response that was lost.
CatalogError lostReply(const HttpResponse& response);

}  // namespace catspec::iceberg_rest
