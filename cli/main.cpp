// The catspec command.
#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <iostream>
#include <system_error>

#include "catspec/cli/commands/commands.h"
#include "catspec/cli/commands/last_resort.h"
#include "catspec/cli/config/config_flag.h"
#include "catspec/cli/exit_status.h"
#include "catspec/cli/reports/publish.h"
#include "catspec/cli/targets/target_table.h"
#include "catspec/model/contract/printable.h"

namespace {

std::string helpFooter() {
  std::string footer = "Targets:\n";
  for (const catspec::cli::TargetType& type : catspec::cli::targetTypes()) {
    footer += fmt::format("  {:<30} {}\n", type.usage, type.summary);
  }
  return footer + "\nExit status: 0 conforms, 1 deviates, 2 could not check.";
}

bool isWithin(const std::filesystem::path& path, const std::filesystem::path& folder) {
  std::error_code missing;
  const std::filesystem::path relative = std::filesystem::relative(path, folder, missing);
  return std::filesystem::exists(path, missing) && !relative.empty() && *relative.begin() != "..";
}

/// A command that failed before it began must not leave an earlier run's verdict in its --out
/// either, unless that is where its input is.
void discardVerdictOf(const CLI::App& command) {
  const CLI::Option* const out = command.get_option_no_throw("--out");
  if (out == nullptr || out->results().empty()) {
    return;
  }
  const std::filesystem::path folder = out->results().back();
  const auto isInput = [&](const std::string& path) {
    return isWithin(path, folder / "findings") || isWithin(folder / "report.json", path);
  };
  if (std::ranges::none_of(command.get_options(), [&](const CLI::Option* option) {
        return option != out && std::ranges::any_of(option->results(), isInput);
      })) {
    catspec::cli::discardVerdict(folder);
  }
}

/// A stray word may be a secret that lost its key or its quotes, so only flags are named.
void printStrayArguments(const CLI::App& app) {
  std::cerr << "catspec: some arguments were not expected:";
  for (const std::string& word : app.remaining(true)) {
    const bool named = word.starts_with("--") || app.get_subcommands().empty();
    std::cerr << ' '
              << (named ? catspec::printable(word.substr(0, word.find_first_of("= "))) : "***");
  }
  std::cerr << "\nRun with --help for more information.\n";
}

/// Throws std::system_error if anything that was printed is lost.
void flushOutput() {
  if (!std::cout.flush() || std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
  }
}

int run(int argc, char** argv) {
  using namespace catspec::cli;
  int status = kCouldNotCheck;
  CLI::App app("Finds where a lakehouse catalog breaks the catalog contract.", "catspec");
  app.set_version_flag("--version", "catspec " CATSPEC_VERSION);
  app.require_subcommand(0, 1);
  addCheckCommand(app, status);
  addReplayCommands(app, status);
  addRecordCommand(app, status);
  addMigrateCommand(app, status);
  addServeCommand(app, status);
  addCleanCommand(app, status);
  addExploreCommand(app, status);
  addMergeCommand(app, status);
  addRulesCommands(app, status);
  app.footer(helpFooter());
  try {
    app.parse(argc, argv);
    if (app.get_subcommands().empty()) {
      std::cerr << app.help();
    }
    return status;
  } catch (const CLI::ExtrasError&) {
    printStrayArguments(app);
  } catch (const CLI::ParseError& error) {
    if (app.exit(error) == 0) {
      return 0;
    }
    std::cerr << whereConfigured(error.what());
  } catch (const std::exception& error) {
    // Then that is the cause, and the reports are this run's.
    flushOutput();
    std::cerr << "catspec: " << causeOf(error) << '\n' << whereConfigured(error.what());
  }
  for (const CLI::App* const command : app.get_subcommands()) {
    discardVerdictOf(*command);
  }
  return kCouldNotCheck;
}

}  // namespace

int main(int argc, char** argv) {
  using namespace catspec::cli;
  try {
    installLastResort();
    const int status = run(argc, argv);
    flushOutput();
    return status;
  } catch (const std::exception& error) {
    std::cerr << "catspec: " << causeOf(error) << '\n';
    return kCouldNotCheck;
  }
}
