// The bearer token and the AWS keys: where they come from, and keeping them out of messages.
#pragma once

#include <chrono>
#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "catspec/impls/iceberg_rest/http.h"
#include "catspec/impls/iceberg_rest/settings.h"

namespace catspec::iceberg_rest {

/// Shared by all clients of one server; safe on any thread.
class Credentials {
 public:
  /// Reads the environment.
  explicit Credentials(Settings settings);

  /// The token to send, or empty for none. Asks the OAuth2 endpoint when a new one is due, and
  /// throws `TargetError` if that fails.
  std::string token(HttpConnection& connection);

  /// Notes that the server refused this token. Returns whether another can be had.
  bool reject(const std::string& refused);

  /// What requests to the catalog are signed with, if they are.
  [[nodiscard]] const std::optional<AwsSigning>& signing() const { return signing_; }

  /// From now on, masks the value of a header too.
  void maskHeader(const std::string& value);

  /// The text with every secret masked.
  std::string redact(std::string text) const;

 private:
  void fetchToken(HttpConnection& connection);
  void addSecret(const std::string& secret);

  Settings settings_;
  std::optional<AwsSigning> signing_;
  std::string clientId_;
  std::string clientSecret_;

  mutable std::mutex mutex_;
  std::string token_;
  std::optional<std::chrono::steady_clock::time_point> renewAt_;
  bool granted_ = false;
  std::set<std::string> secrets_;
};

}  // namespace catspec::iceberg_rest
