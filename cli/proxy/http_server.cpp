#include "catspec/cli/proxy/http_server.h"

#include <fmt/core.h>
#include <poll.h>
#include <sys/socket.h>

#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <list>
#include <thread>

#include "catspec/model/contract/ascii.h"

namespace catspec::proxy {
namespace {

namespace http = boost::beast::http;
using boost::asio::ip::tcp;

/// How often the server looks whether it should stop, and for connections that have ended.
constexpr std::chrono::milliseconds kTick{20};

/// One client's connection, with the thread that serves it.
class Connection {
 public:
  Connection(tcp::socket socket, const std::function<HttpServer::Handler()>& newHandler)
      : socket_(std::move(socket)), thread_([this, &newHandler] { serve(newHandler); }) {}

  [[nodiscard]] bool hasEnded() const { return hasEnded_; }

  /// Lets the request that is under way be the last.
  void finish() {
    isFinishing_ = true;
    ::shutdown(descriptor_, SHUT_RD);
  }

  void cut() const { ::shutdown(descriptor_, SHUT_RDWR); }

 private:
  void serve(const std::function<HttpServer::Handler()>& newHandler) {
    try {
      socket_.set_option(tcp::no_delay(true));
      const HttpServer::Handler handler = newHandler();
      while (answerNext(handler)) {
      }
    } catch (const std::exception&) {  // NOLINT(bugprone-empty-catch): the client has gone.
    }
    ::shutdown(descriptor_, SHUT_WR);
    hasEnded_ = true;
  }

  /// Whether the connection goes on.
  bool answerNext(const HttpServer::Handler& handler) {
    http::request_parser<http::string_body> parser;
    parser.header_limit(kMaxHeadBytes);
    parser.body_limit(kMaxBodyBytes);
    if (const boost::system::error_code error = read(parser)) {
      const int status = error == http::error::header_limit ? 431
                         : error == http::error::body_limit ? 413
                                                            : 400;
      if (parser.got_some()) {
        write(errorResponse(status, "cannot read the request: " + error.message()), false, false);
      }
      return false;
    }
    auto& received = parser.get();
    Request request{{.body = std::move(received.body())},
                    std::string(received.method_string()),
                    std::string(received.target())};
    for (const auto& field : received) {
      request.headers.push_back({std::string(field.name_string()), std::string(field.value())});
    }
    std::optional<Response> response = handler(request);
    const bool goesOn =
        response && received.version() == 11 && received.keep_alive() && !isFinishing_;
    if (response) {
      write(std::move(*response), request.method == "HEAD", goesOn);
    }
    return goesOn;
  }

  boost::system::error_code read(http::request_parser<http::string_body>& parser) {
    boost::system::error_code error;
    http::read_header(socket_, buffer_, parser, error);
    if (!error && asciiLower(std::string(parser.get()[http::field::expect])) == "100-continue") {
      write({{}, 100}, false, true);
    }
    if (!error) {
      http::read(socket_, buffer_, parser, error);
    }
    return error;
  }

  void write(Response response, bool isToHead, bool goesOn) {
    http::response<http::string_body> message;
    message.result(static_cast<unsigned>(response.status));
    message.reason(response.reason);
    for (const auto& [name, value] : response.endToEndHeaders()) {
      message.insert(name, value);
    }
    if (!isToHead && response.status >= 200 && response.status != 204 && response.status != 304) {
      message.body() = std::move(response.body);
      if (const std::string length = std::to_string(message.body().size());
          response.header("content-length") != length) {
        message.set(http::field::content_length, length);
      }
    }
    if (!goesOn) {
      message.set(http::field::connection, "close");
    }
    http::write(socket_, message);
  }

  tcp::socket socket_;
  /// For other threads, which may not touch the socket.
  const int descriptor_ = socket_.native_handle();
  boost::beast::flat_buffer buffer_;
  std::atomic<bool> isFinishing_ = false;
  std::atomic<bool> hasEnded_ = false;
  std::jthread thread_;
};

}  // namespace

struct HttpServer::Listener {
  boost::asio::io_context context;
  tcp::acceptor acceptor{context};
  tcp::endpoint address;
};

HttpServer::HttpServer(const std::string& host, int port)
    : listener_(std::make_unique<Listener>()) {
  try {
    const tcp::endpoint wanted =
        *tcp::resolver(listener_->context).resolve(host, std::to_string(port), {}).begin();
    listener_->acceptor = tcp::acceptor(listener_->context, wanted);
    listener_->acceptor.non_blocking(true);
    listener_->address = listener_->acceptor.local_endpoint();
  } catch (const boost::system::system_error& error) {
    throw std::runtime_error(
        fmt::format("cannot listen on {}:{}: {}", host, port, error.code().message()));
  }
}

HttpServer::~HttpServer() = default;

std::string HttpServer::url() const {
  const boost::asio::ip::address address = listener_->address.address();
  return fmt::format("http://{}:{}",
                     address.is_v6() ? "[" + address.to_string() + "]" : address.to_string(),
                     listener_->address.port());
}

bool HttpServer::isOnLoopback() const { return listener_->address.address().is_loopback(); }

void HttpServer::run(const std::function<Handler()>& newHandler,
                     const std::function<bool()>& shouldStop) {
  std::list<Connection> connections;
  const auto hasEnded = std::mem_fn(&Connection::hasEnded);
  while (!shouldStop()) {
    pollfd listening{.fd = listener_->acceptor.native_handle(), .events = POLLIN};
    try {
      if (poll(&listening, 1, kTick.count()) > 0) {
        connections.emplace_back(listener_->acceptor.accept(), newHandler);
      }
    } catch (const std::runtime_error&) {
      // There is no descriptor or thread to spare until another connection ends.
      std::this_thread::sleep_for(kTick);
    }
    connections.remove_if(hasEnded);
  }
  listener_->acceptor.close();
  std::ranges::for_each(connections, &Connection::finish);
  const auto deadline = std::chrono::steady_clock::now() + kGrace;
  while (!std::ranges::all_of(connections, hasEnded) &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(kTick);
  }
  isOverdue_ = true;
  std::ranges::for_each(connections, &Connection::cut);
}

}  // namespace catspec::proxy
