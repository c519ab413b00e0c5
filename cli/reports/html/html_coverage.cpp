#include "catspec/cli/reports/html/html_coverage.h"

#include <fmt/format.h>

#include <array>

#include "catspec/cli/reports/html/html_comparison.h"
#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/html/shared_parts.h"
#include "catspec/cli/reports/merge/contract_coverage.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {
namespace {

constexpr auto kCoverageSections = std::to_array<std::pair<Reach, std::string_view>>(
    {{Reach::Unreached, "Applicable, but not reached"},
     {Reach::Reached, "Reached"},
     {Reach::Inapplicable, "Applicable to none"}});

std::string timesAsHtml(const StoredRun& catalog, Rule rule) {
  const Grade grade = gradeOf(catalog.report, rule);
  return grade <= Grade::Held ? htmlBadge(grade, std::to_string(timesReached(catalog.report, rule)))
                              : untestedBadge(catalog.report, rule, catalog.publication);
}

}  // namespace

std::string coverageAsHtml(Comparison catalogs) {
  const std::string headline = fmt::format(
      "{} of {} rules reached", rulesOf(catalogs, Reach::Reached).size(), clauses().size());
  const Grade grade = rulesOf(catalogs, Reach::Unreached).empty() ? Grade::Held : Grade::Unreached;
  std::uint64_t calls = 0;
  for (const StoredRun& catalog : catalogs) {
    calls += catalog.report.calls;
  }
  const auto cell = [catalogs](std::size_t index, Rule rule) {
    return timesAsHtml(catalogs[index], rule);
  };
  TemplateData links;
  TemplateData sections;
  for (const auto& [reach, heading] : kCoverageSections) {
    const std::vector<const Clause*> rules = rulesOf(catalogs, reach);
    if (rules.empty()) {
      continue;
    }
    sections.push_back(sectionData(nameOf(reach), heading, matrixAsHtml(catalogs, rules, cell)));
    if (reach != Reach::Reached) {
      links.push_back({{"id", nameOf(reach)}, {"heading", heading}, {"count", rules.size()}});
    }
  }
  const TemplateData page{{"class", classFor(grade)},
                          {"headline", headline},
                          {"calls", counted(calls, "call")},
                          {"catalogs", counted(catalogs.size(), "catalog")},
                          {"links", links},
                          {"sections", sections}};
  return htmlPage("Contract coverage: " + headline, renderTemplate("coverage.mustache", page));
}

}  // namespace catspec::cli
