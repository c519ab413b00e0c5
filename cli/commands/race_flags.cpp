#include "catspec/cli/commands/race_flags.h"

#include <algorithm>

#include "catspec/cli/exit_status.h"
#include "catspec/cli/targets/target_secrets.h"
#include "catspec/cli/targets/target_table.h"
#include "catspec/impls/process/process_catalog.h"

namespace catspec::cli {
namespace {

constexpr unsigned kMostClients = 64;
constexpr std::uint64_t kMostRounds = 1'000'000'000;
/// How long the kills go on unless the user says, since a catalog may take seconds to start.
constexpr std::chrono::seconds kUsualCrashTime{120};

/// This program, serving a built-in target. Unless the user named a store, it is in `scratch`.
AdapterCommand serveCommand(const Target& target, std::optional<ScratchFolder>& scratch) {
  const TargetOptions& options = target.options();
  AdapterCommand command{.argv = {options.spec}};
  if (target.ownsStore()) {
    command.argv = target.type().serveArguments(options.spec, scratch.emplace().path());
  }
  command.argv.insert(command.argv.begin(),
                      {std::filesystem::read_symlink("/proc/self/exe"), "serve"});
  if (!options.dialect.empty()) {
    command.argv.insert(command.argv.end(), {"--dialect", options.dialect});
  }
  command.callTimeout = command.startTimeout = target.timeout();
  return command;
}

/// A target that has secrets opens behind a ScrubbedCatalog.
ProcessCatalog& processOf(Catalog& catalog) {
  const auto* const scrubbed = dynamic_cast<ScrubbedCatalog*>(&catalog);
  return dynamic_cast<ProcessCatalog&>(scrubbed == nullptr ? catalog : scrubbed->inner());
}

CrashOptions crashOptions(Target& target, std::optional<ScratchFolder>& scratch) {
  const TargetType& type = target.type();
  if (!type.crashRefusal.empty() &&
      std::ranges::count(target.options().conf, type.durableConf) == 0) {
    std::string message(type.crashRefusal);
    if (!type.durableConf.empty()) {
      message += "; if this catalog has one, give --conf " + std::string(type.durableConf);
    }
    throw UsageError(message);
  }
  CrashOptions crash{.kill = [](Catalog& catalog) { processOf(catalog).kill(); },
                     .restart = [](Catalog& catalog) { processOf(catalog).restart(); }};
  if (type.serveArguments != nullptr) {
    crash.open = [command = serveCommand(target, scratch)] {
      return std::make_unique<ProcessCatalog>(command);
    };
  }
  return crash;
}

/// Says how to see a finding again that running its trace in turn need not show.
void addRerunHint(Finding& finding, const Target& target, const CheckOptions& options) {
  const Choice needs = describe(finding.signature().rule).needs;
  if (needs == Choice::ConcurrentClients || needs == Choice::DurableStore) {
    finding.hint +=
        std::string(finding.hint.empty() ? "" : " ") +
        "`catspec replay --against` cannot be relied on to show this again; this can: catspec "
        "check " +
        (target.shortCommandLine().empty() ? target.commandLine() : target.shortCommandLine()) +
        (needs == Choice::DurableStore ? " --crash"
                                       : " --clients " + std::to_string(options.race.clients)) +
        " --calls 0 --seed " + std::to_string(options.seed);
  }
}

}  // namespace

void RaceFlags::addTo(CLI::App& command) {
  constexpr const char* kGroup = "Races and crashes";
  const auto addCount = [&](const char* name, auto& value, std::uint64_t least, std::uint64_t most,
                            const char* description) {
    return command.add_option(name, value, description)
        ->type_name("N")
        ->check(CLI::Range(static_cast<std::int64_t>(least), static_cast<std::int64_t>(most))
                    .description(""))
        ->group(kGroup);
  };
  CLI::Option* const clients = addCount("--clients", race_.clients, 2, kMostClients,
                                        "Also race N clients, and check caches with two");
  addCount("--races", race_.races, 1, kMostRounds, "How many races to run (default 400)")
      ->needs(clients);
  CLI::Option* const crash =
      command.add_flag("--crash", crash_, "Also kill the catalog during writes, and restart it")
          ->group(kGroup);
  addCount("--kills", kills_, 1, kMostRounds, "How often (default 100, for 2 minutes at most)")
      ->needs(crash);
}

Report RaceFlags::check(Target& target, CheckOptions options) const {
  std::optional<ScratchFolder> scratch;
  options.race = race_;
  if (crash_) {
    options.crash = crashOptions(target, scratch);
    options.crash.kills = kills_.value_or(options.crash.kills);
    if (!kills_ && !options.time) {
      options.crash.time = kUsualCrashTime;
    }
  }
  Report report = catspec::check([&target] { return target.open(); }, options);
  for (Finding& finding : report.findings) {
    addRerunHint(finding, target, options);
  }
  return report;
}

}  // namespace catspec::cli
