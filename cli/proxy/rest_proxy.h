// A proxy before an Iceberg REST server, which writes a trace of what passes through it.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "catspec/cli/proxy/upstream.h"

namespace catspec::proxy {

struct ProxyOptions {
  std::string host;
  /// 0 is any that is free.
  int port = 0;
  UpstreamOptions upstream;
  std::filesystem::path trace;
  /// Whether to take `uri` out of the configuration's overrides.
  bool dropsUriOverride = false;
};

struct ProxyEvents {
  /// Is called once, with the URL to give to engines.
  std::function<void(const std::string& url)> listening;
  /// Is called once for each sentence, by one thread at a time.
  std::function<void(const std::string&)> warn;
  std::function<bool()> shouldStop;
};

/// What the proxy has written.
struct RecordingSummary {
  std::size_t calls = 0;
  std::size_t marks = 0;
  /// Why the trace is not whole.
  std::optional<std::string> problem;
};

/// Serves until it should stop. Throws std::runtime_error if it cannot listen, and has then left
/// the trace's file alone.
RecordingSummary runRestProxy(const ProxyOptions& options, const ProxyEvents& events);

}  // namespace catspec::proxy
