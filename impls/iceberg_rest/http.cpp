#include "catspec/impls/iceberg_rest/http.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <utility>

#include "catspec/impls/iceberg_rest/aws_signing.h"
#include "catspec/impls/iceberg_rest/curl_transfer.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/iceberg_rest/trusted_certificates.h"

namespace catspec::iceberg_rest {
namespace {

void readHeadLine(std::string_view line, HttpResponse& response) {
  const std::string name = asciiLower(line.substr(0, line.find(':')));
  if (name == "retry-after") {
    // libcurl reports no header and a wait of zero alike.
    response.retryAfter = std::chrono::seconds(0);
  } else if (name == "etag" || name == "x-amzn-errortype") {
    std::string value(line.substr(0, line.find_last_not_of(" \t\r\n") + 1));
    value.erase(0, value.find_first_not_of(" \t", name.size() + 1));
    (name == "etag" ? response.etag : response.awsError) = value == asciiLine(value) ? value : "";
  }
}

std::optional<std::string> urlPart(CURLU* url, CURLUPart part, unsigned flags = 0) {
  char* value = nullptr;
  if (curl_url_get(url, part, &value, flags) != CURLUE_OK) {
    return std::nullopt;
  }
  std::string copy = value;
  curl_free(value);
  return copy;
}

bool isLoopbackUrl(const std::string& url) {
  const std::string origin = originOf(url).value_or("");
  return origin.contains("//127.0.0.1:") || origin.contains("//localhost:") ||
         origin.contains("//[::1]:");
}

std::string describeCurlFailure(CURLcode code, const CurlTransfer& transfer) {
  const char* const detail = transfer.describe(code);
  switch (code) {
    case CURLE_PEER_FAILED_VERIFICATION:
    case CURLE_SSL_CONNECT_ERROR:
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_SSL_CIPHER: return fmt::format("TLS failed: {}", detail);
    case CURLE_OPERATION_TIMEDOUT: return fmt::format("timed out: {}", detail);
    case CURLE_ABORTED_BY_CALLBACK: return "the connection closed without a reply";
    default: return detail;
  }
}

std::string omittedTypeOf(CURL* curl) {
  char* type = nullptr;
  curl_off_t length = -1;
  curl_easy_getinfo(curl, CURLINFO_CONTENT_TYPE, &type);
  curl_easy_getinfo(curl, CURLINFO_CONTENT_LENGTH_DOWNLOAD_T, &length);
  return type == nullptr || length == 0 ? "" : asciiLower(type);
}

bool wasReset(CURL* curl, CURLcode code) {
  long error = 0;
  curl_easy_getinfo(curl, CURLINFO_OS_ERRNO, &error);
  return error == ECONNRESET || code == CURLE_SSL_CONNECT_ERROR;
}

std::vector<std::string> headerLinesOf(const HttpRequest& request) {
  std::vector<std::string> lines = request.headers;
  if (!request.signing) {
    // This takes the header away. libcurl before 8.3 would sign it all the same.
    lines.insert(lines.begin(), "Expect:");
  } else if (!request.signing->sessionToken.empty()) {
    lines.insert(lines.begin(), "X-Amz-Security-Token: " + request.signing->sessionToken);
  }
  return lines;
}

// libcurl signs the URL that it is given, and sends the request target.
void sign(CURL* curl, const std::string& url, const AwsSigning& signing) {
  const std::size_t start = std::min(url.find('/', url.find("://") + 3), url.size());
  const std::string target = url.substr(start);
  const std::string toSign =
      url.substr(0, start) +
      targetToSign(target, signing.service, curl_version_info(CURLVERSION_NOW)->version_num);
  curl_easy_setopt(curl, CURLOPT_URL, toSign.c_str());
  curl_easy_setopt(curl, CURLOPT_REQUEST_TARGET, target.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPPROXYTUNNEL, 1L);
  curl_easy_setopt(curl, CURLOPT_AWS_SIGV4,
                   fmt::format("aws:amz:{}:{}", signing.region, signing.service).c_str());
  curl_easy_setopt(curl, CURLOPT_USERNAME, signing.keyId.c_str());
  curl_easy_setopt(curl, CURLOPT_PASSWORD, signing.secretKey.c_str());
}

}  // namespace

std::optional<std::string> originOf(const std::string& url) {
  const std::unique_ptr<CURLU, void (*)(CURLU*)> parsed(curl_url(), curl_url_cleanup);
  if (hasControlCharacter(url) ||
      curl_url_set(parsed.get(), CURLUPART_URL, url.c_str(), 0) != CURLUE_OK ||
      urlPart(parsed.get(), CURLUPART_USER) || urlPart(parsed.get(), CURLUPART_PASSWORD)) {
    return std::nullopt;
  }
  const auto scheme = urlPart(parsed.get(), CURLUPART_SCHEME);
  const auto host = urlPart(parsed.get(), CURLUPART_HOST);
  const auto port = urlPart(parsed.get(), CURLUPART_PORT, CURLU_DEFAULT_PORT);
  if ((scheme != "http" && scheme != "https") || !host || !port) {
    return std::nullopt;
  }
  return fmt::format("{}://{}:{}", *scheme, asciiLower(*host), *port);
}

HttpConnection::HttpConnection(std::chrono::milliseconds timeout, std::string caFile)
    : timeout_(timeout),
      caFile_(caFile.empty() ? systemCaFile() : std::move(caFile)),
      handle_(newCurlHandle()) {}

HttpResponse HttpConnection::send(const HttpRequest& request) {
  CURL* const curl = handle_.get();
  HttpResponse response;
  CurlTransfer transfer(
      curl, {.method = request.method,
             .headerLines = headerLinesOf(request),
             .timeout = timeout_,
             .caFile = caFile_,
             .maxBodyBytes = kMaxReplyBytes,
             .onHeadLine = [&](std::string_view line) { readHeadLine(line, response); }});
  if (request.signing) {
    sign(curl, request.url, *request.signing);
  } else {
    curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
  }
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "catspec");
  if (isLoopbackUrl(request.url)) {
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
  }
  if (request.method == "POST") {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.c_str());
  }

  using enum HttpResponse::Outcome;
  const CURLcode code = transfer.perform();
  if (code == CURLE_WRITE_ERROR) {
    return {.outcome = TooLarge,
            .problem = fmt::format("the reply is larger than {} MiB", kMaxReplyBytes >> 20U)};
  }
  if (code != CURLE_OK) {
    return {.outcome = transfer.wasSent() ? Lost : NotSent,
            .problem = describeCurlFailure(code, transfer),
            .resetEarly = !transfer.wasSent() && wasReset(curl, code)};
  }
  curl_off_t wait = 0;
  char* redirect = nullptr;
  curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &wait);
  curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &redirect);
  response.status = transfer.status();
  response.body = transfer.takeBody();
  if (request.method == "HEAD") {
    response.omittedType = omittedTypeOf(curl);
  }
  if (response.retryAfter) {
    response.retryAfter = std::chrono::seconds(wait > 0 ? wait : 0);
  }
  if (redirect != nullptr) {
    response.redirectOrigin = originOf(redirect).value_or("");
  }
  return response;
}

}  // namespace catspec::iceberg_rest
