// Requests and responses as they travel.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace catspec::proxy {

/// The most that the body of a request or of a response may hold.
inline constexpr std::size_t kMaxBodyBytes = std::size_t{256} << 20U;
/// The most that a request's first line and headers may hold.
inline constexpr std::size_t kMaxHeadBytes = std::size_t{64} << 10U;

struct Header {
  std::string name;
  std::string value;
};

struct Message {
  std::vector<Header> headers;
  /// Without the chunks of its transfer, and in its content encoding.
  std::string body;

  /// The value of the first header with that name, which is given in lower case.
  [[nodiscard]] std::optional<std::string> header(std::string_view name) const;
  void removeHeader(std::string_view name);
  /// The headers that are meant for the other end, and not for one connection (RFC 9110, 7.6.1).
  [[nodiscard]] std::vector<Header> endToEndHeaders() const;
  /// The body with `gzip` or `deflate` undone. None for another encoding, for a damaged body, and
  /// for one that is longer than a line of a trace.
  [[nodiscard]] std::optional<std::string> content() const;
};

struct Request : Message {
  std::string method;
  /// The path and the query, encoded.
  std::string target;
};

struct Response : Message {
  int status = 0;
  std::string reason;
};

/// A response of the proxy's own, in the form of Iceberg's errors.
Response errorResponse(int status, std::string_view message);

}  // namespace catspec::proxy
