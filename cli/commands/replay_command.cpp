// catspec replay and catspec shrink
#include <algorithm>

#include "catspec/cli/commands/commands.h"
#include "catspec/cli/commands/trace_runs.h"
#include "catspec/cli/exit_status.h"
#include "catspec/cli/interrupt.h"
#include "catspec/cli/reports/files/profile_file.h"
#include "catspec/cli/reports/publish.h"
#include "catspec/cli/reproductions/reproductions.h"
#include "catspec/cli/reproductions/sql_trials.h"
#include "catspec/model/text.h"
#include "catspec/properties/replay/recorded.h"

namespace catspec::cli {
namespace {

struct ReplayArguments {
  std::vector<std::string> traces;
  TargetOptions target;
  std::string out;
  std::string profile;
  std::optional<Harm> failOn;
  bool shared = false;
  bool noReproductions = false;
};

Report judgeAsRecorded(const ReplayArguments& arguments) {
  RecordedOptions options{.dialect = parseDialect(arguments.target.dialect),
                          .shared = arguments.shared,
                          .shouldStop = isInterrupted};
  if (!arguments.profile.empty()) {
    options.profile = readProfileFile(arguments.profile);
  }
  discardVerdict(arguments.out);
  // Waiting for standard input must end with the first Ctrl-C.
  if (std::ranges::count(arguments.traces, "-") == 0) {
    catchInterrupts();
  }
  const std::vector<std::filesystem::path> paths(arguments.traces.begin(), arguments.traces.end());
  return judgeRecorded(paths, options);
}

Report runOnTarget(const ReplayArguments& arguments, bool shrink, Publication& publication) {
  std::vector<TraceSource> traces;
  for (const std::string& trace : arguments.traces) {
    traces.emplace_back(trace);
  }
  Target target(inDialectOf(traces.front(), arguments.target));
  AgainstOptions options = againstOptionsFor(target);
  options.shrink = shrink;
  if (!arguments.profile.empty()) {
    options.profile = readProfileFile(arguments.profile);
  }
  Report report = runTraces(traces, target, options, publication);
  if (!arguments.noReproductions) {
    addSqlTrials(report, target, options.session);
  }
  if (!publication.folder.empty() && !arguments.noReproductions) {
    addReproductions(report, target);
  }
  return report;
}

int runReplay(const ReplayArguments& arguments) {
  refuseToOverwrite(arguments.traces, arguments.out);
  prepareOutputFolder(arguments.out);
  Publication publication{.folder = arguments.out, .replayed = true};
  Report report = arguments.target.spec.empty() ? judgeAsRecorded(arguments)
                                                : runOnTarget(arguments, false, publication);
  report.failOn(arguments.failOn.value_or(Harm::WrongError));
  publish(report, publication);
  return exitStatusOf(report);
}

bool namesATraceFile(const std::filesystem::path& out) {
  return !std::filesystem::is_directory(out) &&
         (out.extension() == ".jsonl" || out.extension() == ".json" ||
          std::filesystem::exists(out));
}

int runShrink(const ReplayArguments& arguments) {
  refuseToOverwrite(arguments.traces, arguments.out);
  const bool toFile = namesATraceFile(arguments.out);
  Publication publication{.folder = toFile ? "" : arguments.out, .replayed = true};
  prepareOutputFolder(publication.folder);
  Report report = runOnTarget(arguments, true, publication);
  if (report.findings.empty() && report.isConclusive()) {
    report.notes.emplace_back("The trace does not fail on this target: nothing to shrink.");
  } else if (toFile && !report.findings.empty()) {
    const Finding& gravest = report.findings[report.causes().front().findings.front()];
    try {
      writeTrace(arguments.out, gravest.trace);
      report.notes.push_back("The trace of " + std::string(describe(gravest.signature().rule).id) +
                             " is in " + traceName(arguments.out) + ".");
    } catch (const std::system_error& error) {
      report.failure = error.what();
    }
  }
  publish(report, publication);
  return exitStatusOf(report);
}

CLI::Option* addReplayFlags(CLI::App& command, ReplayArguments& arguments) {
  CLI::Option* const against =
      command.add_option("--against", arguments.target.spec, "The catalog to run the calls on")
          ->type_name("TARGET")
          ->check([](const std::string& spec) { return spec.empty() ? "needs a target" : ""; });
  addProfileFlag(command, arguments.profile);
  command
      .add_flag("--no-reproductions", arguments.noReproductions,
                "Writes no stand-alone programs, and tries nothing in SQL")
      ->needs(against);
  addTargetFlags(command, arguments.target);
  addScopeFlags(command, arguments.target);
  for (CLI::Option* const flag : command.get_options()) {
    if ((flag->get_group() == "Target" || flag->get_group() == "Scope") &&
        flag->get_name() != "--dialect") {
      flag->needs(against);
    }
  }
  return against;
}

}  // namespace

void addReplayCommands(CLI::App& app, int& status) {
  auto arguments = std::make_shared<ReplayArguments>();
  CLI::App& replay =
      *app.add_subcommand("replay", "Judge traces as recorded, or run their calls again");
  replay.add_option("TRACE", arguments->traces, "The traces; - is standard input")
      ->required()
      ->type_name("");
  CLI::Option* const against = addReplayFlags(replay, *arguments);
  replay
      .add_flag("--shared", arguments->shared,
                "Others wrote to the catalog meanwhile: what that explains is inconclusive")
      ->excludes(against);
  replay.add_option("--out", arguments->out, "Where to write the reports and each finding's trace")
      ->type_name("DIR");
  addFailOnFlag(replay, arguments->failOn);
  replay.callback([arguments, &status] { status = runReplay(*arguments); });

  CLI::App& shrink = *app.add_subcommand("shrink", "Cut a failing trace down to its core");
  shrink.add_option("TRACE", arguments->traces, "The trace; - is standard input")
      ->required()
      ->type_name("");
  addReplayFlags(shrink, *arguments)->required();
  shrink
      .add_option("--out", arguments->out,
                  "A .jsonl file for the gravest finding, or a folder for all and the reports")
      ->type_name("FILE|DIR");
  shrink.callback([arguments, &status] { status = runShrink(*arguments); });
}

}  // namespace catspec::cli
