#include "catspec/cli/reports/rule_reference.h"

#include <fmt/core.h>

#include "catspec/model/rules/rules.h"

namespace catspec::cli {

std::string ruleReference() {
  std::string page =
      "# Rules\n\n"
      "`catspec rules --markdown` writes this page from the rule table, `model/rule_table.def`.\n\n"
      "A rule is **stated** by the contract, **implied** by it, or only **recommended**, in which "
      "case\n"
      "breaking it earns advice and fails no run. The letters say which dialects have it: "
      "**S**park,\n"
      "**P**aimon and Iceberg **R**EST. The source is that of the first of them; `catspec explain "
      "RULE`\n"
      "gives each. [Methods](methods.md) goes the other way, from each method to its rules.\n";
  std::string_view group;
  for (const Clause& clause : clauses()) {
    if (clause.group() != group) {
      group = clause.group();
      page += fmt::format(
          "\n## {}\n\n| Rule | Statement | Standing | In | Source |\n|---|---|---|---|---|\n",
          group);
    }
    std::string letters;
    std::string source;
    for (const auto& [dialect, letter] :
         {std::pair{Dialect::Spark, 'S'}, {Dialect::Paimon, 'P'}, {Dialect::IcebergRest, 'R'}}) {
      if (clause.isIn(dialect)) {
        letters += letter;
        source = source.empty() ? clause.source(dialect) : source;
      }
    }
    page += fmt::format("| `{}` | {} | {} | {} | {} |\n", clause.id, clause.statement,
                        nameOf(clause.standing), letters, source);
  }
  return page;
}

}  // namespace catspec::cli
