// Asking again, soon and a few times, where a failure may pass.
#pragma once

#include <chrono>
#include <functional>

#include "catspec/impls/iceberg_rest/http.h"
#include "catspec/model/contract/error.h"

namespace catspec::iceberg_rest {

/// A server that was reached gave no answer, however often it was asked. It may give one later.
class Unanswered : public TargetError {
 public:
  using TargetError::TargetError;
};

/// Whether asking again may give another answer: a lost reply, a 408, a 5xx other than 501, or a
/// page.
bool mayPass(const HttpResponse& response);

/// Calls `send`, and up to four times more within a second while `failed` holds of its response.
/// Stops once half of `timeout` has gone by, so that at most one time-out is waited for.
HttpResponse retryWhile(const std::function<bool(const HttpResponse&)>& failed,
                        std::chrono::milliseconds timeout,
                        const std::function<HttpResponse()>& send);

}  // namespace catspec::iceberg_rest
