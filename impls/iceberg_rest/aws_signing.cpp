#include "catspec/impls/iceberg_rest/aws_signing.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <utility>
#include <vector>

#include "catspec/impls/iceberg_rest/text.h"

namespace catspec::iceberg_rest {
namespace {

constexpr unsigned kFirstCurlThatEncodesPaths = 0x080e00;

std::string pathToSign(const std::string& path, bool encodes) {
  std::vector<std::string> segments;
  for (const std::string& segment : split(path, "/")) {
    if (segment == ".." && !segments.empty()) {
      segments.pop_back();
    } else if (!segment.empty() && segment != "." && segment != "..") {
      segments.push_back(encodes ? percentEncode(segment) : segment);
    }
  }
  return "/" + join(segments, "/") + (path.ends_with('/') && !segments.empty() ? "/" : "");
}

std::string queryToSign(const std::string& query) {
  std::vector<std::pair<std::string, std::string>> parameters;
  std::istringstream in(query);
  for (std::string parameter; std::getline(in, parameter, '&');) {
    const std::size_t equals = parameter.find('=');
    const std::string value = equals == std::string::npos ? "" : parameter.substr(equals + 1);
    parameters.emplace_back(parameter.substr(0, equals), percentEncode(percentDecode(value)));
  }
  std::ranges::sort(parameters);
  std::string sorted;
  for (const auto& [name, value] : parameters) {
    sorted += fmt::format("{}{}={}", sorted.empty() ? '?' : '&', name, value);
  }
  return sorted;
}

}  // namespace

std::string targetToSign(std::string_view target, std::string_view service, unsigned curlVersion) {
  // Iceberg's clients encode the path twice for every service, and libcurl never does for S3.
  const bool curlEncodes = curlVersion >= kFirstCurlThatEncodesPaths && service != "s3";
  const std::size_t mark = std::min(target.find('?'), target.size());
  return pathToSign(std::string(target.substr(0, mark)), !curlEncodes) +
         queryToSign(std::string(target.substr(std::min(mark + 1, target.size()))));
}

bool refusesSignature(const HttpResponse& response) {
  constexpr std::array kCodes{"InvalidSignature",   "IncompleteSignature",  "SignatureDoesNotMatch",
                              "UnrecognizedClient", "InvalidClientTokenId", "InvalidAccessKeyId",
                              "ExpiredToken",       "RequestExpired",       "RequestTimeTooSkewed"};
  return (response.status == 400 || response.status == 403) &&
         std::ranges::any_of(kCodes, [&](const char* code) {
           return response.awsError.starts_with(code) || response.body.contains(code);
         });
}

}  // namespace catspec::iceberg_rest
