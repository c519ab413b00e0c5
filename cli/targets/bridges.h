// Where the bridges to other languages are.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/impls/process/adapter_command.h"

namespace catspec::cli {

/// The folder of the bridge `python` or `jvm`, in ../share/catspec from the running command. Throws
/// TargetError if it is not there.
std::filesystem::path bridgeFolder(std::string_view name);

/// The command that runs the Python bridge with these arguments, on CATSPEC_PYTHON or else the
/// `python3` of PATH. Throws TargetError, which says what to install, if there is none.
AdapterCommand pythonBridge(std::vector<std::string> arguments);

}  // namespace catspec::cli
