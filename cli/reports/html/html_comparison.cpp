#include "catspec/cli/reports/html/html_comparison.h"

#include <algorithm>

#include "catspec/cli/reports/html/html_finding.h"
#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/html/shared_parts.h"
#include "catspec/cli/reports/merge/contract_coverage.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {
namespace {

constexpr std::size_t kLongestHeadInHtml = 60;

TemplateData catalogCard(Comparison catalogs, std::size_t index) {
  const auto& [report, publication] = catalogs[index];
  return {{"folder", folderOf(catalogs, index)},
          {"label", labelOf(catalogs, index, kLongestSentence)},
          {"verdict", gradedText(gradeOfRun(report), headlineOf(report))},
          {"circumstances", circumstancesOf(report, publication)},
          {"tally", tallyData(report)}};
}

/// A long target may break after its scheme.
TemplateData columnHead(std::string_view label) {
  const std::size_t colon = label.find(':');
  const std::size_t cut = colon == std::string_view::npos ? label.size() : colon + 1;
  return {{"start", label.substr(0, cut)}, {"rest", label.substr(cut)}};
}

std::string gradeAsHtml(Comparison catalogs, std::size_t index, Rule rule) {
  const Report& report = catalogs[index].report;
  const Grade grade = gradeOf(report, rule);
  const auto finding = std::ranges::find_if(report.findings, [&](const Finding& it) {
    return it.signature().rule == rule && gradeOf(it) == grade;
  });
  if (finding != report.findings.end()) {
    return renderTemplate("finding_link.mustache", {{"folder", folderOf(catalogs, index)},
                                                    {"anchor", anchorOf(report, *finding)},
                                                    {"grade", gradedText(grade, wordFor(grade))}});
  }
  return grade == Grade::Held ? htmlBadge(grade, wordFor(grade))
                              : untestedBadge(report, rule, catalogs[index].publication);
}

}  // namespace

std::string matrixAsHtml(Comparison catalogs, const std::vector<const Clause*>& rules,
                         const std::function<std::string(std::size_t, Rule)>& cellAsHtml) {
  if (rules.empty()) {
    return "";
  }
  TemplateData heads;
  for (std::size_t index = 0; index < catalogs.size(); ++index) {
    heads.push_back(columnHead(labelOf(catalogs, index, kLongestHeadInHtml)));
  }
  TemplateData rows;
  for (const Clause* clause : rules) {
    TemplateData cells;
    for (std::size_t index = 0; index < catalogs.size(); ++index) {
      cells.push_back({{"html", cellAsHtml(index, clause->rule)}});
    }
    rows.push_back({{"id", clause->id}, {"statement", clause->statement}, {"cells", cells}});
  }
  return renderTemplate("matrix.mustache", {{"catalogs", heads}, {"rules", rows}});
}

std::string comparisonAsHtml(Comparison catalogs) {
  const std::string title = counted(catalogs.size(), "catalog") + " compared";
  TemplateData cards;
  for (std::size_t index = 0; index < catalogs.size(); ++index) {
    cards.push_back(catalogCard(catalogs, index));
  }
  TemplateData sections;
  const auto cell = [catalogs](std::size_t index, Rule rule) {
    return gradeAsHtml(catalogs, index, rule);
  };
  const auto add = [&](std::string_view id, std::string_view heading, Accord accord) {
    sections.push_back(
        sectionData(id, heading, matrixAsHtml(catalogs, rulesOf(catalogs, accord), cell)));
  };
  add("broken", "Broken by some", Accord::BrokenBySome);
  add("different", "Not tested on all", Accord::Different);
  add("alike", "Alike", Accord::Alike);
  const TemplateData page{{"title", title},
                          {"catalogs", cards},
                          {"coverageStem", kCoverageFileStem},
                          {"sections", sections}};
  return htmlPage(title, renderTemplate("comparison.mustache", page));
}

}  // namespace catspec::cli
