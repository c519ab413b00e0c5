// One HTTP connection, on libcurl.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace catspec::iceberg_rest {

/// The most that one reply, or all the pages of one listing, may hold.
inline constexpr std::size_t kMaxReplyBytes = std::size_t{32} << 20U;

/// What a request is signed with, by AWS Signature Version 4.
struct AwsSigning {
  std::string service;
  std::string region;
  std::string keyId;
  std::string secretKey;
  /// Empty for keys that are not temporary.
  std::string sessionToken;
};

struct HttpRequest {
  /// `GET`, `HEAD`, `POST` or `DELETE`.
  std::string method;
  std::string url;
  /// Whole header lines.
  std::vector<std::string> headers;
  std::string body;
  std::optional<AwsSigning> signing;
};

struct HttpResponse {
  enum class Outcome : std::uint8_t {
    Received,
    /// The request never left.
    NotSent,
    /// The request left, and no whole reply came.
    Lost,
    /// The reply passed `kMaxReplyBytes`.
    TooLarge,
  };

  Outcome outcome = Outcome::Received;
  /// What went wrong, unless the reply was received.
  std::string problem;
  int status = 0;
  std::string body;
  std::optional<std::chrono::seconds> retryAfter;
  /// The origin that a redirect points at.
  std::string redirectOrigin;
  /// For a HEAD, the content type of the body that was left out. Empty if that body is empty.
  std::string omittedType;
  /// Whether a request never left because the server took the connection and then broke it.
  bool resetEarly = false;
  /// Empty if there is none, or it could not be sent back in a header.
  std::string etag;
  /// The kind of error, if AWS names one in a header.
  std::string awsError;

  [[nodiscard]] bool succeeded() const {
    return outcome == Outcome::Received && status >= 200 && status < 300;
  }
};

/// `scheme://host:port` of an `http` or `https` URL. None for any other text, and for a URL with a
/// user name or password in it.
std::optional<std::string> originOf(const std::string& url);

/// Verifies TLS, follows no redirect, and sends a POST or DELETE at most once.
class HttpConnection {
 public:
  /// An empty `caFile` means the system's certificates.
  HttpConnection(std::chrono::milliseconds timeout, std::string caFile);

  HttpResponse send(const HttpRequest& request);

 private:
  std::chrono::milliseconds timeout_;
  std::string caFile_;
  std::unique_ptr<void, void (*)(void*)> handle_;
};

}  // namespace catspec::iceberg_rest
