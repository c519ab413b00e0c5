#include "catspec/impls/iceberg_rest/settings.h"

#include <fmt/core.h>

#include <charconv>
#include <cstdlib>

#include "catspec/impls/iceberg_rest/http.h"
#include "catspec/impls/iceberg_rest/text.h"

namespace catspec::iceberg_rest {
namespace {

constexpr std::string_view kHeaderOption = "header.";

[[noreturn]] void badOption(const std::string& key, std::string_view problem) {
  throw TargetError(fmt::format("the Iceberg REST option `{}` {}", asciiLine(key), problem));
}

int readPageSize(const std::string& key, const std::string& value) {
  int size = -1;
  const auto [end, error] = std::from_chars(value.data(), value.data() + value.size(), size);
  if (error != std::errc() || end != value.data() + value.size() || size < 0) {
    badOption(key, "must be a whole number, or 0 for no paging");
  }
  return size;
}

bool readSwitch(const std::string& key, const std::string& value) {
  if (asciiLower(value) != "true" && asciiLower(value) != "false") {
    badOption(key, "must be true or false");
  }
  return asciiLower(value) == "true";
}

// The defaults are those of Iceberg's Java client.
void completeSigning(Settings& settings) {
  if (settings.signingName.empty()) {
    settings.signingName = "execute-api";
  }
  for (const char* const name : {"AWS_REGION", "AWS_DEFAULT_REGION"}) {
    if (const char* const region = std::getenv(name);
        region != nullptr && settings.signingRegion.empty()) {
      settings.signingRegion = region;
    }
  }
  const auto isName = [](const std::string& text) {
    return !text.empty() &&
           text.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-") == std::string::npos;
  };
  if (!isName(settings.signingName)) {
    badOption("rest.signing-name", "must name a service, such as glue or s3tables");
  }
  if (!isName(settings.signingRegion)) {
    badOption("rest.signing-region", "or else AWS_REGION must name a region, such as us-east-1");
  }
}

void readOption(Settings& settings, const std::string& key, const std::string& value) {
  if (key == "token" || key == "credential" || asciiLower(key) == "header.authorization") {
    badOption(key,
              "would put a secret into traces; set CATSPEC_REST_TOKEN or CATSPEC_REST_CREDENTIAL "
              "in the environment instead");
  }
  if (key == "warehouse") {
    settings.warehouse = value;
  } else if (key == "prefix") {
    settings.prefix = value;
  } else if (key == "page-size") {
    settings.pageSize = readPageSize(key, value);
  } else if (key == "ca-file") {
    settings.caFile = value;
  } else if (key == "scope") {
    settings.scope = value;
  } else if (key == "view-endpoints-supported") {
    settings.viewEndpoints = readSwitch(key, value);
  } else if (key == "rest.sigv4-enabled") {
    settings.signs = readSwitch(key, value);
  } else if (key == "rest.auth.type") {
    if (asciiLower(value) != "sigv4") {
      badOption(key, "can only be sigv4; a token or client credentials need no option");
    }
    settings.signs = true;
  } else if (key == "rest.signing-name") {
    settings.signingName = value;
  } else if (key == "rest.signing-region") {
    settings.signingRegion = value;
  } else if (key == "oauth2-server-uri") {
    if (!originOf(value)) {
      badOption(key, "must be an http or https URL without a user name or password");
    }
    settings.tokenUrl = value;
  } else if (key.starts_with(kHeaderOption)) {
    const std::string name = key.substr(kHeaderOption.size());
    if (!isValidHeader(name, value)) {
      badOption(key, "is not a valid HTTP header");
    }
    settings.headers[name] = value;
  } else if (!key.starts_with("catspec.")) {
    badOption(key,
              "is unknown; the options are warehouse, prefix, page-size, header.NAME, ca-file, "
              "oauth2-server-uri, scope, view-endpoints-supported, rest.sigv4-enabled, "
              "rest.auth.type, rest.signing-name and rest.signing-region");
  }
}

}  // namespace

std::vector<std::string> Settings::headerLines() const {
  std::vector<std::string> lines;
  for (const auto& [name, value] : headers) {
    // A semicolon is libcurl's spelling of an empty value.
    lines.push_back(value.empty() ? name + ";" : name + ": " + value);
  }
  return lines;
}

Settings readSettings(const RestOptions& target, const Properties& options) {
  // The URL is not repeated here, since a wrong one may hold a password.
  if (!originOf(target.url) || target.url.find_first_of("?#") != std::string::npos) {
    throw TargetError(
        "the Iceberg REST URL must look like http(s)://HOST[:PORT][/PATH], without a user name, "
        "password or query");
  }
  if (target.timeout.count() <= 0) {
    throw TargetError("the Iceberg REST time-out must be positive");
  }
  Settings settings{.url = target.url, .timeout = target.timeout};
  while (settings.url.ends_with('/')) {
    settings.url.pop_back();
  }
  settings.tokenUrl = settings.url + "/v1/oauth/tokens";
  for (const auto& [key, value] : options) {
    readOption(settings, key, value);
  }
  if (settings.signs) {
    completeSigning(settings);
  }
  return settings;
}

}  // namespace catspec::iceberg_rest
