#include "catspec/impls/iceberg_rest/curl_transfer.h"

#include "catspec/model/contract/error.h"

namespace catspec::iceberg_rest {

std::unique_ptr<void, void (*)(void*)> newCurlHandle() {
  static const CURLcode kStarted = curl_global_init(CURL_GLOBAL_DEFAULT);
  void* const handle = kStarted == CURLE_OK ? curl_easy_init() : nullptr;
  if (handle == nullptr) {
    throw TargetError("libcurl could not be started");
  }
  return {handle, curl_easy_cleanup};
}

CurlTransfer::CurlTransfer(CURL* handle, Options options)
    : handle_(handle), options_(std::move(options)) {
  for (const std::string& line : options_.headerLines) {
    headers_ = curl_slist_append(headers_, line.c_str());
  }
  curl_easy_setopt(handle_, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt(handle_, CURLOPT_TIMEOUT_MS, static_cast<long>(options_.timeout.count()));
  curl_easy_setopt(handle_, CURLOPT_HTTPHEADER, headers_);
  curl_easy_setopt(handle_, CURLOPT_ERRORBUFFER, error_.data());
  curl_easy_setopt(handle_, CURLOPT_PREREQFUNCTION, beforeSending);
  curl_easy_setopt(handle_, CURLOPT_PREREQDATA, this);
  curl_easy_setopt(handle_, CURLOPT_HEADERFUNCTION, onHeadLine);
  curl_easy_setopt(handle_, CURLOPT_HEADERDATA, this);
  curl_easy_setopt(handle_, CURLOPT_WRITEFUNCTION, onBodyPart);
  curl_easy_setopt(handle_, CURLOPT_WRITEDATA, this);
  if (!options_.caFile.empty()) {
    curl_easy_setopt(handle_, CURLOPT_CAINFO, options_.caFile.c_str());
  }
}

CurlTransfer::~CurlTransfer() {
  // Forgets the pointers to this object, and keeps the connection.
  curl_easy_reset(handle_);
  curl_slist_free_all(headers_);
}

CURLcode CurlTransfer::perform() {
  if (options_.method == "HEAD") {
    curl_easy_setopt(handle_, CURLOPT_NOBODY, 1L);
  }
  curl_easy_setopt(handle_, CURLOPT_CUSTOMREQUEST, options_.method.c_str());
  return curl_easy_perform(handle_);
}

const char* CurlTransfer::describe(CURLcode failure) const {
  return error_[0] != '\0' ? error_.data() : curl_easy_strerror(failure);
}

int CurlTransfer::status() const {
  long code = 0;
  curl_easy_getinfo(handle_, CURLINFO_RESPONSE_CODE, &code);
  return static_cast<int>(code);
}

// libcurl sends a request again when a reused connection dies without a response. That could apply
// a write twice.
int CurlTransfer::beforeSending(void* self, char* /*remoteIp*/, char* /*localIp*/,
                                int /*remotePort*/, int /*localPort*/) {
  auto& transfer = *static_cast<CurlTransfer*>(self);
  const bool isRead = transfer.options_.method == "GET" || transfer.options_.method == "HEAD";
  return ++transfer.timesSent_ > 1 && !isRead ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

std::size_t CurlTransfer::onHeadLine(char* bytes, std::size_t /*one*/, std::size_t count,
                                     void* self) {
  static_cast<CurlTransfer*>(self)->options_.onHeadLine({bytes, count});
  return count;
}

std::size_t CurlTransfer::onBodyPart(char* bytes, std::size_t /*one*/, std::size_t count,
                                     void* self) {
  auto& transfer = *static_cast<CurlTransfer*>(self);
  if (transfer.body_.size() + count > transfer.options_.maxBodyBytes) {
    return 0;
  }
  transfer.body_.append(bytes, count);
  return count;
}

}  // namespace catspec::iceberg_rest
