#include "catspec/cli/reports/html/html_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "catspec/cli/reports/blocker_text.h"
#include "catspec/cli/reports/html/html_finding.h"
#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/html/html_profile.h"
#include "catspec/cli/reports/html/shared_parts.h"
#include "catspec/cli/reports/merge/shards.h"
#include "catspec/cli/reports/titles/title.h"
#include "catspec/cli/reports/wording.h"
#include "catspec/model/contract/dialect.h"

namespace catspec::cli {
namespace {

/// Fewer causes than this get no index.
constexpr std::size_t kFewestIndexed = 3;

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
  return lines.empty() ? "" : renderTemplate("list.mustache", {{"items", lines}});
}

/// The page leaves out a fact whose text is empty.
TemplateData factsData(const Report& report, const Publication& publication) {
  const CatalogInfo& catalog = report.catalog;
  TemplateData facts;
  const auto add = [&facts](std::string_view name, const std::string& text) {
    facts.push_back({{"name", name}, {"text", text}});
  };
  // With findings, the line that replays them has the target's flags.
  add("Target", publication.against.empty() || !report.findings.empty() ? report.target
                                                                        : publication.against);
  if (!neverAnswered(report)) {
    const DialectTraits& dialect = describe(catalog.dialect);
    add("Contract",
        std::string(dialect.title) + (dialect.hasReleases ? " " + catalog.contract : ""));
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
  add("Goals", wordsFor(report.goals.all));
  add("Scope", report.confined ? "inside one existing namespace" : "");
  return facts;
}

std::string runAsHtml(const Report& report, const Publication& publication) {
  return renderTemplate(
      "run.mustache",
      {{"facts", factsData(report, publication)},
       {"replayLine",
        report.findings.empty() ? "" : "catspec replay TRACE" + replayFlags(publication)}});
}

std::string causesAsHtml(const Report& report, bool known) {
  TemplateData causes;
  for (const Cause& cause : report.causes()) {
    if (const Finding& lead = leadOf(report, cause); lead.knownReason.has_value() == known) {
      causes.push_back({{"anchor", anchorOf(report, lead)},
                        {"title", titleOf(lead)},
                        {"reach", wordsFor(cause.reach)},
                        {"harm", gradedText(gradeOf(lead), wordsFor(cause.harm))},
                        {"html", causeAsHtml(report, cause)}});
    }
  }
  if (causes.empty()) {
    return "";
  }
  return renderTemplate("findings.mustache",
                        {{"indexed", causes.size() >= kFewestIndexed}, {"causes", causes}});
}

std::string blockersAsHtml(const Migration& migration) {
  TemplateData blockers;
  for (const Blocker& blocker : migration.blockers) {
    blockers.push_back({{"title", titleOf(blocker)},
                        {"extent", extentOf(blocker)},
                        {"names", namesOf(blocker)},
                        {"example", exampleOf(blocker)}});
  }
  return blockers.empty() ? "" : renderTemplate("blockers.mustache", {{"blockers", blockers}});
}

TemplateData ruleData(const Report& report, const Clause& clause, const Publication& publication) {
  const Grade grade = gradeOf(report, clause.rule);
  const std::uint64_t hits = report.hits[static_cast<std::size_t>(clause.rule)];
  const auto goals = report.goals.byRule.find(clause.rule);
  const std::string share =
      goals == report.goals.byRule.end() ? "" : fmt::format(" · {}%", goals->second.percent());
  const std::string remark = grade == Grade::Held          ? std::to_string(hits) + share
                             : grade == Grade::Unsupported ? ""
                                                           : std::string(wordFor(grade));
  TemplateData findings;
  for (const Finding& finding : report.findings) {
    if (finding.signature().rule == clause.rule) {
      findings.push_back(
          {{"anchor", anchorOf(report, finding)}, {"op", nameOf(finding.signature().op)}});
    }
  }
  return {
      {"id", clause.id},
      {"statement", clause.statement},
      {"grade", gradedText(grade, remark)},
      {"whyNotTested", grade > Grade::Held ? whyNotTested(report, clause.rule, publication) : ""},
      {"goals", grade == Grade::Unsupported ? "" : goalsOf(report, clause.rule)},
      {"findings", findings}};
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

std::string rulesAsHtml(const Report& report, const Publication& publication) {
  ClausesByHeading byHeading;
  for (const Clause& clause : clauses()) {
    if (gradeOf(report, clause.rule) != Grade::NotInDialect) {
      fileUnder(byHeading, headingOf(clause, report.catalog.dialect), clause);
    }
  }
  TemplateData groups;
  for (const auto& [heading, members] : byHeading) {
    TemplateData rules;
    for (const Clause* clause : members) {
      rules.push_back(ruleData(report, *clause, publication));
    }
    groups.push_back({{"heading", heading}, {"tally", tallyOf(report, members)}, {"rules", rules}});
  }
  return renderTemplate("rules.mustache", {{"groups", groups}});
}

std::string notTestedAsHtml(const Report& report, const Publication& publication) {
  ClausesByHeading byReason;
  for (const Grade grade : {Grade::Unreached, Grade::Unsupported}) {
    for (const Clause& clause : clauses()) {
      if (gradeOf(report, clause.rule) == grade) {
        fileUnder(byReason, whyNotTested(report, clause.rule, publication), clause);
      }
    }
  }
  TemplateData reasons;
  for (const auto& [reason, members] : byReason) {
    TemplateData rules;
    for (const Clause* clause : members) {
      rules.push_back({{"id", clause->id}, {"statement", clause->statement}});
    }
    reasons.push_back({{"reason", reason}, {"rules", rules}});
  }
  return renderTemplate("not_tested.mustache",
                        {{"inconclusive", report.inconclusive > 0 ? inconclusiveNote(report) : ""},
                         {"allReached", reasons.empty()},
                         {"reasons", reasons}});
}

std::string invariantsAsHtml(const Report& report) {
  TemplateData rows;
  for (const InvariantResult& invariant : report.invariants()) {
    const Grade grade = gradeOf(report, invariant);
    TemplateData findings;
    for (const std::size_t index : invariant.findings) {
      const Finding& finding = report.findings[index];
      findings.push_back(
          {{"anchor", anchorOf(report, finding)}, {"rule", describe(finding.signature().rule).id}});
    }
    rows.push_back({{"id", invariant.id},
                    {"statement", invariant.statement},
                    {"grade", gradedText(grade, wordFor(grade))},
                    {"grounds", findings.empty() ? groundsOf(report, invariant) : ""},
                    {"findings", findings}});
  }
  return rows.empty() ? "" : renderTemplate("invariants.mustache", {{"rows", rows}});
}

std::string lenienciesAsHtml(const Report& report) {
  TemplateData rows;
  for (const LeniencyClause* clause : leanedOn(report)) {
    rows.push_back({{"id", clause->id},
                    {"count", report.leniencies[clause->leniency]},
                    {"statement", clause->statement},
                    {"reason", clause->reason}});
  }
  return rows.empty() ? "" : renderTemplate("leniencies.mustache", {{"rows", rows}});
}

/// The sections in the order of the page. One that is empty is left out, with its link.
TemplateData reportSections(const Report& report, const Publication& publication) {
  TemplateData sections;
  const auto add = [&](std::string_view id, std::string_view heading, const std::string& html) {
    if (!html.empty()) {
      sections.push_back(sectionData(id, heading, html));
    }
  };
  add("blockers", "Blockers", report.migration ? blockersAsHtml(*report.migration) : "");
  add("undecided", "Undecided", listAsHtml(report.undecided));
  add("regressions", "Regressions", listAsHtml(report.regressions));
  add("findings", "Findings", causesAsHtml(report, false));
  add("notes", "Notes", listAsHtml(report.notes));
  add("known", knownHeadingOf(report), causesAsHtml(report, true));
  add("run", "The run", runAsHtml(report, publication));
  if (!neverAnswered(report)) {
    add("invariants", "Invariants", invariantsAsHtml(report));
    add("rules", "Rules", rulesAsHtml(report, publication));
    add("not-tested", "Not tested", notTestedAsHtml(report, publication));
    add("leniencies", "Leniencies", lenienciesAsHtml(report));
    add("profile", "Profile", profileAsHtml(report));
  }
  add("leftovers", "Left behind", listAsHtml(report.leftovers));
  return sections;
}

}  // namespace

std::string tallyAsHtml(const Report& report) {
  return renderTemplate("tally.mustache", {{"tally", tallyData(report)}});
}

std::string reportAsHtml(const Report& report, const Publication& publication) {
  const TemplateData page{{"name", hasOwnProduct(report) ? report.catalog.product : report.target},
                          {"verdict", gradedText(gradeOfRun(report), headlineOf(report))},
                          {"circumstances", circumstancesOf(report, publication)},
                          {"failure", report.failure.value_or("")},
                          {"tally", tallyData(report)},
                          {"sections", reportSections(report, publication)}};
  return htmlPage(headlineOf(report) + ": " + subjectOf(report),
                  renderTemplate("report.mustache", page));
}

}  // namespace catspec::cli
