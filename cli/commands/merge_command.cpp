// catspec merge
#include <algorithm>

#include "catspec/cli/commands/commands.h"
#include "catspec/cli/exit_status.h"
#include "catspec/cli/known/selection.h"
#include "catspec/cli/reports/merge/comparison.h"
#include "catspec/cli/reports/merge/contract_coverage.h"
#include "catspec/cli/reports/merge/merging.h"

namespace catspec::cli {
namespace {

struct MergeArguments {
  std::vector<std::string> folders;
  std::string out;
  std::optional<Harm> failOn;
  bool partial = false;
  bool requireReached = false;
  bool applicable = false;
  std::vector<std::string> except;
};

std::vector<StoredRun> readEachFolderOnce(const std::vector<std::string>& folders) {
  std::vector<StoredRun> runs;
  for (const std::string& folder : folders) {
    for (StoredRun& run : readOutputFolder(folder)) {
      if (std::ranges::none_of(runs, [&run](const StoredRun& earlier) {
            return std::filesystem::equivalent(earlier.publication.folder, run.publication.folder);
          })) {
        runs.push_back(std::move(run));
      }
    }
  }
  return runs;
}

int runMerge(const MergeArguments& arguments) {
  const CoverageDemand demand{arguments.applicable, rulesMatching(arguments.except, "--except")};
  // All is read before anything is written, since --out may be one of the inputs.
  std::vector<StoredRun> catalogs =
      mergeByCatalog(readEachFolderOnce(arguments.folders),
                     arguments.partial ? MissingShards::Note : MissingShards::Fail);
  for (StoredRun& catalog : catalogs) {
    if (arguments.failOn) {
      catalog.report.failOn(*arguments.failOn);
    }
  }
  if (catalogs.size() > 1) {
    publishComparison(catalogs, arguments.out);
  } else {
    catalogs.front().publication.folder = arguments.out;
    publish(catalogs.front().report, catalogs.front().publication);
  }
  if (!arguments.out.empty()) {
    writeCoverageFiles(catalogs, arguments.out);
  }
  if (arguments.requireReached && !holdToCoverage(catalogs, demand)) {
    return kCouldNotCheck;
  }
  return exitStatusOf(catalogs);
}

}  // namespace

void addMergeCommand(CLI::App& app, int& status) {
  auto arguments = std::make_shared<MergeArguments>();
  CLI::App& command = *app.add_subcommand(
      "merge", "Join runs on one catalog into one report, or compare several catalogs");
  command.add_option("DIR", arguments->folders, "Folders that --out made")
      ->required()
      ->type_name("");
  command.add_option("--out", arguments->out, "Where to write the reports; may be one of the DIRs")
      ->type_name("DIR");
  command.add_flag("--partial", arguments->partial, "Missing shards get a note, and fail nothing");
  addFailOnFlag(command, arguments->failOn);
  constexpr const char* kGroup = "Contract coverage";
  CLI::Option* const require =
      command
          .add_flag("--require-reached", arguments->requireReached,
                    "Ends with status 2 if some rule was reached on no catalog")
          ->group(kGroup);
  command
      .add_flag("--applicable", arguments->applicable,
                "Requires only the rules that apply to one of the catalogs")
      ->needs(require)
      ->group(kGroup);
  command.add_option("--except", arguments->except, "Does not require these rules: ids or globs")
      ->type_name("LIST")
      ->allow_extra_args(false)
      ->delimiter(',')
      ->needs(require)
      ->group(kGroup);
  command.callback([arguments, &status] { status = runMerge(*arguments); });
}

}  // namespace catspec::cli
