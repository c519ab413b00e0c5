// The table of targets. All that differs from one target to another is in its row.
#pragma once

#include <chrono>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/cli/reproductions/reproducers.h"
#include "catspec/cli/targets/target.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::cli {

/// One row. A target is written `SCHEME` or `SCHEME:ARGUMENT`.
struct TargetType {
  std::string_view scheme;
  /// What `Target::kind` answers. A new row leaves it as it is, which is none of the enumerators.
  Target::Kind kind = Target::Kind{0xFF};

  // The command line.

  /// The two columns of its line in `catspec --help`.
  std::string_view usage;
  std::string_view summary;
  bool takesArgument = true;
  /// What the argument is, if there must be one.
  std::string_view requiredArgument;
  /// Whether the argument may be a path, which in a config file starts at the file's folder.
  bool takesPath = false;
  /// Those that --dialect chooses from, the default first. Empty if the catalog settles it.
  std::vector<Dialect> dialects;
  /// Whether it takes --jars and --spark-version.
  bool takesJars = false;

  // Opening it. A row has either `open` or `command`.

  /// A client in this process.
  std::unique_ptr<Catalog> (*open)(Target& target) = nullptr;
  /// The adapter to start, without its timeouts. Only a bridge is given a `store`.
  AdapterCommand (*command)(const TargetOptions& options, const std::string& argument,
                            const std::filesystem::path& store) = nullptr;
  /// Whether the adapter is one of our bridges, which also take --reproduce.
  bool isBridge = false;
  /// How long the adapter may take to start, if --timeout is shorter.
  std::chrono::milliseconds startTimeout{};

  // Its store.

  /// Whether catspec makes the store itself, and throws it away afterwards.
  bool (*ownsStore)(std::string_view argument) = [](std::string_view argument) {
    return argument.empty();
  };
  /// What the folder of `Target::newStore` must be able to hold.
  ScratchFolder::Content scratchContent = ScratchFolder::Content::Data;
  /// Whether the argument is a path, which opening creates if it is missing.
  bool argumentIsPath = false;

  // --crash, which kills a process. A row with `open` has either of the first two.

  /// Why it is refused; empty if it is not.
  std::string_view crashRefusal;
  /// The arguments with which `catspec serve` keeps the target's store in `folder`.
  std::vector<std::string> (*serveArguments)(const std::string& spec,
                                             const std::string& folder) = nullptr;
  /// The --conf with which the user vouches for the store, and so lifts the refusal.
  std::string_view durableConf;

  // Secrets.

  /// The argument with its secrets masked, which are added to `found`.
  std::string (*maskArgument)(const std::string& argument, Secrets& found) =
      [](const std::string& argument, Secrets& found) { return maskCredentials(argument, &found); };
  /// The environment variables that it logs in with.
  std::vector<std::string> secretVariables;

  /// How a finding becomes a program that needs no catspec; null if it cannot.
  const Reproducer* reproducer = nullptr;
  /// Whether its adapter can make a call through Spark SQL, as `SqlCatalog` asks it to.
  bool speaksSql = false;
  /// Whether it keeps Iceberg's types with no engine's plugin in front, whatever its dialect.
  bool takesIcebergTypes = false;
};

/// Every row, in the order of the help.
std::span<const TargetType> targetTypes();

/// The row for a target as the user wrote it. Throws UsageError if there is none.
const TargetType& targetTypeOf(std::string_view spec);

}  // namespace catspec::cli
