#include "catspec/cli/commands/last_resort.h"

#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <new>

#include "catspec/cli/exit_status.h"
#include "catspec/impls/process/process_catalog.h"

namespace catspec::cli {
namespace {

/// Never touched, so it costs address space alone.
constexpr std::size_t kReserveBytes = std::size_t{16} << 20U;
std::atomic<void*> reserve = nullptr;

[[noreturn]] void onLackOfMemory() {
  operator delete(reserve.exchange(nullptr));
  throw std::bad_alloc();
}

[[noreturn]] void onTerminate() {
  const char* cause = "an internal error";
  try {
    if (const std::exception_ptr thrown = std::current_exception()) {
      std::rethrow_exception(thrown);
    }
  } catch (const std::exception& error) {
    cause = causeOf(error);
  }
  std::fprintf(stderr, "catspec: %s\n", cause);
  killAllAdapters();
  _exit(kCouldNotCheck);
}

}  // namespace

void installLastResort() {
  std::set_terminate(onTerminate);
  std::set_new_handler(onLackOfMemory);
  reserve = operator new(kReserveBytes);
}

const char* causeOf(const std::exception& error) {
  return dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what();
}

}  // namespace catspec::cli
