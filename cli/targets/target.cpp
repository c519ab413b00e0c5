#include "catspec/cli/targets/target.h"

#include <algorithm>
#include <array>
#include <charconv>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/shell.h"
#include "catspec/cli/targets/target_secrets.h"
#include "catspec/cli/targets/target_table.h"
#include "catspec/impls/process/process_catalog.h"
#include "catspec/model/contract/dialect.h"
#include "catspec/model/text.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::cli {
namespace {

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

std::optional<Dialect> parseDialect(const std::string& text) {
  const std::optional<Dialect> dialect = dialectNamed(text);
  if (dialect || text.empty()) {
    return dialect;
  }
  std::string names;
  for (const DialectTraits& each : everyDialect()) {
    names += names.empty() ? "" : &each == &everyDialect().back() ? " or " : ", ";
    names += nameOf(each.dialect);
  }
  throw UsageError("--dialect is " + names + ", not " + inQuotes(text));
}

Target::Target(TargetOptions options)
    : options_(std::move(options)),
      timeout_(parseDuration(options_.timeout, "--timeout")),
      conf_(parsePairs(options_.conf, "--conf")),
      type_(&targetTypeOf(options_.spec)) {
  const std::string scheme(type_->scheme);
  argument_ = options_.spec == scheme ? "" : options_.spec.substr(scheme.size() + 1);
  if (argument_.empty() && !type_->requiredArgument.empty()) {
    throw UsageError("the target " + scheme +
                     " needs more after a colon: " + std::string(type_->requiredArgument));
  }
  if (!argument_.empty() && !type_->takesArgument) {
    throw UsageError("the target " + scheme + " takes nothing after a colon");
  }
  if (!type_->takesJars && (!options_.jars.empty() || !options_.sparkVersion.empty())) {
    throw UsageError("--jars and --spark-version go with a spark:CLASS target");
  }
  dialect_ = parseDialect(options_.dialect);
  confinement_ = {parseNamespace(options_.within),
                  parsePairs(options_.tableProperties, "--table-property"),
                  options_.unsafeNames || ownsStore()};
}

Target::Kind Target::kind() const { return type_->kind; }

bool Target::ownsStore() const { return type_->ownsStore(argument_); }

Dialect Target::dialect() const {
  const auto chosen = std::ranges::find(type_->dialects, dialect_);
  return chosen == type_->dialects.end() ? type_->dialects.at(0) : *chosen;
}

std::filesystem::path Target::storePath(int number) const {
  // Two levels down, so that not even a name with `..` in it leads out of the scratch folder.
  return (scratch_ ? scratch_->path() : "") / std::to_string(number) / "store";
}

std::filesystem::path Target::newStore() {
  if (!scratch_) {
    scratch_.emplace(type_->scratchContent);
  }
  const std::filesystem::path store = storePath(stores_++);
  std::filesystem::create_directories(store);
  return store;
}

AdapterCommand Target::commandFor(const std::string& argument,
                                  const std::filesystem::path& store) const {
  AdapterCommand command = type_->command(options_, argument, store);
  command.callTimeout = timeout_;
  command.startTimeout = std::max(type_->startTimeout, timeout_);
  return command;
}

std::optional<AdapterCommand> Target::adapterCommand() {
  if (type_->command == nullptr) {
    return std::nullopt;
  }
  return commandFor(argument_, type_->isBridge ? newStore() : "");
}

std::optional<AdapterCommand> Target::reproductionCommand() const {
  if (!type_->isBridge) {
    return std::nullopt;
  }
  // The first store is named so that the bridge can recognise it in recorded locations.
  AdapterCommand command =
      commandFor(withoutNamedSecrets(maskCredentials(argument_), *this), storePath(0));
  command.argv.emplace_back("--reproduce");
  return command;
}

std::unique_ptr<Catalog> Target::open() {
  return openScrubbed(secretsOf(*this), [this]() -> std::unique_ptr<Catalog> {
    if (const std::optional<AdapterCommand> command = adapterCommand()) {
      return std::make_unique<ProcessCatalog>(*command);
    }
    return type_->open(*this);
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

std::string Target::commandLine() const { return shellWord(name()) + flagWords({}); }

std::string Target::shortCommandLine() const {
  const ConfigSource& config = options_.config;
  if (config.file.empty()) {
    return "";
  }
  const bool keepsNamesSafe = !options_.unsafeNames && config.overridden.contains("--unsafe-names");
  return (config.given.contains("--target") ? "" : shellWord(name()) + " ") + "--config " +
         shellWord(config.file) + flagWords(config.given) +
         (keepsNamesSafe ? " --unsafe-names=false" : "");
}

std::string Target::flagWords(const std::set<std::string>& omitted) const {
  std::string line;
  const auto add = [&](const std::string& flag, const std::string& value) {
    if (!value.empty() && !omitted.contains(flag)) {
      line += " " + flag + " " + shellWord(withoutNamedSecrets(value, *this));
    }
  };
  const auto addPairs = [&](const std::string& flag, Properties pairs) {
    Secrets seen;
    maskSecrets(pairs, seen);
    for (const auto& [key, value] : pairs) {
      if (!omitted.contains(flag + " " + key)) {
        line += " " + flag + " " + shellWord(key + "=" + value);
      }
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
  const bool unsafe = options_.unsafeNames && !omitted.contains("--unsafe-names");
  return line + (unsafe ? " --unsafe-names" : "");
}

}  // namespace catspec::cli
