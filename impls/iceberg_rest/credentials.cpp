#include "catspec/impls/iceberg_rest/credentials.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <utility>
#include <vector>

#include "catspec/impls/iceberg_rest/retry.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/iceberg_rest/wire.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::iceberg_rest {
namespace {

constexpr const char* kScopeHint =
    "; set the option `scope`, which for Apache Polaris is PRINCIPAL_ROLE:ALL";

std::string secretFromEnvironment(const char* name) {
  const char* value = std::getenv(name);
  if (value != nullptr && hasControlCharacter(value)) {
    throw TargetError(fmt::format("{} holds a line break or another control character", name));
  }
  return value == nullptr ? "" : value;
}

std::string requiredAwsKey(const char* name) {
  std::string key = secretFromEnvironment(name);
  if (key.empty()) {
    throw TargetError(fmt::format(
        "SigV4 needs {} in the environment; for a profile, `aws configure export-credentials "
        "--format env` prints it",
        name));
  }
  return key;
}

std::optional<AwsSigning> awsSigningOf(const Settings& settings) {
  if (!settings.signs) {
    return std::nullopt;
  }
  return AwsSigning{.service = settings.signingName,
                    .region = settings.signingRegion,
                    .keyId = requiredAwsKey("AWS_ACCESS_KEY_ID"),
                    .secretKey = requiredAwsKey("AWS_SECRET_ACCESS_KEY"),
                    .sessionToken = secretFromEnvironment("AWS_SESSION_TOKEN")};
}

// Only the error's code, since the rest of the body may repeat what was sent.
std::string oauthErrorCode(const std::string& body) {
  try {
    return " " + textAt(parseObject(body), "error");
  } catch (const MalformedReply&) {
    return "";
  }
}

}  // namespace

Credentials::Credentials(Settings settings)
    : settings_(std::move(settings)),
      signing_(awsSigningOf(settings_)),
      clientSecret_(secretFromEnvironment("CATSPEC_REST_CREDENTIAL")),
      token_(secretFromEnvironment("CATSPEC_REST_TOKEN")) {
  if (const std::size_t colon = clientSecret_.find(':'); colon != std::string::npos) {
    clientId_ = clientSecret_.substr(0, colon);
    clientSecret_.erase(0, colon + 1);
    if (clientSecret_.empty()) {
      throw TargetError("CATSPEC_REST_CREDENTIAL must be CLIENT_ID:SECRET, and has no secret");
    }
  }
  addSecret(token_);
  addSecret(clientSecret_);
  if (signing_) {
    addSecret(signing_->keyId);
    addSecret(signing_->secretKey);
    addSecret(signing_->sessionToken);
  }
  for (const auto& [name, value] : settings_.headers) {
    maskHeader(value);
  }
}

std::string Credentials::token(HttpConnection& connection) {
  const std::scoped_lock lock(mutex_);
  const bool due = token_.empty() || (renewAt_ && std::chrono::steady_clock::now() >= *renewAt_);
  if (due && !clientSecret_.empty()) {
    fetchToken(connection);
  }
  return token_;
}

bool Credentials::reject(const std::string& refused) {
  if (clientSecret_.empty()) {
    return false;
  }
  const std::scoped_lock lock(mutex_);
  if (token_ == refused) {
    token_.clear();
  }
  return true;
}

void Credentials::maskHeader(const std::string& value) {
  const std::scoped_lock lock(mutex_);
  addSecret(value);
}

std::string Credentials::redact(std::string text) const {
  const std::scoped_lock lock(mutex_);
  text = scrubSecrets(text, secrets_);
  return text;
}

void Credentials::fetchToken(HttpConnection& connection) {
  HttpRequest request{.method = "POST", .url = settings_.tokenUrl};
  if (originOf(settings_.tokenUrl) == originOf(settings_.url)) {
    request.headers = settings_.headerLines();
  }
  request.body = "grant_type=client_credentials";
  if (!clientId_.empty()) {
    request.body += "&client_id=" + percentEncode(clientId_);
  }
  request.body += "&client_secret=" + percentEncode(clientSecret_);
  if (!settings_.scope.empty()) {
    request.body += "&scope=" + percentEncode(settings_.scope);
  }

  const auto asked = std::chrono::steady_clock::now();
  const auto failed = [&](const HttpResponse& it) {
    return mayPass(it) || it.resetEarly ||
           (granted_ && it.outcome == HttpResponse::Outcome::NotSent);
  };
  const HttpResponse response =
      retryWhile(failed, settings_.timeout, [&] { return connection.send(request); });
  const std::string endpoint = "the OAuth2 endpoint at " + *originOf(settings_.tokenUrl);
  if (response.outcome != HttpResponse::Outcome::Received) {
    throw TargetError(fmt::format("cannot reach {}: {}", endpoint, response.problem));
  }
  if (!response.succeeded()) {
    const bool forScope = asciiLower(response.body).contains("scope");
    throw TargetError(fmt::format("{} gave no token for CATSPEC_REST_CREDENTIAL: HTTP {}{}{}",
                                  endpoint, response.status, oauthErrorCode(response.body),
                                  forScope ? kScopeHint : ""));
  }
  try {
    const Json grant = parseObject(response.body);
    const std::string granted = textAt(grant, "access_token");
    if (granted.empty() || hasControlCharacter(granted)) {
      throw MalformedReply("`access_token` cannot be sent in a header");
    }
    addSecret(granted);
    token_ = granted;
    granted_ = true;
    renewAt_.reset();
    // Without a usable lifetime, the token is renewed when the server refuses it.
    const Json* lifetime = findMember(grant, "expires_in");
    if (lifetime != nullptr && lifetime->is_number()) {
      const double seconds = std::clamp(lifetime->get<double>(), 0.0, 1e6);
      renewAt_ = asked + std::chrono::milliseconds(static_cast<std::int64_t>(seconds * 900));
    }
  } catch (const MalformedReply& error) {
    throw TargetError(fmt::format("{} gave a malformed reply: {}", endpoint, error.what()));
  }
}

void Credentials::addSecret(const std::string& secret) {
  if (!secret.empty()) {
    secrets_.insert(secret);
  }
}

}  // namespace catspec::iceberg_rest
