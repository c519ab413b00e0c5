// The proxy's connection to the server, on libcurl.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "catspec/cli/proxy/http_message.h"

namespace catspec::proxy {

struct UpstreamOptions {
  /// A checked URL without a slash at the end.
  std::string url;
  /// The certificates to trust. Empty for libcurl's own.
  std::string caFile;
  /// For one request; 0 for none.
  std::chrono::milliseconds timeout{};
};

/// What came of passing a request on.
struct Forwarded {
  enum class Outcome : std::uint8_t {
    Answered,
    NotSent,
    /// The request left, and no whole response came.
    Lost,
  };

  Outcome outcome = Outcome::Answered;
  Response response;
  /// What went wrong, unless it was answered.
  std::string problem;
};

/// Whether a request's target is a path that stays below the URL that it is added to, however a
/// server decodes it.
bool staysBelowUrl(std::string_view target);

/// Sends requests to one URL and nowhere else: it follows no redirect and uses no other proxy. A
/// request keeps its target, body and end-to-end headers, but for `Host` and `Expect`. Only a GET
/// or a HEAD is ever sent twice.
class Upstream {
 public:
  /// A request is given up within a second of `giveUp` being set.
  Upstream(UpstreamOptions options, const std::atomic<bool>& giveUp);

  Forwarded forward(const Request& request);

 private:
  UpstreamOptions options_;
  const std::atomic<bool>& giveUp_;
  std::unique_ptr<void, void (*)(void*)> handle_;
};

}  // namespace catspec::proxy
