// One request on libcurl: what the REST client and the recording proxy have in common.
#pragma once

#include <curl/curl.h>

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace catspec::iceberg_rest {

/// A handle, which keeps its connection from one transfer to the next. Throws `TargetError`.
std::unique_ptr<void, void (*)(void*)> newCurlHandle();

/// Sets a handle up for one request, and resets it at the end. The caller adds the URL and the
/// body. Only a GET or a HEAD is ever sent twice.
class CurlTransfer {
 public:
  struct Options {
    std::string method;
    /// To libcurl, `NAME;` is a header without a value, and `NAME:` removes one of its own.
    std::vector<std::string> headerLines;
    /// 0 for none.
    std::chrono::milliseconds timeout{};
    /// Empty for libcurl's own.
    std::string caFile;
    std::size_t maxBodyBytes = 0;
    /// Is given each line of each head with its line end, those of interim responses and trailers
    /// too.
    std::function<void(std::string_view)> onHeadLine;
  };

  CurlTransfer(CURL* handle, Options options);
  CurlTransfer(const CurlTransfer&) = delete;
  CurlTransfer& operator=(const CurlTransfer&) = delete;
  ~CurlTransfer();

  /// Gives `CURLE_WRITE_ERROR` for a body past its limit, and `CURLE_ABORTED_BY_CALLBACK` for a
  /// write whose connection closed without a response.
  CURLcode perform();

  /// Whether the request has left.
  [[nodiscard]] bool wasSent() const { return timesSent_ > 0; }
  /// libcurl's words for what `perform` gave.
  [[nodiscard]] const char* describe(CURLcode failure) const;
  [[nodiscard]] int status() const;
  std::string takeBody() { return std::move(body_); }

 private:
  static int beforeSending(void* self, char* remoteIp, char* localIp, int remotePort,
                           int localPort);
  static std::size_t onHeadLine(char* bytes, std::size_t one, std::size_t count, void* self);
  static std::size_t onBodyPart(char* bytes, std::size_t one, std::size_t count, void* self);

  CURL* handle_;
  Options options_;
  curl_slist* headers_ = nullptr;
  int timesSent_ = 0;
  std::string body_;
  std::array<char, CURL_ERROR_SIZE> error_{};
};

}  // namespace catspec::iceberg_rest
