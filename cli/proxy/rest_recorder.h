// Turns the requests and responses that pass through the proxy into a trace.
#pragma once

#include <cstddef>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "catspec/cli/proxy/paged_listings.h"
#include "catspec/cli/proxy/rest_proxy.h"
#include "catspec/cli/proxy/trace_log.h"
#include "catspec/cli/proxy/upstream.h"
#include "catspec/impls/iceberg_rest/request_parser.h"

namespace catspec::proxy {

/// A trace is of one catalog: that of the first call that succeeds. It is thread-safe.
class RestRecorder {
 public:
  RestRecorder(const std::filesystem::path& trace, const Warn& warn);

  /// Calls `forward` once, and has written the step or the marks when it returns that result. A
  /// fault in the recording ends the trace, and is not thrown.
  Forwarded record(const Request& request, const std::function<Forwarded()>& forward);

  /// To be called once, after the last request.
  RecordingSummary finish();

 private:
  struct Exchange;

  /// These two read the bodies before they take the lock, which the other methods need.
  void begin(Exchange& exchange);
  void end(Exchange& exchange, const Forwarded& forwarded);

  bool isRetry(const Request& request);
  void learnRoutes(const Exchange& exchange, const std::string& config);
  void learnNamespaces(const Call& call, const Reply& reply);
  bool isOfThisCatalog(const Exchange& exchange, const Forwarded& forwarded);
  /// Each of these gives the reason if it has to leave the exchange to marks.
  std::optional<std::string> writeCall(Exchange& exchange, const Forwarded& forwarded);
  std::optional<std::string> writePage(const Exchange& exchange, Listing page);
  std::optional<std::string> writeStep(Step step, Micros start);
  void writeMarks(const Exchange& exchange, const Forwarded& forwarded,
                  const std::string& obstacle);

  Warn warn_;
  std::mutex mutex_;
  TraceLog log_;
  RecordingSummary summary_;
  iceberg_rest::KnownServer server_;
  /// As in `RequestTarget`. Until it is settled, it is that of the latest configuration.
  std::string catalog_ = "/v1";
  bool isCatalogSettled_ = false;
  /// The operations that have succeeded.
  std::set<Op> served_;
  std::deque<std::string> idempotencyKeys_;
  PagedListings listings_;
  std::size_t writesUnderWay_ = 0;
  Micros lastWriteEnd_ = 0;
};

}  // namespace catspec::proxy
