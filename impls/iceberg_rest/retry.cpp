#include "catspec/impls/iceberg_rest/retry.h"

#include <thread>

#include "catspec/impls/iceberg_rest/errors.h"

namespace catspec::iceberg_rest {
namespace {

constexpr int kQuickRetries = 4;
constexpr std::chrono::milliseconds kFirstPause{50};

}  // namespace

bool mayPass(const HttpResponse& response) {
  return response.outcome == HttpResponse::Outcome::Lost || isBareStatus(response.status) ||
         isPage(response);
}

HttpResponse retryWhile(const std::function<bool(const HttpResponse&)>& failed,
                        std::chrono::milliseconds timeout,
                        const std::function<HttpResponse()>& send) {
  const auto deadline = std::chrono::steady_clock::now() + timeout / 2;
  HttpResponse response = send();
  for (int retries = 0;
       retries < kQuickRetries && failed(response) && std::chrono::steady_clock::now() < deadline;
       ++retries) {
    std::this_thread::sleep_for(kFirstPause * (1 << retries));
    response = send();
  }
  return response;
}

}  // namespace catspec::iceberg_rest
