#include "catspec/cli/targets/bridges.h"

#include <unistd.h>

#include <cstdlib>
#include <sstream>

#include "catspec/model/contract/error.h"

namespace catspec::cli {
namespace {

/// Without PATH the system has a search path of its own, which is left to it.
bool isMissingFromPath(const std::string& program) {
  const char* const path = std::getenv("PATH");
  if (path == nullptr) {
    return false;
  }
  std::istringstream folders(std::string(path) + ":");
  for (std::string folder; std::getline(folders, folder, ':');) {
    if (access((std::filesystem::path(folder) / program).c_str(), X_OK) == 0) {
      return false;
    }
  }
  return true;
}

}  // namespace

std::filesystem::path bridgeFolder(std::string_view name) {
  std::error_code ignored;
  std::filesystem::path folder =
      std::filesystem::read_symlink("/proc/self/exe", ignored).parent_path().parent_path() /
      "share/catspec" / name;
  if (!std::filesystem::is_directory(folder, ignored)) {
    throw TargetError("the " + std::string(name) + " bridge is missing: it belongs in " +
                      folder.string() +
                      ". Install all of catspec, or link to the command instead of copying it");
  }
  return folder;
}

AdapterCommand pythonBridge(std::vector<std::string> arguments) {
  const char* const chosen = std::getenv("CATSPEC_PYTHON");
  const std::string python = chosen == nullptr || *chosen == '\0' ? "python3" : chosen;
  if (python == "python3" && isMissingFromPath(python)) {
    throw TargetError(
        "python3 is not on the PATH; install Python 3.10 or later (Debian: python3-venv)");
  }
  std::string path = bridgeFolder("python");
  if (path.contains(':')) {
    throw TargetError("Python cannot import from " + path + "; move it to a path without a colon");
  }
  // The interpreter's own path stays in force, so that it finds the user's packages.
  if (const char* const inherited = std::getenv("PYTHONPATH")) {
    path += std::string(":") + inherited;
  }
  arguments.insert(arguments.begin(), {python, "-m", "catspec_bridge"});
  return {.argv = std::move(arguments),
          .environment = {{"PYTHONPATH", path}, {"PYTHONDONTWRITEBYTECODE", "1"}}};
}

}  // namespace catspec::cli
