#include "catspec/cli/targets/target.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/shell.h"
#include "catspec/cli/targets/bridges.h"
#include "catspec/cli/targets/target_secrets.h"
#include "catspec/impls/faulty/zoo.h"
#include "catspec/impls/iceberg_rest/iceberg_rest.h"
#include "catspec/impls/memory/memory.h"
#include "catspec/impls/process/process_catalog.h"
#include "catspec/impls/sqlite/sqlite_catalog.h"
#include "catspec/impls/warehouse/warehouse.h"
#include "catspec/model/text.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::cli {
namespace {

/// In the order of Target::Kind.
constexpr auto kTargetKinds =
    std::to_array<std::string_view>({"memory", "sqlite", "warehouse", "faulty", "exec", "pyiceberg",
                                     "pypaimon", "spark", "iceberg-rest"});
/// What must follow the colon, where something must.
constexpr auto kRequiredArguments = std::to_array<std::string_view>(
    {"", "", "", "NAME", "COMMAND", "sql, or a configured catalog's name", "", "CLASS", "URL"});

/// The first use of the JVM bridge downloads Spark and builds the bridge.
constexpr std::chrono::minutes kJvmStartTimeout{20};
/// Importing a catalog's packages can take longer than any call.
constexpr std::chrono::minutes kPythonStartTimeout{2};

Properties parsePairs(const std::vector<std::string>& pairs, std::string_view flag) {
  Properties properties;
  for (const std::string& pair : pairs) {
    const std::size_t equals = pair.find('=');
    // In `header.X-Key: YWJj==`, the secret would become part of the key.
    const std::size_t gap = pair.find_first_of(": ");
    if (equals == 0 || equals == std::string::npos ||
        (gap < equals && looksSecret(pair.substr(0, gap)))) {
      // The text may be a secret that lost its key, so it is not repeated.
      throw UsageError(std::string(flag) + " takes KEY=VALUE, and number " +
                       std::to_string(&pair - pairs.data() + 1) + " is not of that form");
    }
    properties[pair.substr(0, equals)] = pair.substr(equals + 1);
  }
  return properties;
}

/// Levels between dots; in backticks a level may have dots of its own.
Namespace parseNamespace(const std::string& text) {
  Namespace levels(text.empty() ? 0 : 1);
  bool quoted = false;
  for (const char byte : text) {
    if (byte == '`') {
      quoted = !quoted;
    } else if (byte == '.' && !quoted) {
      levels.emplace_back();
    } else {
      levels.back() += byte;
    }
  }
  if (quoted || std::ranges::count(levels, "") > 0) {
    throw UsageError("--namespace " + inQuotes(text) + " has an empty level or an open backtick");
  }
  return levels;
}

}  // namespace

std::chrono::milliseconds parseDuration(const std::string& text, std::string_view flag) {
  constexpr auto kUnits = std::to_array<std::pair<std::string_view, double>>(
      {{"", 1e3}, {"s", 1e3}, {"ms", 1}, {"m", 60e3}, {"min", 60e3}, {"h", 3600e3}});
  constexpr double kYearInMillis = 365 * 24 * 3600e3;
  double count = 0;
  const char* const end = text.data() + text.size();
  const std::string_view unit(std::from_chars(text.data(), end, count).ptr, end);
  for (const auto& [name, millis] : kUnits) {
    if (unit == name && count * millis >= 1 && count * millis <= kYearInMillis) {
      return std::chrono::milliseconds(static_cast<std::int64_t>(count * millis));
    }
  }
  throw UsageError(std::string(flag) +
                   " takes a duration from 1ms to a year, such as 60s, 5m or 1h, not " +
                   inQuotes(text));
}

Target::Target(TargetOptions options)
    : options_(std::move(options)),
      timeout_(parseDuration(options_.timeout, "--timeout")),
      conf_(parsePairs(options_.conf, "--conf")) {
  const std::size_t colon = options_.spec.find(':');
  const std::string kindName = options_.spec.substr(0, colon);
  const auto* const found = std::ranges::find(kTargetKinds, kindName);
  if (found == kTargetKinds.end()) {
    // It may be a command that lacks its `exec:`, whose secrets come after the first word.
    const std::string shown = kindName.substr(0, kindName.find_first_of(" \t\n="));
    throw UsageError(unknownNameMessage("target", shown, kTargetKinds) +
                     " (catspec --help lists the targets)");
  }
  const auto index = static_cast<std::size_t>(found - kTargetKinds.begin());
  kind_ = static_cast<Kind>(index);
  argument_ = colon == std::string::npos ? "" : options_.spec.substr(colon + 1);
  if (argument_.empty() && !kRequiredArguments[index].empty()) {
    throw UsageError("the target " + kindName +
                     " needs more after a colon: " + std::string(kRequiredArguments[index]));
  }
  if (kind_ == Kind::Memory && !argument_.empty()) {
    throw UsageError("the target memory takes nothing after a colon");
  }
  if (kind_ != Kind::Spark && (!options_.jars.empty() || !options_.sparkVersion.empty())) {
    throw UsageError("--jars and --spark-version go with a spark:CLASS target");
  }
  dialect_ = dialectNamed(options_.dialect);
  if (!options_.dialect.empty() && !dialect_) {
    throw UsageError("--dialect is spark, paimon or iceberg-rest, not " +
                     inQuotes(options_.dialect));
  }
  confinement_ = {parseNamespace(options_.within),
                  parsePairs(options_.tableProperties, "--table-property"),
                  options_.unsafeNames || ownsStore()};
}

bool Target::ownsStore() const {
  return argument_.empty() || kind_ == Kind::Faulty ||
         (kind_ == Kind::PyIceberg && argument_ == "sql");
}

bool Target::hasBridge() const {
  return kind_ == Kind::PyIceberg || kind_ == Kind::PyPaimon || kind_ == Kind::Spark;
}

std::filesystem::path Target::storePath(int number) const {
  // Two levels down, so that not even a name with `..` in it leads out of the scratch folder.
  return (scratch_ ? scratch_->path() : "") / std::to_string(number) / "store";
}

std::filesystem::path Target::newStore() {
  if (!scratch_) {
    scratch_.emplace(kind_ == Kind::Spark ? ScratchFolder::Content::Programs
                                          : ScratchFolder::Content::Data);
  }
  const std::filesystem::path store = storePath(stores_++);
  std::filesystem::create_directories(store);
  return store;
}

AdapterCommand Target::bridgeCommand(const std::string& argument,
                                     const std::filesystem::path& store) const {
  AdapterCommand command;
  if (kind_ == Kind::PyIceberg) {
    command = pythonBridge({"pyiceberg", argument, "--store", store});
  } else if (kind_ == Kind::PyPaimon) {
    command = pythonBridge({"pypaimon", argument.empty() ? store.string() : argument});
  } else {
    command.argv = {bridgeFolder("jvm") / "catspec-jvm", argument, "--store", store};
    for (const std::string& jars : options_.jars) {
      command.argv.insert(command.argv.end(), {"--jars", jars});
    }
    if (!options_.sparkVersion.empty()) {
      command.argv.insert(command.argv.end(), {"--spark-version", options_.sparkVersion});
    }
  }
  command.callTimeout = timeout_;
  command.startTimeout = std::max<std::chrono::milliseconds>(
      kind_ == Kind::Spark ? kJvmStartTimeout : kPythonStartTimeout, timeout_);
  return command;
}

std::optional<AdapterCommand> Target::adapterCommand() {
  if (kind_ == Kind::Exec) {
    return AdapterCommand{
        .argv = {"/bin/sh", "-c", argument_}, .callTimeout = timeout_, .startTimeout = timeout_};
  }
  return hasBridge() ? std::optional(bridgeCommand(argument_, newStore())) : std::nullopt;
}

std::optional<AdapterCommand> Target::reproductionCommand() const {
  if (!hasBridge()) {
    return std::nullopt;
  }
  // The first store is named so that the bridge can recognise it in recorded locations.
  AdapterCommand command = bridgeCommand(maskCredentials(argument_), storePath(0));
  command.argv.emplace_back("--reproduce");
  return command;
}

std::unique_ptr<Catalog> Target::openAdapter() {
  return std::make_unique<ProcessCatalog>(*adapterCommand());
}

std::unique_ptr<Catalog> Target::open() {
  const Dialect dialect = dialect_ == Dialect::Paimon ? Dialect::Paimon : Dialect::Spark;
  const bool temporary = argument_.empty();
  return openScrubbed(secretsOf(*this), [&]() -> std::unique_ptr<Catalog> {
    switch (kind_) {
      case Kind::Memory: return openMemory(dialect);
      case Kind::Faulty: return openSpecimen(argument_);
      case Kind::Sqlite:
        return openSqlite(
            {.file = temporary ? newStore() / "catalog.db" : std::filesystem::path(argument_),
             .sync = !temporary});
      case Kind::Warehouse:
        return openWarehouse(
            {temporary ? newStore() : std::filesystem::path(argument_), dialect, !temporary});
      case Kind::IcebergRest: return openIcebergRest({argument_, timeout_});
      default: return openAdapter();
    }
  });
}

SessionOptions Target::sessionOptions() const {
  return {.catalogOptions = conf_, .confinement = confinement_, .dialect = dialect_};
}

std::string Target::name() const {
  return options_.spec.substr(0, options_.spec.size() - argument_.size()) + maskedArgument(*this);
}

std::string Target::scrubbed(std::string_view text) const {
  return scrubSecrets(text, secretsOf(*this));
}

std::string Target::commandLine() const {
  std::string line = shellWord(name());
  const auto add = [&line](std::string_view flag, const std::string& value) {
    line += value.empty() ? "" : " " + std::string(flag) + " " + shellWord(value);
  };
  const auto addPairs = [&add](std::string_view flag, Properties pairs) {
    Secrets seen;
    maskSecrets(pairs, seen);
    for (const auto& [key, value] : pairs) {
      add(flag, key + "=" + value);
    }
  };
  add("--dialect", options_.dialect);
  for (const std::string& jars : options_.jars) {
    add("--jars", maskCredentials(jars));
  }
  add("--spark-version", options_.sparkVersion);
  addPairs("--conf", conf_);
  add("--namespace", options_.within);
  addPairs("--table-property", confinement_.tableProperties);
  return line + (options_.unsafeNames ? " --unsafe-names" : "");
}

}  // namespace catspec::cli
