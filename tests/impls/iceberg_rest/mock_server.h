// An HTTP server on loopback that answers as a test tells it to.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace catspec::rest_test {

struct Received {
  std::string method;
  /// The path and query, as they travelled.
  std::string target;
  std::map<std::string, std::string> headers;
  std::string body;

  [[nodiscard]] std::string line() const { return method + " " + target; }
};

struct Canned {
  enum class Fault { None, HangUp, NeverAnswer };

  int status = 200;
  std::string body;
  std::map<std::string, std::string> headers;
  Fault fault = Fault::None;
  /// Runs before the answer is sent, while other requests are served.
  std::function<void()> meanwhile{};
};

class MockServer {
 public:
  /// With `tls`, it shows a self-signed certificate for 127.0.0.1. Port 0 is any that is free.
  explicit MockServer(bool tls = false, int port = 0);
  ~MockServer();

  [[nodiscard]] int port() const;
  [[nodiscard]] std::string url() const;
  [[nodiscard]] std::string certificatePem() const;

  /// Queues answers for the next requests.
  void willAnswer(const std::vector<Canned>& answers);
  /// Sets what answers when the queue is empty. Without it, that is a 418.
  void otherwise(std::function<Canned(const Received&)> handler);

  /// The requests since the last time that this was called.
  std::vector<Received> take();
  /// Likewise, as `METHOD TARGET`.
  std::vector<std::string> takeLines();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace catspec::rest_test
