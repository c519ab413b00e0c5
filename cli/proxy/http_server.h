// An HTTP/1.1 server that hands over requests, and sends responses, as they are.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "catspec/cli/proxy/http_message.h"

namespace catspec::proxy {

/// It gives each connection a thread. It is built on Boost.Beast, since cpp-httplib decodes the
/// values of headers, unpacks and packs bodies, and applies ranges.
class HttpServer {
 public:
  /// Answers the requests of one connection. Without a response, the connection is closed.
  using Handler = std::function<std::optional<Response>(const Request&)>;

  /// How long the requests that are under way get to end once the server stops.
  static constexpr std::chrono::seconds kGrace{5};

  /// Listens at once. Port 0 is any that is free. Throws std::runtime_error.
  HttpServer(const std::string& host, int port);
  ~HttpServer();

  /// `http://ADDRESS:PORT`.
  [[nodiscard]] std::string url() const;
  [[nodiscard]] bool isOnLoopback() const;

  /// Serves until `shouldStop`, and returns when every handler has.
  void run(const std::function<Handler()>& newHandler, const std::function<bool()>& shouldStop);

  /// Set when the grace is over. A handler must then return soon.
  [[nodiscard]] const std::atomic<bool>& isOverdue() const { return isOverdue_; }

 private:
  struct Listener;

  std::unique_ptr<Listener> listener_;
  std::atomic<bool> isOverdue_ = false;
};

}  // namespace catspec::proxy
