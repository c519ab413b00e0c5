// The peak resident memory of this process, on Linux.
#pragma once

#include <malloc.h>

#include <fstream>
#include <string>

namespace catspec {

inline void resetPeakMemory() {
  malloc_trim(0);
  std::ofstream("/proc/self/clear_refs") << "5";
}

inline double peakMemoryInMiB() {
  std::ifstream status("/proc/self/status");
  for (std::string word; status >> word && word != "VmHWM:";) {
  }
  double kibibytes = 0;
  status >> kibibytes;
  return kibibytes / 1024;
}

}  // namespace catspec
