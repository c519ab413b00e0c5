#include "catspec/cli/config/config_flag.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <map>
#include <set>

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

/// A command's flags by their keys.
using FlagsByKey = std::map<std::string, CLI::Option*>;

FlagsByKey flagsOf(CLI::App& command) {
  FlagsByKey flags;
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

/// The flags of each command that takes a config file, by its name.
std::map<std::string, FlagsByKey> flagsByCommand(CLI::App& app) {
  std::map<std::string, FlagsByKey> flags;
  for (CLI::App* const command : app.get_subcommands(
           [](CLI::App* it) { return it->get_option_no_throw("--config") != nullptr; })) {
    flags[command->get_name()] = flagsOf(*command);
  }
  return flags;
}

/// An entry with its path taken apart.
struct Setting {
  ConfigEntry entry;
  /// The command whose table it is in; empty at the top.
  std::string command;
  std::string key;
  /// What follows the key in its path, with dots: the K of a pair.
  std::string member;

  [[nodiscard]] std::size_t line() const { return entry.path.back().line; }
};

class ConfigApplier {
 public:
  ConfigApplier(CLI::App& command, TargetOptions& options, std::filesystem::path file)
      : command_(command.get_name()),
        options_(options),
        file_(std::move(file)),
        everyCommand_(flagsByCommand(*command.get_parent())),
        flags_(everyCommand_.at(command_)) {}

  void apply() {
    std::vector<Setting> all;
    for (ConfigEntry& entry : readConfigFile(file_)) {
      all.push_back(settingOf(std::move(entry)));
    }
    for (const auto& [key, flag] : flags_) {
      typed_[key] = flag->results();
    }
    const std::vector<Setting> ours = inForce(all);
    // `out` goes first, so that the verdict of an earlier run is discarded whatever else is wrong.
    for (const Setting& setting : ours) {
      if (setting.key == "out") {
        take(setting);
      }
    }
    for (const Setting& setting : all) {
      requireKnownKey(setting);
    }
    for (const Setting& setting : ours) {
      if (setting.key != "out") {
        take(setting);
      }
    }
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
  [[nodiscard]] Setting settingOf(ConfigEntry entry) const {
    const std::vector<ConfigKey>& path = entry.path;
    const bool isOfACommand = path.size() > 1 && everyCommand_.contains(path.front().name);
    const std::size_t level = isOfACommand ? 1 : 0;
    Setting setting{.command = isOfACommand ? path.front().name : "", .key = path[level].name};
    for (std::size_t below = level + 1; below < path.size(); ++below) {
      setting.member += (below == level + 1 ? "" : ".") + path[below].name;
    }
    setting.entry = std::move(entry);
    return setting;
  }

  /// The --out of any other command would take the place of the reports of `check`.
  [[nodiscard]] bool concernsUs(const Setting& setting) const {
    const bool addressed = setting.command.empty() ? setting.key != "out" || command_ == "check"
                                                   : setting.command == command_;
    return addressed && (flags_.contains(setting.key) || setting.key == kEnvironmentKey);
  }

  [[nodiscard]] bool takesPairs(const std::string& key) const {
    return flags_.contains(key) && flags_.at(key)->get_type_name() == "K=V";
  }

  /// The settings of this command. Its own table takes the place of the same key at the top, except
  /// that lists of pairs add up, with its own last.
  [[nodiscard]] std::vector<Setting> inForce(const std::vector<Setting>& all) const {
    std::set<std::pair<std::string, std::string>> own;
    for (const Setting& setting : all) {
      if (setting.command == command_ && !(setting.member.empty() && takesPairs(setting.key))) {
        own.emplace(setting.key, setting.member);
      }
    }
    std::vector<Setting> ours;
    std::ranges::copy_if(all, std::back_inserter(ours), [&](const Setting& it) {
      return concernsUs(it) && !(it.command.empty() && own.contains({it.key, it.member}));
    });
    std::ranges::stable_partition(ours, [](const Setting& it) { return it.command.empty(); });
    return ours;
  }

  /// The keys of other commands are held to theirs, so that any command finds a misspelling.
  void requireKnownKey(const Setting& setting) const {
    const bool isAtTheTop = setting.command.empty();
    std::vector<std::string_view> keys{kEnvironmentKey, "catspec"};
    for (const auto& [command, flags] : everyCommand_) {
      if (isAtTheTop && !setting.member.empty()) {
        keys.push_back(command);
      }
      if (isAtTheTop || setting.command == command) {
        for (const auto& [key, flag] : flags) {
          keys.push_back(key);
        }
      }
    }
    if (setting.key == "catspec" || std::ranges::count(keys, setting.key) == 0) {
      throw configError(file_, setting.entry.path[isAtTheTop ? 0 : 1].line,
                        unknownNameMessage("key", setting.key, keys));
    }
  }

  void take(const Setting& setting) {
    try {
      if (setting.key == kEnvironmentKey) {
        takeVariable(setting);
      } else if (takesPairs(setting.key)) {
        takePairs(setting);
      } else {
        takeValues(setting);
      }
    } catch (const UsageError& error) {
      throw configError(file_, setting.line(), error.what());
    } catch (const CLI::ParseError& error) {
      const std::string cause = scrubSecrets(
          error.what(), {options_.config.secrets.begin(), options_.config.secrets.end()});
      throw configError(file_, setting.line(), printable(cause));
    }
  }

  void takeVariable(const Setting& setting) {
    if (setting.member.empty() || setting.member.contains('=') || setting.entry.isList) {
      throw UsageError("`env` is a table of NAME = \"value\"");
    }
    std::string value = withVariables(setting.entry.values.front(), options_.config.secrets);
    environment_[setting.member] = std::move(value);
  }

  /// Pairs are merged key by key.
  void takePairs(const Setting& setting) {
    std::vector<std::string> pairs = setting.entry.values;
    if (!setting.member.empty()) {
      requireNoMisplacedKey(setting);
      pairs = {setting.member + "=" + CLI::detail::join(setting.entry.values, ",")};
    }
    const CLI::results_t& typed = typed_.at(setting.key);
    CLI::results_t all = flags_.at(setting.key)->results();
    for (std::string& pair : pairs) {
      if (!pair.contains('=') || setting.member.contains('=')) {
        throw UsageError(fmt::format("`{}` is a table of KEY = \"value\"", setting.key));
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
      options_.config.given.insert("--" + setting.key + " " + key);
    }
    give(setting, all);
  }

  /// In TOML, a key that is written below `[conf]` belongs to that table, where a catalog would
  /// ignore it.
  void requireNoMisplacedKey(const Setting& setting) const {
    constexpr auto kAlsoOptionsOfCatalogs =
        std::to_array<std::string_view>({"clients", "dialect", "namespace", "profile", "timeout"});
    if (flags_.contains(setting.member) &&
        std::ranges::count(kAlsoOptionsOfCatalogs, setting.member) == 0) {
      throw UsageError(
          fmt::format("`{0}` stands below [{1}], so it would go to the catalog; move it above the "
                      "first table, or else write {1} = [\"{0}=VALUE\"]",
                      setting.member, setting.key));
    }
  }

  void takeValues(const Setting& setting) {
    const CLI::Option& flag = *flags_.at(setting.key);
    if (!setting.member.empty()) {
      throw UsageError(fmt::format("`{}` takes a value, not a table", setting.key));
    }
    if (setting.entry.isList && flag.get_expected_max() <= 1) {
      throw UsageError(fmt::format("`{}` takes one value, not a list", setting.key));
    }
    if (!typed_.at(setting.key).empty()) {
      options_.config.overridden.insert("--" + setting.key);
      return;
    }
    CLI::results_t values;
    for (const std::string& value : setting.entry.values) {
      values.push_back(resolved(setting.key, value));
    }
    if (flag.get_expected_min() == 0) {
      if (values.front() != "true" && values.front() != "false") {
        throw UsageError(fmt::format("`{}` is true or false", setting.key));
      }
      std::erase(values, "false");
    }
    options_.config.given.insert("--" + setting.key);
    give(setting, values);
  }

  void give(const Setting& setting, const CLI::results_t& values) {
    CLI::Option& flag = *flags_.at(setting.key);
    flag.clear();
    if (!values.empty()) {
      flag.add_result(values)->run_callback();
    }
    // Pairs stand on many lines.
    if (setting.member.empty()) {
      configuredPlaces()[(setting.key == kTargetKey ? "" : "--") + setting.key] =
          configPlace(file_, setting.line());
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

  std::string command_;
  TargetOptions& options_;
  std::filesystem::path file_;
  std::map<std::string, FlagsByKey> everyCommand_;
  FlagsByKey flags_;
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
