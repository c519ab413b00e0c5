// --config: the entries of a file as the flags of a command.
#pragma once

#include <CLI/CLI.hpp>
#include <string>
#include <string_view>

#include "catspec/cli/targets/target.h"

namespace catspec::cli {

/// Adds `--config FILE`, which gives `command` each flag of the file that was not typed, and sets
/// the file's environment variables. Every long flag is a key, so a new one needs nothing here. A
/// flag's type name tells whether it takes pairs (`K=V`) or a path (`FILE`, `DIR`, `TRACE`).
CLI::Option* addConfigFlag(CLI::App& command, TargetOptions& options);

/// For each flag that an error's `message` names and a config file gave, a line that says where.
std::string whereConfigured(std::string_view message);

}  // namespace catspec::cli
