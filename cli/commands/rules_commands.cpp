// catspec rules and catspec explain
#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "catspec/cli/commands/commands.h"
#include "catspec/cli/exit_status.h"
#include "catspec/cli/reports/rule_reference.h"
#include "catspec/impls/faulty/zoo.h"
#include "catspec/model/rules/leniency.h"
#include "catspec/model/text.h"

namespace catspec::cli {
namespace {

struct RulesArguments {
  std::string dialect;
  bool leniencies = false;
  bool json = false;
  bool markdown = false;
  std::string rule;
};

nlohmann::ordered_json citationsOf(const Sources& sources) {
  nlohmann::ordered_json citations = nlohmann::ordered_json::array();
  for (const Source& source : sources) {
    citations.push_back({{"dialect", nameOf(source.dialect())},
                         {"source", source.citation()},
                         {"stated", source.isStated}});
    if (!source.inference.empty()) {
      citations.back()["inference"] = source.inference;
    }
  }
  return citations;
}

nlohmann::ordered_json asJson(const Clause& clause) {
  nlohmann::ordered_json sources = nlohmann::ordered_json::object();
  for (const Source& source : clause.sources) {
    sources.emplace(nameOf(source.dialect()), source.citation());
  }
  return {{"id", clause.id},
          {"statement", clause.statement},
          {"standing", nameOf(clause.standing)},
          {"sources", sources},
          {"citations", citationsOf(clause.sources)}};
}

nlohmann::ordered_json asJson(const LeniencyClause& clause) {
  return {{"id", clause.id},
          {"statement", clause.statement},
          {"reason", clause.reason},
          {"citations", citationsOf(clause.sources)}};
}

std::string asLine(const Clause& clause) {
  return fmt::format("{:<43} {:<12} {}", clause.id, nameOf(clause.standing), clause.statement);
}

std::string asLine(const LeniencyClause& clause) {
  return fmt::format("{:<43} {}", clause.id, clause.statement);
}

template <typename Row>
void printRows(std::span<const Row> rows, std::optional<Dialect> dialect, bool json) {
  nlohmann::ordered_json all = nlohmann::ordered_json::array();
  for (const Row& row : rows) {
    if (dialect && !row.isIn(*dialect)) {
      continue;
    }
    if (json) {
      all.push_back(asJson(row));
    } else {
      fmt::print("{}\n", asLine(row));
    }
  }
  if (json) {
    fmt::print("{}\n", all.dump(2));
  }
}

int listRules(const RulesArguments& arguments) {
  const std::optional<Dialect> dialect = parseDialect(arguments.dialect);
  if (arguments.markdown) {
    fmt::print("{}", ruleReference());
  } else if (arguments.leniencies) {
    printRows(leniencies(), dialect, arguments.json);
  } else {
    printRows(clauses(), dialect, arguments.json);
  }
  return kConforms;
}

void printSources(const Sources& sources) {
  for (const Source& source : sources) {
    fmt::print("  {:<14}{}\n", nameOf(source.dialect()), source.attribution());
    if (!source.inference.empty()) {
      fmt::print("  {:<14}{}\n", "", source.inference);
    }
  }
}

void explainLeniency(const LeniencyClause& clause) {
  fmt::print("{}\n\n  {}\n\n  {:<14}{}\n", clause.id, clause.statement, "reason", clause.reason);
  printSources(clause.sources);
}

void explainRule(const Clause& clause) {
  constexpr std::array<std::string_view, 3> kMeanings{"the contract says so",
                                                      "it follows from what the contract says",
                                                      "breaking it earns advice, and fails no run"};
  fmt::print("{}\n\n  {}\n\n  {:<14}{}: {}\n", clause.id, clause.statement, "standing",
             nameOf(clause.standing), kMeanings[static_cast<std::size_t>(clause.standing)]);
  printSources(clause.sources);
  const auto example = std::ranges::find_if(specimens(), [&](const Specimen& it) {
    return !it.rules.empty() && it.rules[0] == clause.id && it.name != kTenBugs;
  });
  if (example != specimens().end()) {
    fmt::print("\n  To see it broken:  catspec check faulty:{}\n  ({})\n", example->name,
               example->summary);
  }
}

int explainId(const std::string& id) {
  if (const std::optional<Rule> rule = ruleNamed(id)) {
    explainRule(describe(*rule));
  } else if (const std::optional<Leniency> leniency = leniencyNamed(id)) {
    explainLeniency(describe(*leniency));
  } else {
    std::vector<std::string_view> ids;
    std::ranges::transform(clauses(), std::back_inserter(ids), &Clause::id);
    std::ranges::transform(leniencies(), std::back_inserter(ids), &LeniencyClause::id);
    throw UsageError(unknownNameMessage("rule", id, ids) + " (catspec rules lists them)");
  }
  return kConforms;
}

int listSpecimens() {
  for (const Specimen& specimen : specimens()) {
    fmt::print("faulty:{:<48} {:<7} {}\n", specimen.name,
               specimen.standing == Specimen::Standing::Legal ? "legal" : "faulty",
               specimen.summary);
  }
  return kConforms;
}

}  // namespace

void addRulesCommands(CLI::App& app, int& status) {
  auto arguments = std::make_shared<RulesArguments>();
  CLI::App& rules = *app.add_subcommand("rules", "List the rules");
  rules.add_option("--dialect", arguments->dialect, "Only those of spark, paimon or iceberg-rest")
      ->type_name("NAME");
  rules.add_flag("--leniencies", arguments->leniencies,
                 "List what a catalog may refuse or choose instead");
  rules.add_flag("--markdown", arguments->markdown, "Print the rule reference of the docs")
      ->excludes(rules.add_flag("--json", arguments->json, "Print them as JSON"));
  rules.callback([arguments, &status] { status = listRules(*arguments); });

  CLI::App& explain =
      *app.add_subcommand("explain", "Say what a rule demands or a leniency allows, and why");
  explain.add_option("RULE", arguments->rule, "The id of a rule or a leniency")
      ->required()
      ->type_name("");
  explain.callback([arguments, &status] { status = explainId(arguments->rule); });

  app.add_subcommand("zoo", "List the built-in catalogs that are faulty, or odd but legal")
      ->callback([&status] { status = listSpecimens(); });
}

}  // namespace catspec::cli
