#include "catspec/cli/interrupt.h"

#include <unistd.h>

#include <atomic>

#include <csignal>
#include <cstdint>
#include <ctime>

#include "catspec/cli/exit_status.h"
#include "catspec/impls/process/process_catalog.h"

namespace catspec::cli {
namespace {

/// When the first signal came, in milliseconds; 0 before that.
std::atomic<std::int64_t> interruptedAt = 0;

/// `timeout` and some shells send one signal both to a process and to its group.
constexpr std::int64_t kSameSignalMillis = 200;

void onInterrupt(int signal) {
  timespec time{};
  clock_gettime(CLOCK_MONOTONIC, &time);
  const std::int64_t now = time.tv_sec * 1000 + time.tv_nsec / 1'000'000 + 1;
  std::int64_t first = 0;
  // A terminal that closes may hang up more than once.
  if (!interruptedAt.compare_exchange_strong(first, now) && now - first > kSameSignalMillis &&
      signal != SIGHUP) {
    killAllAdapters();
    _exit(kCouldNotCheck);
  }
}

}  // namespace

void catchInterrupts() {
  struct sigaction action{};
  action.sa_handler = onInterrupt;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  // Under nohup it stays ignored.
  if (struct sigaction before{};
      sigaction(SIGHUP, nullptr, &before) == 0 && before.sa_handler != SIG_IGN) {
    sigaction(SIGHUP, &action, nullptr);
  }
  action.sa_handler = SIG_IGN;
  sigaction(SIGPIPE, &action, nullptr);
}

bool isInterrupted() { return interruptedAt != 0; }

}  // namespace catspec::cli
