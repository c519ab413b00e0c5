// catspec clean
#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "catspec/cli/commands/commands.h"
#include "catspec/cli/exit_status.h"
#include "catspec/cli/targets/target_table.h"
#include "catspec/model/text.h"
#include "catspec/properties/session/leftovers.h"

namespace catspec::cli {
namespace {

struct CleanArguments {
  TargetOptions target;
  std::vector<std::string> runs;
  bool all = false;
};

/// Opening a file or a folder that is missing would create it.
void requireExistingStore(const Target& target) {
  if (target.type().argumentIsPath && !target.ownsStore() &&
      !std::filesystem::exists(target.argument())) {
    throw UsageError("there is no catalog at " + printable(target.argument()));
  }
}

/// The leftovers of the runs that the user named, or of all runs if they named none.
std::vector<Leftover> leftoversOfRuns(Session& session, const std::vector<std::string>& runs) {
  std::optional<std::vector<Leftover>> leftovers = findLeftovers(session);
  if (!leftovers) {
    throw TargetError(session.options().confinement.within.empty()
                          ? "the catalog does not list its top-level namespaces; if the run had "
                            "--namespace, give it here too"
                          : "the catalog does not list the content of that namespace");
  }
  std::erase_if(*leftovers, [&runs](const Leftover& leftover) {
    return !runs.empty() && std::ranges::count(runs, leftover.run.text()) == 0;
  });
  return std::move(*leftovers);
}

void printByRun(const std::vector<Leftover>& leftovers) {
  std::map<std::string, std::string> linesByRun;
  for (const Leftover& leftover : leftovers) {
    const std::string_view what = leftover.kind == kind::kNamespace ? "namespace"
                                  : leftover.kind == kind::kTable   ? "table"
                                                                    : "view";
    linesByRun[leftover.run.text()] += fmt::format("  {} {}\n", what, show(leftover.path));
  }
  for (const auto& [run, lines] : linesByRun) {
    fmt::print("Run {}\n{}", run, lines);
  }
}

int removeLeftovers(Session& session, const std::vector<Leftover>& leftovers,
                    const std::vector<std::string>& runs) {
  const bool anyName = session.options().confinement.unsafeNames;
  for (const Leftover& leftover : leftovers) {
    if (anyName || !couldEscape(leftover.path.back())) {
      removeLeftover(session, leftover);
    }
  }
  const std::vector<Leftover> left = leftoversOfRuns(session, runs);
  fmt::print("Removed {} of {}.\n", leftovers.size() - std::min(left.size(), leftovers.size()),
             leftovers.size());
  if (left.empty()) {
    return kConforms;
  }
  fmt::print("These are still there. {}\n",
             anyName ? "The catalog would not drop them."
                     : "The catalog would not drop them, or they hold names that need "
                       "--unsafe-names.");
  printByRun(left);
  return kCouldNotCheck;
}

int runClean(const CleanArguments& arguments) {
  for (const std::string& run : arguments.runs) {
    if (!RunId::parse(run)) {
      throw UsageError(inQuotes(run) + " is not the id of a run; without --run, clean lists them");
    }
  }
  Target target(arguments.target);
  requireExistingStore(target);
  try {
    const std::unique_ptr<Catalog> catalog = target.open();
    Session session(*catalog, target.sessionOptions());
    const std::vector<Leftover> leftovers = leftoversOfRuns(session, arguments.runs);
    if (leftovers.empty()) {
      fmt::print("No leftovers.\n");
      return kConforms;
    }
    printByRun(leftovers);
    if (arguments.all || !arguments.runs.empty()) {
      return removeLeftovers(session, leftovers, arguments.runs);
    }
  } catch (const TargetError& error) {
    throw TargetError(target.scrubbed(error.what()));
  }
  fmt::print("Nothing was removed. Add --run ID, or --all if no check is running.\n");
  return kConforms;
}

}  // namespace

void addCleanCommand(CLI::App& app, int& status) {
  auto arguments = std::make_shared<CleanArguments>();
  CLI::App& command = *app.add_subcommand("clean", "List or remove what earlier runs left behind");
  command.add_option("TARGET", arguments->target.spec, "The catalog to clean")
      ->required()
      ->type_name("");
  CLI::Option* const run =
      command.add_option("--run", arguments->runs, "Removes what this run left; may be repeated")
          ->type_name("ID")
          ->allow_extra_args(false);
  command.add_flag("--all", arguments->all, "Removes what any run left, even one that is going on")
      ->excludes(run);
  addTargetFlags(command, arguments->target);
  addScopeFlags(command, arguments->target);
  command.callback([arguments, &status] { status = runClean(*arguments); });
}

}  // namespace catspec::cli
