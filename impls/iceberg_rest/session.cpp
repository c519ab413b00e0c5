#include "catspec/impls/iceberg_rest/session.h"

#include <fmt/core.h>

#include <thread>
#include <utility>

#include "catspec/impls/iceberg_rest/aws_signing.h"
#include "catspec/impls/iceberg_rest/errors.h"
#include "catspec/impls/iceberg_rest/retry.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/iceberg_rest/wire.h"

namespace catspec::iceberg_rest {
namespace {

constexpr std::chrono::milliseconds kFirstBackoff{200};

// A 429 was not processed. The specification lets a write be repeated after a 503 only if the
// server says when.
std::optional<std::chrono::milliseconds> waitBeforeRetry(const HttpResponse& response,
                                                         int retries) {
  if ((response.status != 429 && response.status != 503) || retries >= kMaxRetries) {
    return std::nullopt;
  }
  if (response.retryAfter) {
    if (*response.retryAfter > kMaxRetryWait) {
      return std::nullopt;
    }
    return *response.retryAfter;
  }
  if (response.status == 429) {
    return kFirstBackoff * (1 << retries);
  }
  return std::nullopt;
}

std::string describeResponse(const HttpResponse& response) {
  return response.outcome == HttpResponse::Outcome::Received
             ? describeError(response.status, response.body)
             : response.problem;
}

}  // namespace

Session::Session(Settings settings, std::shared_ptr<Credentials> credentials)
    : settings_(std::move(settings)),
      followed_(settings_),
      credentials_(std::move(credentials)),
      connection_(settings_.timeout, settings_.caFile) {}

Routes Session::fetchRoutes() {
  const HttpResponse response = retryWhile(
      mayPass, settings_.timeout, [&] { return sendPatiently(settings_, "", configRequest()); });
  const std::string where = settings_.url + "/v1/config";
  if (response.succeeded()) {
    try {
      Routes routes(response.body, settings_);
      follow(routes);
      checkWithoutUri(routes);
      return routes;
    } catch (const MalformedReply& error) {
      throw TargetError(fmt::format("{} is not an Iceberg REST catalog: {}", where, error.what()));
    }
  }
  std::string_view verdict = "is not an Iceberg REST catalog";
  if (response.outcome != HttpResponse::Outcome::Received) {
    verdict = "gave no usable answer";
  } else if (response.status == 403) {
    verdict = response.awsError.empty() || settings_.signs
                  ? "denies access"
                  : "denies access (for AWS, set rest.sigv4-enabled and rest.signing-name)";
  } else if (response.status >= 300 && response.status < 400) {
    throw TargetError(fmt::format("{} redirects (HTTP {}) to {}, and no redirect is followed",
                                  where, response.status, response.redirectOrigin));
  } else if (isBareStatus(response.status)) {
    verdict = "is failing";
  } else if (!errorTypeOf(response.body).empty()) {
    verdict = "gave no configuration (check the URL and the option `warehouse`)";
  }
  const std::string message = fmt::format("{} {}: {}", where, verdict, describeResponse(response));
  if (mayPass(response)) {
    throw Unanswered(message);
  }
  throw TargetError(message);
}

void Session::follow(const Routes& routes) {
  hasAnswered_ = true;
  followed_ = settings_;
  if (originOf(routes.uri()) == originOf(settings_.url) &&
      routes.uri().find_first_of("?#") == std::string::npos) {
    followed_.url = routes.uri();
  }
  for (const auto& header : routes.headers()) {
    std::erase_if(followed_.headers, [&](const auto& ours) {
      return asciiLower(ours.first) == asciiLower(header.first);
    });
    followed_.headers.insert(header);
    credentials_->maskHeader(header.second);
  }
}

bool Session::isUp() {
  const HttpResponse response = sendPatiently(settings_, "", configRequest());
  return response.succeeded() && !isPage(response);
}

HttpResponse Session::send(const std::string& prefix, const Request& request) {
  return sendPatiently(followed_, prefix, request);
}

HttpResponse Session::read(const std::string& prefix, const Request& request) {
  return retryWhile(mayPass, settings_.timeout, [&] { return send(prefix, request); });
}

Request Session::configRequest() const {
  const std::string query =
      settings_.warehouse ? "?warehouse=" + percentEncode(*settings_.warehouse) : "";
  return {.method = "GET", .path = "/config" + query};
}

// A server behind a proxy often names its inner address, and works at the user's URL all the same.
void Session::checkWithoutUri(const Routes& routes) {
  if (routes.uri().empty() || routes.uri() == followed_.url ||
      read(routes.prefix(), {.method = "GET", .path = "/namespaces"}).status != 404) {
    return;
  }
  // What is no plain URL may hold a password.
  const bool plain = originOf(routes.uri()) && !routes.uri().contains('?');
  throw TargetError(fmt::format(
      "{} has no catalog API, and its configuration puts that at {}, where nothing is sent unless "
      "you name it; give that URL, or its path on your own host, as the target{}",
      settings_.url, plain ? routes.uri() : "another URL",
      routes.prefix().empty() ? "" : ", with the option prefix=" + routes.prefix().substr(1)));
}

HttpResponse Session::sendPatiently(const Settings& to, const std::string& prefix,
                                    const Request& request) {
  const bool writes = request.method == "POST" || request.method == "DELETE";
  bool mayHaveRun = false;
  HttpResponse response = sendSignedIn(to, prefix, request);
  for (int retries = 0; const auto wait = waitBeforeRetry(response, retries); ++retries) {
    mayHaveRun = mayHaveRun || (writes && response.status == 503);
    std::this_thread::sleep_for(*wait);
    response = sendSignedIn(to, prefix, request);
  }
  if (mayHaveRun && !response.succeeded()) {
    // The failure may be the first attempt's doing, as when a create finds its own table.
    throw CatalogError(ErrorClass::Unknown, "HTTP 503, and then " + describeResponse(response));
  }
  if (response.status == 429) {
    throw TargetError(
        fmt::format("{} keeps throttling requests: {}", settings_.url, describeResponse(response)));
  }
  return response;
}

HttpResponse Session::sendSignedIn(const Settings& to, const std::string& prefix,
                                   const Request& request) {
  for (bool renewed = false;; renewed = true) {
    HttpRequest http{.method = request.method,
                     .url = to.url + "/v1" + prefix + request.path,
                     .headers = to.headerLines(),
                     .body = request.body,
                     .signing = credentials_->signing()};
    http.headers.emplace_back("Accept: application/json");
    if (!request.header.empty()) {
      http.headers.push_back(request.header);
    }
    if (request.method == "POST") {
      http.headers.emplace_back("Content-Type: application/json");
    }
    const std::string token = credentials_->token(connection_);
    if (!token.empty()) {
      // Iceberg's Java client also moves the token out of the signature's way.
      http.headers.push_back(
          fmt::format("{}Authorization: Bearer {}", http.signing ? "Original-" : "", token));
    }
    // A server that was there may be restarting.
    const auto notSent = [&](const HttpResponse& it) {
      return it.outcome == HttpResponse::Outcome::NotSent && (hasAnswered_ || it.resetEarly);
    };
    HttpResponse response =
        retryWhile(notSent, settings_.timeout, [&] { return connection_.send(http); });
    if (response.outcome == HttpResponse::Outcome::NotSent) {
      throw TargetError(fmt::format("cannot reach {}: {}", settings_.url, response.problem));
    }
    hasAnswered_ = true;
    if (http.signing && (refusesSignature(response) || (response.status == 401 && token.empty()))) {
      throw TargetError(fmt::format(
          "{} refuses the signature for {} in {}; check these, the AWS keys and the clock: {} {}",
          settings_.url, settings_.signingName, settings_.signingRegion, response.awsError,
          describeResponse(response)));
    }
    // Some of AWS's services throttle with a 400.
    if (response.awsError.starts_with("Throttling")) {
      response.status = 429;
    }
    if (response.status != 401 && response.status != 419) {
      return response;
    }
    if (renewed || !credentials_->reject(token)) {
      throw TargetError(fmt::format(
          "{} {}: {}", settings_.url,
          token.empty() ? "needs credentials; set CATSPEC_REST_TOKEN or CATSPEC_REST_CREDENTIAL"
                        : "refuses the token",
          describeResponse(response)));
    }
  }
}

}  // namespace catspec::iceberg_rest
