#include "catspec/cli/proxy/upstream.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "catspec/impls/iceberg_rest/text.h"

namespace catspec::proxy {
namespace {

/// A server may close an idle connection at any moment, and a write that meets this is lost.
constexpr long kLongestIdleSeconds = 1;

struct Transfer {
  const std::atomic<bool>& giveUp;
  bool isRepeatable = false;
  int timesSent = 0;
  bool isInHead = false;
  Response response;
};

std::string trimmed(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  return std::string(text.substr(std::min(text.find_first_not_of(" \t"), text.size())));
}

// libcurl sends a request again when a reused connection dies without a response.
int beforeSending(void* data, char* /*remoteIp*/, char* /*localIp*/, int /*remotePort*/,
                  int /*localPort*/) {
  auto& transfer = *static_cast<Transfer*>(data);
  return ++transfer.timesSent > 1 && !transfer.isRepeatable ? CURL_PREREQFUNC_ABORT
                                                            : CURL_PREREQFUNC_OK;
}

int onProgress(void* data, curl_off_t /*toReceive*/, curl_off_t /*received*/, curl_off_t /*toSend*/,
               curl_off_t /*sent*/) {
  return static_cast<Transfer*>(data)->giveUp ? 1 : 0;
}

// It is also given the lines of interim responses, and trailers.
std::size_t onHeadLine(char* bytes, std::size_t /*one*/, std::size_t count, void* data) {
  auto& transfer = *static_cast<Transfer*>(data);
  std::vector<Header>& headers = transfer.response.headers;
  const std::string line = trimmed({bytes, count});
  if (!transfer.isInHead && line.starts_with("HTTP/")) {
    constexpr std::size_t kReasonStart = std::string_view("HTTP/1.1 200 ").size();
    transfer.isInHead = true;
    transfer.response = {{}, 0, line.substr(std::min(kReasonStart, line.size()))};
  } else if (!transfer.isInHead || line.empty()) {
    transfer.isInHead = false;
  } else if ((bytes[0] == ' ' || bytes[0] == '\t') && !headers.empty()) {
    headers.back().value += " " + line;
  } else if (const std::size_t colon = line.find(':'); colon != std::string::npos) {
    headers.push_back({line.substr(0, colon), trimmed(line.substr(colon + 1))});
  }
  return count;
}

std::size_t onBodyPart(char* bytes, std::size_t /*one*/, std::size_t count, void* data) {
  std::string& body = static_cast<Transfer*>(data)->response.body;
  if (body.size() + count > kMaxBodyBytes) {
    return 0;
  }
  body.append(bytes, count);
  return count;
}

/// To libcurl, `NAME;` is a header without a value, and `NAME:` removes one of its own.
std::vector<std::string> headerLinesOf(const Request& request) {
  std::vector<std::string> lines{"Expect:"};
  for (const auto& [name, value] : request.endToEndHeaders()) {
    if (const std::string lower = asciiLower(name);
        lower != "host" && lower != "expect" && lower != "content-length") {
      lines.push_back(value.empty() ? name + ";" : name + ": " + value);
    }
  }
  for (const std::string name : {"accept", "content-type"}) {
    if (!request.header(name)) {
      lines.push_back(name + ":");
    }
  }
  return lines;
}

std::string pathOfUrl(const std::string& url) {
  return url.substr(std::min(url.find('/', url.find("//") + 2), url.size()));
}

std::string problemOf(CURLcode code, const Transfer& transfer, const char* detail) {
  if (code == CURLE_WRITE_ERROR) {
    return fmt::format("the response is larger than {} MiB", kMaxBodyBytes >> 20U);
  }
  if (code == CURLE_ABORTED_BY_CALLBACK) {
    return transfer.giveUp ? "the proxy was stopped" : "the connection closed without a response";
  }
  return *detail != '\0' ? detail : curl_easy_strerror(code);
}

void* newHandle() {
  static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
  void* const handle = kStarted == CURLE_OK ? curl_easy_init() : nullptr;
  return handle != nullptr ? handle : throw std::bad_alloc();
}

}  // namespace

bool staysBelowUrl(std::string_view target) {
  using namespace iceberg_rest;
  int depth = 0;
  for (const std::string& segment : split(target.substr(0, target.find('?')), "/")) {
    // A segment leads one level down at most, but may lead up several.
    bool leadsDown = false;
    for (std::string part : split(replaceAll(percentDecode(segment), "\\", "/"), "/")) {
      part.erase(std::min(part.find_first_of(";#"), part.size()));
      if (part == "..") {
        depth -= std::exchange(leadsDown, false) ? 0 : 1;
      } else if (!part.empty() && part != ".") {
        leadsDown = true;
      }
      if (depth < 0) {
        return false;
      }
    }
    depth += leadsDown ? 1 : 0;
  }
  return target.starts_with('/');
}

Upstream::Upstream(UpstreamOptions options, const std::atomic<bool>& giveUp)
    : options_(std::move(options)), giveUp_(giveUp), handle_(newHandle(), curl_easy_cleanup) {}

Forwarded Upstream::forward(const Request& request) {
  Transfer transfer{giveUp_, request.method == "GET" || request.method == "HEAD"};
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> headers(nullptr, curl_slist_free_all);
  for (const std::string& line : headerLinesOf(request)) {
    headers.reset(curl_slist_append(headers.release(), line.c_str()));
  }
  std::array<char, CURL_ERROR_SIZE> detail{};

  CURL* const curl = handle_.get();
  curl_easy_setopt(curl, CURLOPT_URL, options_.url.c_str());
  curl_easy_setopt(curl, CURLOPT_REQUEST_TARGET,
                   (pathOfUrl(options_.url) + request.target).c_str());
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
  curl_easy_setopt(curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(curl, CURLOPT_MAXAGE_CONN, kLongestIdleSeconds);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, static_cast<long>(options_.timeout.count()));
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  curl_easy_setopt(curl, CURLOPT_ERRORBUFFER, detail.data());
  curl_easy_setopt(curl, CURLOPT_PREREQFUNCTION, beforeSending);
  curl_easy_setopt(curl, CURLOPT_PREREQDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, onProgress);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, onHeadLine);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, onBodyPart);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &transfer);
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  if (!options_.caFile.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAINFO, options_.caFile.c_str());
  }
  if (request.method == "HEAD") {
    curl_easy_setopt(curl, CURLOPT_NOBODY, 1L);
  } else if (request.header("content-length") || request.header("transfer-encoding") ||
             !request.body.empty()) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.c_str());
  }

  Forwarded forwarded;
  if (const CURLcode code = curl_easy_perform(curl); code != CURLE_OK) {
    forwarded.outcome =
        transfer.timesSent == 0 ? Forwarded::Outcome::NotSent : Forwarded::Outcome::Lost;
    forwarded.problem = problemOf(code, transfer, detail.data());
  } else {
    long status = 0;
    curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
    forwarded.response = std::move(transfer.response);
    forwarded.response.status = static_cast<int>(status);
  }
  // Forgets the pointers into this frame, and keeps the connection.
  curl_easy_reset(curl);
  return forwarded;
}

}  // namespace catspec::proxy
