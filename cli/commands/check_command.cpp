// catspec check
#include <iostream>
#include <limits>
#include <thread>

#include "catspec/cli/commands/commands.h"
#include "catspec/cli/commands/race_flags.h"
#include "catspec/cli/exit_status.h"
#include "catspec/cli/interrupt.h"
#include "catspec/cli/known/baseline.h"
#include "catspec/cli/known/selection.h"
#include "catspec/cli/reports/files/profile_file.h"
#include "catspec/cli/reports/publish.h"
#include "catspec/cli/reports/terminal/progress_line.h"
#include "catspec/cli/reproductions/reproductions.h"
#include "catspec/cli/reproductions/sql_trials.h"
#include "catspec/model/text.h"
#include "catspec/properties/check.h"

namespace catspec::cli {
namespace {

constexpr unsigned kMostJobs = 256;
/// A rare fault that the file lacks fails the first run that meets it, so writing searches longer.
constexpr std::uint64_t kLongerToWriteKnown = 3;

struct CheckArguments {
  TargetOptions target;
  std::uint64_t seed = 1;
  std::optional<std::uint64_t> calls;
  std::string time;
  std::string out;
  std::string profile;
  unsigned jobs = 1;
  std::string shard;
  RaceFlags races;
  std::string known;
  std::string writeKnown;
  std::vector<std::string> rules;
  std::vector<std::string> skip;
  std::optional<Harm> failOn;
  bool noReproductions = false;
};

void readShard(const std::string& text, CheckOptions& options) {
  char slash = 0;
  long index = 0;
  long count = 0;
  std::istringstream in(text);
  if (!(in >> index >> slash >> count) || slash != '/' || !in.eof() || index < 1 || index > count ||
      count > kMostShards) {
    throw UsageError("--shard takes I/N with I from 1 to N, such as 2/4, not " + inQuotes(text));
  }
  options.shard = static_cast<unsigned>(index - 1);
  options.shards = static_cast<unsigned>(count);
}

CheckOptions checkOptions(const CheckArguments& arguments, const Target& target) {
  CheckOptions options{.seed = arguments.seed, .session = target.sessionOptions()};
  options.session.shouldStop = isInterrupted;
  if (!arguments.writeKnown.empty()) {
    options.calls *= kLongerToWriteKnown;
  }
  if (!arguments.time.empty()) {
    options.time = parseDuration(arguments.time, "--time");
    options.calls = std::numeric_limits<std::uint64_t>::max();
  }
  options.calls = arguments.calls.value_or(options.calls);
  options.jobs =
      arguments.jobs != 0 ? arguments.jobs : std::max(1U, std::thread::hardware_concurrency());
  if (!arguments.shard.empty()) {
    readShard(arguments.shard, options);
  }
  if (!arguments.profile.empty()) {
    options.profile = readProfileFile(arguments.profile);
  }
  return options;
}

int runCheck(const CheckArguments& arguments) {
  Target target(arguments.target);
  CheckOptions options = checkOptions(arguments, target);
  const RuleSet skipped = skippedRules(arguments.rules, arguments.skip);
  prepareOutputFolder(arguments.out);
  discardVerdict(arguments.out);
  Baseline baseline(arguments.known, arguments.writeKnown);
  const bool reproduces = !arguments.out.empty() && !arguments.noReproductions;
  const auto each = reproduces ? timeForReproduction(target) : std::chrono::milliseconds();
  options.timeAfterwards = [&](std::size_t findings, std::chrono::milliseconds startUp) {
    return baseline.timeNeeded(options.time.value_or(std::chrono::milliseconds()), startUp) +
           each * static_cast<std::int64_t>(findings) +
           timeForSqlTrials(target, arguments.noReproductions ? 0 : findings, startUp);
  };
  const CatalogFactory open = [&target] { return target.open(); };
  catchInterrupts();
  Report report;
  {
    ProgressLine progress(
        target.name(), options.session.run.text(),
        arguments.time.empty() || arguments.calls ? options.calls / options.shards : 0,
        options.time);
    options.onProgress = [&progress](const Progress& now) { progress.show(now); };
    if (!options.time) {
      options.onPace = [&](auto perCall) { progress.forecast(perCall, options.jobs); };
    }
    report = arguments.races.check(target, options);
  }
  report.target = target.name();
  report.skipped = skipped;
  baseline.settle(report, open, options, arguments.failOn.value_or(Harm::WrongError));
  requireATestedRule(report);
  if (report.failure) {
    report.failure = target.scrubbed(*report.failure);
  }
  // If the time runs out, the order of the causes matters more than their programs.
  if (!arguments.noReproductions) {
    addSqlTrials(report, target, options.session);
  }
  if (reproduces) {
    addReproductions(report, target);
  }
  Publication publication{.folder = arguments.out,
                          .against = target.commandLine(),
                          .showsKnownInFull = !arguments.writeKnown.empty()};
  publication.configured = target.shortCommandLine();
  if (!arguments.shard.empty()) {
    publication.shard = Shard{options.shard + 1, options.shards};
  }
  publish(report, publication);
  return exitStatusOf(report);
}

void addAcceptanceFlags(CLI::App& command, CheckArguments& arguments) {
  const auto add = [&](const char* name, auto& value, const char* type, const char* description) {
    return command.add_option(name, value, description)
        ->type_name(type)
        ->allow_extra_args(false)
        ->group("What counts");
  };
  add("--known", arguments.known, "FILE", "Accepted deviations, and what must keep working")
      ->check(notEmpty());
  add("--write-known", arguments.writeKnown, "FILE",
      "Writes such a file from this run, keeping the reasons in it")
      ->check(notEmpty());
  add("--rules", arguments.rules, "LIST", "Only these rules: ids or globs, such as 'view.*'")
      ->delimiter(',')
      ->check(notEmpty());
  add("--skip", arguments.skip, "LIST", "Not these rules")->delimiter(',');
  addFailOnFlag(command, arguments.failOn)->group("What counts");
}

}  // namespace

void addCheckCommand(CLI::App& app, int& status) {
  auto arguments = std::make_shared<CheckArguments>();
  CLI::App& command = *app.add_subcommand("check", "Find where a catalog breaks the contract");
  const CLI::Validator notNegative(
      [](const std::string& text) { return text.starts_with('-') ? "must not be negative" : ""; },
      "");
  command.add_option("TARGET", arguments->target.spec, "The catalog to check")
      ->required()
      ->type_name("");
  command.add_option("--seed", arguments->seed, "One seed gives one run (default 1)")
      ->type_name("N")
      ->check(notNegative);
  command
      .add_option("--calls", arguments->calls,
                  "Bounds the search (default 20000, or 60000 with --write-known); probing and "
                  "shrinking come on top")
      ->type_name("N")
      ->check(notNegative);
  command
      .add_option("--time", arguments->time,
                  "Ends the whole run within this time; then --calls has no default")
      ->type_name("60s");
  command
      .add_option("--out", arguments->out, "Where to write the reports and each finding's trace")
      ->type_name("DIR");
  addProfileFlag(command, arguments->profile);
  command
      .add_option("--jobs", arguments->jobs,
                  "Clients that search side by side; 0 is one for each core")
      ->type_name("N")
      ->check(CLI::Range(0U, kMostJobs).description(""));
  command
      .add_option("--shard", arguments->shard,
                  "Runs part I of a campaign of N, for merge to put together")
      ->type_name("I/N");
  command.add_flag("--no-reproductions", arguments->noReproductions,
                   "Writes no stand-alone program for a finding, and tries none in SQL");
  arguments->races.addTo(command);
  addAcceptanceFlags(command, *arguments);
  addTargetFlags(command, arguments->target);
  addScopeFlags(command, arguments->target);
  command.callback([arguments, &status] { status = runCheck(*arguments); });
}

}  // namespace catspec::cli
