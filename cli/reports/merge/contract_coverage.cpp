#include "catspec/cli/reports/merge/contract_coverage.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/cli/reports/files/report_json.h"
#include "catspec/cli/reports/html/html_coverage.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {
namespace {

Reach reachOf(Comparison catalogs, Rule rule) {
  Reach reach = Reach::Inapplicable;
  for (const StoredRun& catalog : catalogs) {
    if (timesReached(catalog.report, rule) > 0) {
      return Reach::Reached;
    }
    if (catalog.report.status(rule) == RuleStatus::Unreached) {
      reach = Reach::Unreached;
    }
  }
  return reach;
}

Json coverageAsJson(Comparison catalogs) {
  Json json{{"catspec", kReportFormatVersion},
            {"reached", rulesOf(catalogs, Reach::Reached).size()},
            {"total", clauses().size()}};
  for (const auto& [report, publication] : catalogs) {
    json["catalogs"].push_back(Json{{"target", report.target},
                                    {"product", report.catalog.product},
                                    {"dialect", nameOf(report.catalog.dialect)},
                                    {"calls", report.calls}});
  }
  for (const Clause& clause : clauses()) {
    Json rule{{"id", clause.id}, {"reach", nameOf(reachOf(catalogs, clause.rule))}};
    for (const StoredRun& catalog : catalogs) {
      rule["times"].push_back(timesReached(catalog.report, clause.rule));
      rule["statuses"].push_back(nameOf(catalog.report.status(clause.rule)));
    }
    json["rules"].push_back(std::move(rule));
  }
  return json;
}

}  // namespace

std::uint64_t timesReached(const Report& report, Rule rule) {
  if (report.status(rule) == RuleStatus::Unsupported) {
    return 0;
  }
  return report.hits[static_cast<std::size_t>(rule)] +
         std::ranges::count(report.findings, rule,
                            [](const Finding& finding) { return finding.signature().rule; });
}

std::string_view nameOf(Reach reach) {
  constexpr std::array<std::string_view, 3> kNames{"unreached", "inapplicable", "reached"};
  return kNames[static_cast<std::size_t>(reach)];
}

std::vector<const Clause*> rulesOf(Comparison catalogs, Reach reach) {
  std::vector<const Clause*> rules;
  for (const Clause& clause : clauses()) {
    if (reachOf(catalogs, clause.rule) == reach) {
      rules.push_back(&clause);
    }
  }
  return rules;
}

void writeCoverageFiles(Comparison catalogs, const std::filesystem::path& folder) {
  const std::string stem(kCoverageFileStem);
  writeJsonFile(folder / (stem + ".json"), coverageAsJson(catalogs));
  writeFile(folder / (stem + ".html"), coverageAsHtml(catalogs));
}

bool holdToCoverage(Comparison catalogs, const CoverageDemand& demand) {
  fmt::print("Contract coverage: {} of {} rules were reached.\n",
             rulesOf(catalogs, Reach::Reached).size(), clauses().size());
  std::fflush(stdout);
  std::vector<std::string> lines;
  for (const Clause& clause : clauses()) {
    const Reach reach = reachOf(catalogs, clause.rule);
    const bool required = !demand.except.contains(clause.rule) &&
                          (reach != Reach::Inapplicable || !demand.onlyApplicable);
    if (required && reach != Reach::Reached) {
      lines.push_back(fmt::format(
          "  {}{}\n", clause.id, reach == Reach::Inapplicable ? " (applies to none of them)" : ""));
    }
  }
  if (!lines.empty()) {
    fmt::print(stderr, "catspec: no catalog reached {}:\n{}", counted(lines.size(), "rule"),
               fmt::join(lines, ""));
  }
  return lines.empty();
}

}  // namespace catspec::cli
