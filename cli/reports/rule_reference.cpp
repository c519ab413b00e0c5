#include "catspec/cli/reports/rule_reference.h"

#include <fmt/core.h>

#include "catspec/model/rules/leniency.h"
#include "catspec/model/rules/rules.h"

namespace catspec::cli {
namespace {

constexpr std::string_view kReferenceOpening = R"(# Rules

`catspec rules --markdown` writes this page from the rule table, in `model/rules/table`.
`catspec explain ID` shows one row. [Methods](methods.md) goes the other way, from each method to
its rules.

A rule binds a catalog only where it has a source in that catalog's dialect and, for Spark, its
release. The rule is either stated there or inferred, and then the inference follows. A rule's
standing is **stated** or **implied** by its first source, or it is only **recommended**, in which
case breaking it earns advice and fails no run. [Leniencies](#leniencies) are what a catalog may
refuse or choose and still pass.

`model/rules/table/documents.def` says which version of each document was read. The sources and
inferences are model-labelled, and no maintainer of these projects has reviewed them.
)";

constexpr std::string_view kLeniencyOpening = R"(
## Leniencies

A leniency that is inferred cites the place that would have had to forbid it, and its reason is the
inference. A report counts the replies that leaned on each.

| Leniency | Statement | Reason | Sources |
|---|---|---|---|
)";

std::string sourcesCell(const Sources& sources) {
  std::string cell;
  for (const Source& source : sources) {
    cell +=
        fmt::format("{}**{}**: {}.{}{}", cell.empty() ? "" : "<br>", nameOf(source.dialect()),
                    source.attribution(), source.inference.empty() ? "" : " ", source.inference);
  }
  return cell;
}

}  // namespace

std::string ruleReference() {
  std::string page(kReferenceOpening);
  std::string_view group;
  for (const Clause& clause : clauses()) {
    if (clause.group() != group) {
      group = clause.group();
      page += fmt::format(
          "\n## {}\n\n| Rule | Statement | Standing | Sources |\n|---|---|---|---|\n", group);
    }
    page += fmt::format("| `{}` | {} | {} | {} |\n", clause.id, clause.statement,
                        nameOf(clause.standing), sourcesCell(clause.sources));
  }
  page += kLeniencyOpening;
  for (const LeniencyClause& clause : leniencies()) {
    page += fmt::format("| `{}` | {} | {} | {} |\n", clause.id, clause.statement, clause.reason,
                        sourcesCell(clause.sources));
  }
  return page;
}

}  // namespace catspec::cli
