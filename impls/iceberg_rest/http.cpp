#include "catspec/impls/iceberg_rest/http.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <utility>

#include "catspec/impls/iceberg_rest/aws_signing.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/impls/iceberg_rest/trusted_certificates.h"
#include "catspec/model/contract/error.h"

namespace catspec::iceberg_rest {
namespace {

struct Transfer {
  bool repeatable = false;
  int timesSent = 0;
  bool tooLarge = false;
  std::string body;
  std::optional<std::chrono::seconds> retryAfter;
  std::string etag;
  std::string awsError;
  std::array<char, CURL_ERROR_SIZE> error{};
};

// libcurl sends a request again when a reused connection dies without a reply. For a write that
// could apply it twice.
int beforeSending(void* data, char* /*remoteIp*/, char* /*localIp*/, int /*remotePort*/,
                  int /*localPort*/) {
  auto& transfer = *static_cast<Transfer*>(data);
  return ++transfer.timesSent > 1 && !transfer.repeatable ? CURL_PREREQFUNC_ABORT
                                                          : CURL_PREREQFUNC_OK;
}

std::size_t onBody(char* bytes, std::size_t /*one*/, std::size_t count, void* data) {
  auto& transfer = *static_cast<Transfer*>(data);
  if (transfer.body.size() + count > kMaxReplyBytes) {
    transfer.tooLarge = true;
    return 0;
  }
  transfer.body.append(bytes, count);
  return count;
}

std::size_t onHeader(char* bytes, std::size_t /*one*/, std::size_t count, void* data) {
  auto& transfer = *static_cast<Transfer*>(data);
  const std::string line(bytes, count);
  const std::string name = asciiLower(line.substr(0, line.find(':')));
  if (name == "retry-after") {
    // libcurl reports no header and a wait of zero alike.
    transfer.retryAfter = std::chrono::seconds(0);
  } else if (name == "etag" || name == "x-amzn-errortype") {
    std::string value = line.substr(0, line.find_last_not_of(" \t\r\n") + 1);
    value.erase(0, value.find_first_not_of(" \t", name.size() + 1));
    (name == "etag" ? transfer.etag : transfer.awsError) = value == asciiLine(value) ? value : "";
  }
  return count;
}

void* newCurlHandle() {
  static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
  void* handle = kStarted == CURLE_OK ? curl_easy_init() : nullptr;
  if (handle == nullptr) {
    throw TargetError("libcurl could not be started");
  }
  return handle;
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

std::string describeCurlFailure(CURLcode code, const Transfer& transfer) {
  const char* detail = transfer.error[0] != '\0' ? transfer.error.data() : curl_easy_strerror(code);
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

std::unique_ptr<curl_slist, void (*)(curl_slist*)> headerListOf(const HttpRequest& request) {
  curl_slist* list = nullptr;
  if (!request.signing) {
    // This takes the header away. libcurl before 8.3 would sign it all the same.
    list = curl_slist_append(list, "Expect:");
  } else if (!request.signing->sessionToken.empty()) {
    list =
        curl_slist_append(list, ("X-Amz-Security-Token: " + request.signing->sessionToken).c_str());
  }
  for (const std::string& line : request.headers) {
    list = curl_slist_append(list, line.c_str());
  }
  return {list, curl_slist_free_all};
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
      handle_(newCurlHandle(), curl_easy_cleanup) {}

HttpResponse HttpConnection::send(const HttpRequest& request) {
  Transfer transfer{.repeatable = request.method == "GET" || request.method == "HEAD"};
  const auto headers = headerListOf(request);

  CURL* curl = handle_.get();
  if (request.signing) {
    sign(curl, request.url, *request.signing);
  } else {
    curl_easy_setopt(curl, CURLOPT_URL, request.url.c_str());
    curl_easy_setopt(curl, CURLOPT_PATH_AS_IS, 1L);
  }
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(timeout_.count()));
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "catspec");
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, transfer.error.data());
  curl_easy_setopt(curl, CURLOPT_PREREQFUNCTION, beforeSending);
  curl_easy_setopt(curl, CURLOPT_PREREQDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, onBody);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, onHeader);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
  if (!caFile_.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, caFile_.c_str());
  }
  if (isLoopbackUrl(request.url)) {
    curl_easy_setopt(curl, CURLOPT_PROXY, "");
  }
  if (request.method == "POST") {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.c_str());
  } else if (request.method == "HEAD") {
    curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
  } else if (request.method != "GET") {
    curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  }

  const CURLcode code = curl_easy_perform(curl);
  HttpResponse response;
  if (transfer.tooLarge) {
    response.outcome = HttpResponse::Outcome::TooLarge;
    response.problem = fmt::format("the reply is larger than {} MiB", kMaxReplyBytes >> 20U);
  } else if (code != CURLE_OK) {
    response.outcome =
        transfer.timesSent == 0 ? HttpResponse::Outcome::NotSent : HttpResponse::Outcome::Lost;
    response.problem = describeCurlFailure(code, transfer);
    response.resetEarly = transfer.timesSent == 0 && wasReset(curl, code);
  } else {
    long status = 0;
    curl_off_t wait = 0;
    char* redirect = nullptr;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_getinfo(curl, CURLINFO_RETRY_AFTER, &wait);
    curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &redirect);
    response.status = static_cast<int>(status);
    response.body = std::move(transfer.body);
    response.etag = std::move(transfer.etag);
    response.awsError = std::move(transfer.awsError);
    if (request.method == "HEAD") {
      response.omittedType = omittedTypeOf(curl);
    }
    if (transfer.retryAfter) {
      response.retryAfter = std::chrono::seconds(wait > 0 ? wait : 0);
    }
    if (redirect != nullptr) {
      response.redirectOrigin = originOf(redirect).value_or("");
    }
  }
  // Forgets the pointers into this frame, and keeps the connection.
  curl_easy_reset(curl);
  return response;
}

}  // namespace catspec::iceberg_rest
