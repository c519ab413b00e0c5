#include "catspec/cli/reports/html/html_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "catspec/cli/reports/html/html_finding.h"
#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/html/html_profile.h"
#include "catspec/cli/reports/markup.h"
#include "catspec/cli/reports/merge/shards.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {
namespace {

using ClausesByHeading = std::vector<std::pair<std::string, std::vector<const Clause*>>>;

/// Headings stay in the order in which they first come.
void fileUnder(ClausesByHeading& groups, const std::string& heading, const Clause& clause) {
  auto group = std::ranges::find(groups, heading, &ClausesByHeading::value_type::first);
  if (group == groups.end()) {
    group = groups.insert(group, {heading, {}});
  }
  group->second.push_back(&clause);
}

std::string listAsHtml(const std::vector<std::string>& lines) {
  std::string items;
  for (const std::string& line : lines) {
    items += "<li>" + escaped(line) + "</li>\n";
  }
  return items.empty() ? "" : "<ul>\n" + items + "</ul>\n";
}

std::string factsAsHtml(const Report& report, const Publication& publication) {
  const CatalogInfo& catalog = report.catalog;
  std::string html;
  const auto add = [&html](std::string_view name, const std::string& text) {
    html += text.empty() ? "" : fmt::format("<dt>{}</dt><dd>{}</dd>\n", name, escaped(text));
  };
  add("Target", publication.against.empty() ? report.target : publication.against);
  if (!neverAnswered(report)) {
    add("Contract", std::string(nameOf(catalog.dialect)) +
                        (catalog.dialect == Dialect::Spark ? " " + catalog.contract : ""));
  }
  add("Interfaces", fmt::format("{}", fmt::join(catalog.interfaces, ", ")));
  add("Features", fmt::format("{}", fmt::join(catalog.features, ", ")));
  std::vector<std::string> runs;
  for (const MergedRun& run : publication.runs) {
    const std::string shard = run.shard ? ", shard " + labelOf(*run.shard) : "";
    runs.push_back(run.id.empty() ? "a trace"
                                  : fmt::format("{} (seed {}{})", run.id, run.seed, shard));
  }
  add(runs.size() > 1 ? "Runs" : "Run",
      runs.size() > 1 ? fmt::format("{}", fmt::join(runs, ", ")) : report.run);
  add("Scope", report.confined ? "inside one existing namespace" : "");
  return "<dl>\n" + html + "</dl>\n";
}

std::string verdictAsHtml(const Report& report, const Publication& publication) {
  const Grade grade = gradeOfRun(report);
  return fmt::format("<div class=\"verdict {}\"><strong>{} {}</strong>{}{}</div>\n",
                     classFor(grade), signFor(grade), escaped(headlineOf(report)),
                     escaped(circumstancesOf(report, publication)),
                     report.failure ? "<pre>" + escaped(*report.failure) + "</pre>" : "");
}

std::string findingsAsHtml(const Report& report, const Publication& publication, bool known) {
  std::string contents;
  std::string articles;
  std::size_t count = 0;
  for (const Finding& finding : report.findings) {
    if (finding.knownReason.has_value() == known) {
      const Signature& signature = finding.signature();
      contents +=
          fmt::format("<tr><td><a href=\"#{}\">{}</a></td><td>{}</td><td>{}</td><td>{}</td></tr>\n",
                      anchorOf(finding), htmlCode(describe(signature.rule).id),
                      htmlCode(nameOf(signature.op)), counted(finding.trace.steps.size(), "step"),
                      htmlBadge(gradeOf(finding), wordsFor(signature.severity())));
      articles += findingAsHtml(report, finding, publication);
      ++count;
    }
  }
  return count < 3 ? articles
                   : "<table class=\"lined index\">\n" + contents + "</table>\n" + articles;
}

std::string ruleAsCell(const Report& report, const Clause& clause, const Publication& publication) {
  const Grade grade = gradeOf(report, clause.rule);
  const std::uint64_t hits = report.hits[static_cast<std::size_t>(clause.rule)];
  const std::string remark = grade == Grade::Held          ? std::to_string(hits)
                             : grade == Grade::Unsupported ? ""
                                                           : std::string(wordFor(grade));
  std::string more;
  if (grade > Grade::Held) {
    more = " Not tested: " + escaped(whyNotTested(report, clause.rule, publication)) + ".";
  }
  for (const Finding& finding : report.findings) {
    if (finding.signature().rule == clause.rule) {
      more += fmt::format(R"( <a href="#{}">See it in {}.</a>)", anchorOf(finding),
                          nameOf(finding.signature().op));
    }
  }
  return fmt::format(
      R"(<details class="{0}"><summary title="{1}"><b>{2}</b>{3}<small>{4}</small></summary>)"
      "<p>{1}{5}</p></details>\n",
      classFor(grade), escaped(clause.statement), signFor(grade), clause.id, remark, more);
}

/// Such as `1 broken, 3 held, 9 not tested`.
std::string tallyOf(const Report& report, const std::vector<const Clause*>& members) {
  std::map<Grade, std::size_t> counts;
  for (const Clause* clause : members) {
    ++counts[std::min(gradeOf(report, clause->rule), Grade::Unreached)];
  }
  std::vector<std::string> parts;
  for (const auto& [grade, count] : counts) {
    parts.push_back(
        fmt::format("{} {}", count, grade == Grade::Unreached ? "not tested" : wordFor(grade)));
  }
  return fmt::format("{}", fmt::join(parts, ", "));
}

std::string ruleGrid(const Report& report, const Publication& publication) {
  ClausesByHeading groups;
  for (const Clause& clause : clauses()) {
    if (gradeOf(report, clause.rule) != Grade::NotInDialect) {
      fileUnder(groups, headingOf(clause, report.catalog.dialect), clause);
    }
  }
  std::string html =
      "<p class=\"quiet\">A number says how many replies bore the rule out. Open a rule to read "
      "it.</p>\n";
  for (const auto& [heading, members] : groups) {
    std::string cells;
    for (const Clause* clause : members) {
      cells += ruleAsCell(report, *clause, publication);
    }
    html += fmt::format("<h3>{} <small>{}</small></h3>\n<div class=\"rules\">\n{}</div>\n",
                        escaped(heading), tallyOf(report, members), cells);
  }
  return html;
}

std::string notTestedAsHtml(const Report& report, const Publication& publication) {
  ClausesByHeading groups;
  for (const Grade grade : {Grade::Unreached, Grade::Unsupported}) {
    for (const Clause& clause : clauses()) {
      if (gradeOf(report, clause.rule) == grade) {
        fileUnder(groups, whyNotTested(report, clause.rule, publication), clause);
      }
    }
  }
  std::string html = report.inconclusive > 0 ? "<p>" + inconclusiveNote(report) + "</p>\n" : "";
  if (groups.empty()) {
    return html + "<p>Every rule of this contract was reached.</p>\n";
  }
  html += "<table class=\"lined reasons\"><tr><th>Why</th><th>Rules</th></tr>\n";
  for (const auto& [reason, members] : groups) {
    html += "<tr><td>" + escaped(reason) + "</td><td><div class=\"chips\">";
    for (const Clause* clause : members) {
      html += fmt::format(R"(<code title="{}">{}</code>)", escaped(clause->statement), clause->id);
    }
    html += "</div></td></tr>\n";
  }
  return html + "</table>\n";
}

}  // namespace

std::string tallyAsHtml(const Report& report) {
  std::map<Grade, std::size_t> counts;
  for (const Clause& clause : clauses()) {
    ++counts[gradeOf(report, clause.rule)];
  }
  counts.erase(Grade::NotInDialect);
  std::string html;
  for (const auto& [grade, count] : counts) {
    html += htmlBadge(grade, fmt::format("{} {}", count, wordFor(grade)));
  }
  return neverAnswered(report) ? "" : "<div class=\"tally\">Rules: " + html + "</div>\n";
}

std::string reportAsHtml(const Report& report, const Publication& publication) {
  std::string links;
  std::string sections;
  const auto add = [&](std::string_view id, std::string_view heading, const std::string& html) {
    links += html.empty() ? "" : fmt::format(R"(<a href="#{}">{}</a>)", id, heading);
    sections += htmlSection(id, heading, html);
  };
  add("undecided", "Undecided", listAsHtml(report.undecided));
  add("notes", "Notes", listAsHtml(report.notes));
  add("regressions", "Regressions", listAsHtml(report.regressions));
  add("findings", "Findings", findingsAsHtml(report, publication, false));
  add("known", "Known deviations", findingsAsHtml(report, publication, true));
  if (!neverAnswered(report)) {
    add("rules", "Rules", ruleGrid(report, publication));
    add("not-tested", "Not tested", notTestedAsHtml(report, publication));
    add("profile", "Profile", profileAsHtml(report));
  }
  add("leftovers", "Left behind", listAsHtml(report.leftovers));
  const std::string& name = hasOwnProduct(report) ? report.catalog.product : report.target;
  return htmlPage(
      headlineOf(report) + ": " + subjectOf(report),
      fmt::format("<header>\n<p class=\"quiet\">catspec report</p>\n<h1>{}</h1>\n{}{}{}"
                  "<nav>{}</nav>\n</header>\n<main>\n{}</main>\n",
                  escaped(name), verdictAsHtml(report, publication), tallyAsHtml(report),
                  factsAsHtml(report, publication), links, sections));
}

}  // namespace catspec::cli
