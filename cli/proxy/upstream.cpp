#include "catspec/cli/proxy/upstream.h"

#include <curl/curl.h>
#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "catspec/impls/iceberg_rest/curl_transfer.h"
#include "catspec/impls/iceberg_rest/text.h"

namespace catspec::proxy {
namespace {

/// A server may close an idle connection at any moment, and a write that meets this is lost.
constexpr long kLongestIdleSeconds = 1;

std::string trimmed(std::string_view text) {
  text = text.substr(0, text.find_last_not_of(" \t\r\n") + 1);
  return std::string(text.substr(std::min(text.find_first_not_of(" \t"), text.size())));
}

int abortIfSet(void* giveUp, curl_off_t /*toReceive*/, curl_off_t /*received*/,
               curl_off_t /*toSend*/, curl_off_t /*sent*/) {
  return *static_cast<const std::atomic<bool>*>(giveUp) ? 1 : 0;
}

/// Keeps the last head, and so passes over interim responses and trailers.
struct HeadReader {
  Response response;
  bool isInHead = false;

  void read(std::string_view raw) {
    const std::string line = trimmed(raw);
    if (!isInHead && line.starts_with("HTTP/")) {
      constexpr std::size_t kReasonStart = std::string_view("HTTP/1.1 200 ").size();
      isInHead = true;
      response = {{}, 0, line.substr(std::min(kReasonStart, line.size()))};
    } else if (!isInHead || line.empty()) {
      isInHead = false;
    } else if ((raw[0] == ' ' || raw[0] == '\t') && !response.headers.empty()) {
      response.headers.back().value += " " + line;
    } else if (const std::size_t colon = line.find(':'); colon != std::string::npos) {
      response.headers.push_back({line.substr(0, colon), trimmed(line.substr(colon + 1))});
    }
  }
};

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

std::string problemOf(CURLcode code, const iceberg_rest::CurlTransfer& transfer, bool gaveUp) {
  if (code == CURLE_WRITE_ERROR) {
    return fmt::format("the response is larger than {} MiB", kMaxBodyBytes >> 20U);
  }
  if (code == CURLE_ABORTED_BY_CALLBACK) {
    return gaveUp ? "the proxy was stopped" : "the connection closed without a response";
  }
  return transfer.describe(code);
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
    : options_(std::move(options)), giveUp_(giveUp), handle_(iceberg_rest::newCurlHandle()) {}

Forwarded Upstream::forward(const Request& request) {
  CURL* const curl = handle_.get();
  HeadReader head;
  iceberg_rest::CurlTransfer transfer(
      curl, {.method = request.method,
             .headerLines = headerLinesOf(request),
             .timeout = options_.timeout,
             .caFile = options_.caFile,
             .maxBodyBytes = kMaxBodyBytes,
             .onHeadLine = [&head](std::string_view line) { head.read(line); }});
  curl_easy_setopt(curl, CURLOPT_URL, options_.url.c_str());
  curl_easy_setopt(curl, CURLOPT_REQUEST_TARGET,
                   (pathOfUrl(options_.url) + request.target).c_str());
  curl_easy_setopt(curl, CURLOPT_PROXY, "");
  curl_easy_setopt(curl, CURLOPT_HTTP_VERSION, static_cast<long>(CURL_HTTP_VERSION_1_1));
  curl_easy_setopt(curl, CURLOPT_MAXAGE_CONN, kLongestIdleSeconds);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, abortIfSet);
  curl_easy_setopt(curl, CURLOPT_XFERINFODATA, &giveUp_);
  if (request.method != "HEAD" && (request.header("content-length") ||
                                   request.header("transfer-encoding") || !request.body.empty())) {
    curl_easy_setopt(curl, CURLOPT_POSTFIELDSIZE, static_cast<long>(request.body.size()));
    curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.body.c_str());
  }

  if (const CURLcode code = transfer.perform(); code != CURLE_OK) {
    return {.outcome = transfer.wasSent() ? Forwarded::Outcome::Lost : Forwarded::Outcome::NotSent,
            .problem = problemOf(code, transfer, giveUp_)};
  }
  head.response.status = transfer.status();
  head.response.body = transfer.takeBody();
  return {.response = std::move(head.response)};
}

}  // namespace catspec::proxy
