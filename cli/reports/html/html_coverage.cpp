#include "catspec/cli/reports/html/html_coverage.h"

#include <fmt/format.h>

#include "catspec/cli/reports/html/html_comparison.h"
#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/markup.h"
#include "catspec/cli/reports/merge/contract_coverage.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {
namespace {

std::string timesAsHtml(const StoredRun& catalog, Rule rule) {
  const Grade grade = gradeOf(catalog.report, rule);
  if (grade <= Grade::Held) {
    return htmlBadge(grade, std::to_string(timesReached(catalog.report, rule)));
  }
  return fmt::format(R"(<span title="{}">{}</span>)",
                     escaped(whyNotTested(catalog.report, rule, catalog.publication)),
                     htmlBadge(grade, wordFor(grade)));
}

std::string_view headingFor(Reach reach) {
  constexpr std::array<std::string_view, 3> kHeadings{"Applicable, but not reached",
                                                      "Applicable to none", "Reached"};
  return kHeadings[static_cast<std::size_t>(reach)];
}

std::string reachAsLink(Comparison catalogs, Reach reach) {
  const std::size_t count = rulesOf(catalogs, reach).size();
  return count == 0 ? ""
                    : fmt::format(R"( <a href="#{}">{}: {}.</a>)", nameOf(reach), headingFor(reach),
                                  count);
}

std::string reachAsSection(Comparison catalogs, Reach reach) {
  return htmlSection(
      nameOf(reach), headingFor(reach),
      matrixAsHtml(catalogs, rulesOf(catalogs, reach), [catalogs](std::size_t index, Rule rule) {
        return timesAsHtml(catalogs[index], rule);
      }));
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
  const std::string others =
      reachAsLink(catalogs, Reach::Unreached) + reachAsLink(catalogs, Reach::Inapplicable);
  const std::string tables = reachAsSection(catalogs, Reach::Unreached) +
                             reachAsSection(catalogs, Reach::Reached) +
                             reachAsSection(catalogs, Reach::Inapplicable);
  return htmlPage(
      "Contract coverage: " + headline,
      fmt::format("<header>\n<p class=\"quiet\">catspec report</p>\n<h1>Contract coverage</h1>\n"
                  "<div class=\"verdict {}\"><strong>{}</strong> in {} to {}.{}</div>\n"
                  "<p class=\"quiet\">A number counts the replies that bore the rule out, and its "
                  "findings. ✓ held, ✗ broken, ≈ known, ! advice.</p>\n"
                  "<nav><a href=\"report.html\">The report</a></nav>\n"
                  "</header>\n<main>\n{}</main>\n",
                  classFor(grade), headline, counted(calls, "call"),
                  counted(catalogs.size(), "catalog"), others, tables));
}

}  // namespace catspec::cli
