#include "catspec/cli/known/selection.h"

#include <algorithm>

#include "catspec/cli/exit_status.h"
#include "catspec/model/rules/rule_patterns.h"

namespace catspec::cli {

RuleSet rulesMatching(const std::vector<std::string>& patterns, std::string_view flag) {
  const auto rules = rulesLike(patterns);
  if (!rules) {
    throw UsageError(std::string(flag) + ": " + rules.error());
  }
  return *rules;
}

RuleSet skippedRules(const std::vector<std::string>& only, const std::vector<std::string>& skip) {
  const RuleSet selected = rulesMatching(only, "--rules");
  RuleSet skipped = rulesMatching(skip, "--skip");
  for (const Clause& clause : clauses()) {
    if (!only.empty() && !selected.contains(clause.rule)) {
      skipped.insert(clause.rule);
    }
  }
  if (std::ranges::all_of(clauses(), [&](const Clause& it) { return skipped.contains(it.rule); })) {
    throw UsageError("--rules and --skip leave no rule to check");
  }
  return skipped;
}

void dropSkippedFindings(Report& report) {
  std::erase_if(report.findings, [&report](const Finding& finding) {
    return report.skipped.contains(finding.signature().rule);
  });
}

void requireATestedRule(Report& report) {
  const auto wasTested = [&report](const Clause& clause) {
    const RuleStatus status = report.status(clause.rule);
    return status == RuleStatus::Held || status == RuleStatus::Broken;
  };
  if (!report.failure && !report.interrupted && report.regressions.empty() &&
      std::ranges::none_of(clauses(), wasTested)) {
    report.failure =
        "none of the selected rules was tested: they do not apply to this catalog, or the run was "
        "too short to reach them";
  }
}

}  // namespace catspec::cli
