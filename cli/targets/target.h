// From TARGET on the command line to a catalog.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "catspec/cli/targets/scratch_folder.h"
#include "catspec/impls/process/adapter_command.h"
#include "catspec/properties/session/session.h"

namespace catspec::cli {

/// What a config file has contributed to the flags.
struct ConfigSource {
  /// As the user named it. Empty if there is none that a command could name again.
  std::string file;
  /// The flags that have their value from it, as `--jars`, and the pairs, as `--conf KEY`.
  std::set<std::string> given;
  /// The flags that it has, and that were typed too.
  std::set<std::string> overridden;
  /// The values of the variables that it names as secrets.
  std::vector<std::string> secrets;
};

/// A target and the flags that go with it, as the user gave them.
struct TargetOptions {
  std::string spec;
  std::vector<std::string> conf;
  std::string dialect;
  std::vector<std::string> jars;
  std::string sparkVersion;
  std::string timeout = "30s";
  /// Where a run may work.
  std::string within;
  std::vector<std::string> tableProperties;
  bool unsafeNames = false;
  ConfigSource config;
};

/// A duration such as `90`, `60s`, `500ms`, `5m` or `1h`. Throws UsageError, which names the flag.
std::chrono::milliseconds parseDuration(const std::string& text, std::string_view flag);

/// The dialect that --dialect names, or nothing for an empty text. Throws UsageError.
std::optional<Dialect> parseDialect(const std::string& text);

struct TargetType;

/// A catalog that can be opened. It owns any temporary store, so it must outlive what it opens.
class Target {
 public:
  /// For programs that tell these targets apart. catspec itself goes by `type`, and a new target
  /// needs no enumerator.
  enum class Kind : std::uint8_t {
    Memory,
    Sqlite,
    Warehouse,
    Faulty,
    Exec,
    PyIceberg,
    PyPaimon,
    Spark,
    IcebergRest
  };

  /// Throws UsageError for a target or a flag that makes no sense.
  explicit Target(TargetOptions options);

  /// A client, not yet initialized. Where the store is a temporary one, each has a new one.
  std::unique_ptr<Catalog> open();
  /// The command of a target that is a process of its own, with a new store if it needs one.
  std::optional<AdapterCommand> adapterCommand();
  /// The command that turns a trace into a program, for a target that has a bridge.
  [[nodiscard]] std::optional<AdapterCommand> reproductionCommand() const;
  /// A new, empty folder, which is removed with the target.
  std::filesystem::path newStore();

  /// For a run on this target, with a new run id.
  [[nodiscard]] SessionOptions sessionOptions() const;

  /// Its row in the table of targets.
  [[nodiscard]] const TargetType& type() const { return *type_; }
  [[nodiscard]] Kind kind() const;
  /// For a target that has several dialects: the one chosen, if it has that, or else its default.
  [[nodiscard]] Dialect dialect() const;
  /// What follows the colon.
  [[nodiscard]] const std::string& argument() const { return argument_; }
  [[nodiscard]] const TargetOptions& options() const { return options_; }
  [[nodiscard]] std::chrono::milliseconds timeout() const { return timeout_; }
  /// Whether catspec makes the store itself, and throws it away afterwards.
  [[nodiscard]] bool ownsStore() const;
  /// The target, with secrets masked.
  [[nodiscard]] std::string name() const;
  /// The target and its flags as words for a shell, with secrets masked.
  [[nodiscard]] std::string commandLine() const;
  /// Likewise, but as `--config FILE` and what was typed beside it, where a typed target comes
  /// first. Empty without a config file.
  [[nodiscard]] std::string shortCommandLine() const;
  /// A text without the secrets of the target and its flags.
  [[nodiscard]] std::string scrubbed(std::string_view text) const;

 private:
  /// The flags as words for a shell, each after a space, but for those `omitted`.
  [[nodiscard]] std::string flagWords(const std::set<std::string>& omitted) const;
  [[nodiscard]] std::filesystem::path storePath(int number) const;
  [[nodiscard]] AdapterCommand commandFor(const std::string& argument,
                                          const std::filesystem::path& store) const;

  TargetOptions options_;
  std::string argument_;
  std::optional<Dialect> dialect_;
  std::chrono::milliseconds timeout_;
  Properties conf_;
  const TargetType* type_;
  Confinement confinement_;
  std::optional<ScratchFolder> scratch_;
  int stores_ = 0;
};

}  // namespace catspec::cli
