// Reading a config file, without regard to what its keys mean.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/cli/exit_status.h"

namespace catspec::cli {

/// One level of a key, and the line that has it.
struct ConfigKey {
  std::string name;
  std::size_t line = 0;
};

/// A key of a TOML file that has a value or a list of them.
struct ConfigEntry {
  /// The tables that lead to it, and then its own name.
  std::vector<ConfigKey> path;
  /// As text. A fraction is as it was written, so that `4.0` stays a version.
  std::vector<std::string> values;
  bool isList = false;
};

/// The entries in the order of their lines, without the format's version. Throws UsageError or
/// FormatError for a file that is not TOML, is too large or too deep, or has a later version.
std::vector<ConfigEntry> readConfigFile(const std::filesystem::path& file);

/// `FILE:LINE`, safe for a terminal.
std::string configPlace(const std::filesystem::path& file, std::size_t line);

/// The error for something wrong at that line.
UsageError configError(const std::filesystem::path& file, std::size_t line, std::string_view cause);

}  // namespace catspec::cli
