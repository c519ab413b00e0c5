// One client's conversation with the server: signing in, waiting when told to, and giving up.
#pragma once

#include <memory>
#include <string>

#include "catspec/impls/iceberg_rest/credentials.h"
#include "catspec/impls/iceberg_rest/http.h"
#include "catspec/impls/iceberg_rest/routes.h"
#include "catspec/impls/iceberg_rest/settings.h"

namespace catspec::iceberg_rest {

/// How often a request is repeated after 429 or 503.
inline constexpr int kMaxRetries = 4;
/// A longer `Retry-After` is not waited for.
inline constexpr std::chrono::seconds kMaxRetryWait{60};

class Session {
 public:
  Session(Settings settings, std::shared_ptr<Credentials> credentials);

  /// Asks for `/v1/config`. Throws `TargetError` with the reason if the server cannot be used.
  Routes fetchRoutes();

  /// From now on, sends the headers that the configuration asks for, and uses its `uri` if that is
  /// on the origin of the user's URL.
  void follow(const Routes& routes);

  /// What `/v1` is found under.
  [[nodiscard]] const std::string& baseUrl() const { return followed_.url; }

  /// Whether `/v1/config` answers at this moment.
  bool isUp();

  /// Sends a request under `/v1` and `prefix`. Throws `TargetError` if the server cannot be
  /// reached, will not take the credentials or keeps throttling, and an `Unknown` `CatalogError` if
  /// a write that may have taken effect fails when it is repeated.
  HttpResponse send(const std::string& prefix, const Request& request);

  /// Likewise for a read, which is repeated a few times while its failure may pass.
  HttpResponse read(const std::string& prefix, const Request& request);

 private:
  [[nodiscard]] Request configRequest() const;
  void checkWithoutUri(const Routes& routes);
  HttpResponse sendPatiently(const Settings& to, const std::string& prefix, const Request& request);
  HttpResponse sendSignedIn(const Settings& to, const std::string& prefix, const Request& request);

  Settings settings_;
  /// With the URL and the headers of the server's configuration.
  Settings followed_;
  bool hasAnswered_ = false;
  std::shared_ptr<Credentials> credentials_;
  HttpConnection connection_;
};

}  // namespace catspec::iceberg_rest
