// catspec explore
#include <fmt/format.h>

#include <deque>
#include <iostream>
#include <span>

#include "catspec/cli/commands/commands.h"
#include "catspec/cli/exit_status.h"
#include "catspec/cli/interrupt.h"
#include "catspec/cli/reports/publish.h"
#include "catspec/properties/explore/parallel.h"
#include "catspec/properties/explore/survey.h"
#include "catspec/properties/explore/walk.h"

namespace catspec::cli {
namespace {

struct ExploreArguments {
  std::vector<std::string> scenarios;
  std::vector<std::string> tree;
  std::vector<std::string> names;
  TargetOptions target;
  std::string out;
};

/// A universe, with whatever the flags say in place of its own namespaces and names.
explore::Universe universeFor(const ExploreArguments& arguments, const explore::Universe& usual) {
  std::vector<Namespace> namespaces(usual.namespaces().begin() + 1, usual.namespaces().end());
  if (!arguments.tree.empty()) {
    namespaces.clear();
  }
  for (const std::string& dotted : arguments.tree) {
    Namespace& levels = namespaces.emplace_back(1);
    for (const char letter : dotted) {
      if (letter == '.') {
        levels.emplace_back();
      } else {
        levels.back() += letter;
      }
    }
  }
  return {namespaces, arguments.names.empty() ? usual.names() : arguments.names};
}

std::vector<explore::Scenario> chosenScenarios(const ExploreArguments& arguments) {
  std::vector<explore::Scenario> scenarios;
  for (const std::string& name : arguments.scenarios) {
    scenarios.push_back(explore::scenarioNamed(name));
  }
  if (scenarios.empty()) {
    scenarios = explore::standardScenarios();
    const bool nested = std::ranges::any_of(
        arguments.tree, [](const std::string& dotted) { return dotted.contains('.'); });
    std::erase_if(scenarios, [nested](const explore::Scenario& scenario) {
      return nested && scenario.premises.catalog.dialect == Dialect::Paimon;
    });
  }
  for (explore::Scenario& scenario : scenarios) {
    scenario.universe = universeFor(arguments, scenario.universe);
    explore::requireFit(scenario.universe, scenario.premises.catalog.dialect);
  }
  return scenarios;
}

/// One line of the output, and what goes under it.
struct ExploredPart {
  std::string summary;
  std::vector<explore::Breach> breaches;
  std::size_t states = 0;
  std::size_t transitions = 0;
  std::size_t schemaCases = 0;
};

ExploredPart exploreScenario(const explore::Scenario& scenario) {
  const explore::Exploration found = explore::exploreJudge(scenario);
  return {fmt::format("{:<18} {:<22} {:>5} states {:>4} calls {:>8} transitions", scenario.name,
                      scenario.universe.text(), found.states.size(), found.moves.size(),
                      found.transitions),
          explore::checkInvariants(found), found.states.size(), found.transitions};
}

ExploredPart summarize(explore::Survey survey) {
  return {.summary = fmt::format("{:<41} {:>5} cases", survey.name, survey.cases),
          .breaches = std::move(survey.breaches),
          .schemaCases = survey.cases};
}

int exploreModel(const ExploreArguments& arguments) {
  const std::vector<explore::Scenario> scenarios = chosenScenarios(arguments);
  std::deque<ExploredPart> parts;
  std::vector<std::function<void()>> jobs;
  for (const explore::Scenario& scenario : scenarios) {
    jobs.emplace_back(
        [&scenario, &part = parts.emplace_back()] { part = exploreScenario(scenario); });
  }
  for (const auto survey : {explore::surveyColumnChanges, explore::surveyMetadataConflicts,
                            explore::surveySchemaEvolution}) {
    if (arguments.scenarios.empty()) {
      jobs.emplace_back(
          [survey, &part = parts.emplace_back()] { part = summarize(survey(nullptr)); });
    }
  }
  explore::runAll(jobs);

  ExploredPart total;
  bool holds = true;
  for (const ExploredPart& part : parts) {
    std::cout << (part.breaches.empty() ? "✓ " : "✗ ") << part.summary << '\n';
    for (const explore::Breach& breach : part.breaches) {
      std::cout << "  " << breach.property << " does not hold:\n" << breach.example;
      holds = false;
    }
    total.states += part.states;
    total.transitions += part.transitions;
    total.schemaCases += part.schemaCases;
  }
  std::cout << fmt::format("\n{} states, {} transitions and {} schema cases: {}.\n", total.states,
                           total.transitions, total.schemaCases,
                           holds ? "every invariant holds" : "the model breaks an invariant");
  return holds ? kConforms : kDeviates;
}

int exploreTarget(const ExploreArguments& arguments) {
  const bool confined = !arguments.target.within.empty();
  if (confined && !arguments.tree.empty()) {
    throw UsageError("--tree cannot go with --namespace, which allows no other namespace");
  }
  const explore::Universe universe = universeFor(
      arguments,
      {confined ? std::vector(1, kWithinAlias) : std::vector<Namespace>{{"a"}, {"b"}}, {"t", "u"}});
  Target target(arguments.target);
  SessionOptions options = target.sessionOptions();
  options.shouldStop = isInterrupted;
  prepareOutputFolder(arguments.out);
  discardVerdict(arguments.out);
  catchInterrupts();
  explore::Walk walk = explore::walkCatalog(*target.open(), options, universe);
  walk.report.target = target.name();
  publish(walk.report, {.folder = arguments.out,
                        .against = target.commandLine(),
                        .configured = target.shortCommandLine()});
  std::cout << fmt::format("Walked {} transitions in {} states of {}.\n", walk.transitions,
                           walk.states, universe.text());
  const int status = exitStatusOf(walk.report);
  if (walk.skipped == 0) {
    return status;
  }
  std::cout << fmt::format("{} more were not walked: their states could not be reached again.\n",
                           walk.skipped);
  return status == kConforms ? kCouldNotCheck : status;
}

}  // namespace

void addExploreCommand(CLI::App& app, int& status) {
  auto arguments = std::make_shared<ExploreArguments>();
  CLI::App& command = *app.add_subcommand(
      "explore", "Try every call in every state of a few names, on the model or on a catalog");
  const auto addList = [&](const char* name, auto& values, const char* type, const char* help) {
    return command.add_option(name, values, help)
        ->type_name(type)
        ->delimiter(',')
        ->allow_extra_args(false);
  };
  CLI::Option* const against =
      command.add_option("--against", arguments->target.spec, "Walk this catalog, not the model")
          ->type_name("TARGET");
  addList("--tree", arguments->tree, "a,b,a.c", "The namespaces to use, each after its parent");
  addList("--names", arguments->names, "t,u", "The names to use for tables and views");
  addList("--scenario", arguments->scenarios, "NAME", "Explore the model under this profile alone")
      ->excludes(against);
  const std::size_t ofModel = command.get_options().size();
  command
      .add_option("--out", arguments->out, "Where to write the reports and each finding's trace")
      ->type_name("DIR");
  addTargetFlags(command, arguments->target);
  addScopeFlags(command, arguments->target);
  const std::vector<CLI::Option*> options = command.get_options();
  for (CLI::Option* const option : std::span(options).subspan(ofModel)) {
    option->needs(against);
  }
  command.callback([arguments, against, &status] {
    status = against->count() > 0 ? exploreTarget(*arguments) : exploreModel(*arguments);
  });
}

}  // namespace catspec::cli
