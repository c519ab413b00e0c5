#include "catspec/cli/config/config_flag.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <map>

#include "catspec/cli/config/config_file.h"
#include "catspec/cli/config/variables.h"
#include "catspec/cli/targets/target_table.h"
#include "catspec/model/contract/printable.h"
#include "catspec/traces/codec/secrets.h"

namespace catspec::cli {
namespace {

constexpr std::string_view kTargetKey = "target";
constexpr std::string_view kEnvironmentKey = "env";

/// `FILE:LINE` for each flag that this process has from a file, by the word that messages use.
std::map<std::string, std::string>& configuredPlaces() {
  static std::map<std::string, std::string> places;
  return places;
}

/// A command's flags by their keys. It is empty for a command that takes no target.
std::map<std::string, CLI::Option*, std::less<>> flagsByKey(CLI::App& command) {
  std::map<std::string, CLI::Option*, std::less<>> flags;
  if (command.get_option_no_throw("--config") == nullptr) {
    return flags;
  }
  for (CLI::Option* const flag : command.get_options()) {
    const std::string& name = flag->get_single_name();
    if (name == "TARGET" || name == "against") {
      flags.emplace(kTargetKey, flag);
    } else if (flag->nonpositional() && name != "help" && name != "config") {
      flags.emplace(name, flag);
    }
  }
  return flags;
}

/// An entry whose key is known.
struct KnownEntry {
  ConfigEntry entry;
  /// The command whose table it is in; null at the top.
  CLI::App* command = nullptr;
  std::string key;
  /// What follows the key in its path, with dots: the K of a pair.
  std::string member;

  [[nodiscard]] std::size_t line() const { return entry.path.back().line; }
};

class ConfigApplier {
 public:
  ConfigApplier(CLI::App& command, TargetOptions& options, std::filesystem::path file)
      : command_(command), options_(options), file_(std::move(file)), flags_(flagsByKey(command)) {}

  void apply() {
    const std::vector<ConfigEntry> entries = readConfigFile(file_);
    for (const auto& [key, flag] : flags_) {
      typed_[key] = flag->results();
    }
    // A command's own table wins over the top. `out` goes first, so that the verdict of an earlier
    // run is discarded whatever else is wrong.
    std::vector<KnownEntry> ours;
    for (const ConfigEntry& entry : entries) {
      if (KnownEntry known = split(entry); concernsUs(known)) {
        ours.push_back(std::move(known));
      }
    }
    std::ranges::stable_sort(ours, {}, [](const KnownEntry& it) {
      return std::pair(it.key != "out", it.command != nullptr);
    });
    const auto rest = std::ranges::find_if(ours, [](const auto& it) { return it.key != "out"; });
    std::for_each(ours.begin(), rest, [this](const KnownEntry& it) { take(it); });
    for (const ConfigEntry& entry : entries) {
      requireKnownKey(entry);
    }
    std::for_each(rest, ours.end(), [this](const KnownEntry& it) { take(it); });
    for (const auto& [name, value] : environment_) {
      setenv(name.c_str(), value.c_str(), 1);
    }
    if (flags_.at(std::string(kTargetKey))->empty()) {
      throw configError(file_, 1,
                        "there is no `target` above the first table, nor on the command line");
    }
    // A pipe cannot be named again in a report's command.
    options_.config.file = std::filesystem::is_regular_file(file_) ? file_.string() : "";
  }

 private:
  [[nodiscard]] std::vector<CLI::App*> commands() const {
    return command_.get_parent()->get_subcommands(
        [](CLI::App* command) { return !flagsByKey(*command).empty(); });
  }

  [[nodiscard]] KnownEntry split(const ConfigEntry& entry) const {
    KnownEntry known{.entry = entry};
    for (CLI::App* const command : commands()) {
      if (entry.path.size() > 1 && command->get_name() == entry.path.front().name) {
        known.command = command;
      }
    }
    const std::size_t level = known.command == nullptr ? 0 : 1;
    known.key = entry.path[level].name;
    for (std::size_t below = level + 1; below < entry.path.size(); ++below) {
      known.member += (below == level + 1 ? "" : ".") + entry.path[below].name;
    }
    return known;
  }

  /// The --out of any other command would take the place of the reports of `check`.
  [[nodiscard]] bool concernsUs(const KnownEntry& known) const {
    const bool addressed = known.command == nullptr
                               ? known.key != "out" || command_.get_name() == "check"
                               : known.command == &command_;
    return addressed && (flags_.contains(known.key) || known.key == kEnvironmentKey);
  }

  /// The keys of other commands are held to theirs, so that any command finds a misspelling.
  void requireKnownKey(const ConfigEntry& entry) const {
    const KnownEntry known = split(entry);
    std::vector<std::string> keys{std::string(kEnvironmentKey), "catspec"};
    for (CLI::App* const command : commands()) {
      if (known.command == nullptr && !known.member.empty()) {
        keys.push_back(command->get_name());
      }
      if (known.command == nullptr || known.command == command) {
        for (const auto& [key, flag] : flagsByKey(*command)) {
          keys.push_back(key);
        }
      }
    }
    if (known.key == "catspec" || std::ranges::count(keys, known.key) == 0) {
      const std::vector<std::string_view> names(keys.begin(), keys.end());
      throw configError(file_, entry.path[known.command == nullptr ? 0 : 1].line,
                        unknownNameMessage("key", known.key, names));
    }
  }

  void take(const KnownEntry& known) {
    try {
      if (known.key == kEnvironmentKey) {
        takeVariable(known);
      } else if (flags_.at(known.key)->get_type_name() == "K=V") {
        takePairs(known);
      } else {
        takeValues(known);
      }
    } catch (const UsageError& error) {
      throw configError(file_, known.line(), error.what());
    } catch (const CLI::ParseError& error) {
      const std::string cause = scrubSecrets(
          error.what(), {options_.config.secrets.begin(), options_.config.secrets.end()});
      throw configError(file_, known.line(), printable(cause));
    }
  }

  void takeVariable(const KnownEntry& known) {
    if (known.member.empty() || known.member.contains('=') || known.entry.isList) {
      throw UsageError("`env` is a table of NAME = \"value\"");
    }
    std::string value = withVariables(known.entry.values.front(), options_.config.secrets);
    environment_[known.member] = std::move(value);
  }

  /// Pairs are merged key by key.
  void takePairs(const KnownEntry& known) {
    std::vector<std::string> pairs = known.entry.values;
    if (!known.member.empty()) {
      requireNoMisplacedKey(known);
      pairs = {known.member + "=" + CLI::detail::join(known.entry.values, ",")};
    }
    const CLI::results_t& typed = typed_.at(known.key);
    CLI::results_t all = flags_.at(known.key)->results();
    for (std::string& pair : pairs) {
      if (!pair.contains('=') || known.member.contains('=')) {
        throw UsageError(fmt::format("`{}` is a table of KEY = \"value\"", known.key));
      }
      const std::string key = pair.substr(0, pair.find('='));
      if (std::ranges::any_of(typed, [&](const auto& it) { return it.starts_with(key + "="); })) {
        continue;
      }
      const std::size_t before = options_.config.secrets.size();
      all.push_back(withVariables(pair, options_.config.secrets));
      if (options_.config.secrets.size() > before) {
        declareSecretKey(key);
      }
      options_.config.given.insert("--" + known.key + " " + key);
    }
    give(known, all);
  }

  /// In TOML, a key that is written below `[conf]` belongs to that table, where a catalog would
  /// ignore it.
  void requireNoMisplacedKey(const KnownEntry& known) const {
    constexpr auto kAlsoOptionsOfCatalogs =
        std::to_array<std::string_view>({"clients", "dialect", "namespace", "profile", "timeout"});
    if (flags_.contains(known.member) &&
        std::ranges::count(kAlsoOptionsOfCatalogs, known.member) == 0) {
      throw UsageError(
          fmt::format("`{0}` stands below [{1}], so it would go to the catalog; move it above the "
                      "first table, or else write {1} = [\"{0}=VALUE\"]",
                      known.member, known.key));
    }
  }

  void takeValues(const KnownEntry& known) {
    const CLI::Option& flag = *flags_.at(known.key);
    if (!known.member.empty()) {
      throw UsageError(fmt::format("`{}` takes a value, not a table", known.key));
    }
    if (known.entry.isList && flag.get_expected_max() <= 1) {
      throw UsageError(fmt::format("`{}` takes one value, not a list", known.key));
    }
    if (!typed_.at(known.key).empty()) {
      options_.config.overridden.insert("--" + known.key);
      return;
    }
    CLI::results_t values;
    for (const std::string& value : known.entry.values) {
      values.push_back(resolved(known.key, value));
    }
    if (flag.get_expected_min() == 0) {
      if (values.front() != "true" && values.front() != "false") {
        throw UsageError(fmt::format("`{}` is true or false", known.key));
      }
      std::erase(values, "false");
    }
    options_.config.given.insert("--" + known.key);
    give(known, values);
  }

  void give(const KnownEntry& known, const CLI::results_t& values) {
    CLI::Option& flag = *flags_.at(known.key);
    flag.clear();
    if (!values.empty()) {
      flag.add_result(values)->run_callback();
    }
    // Pairs stand on many lines.
    if (known.member.empty()) {
      configuredPlaces()[(known.key == kTargetKey ? "" : "--") + known.key] =
          configPlace(file_, known.line());
    }
  }

  /// A value with its variables filled in, and its paths taken from the file's folder.
  std::string resolved(const std::string& key, const std::string& value) {
    // The shell fills in its own variables, and takes their values as text.
    if (key == kTargetKey && value.starts_with("exec:")) {
      return value;
    }
    std::string text = withVariables(value, options_.config.secrets);
    const std::string type = flags_.at(key)->get_type_name();
    if (key == kTargetKey) {
      const std::size_t colon = text.find(':');
      if (targetTypeOf(text).takesPath && colon != std::string::npos) {
        return text.substr(0, colon + 1) + located(text.substr(colon + 1));
      }
    } else if (key == "jars") {
      return CLI::detail::join(
          CLI::detail::split(text, ','),
          [this](const std::string& it) { return it.contains(':') ? it : located(it); }, ",");
    } else if (type.starts_with("FILE") || type.starts_with("DIR") || type.starts_with("TRACE")) {
      return located(text);
    }
    return text;
  }

  [[nodiscard]] std::string located(const std::string& path) const {
    const char* const home = std::getenv("HOME");
    if (path.starts_with("~/") && home != nullptr) {
      return home + path.substr(1);
    }
    const bool asWritten = path.empty() || path == "-" || path.contains("://") ||
                           !std::filesystem::is_regular_file(file_);
    return asWritten ? path : (file_.parent_path() / path).string();
  }

  CLI::App& command_;
  TargetOptions& options_;
  std::filesystem::path file_;
  std::map<std::string, CLI::Option*, std::less<>> flags_;
  /// What the command line gave each flag.
  std::map<std::string, CLI::results_t> typed_;
  /// Set last, so that every value sees the same environment.
  Properties environment_;
};

}  // namespace

CLI::Option* addConfigFlag(CLI::App& command, TargetOptions& options) {
  const auto take = [&command, &options](const std::string& file) {
    if (file.empty() || file == "-") {
      throw UsageError("--config takes the name of a file");
    }
    if (command.get_help_ptr()->empty()) {
      ConfigApplier(command, options, file).apply();
    }
  };
  return command
      .add_option_function<std::string>("--config", take,
                                        "A TOML file with the target and any flags; flags win")
      ->type_name("FILE");
}

std::string whereConfigured(std::string_view message) {
  std::string lines;
  for (const auto& [word, place] : configuredPlaces()) {
    const std::size_t at = message.find(word);
    if (at == std::string_view::npos) {
      continue;
    }
    const std::string_view after = message.substr(at + word.size(), 1);
    if (after.empty() ||
        (std::isalpha(static_cast<unsigned char>(after[0])) == 0 && after != "-")) {
      lines += fmt::format("{}: {} is set here\n", place, word);
    }
  }
  return lines;
}

}  // namespace catspec::cli
