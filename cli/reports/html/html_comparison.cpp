#include "catspec/cli/reports/html/html_comparison.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/cli/reports/html/html_finding.h"
#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/html/html_report.h"
#include "catspec/cli/reports/markup.h"
#include "catspec/cli/reports/merge/contract_coverage.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {
namespace {

constexpr std::size_t kLongestHeadInHtml = 60;

std::string catalogAsCard(Comparison catalogs, std::size_t index) {
  const auto& [report, publication] = catalogs[index];
  const Grade grade = gradeOfRun(report);
  return fmt::format(
      "<div class=\"verdict summary {}\"><p><a href=\"{}/report.html\"><b>{}</b></a></p>"
      "<strong>{} {}</strong>{}{}</div>\n",
      classFor(grade), folderOf(catalogs, index),
      escaped(labelOf(catalogs, index, kLongestSentence)), signFor(grade),
      escaped(headlineOf(report)), escaped(circumstancesOf(report, publication)),
      tallyAsHtml(report));
}

std::string gradeAsHtml(Comparison catalogs, std::size_t index, Rule rule) {
  const auto& [report, publication] = catalogs[index];
  const Grade grade = gradeOf(report, rule);
  std::string badge = htmlBadge(grade, wordFor(grade));
  const auto finding = std::ranges::find_if(report.findings, [&](const Finding& it) {
    return it.signature().rule == rule && gradeOf(it) == grade;
  });
  if (finding != report.findings.end()) {
    return fmt::format(R"(<a href="{}/report.html#{}">{}</a>)", folderOf(catalogs, index),
                       anchorOf(*finding), badge);
  }
  return grade == Grade::Held
             ? badge
             : fmt::format(R"(<span title="{}">{}</span>)",
                           escaped(whyNotTested(report, rule, publication)), badge);
}

std::string rulesByCatalog(Comparison catalogs, Accord accord) {
  return matrixAsHtml(
      catalogs, rulesOf(catalogs, accord),
      [catalogs](std::size_t index, Rule rule) { return gradeAsHtml(catalogs, index, rule); });
}

}  // namespace

std::string matrixAsHtml(Comparison catalogs, const std::vector<const Clause*>& rules,
                         const std::function<std::string(std::size_t, Rule)>& cellAsHtml) {
  std::string rows;
  for (const Clause* clause : rules) {
    rows += fmt::format("<tr><td><details><summary>{}</summary><p>{}</p></details></td>",
                        htmlCode(clause->id), escaped(clause->statement));
    for (std::size_t index = 0; index < catalogs.size(); ++index) {
      rows += R"(<td class="catalog">)" + cellAsHtml(index, clause->rule) + "</td>";
    }
    rows += "</tr>\n";
  }
  std::string head;
  for (std::size_t index = 0; index < catalogs.size(); ++index) {
    // A long target may break after its kind.
    std::string label = escaped(labelOf(catalogs, index, kLongestHeadInHtml));
    if (const std::size_t colon = label.find(':'); colon != std::string::npos) {
      label.insert(colon + 1, "<wbr>");
    }
    head += "<th>" + label + "</th>";
  }
  return rows.empty() ? ""
                      : fmt::format(
                            "<div class=\"scroll\"><table class=\"lined matrix\">\n"
                            "<thead><tr><th>Rule</th>{}</tr></thead>\n{}</table></div>\n",
                            head, rows);
}

std::string comparisonAsHtml(Comparison catalogs) {
  const std::string title = counted(catalogs.size(), "catalog") + " compared";
  std::string cards;
  for (std::size_t index = 0; index < catalogs.size(); ++index) {
    cards += catalogAsCard(catalogs, index);
  }
  const std::string tables =
      htmlSection("broken", "Broken by some", rulesByCatalog(catalogs, Accord::BrokenBySome)) +
      htmlSection("different", "Not tested on all", rulesByCatalog(catalogs, Accord::Different)) +
      htmlSection("alike", "Alike", rulesByCatalog(catalogs, Accord::Alike));
  return htmlPage(
      title, fmt::format("<header>\n<p class=\"quiet\">catspec report</p>\n<h1>{}</h1>\n"
                         "{}<nav><a href=\"{}.html\">How often each rule was reached</a></nav>\n"
                         "</header>\n<main>\n{}</main>\n",
                         title, cards, kCoverageFileStem, tables));
}

}  // namespace catspec::cli
