#include "catspec/cli/reports/terminal/terminal_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/cli/reports/blocker_text.h"
#include "catspec/cli/reports/grade.h"
#include "catspec/cli/reports/step_lines.h"
#include "catspec/cli/reports/terminal/finding_text.h"
#include "catspec/cli/reports/titles/title.h"
#include "catspec/cli/reports/wording.h"
#include "catspec/model/contract/printable.h"

namespace catspec::cli {
namespace {

constexpr std::size_t kMostRulesNamed = 16;
constexpr std::size_t kMostLeniencies = 3;
constexpr std::size_t kMostThinRules = 3;
constexpr std::size_t kMostLeftovers = 5;

void printCauses(const Report& report, const Publication& publication, Pen pen) {
  std::string lines;
  for (const Cause& cause : report.causes()) {
    const Finding& lead = leadOf(report, cause);
    if (!lead.knownReason || publication.showsKnownInFull) {
      fmt::print("{}\n", causeAsText(report, cause, publication, pen));
      continue;
    }
    lines += fmt::format("  {} ({}){}{}\n", titleOf(lead), describe(lead.signature().rule).id,
                         lead.sighting ? " at " + placeOf(lead) : "",
                         lead.knownReason->empty() ? "" : ": " + printable(*lead.knownReason));
  }
  if (!lines.empty()) {
    fmt::print("{}\n{}\n", pen(Ink::Bold, knownHeadingOf(report) + ", which fail no run:"), lines);
  }
}

void printBlockers(const Migration& migration, Pen pen) {
  for (const Blocker& blocker : migration.blockers) {
    fmt::print("{}\n{}\n", pen(Ink::Red, "✗ " + titleOf(blocker)), detailsOf(blocker));
  }
}

void printRemarks(const Report& report, Pen pen) {
  for (const std::string& regression : report.regressions) {
    fmt::print("{} {}\n", pen(Ink::Red, "✗ Regression:"), printable(regression, kLongestSentence));
  }
  for (const std::string& note : report.notes) {
    fmt::print("Note: {}\n", printable(note, kLongestSentence));
  }
  if (report.inconclusive > 0) {
    fmt::print("{} {}\n", pen(Ink::Yellow, "Inconclusive:"), inconclusiveNote(report));
  }
  for (const std::string& matter : report.undecided) {
    fmt::print("{} {}\n", pen(Ink::Yellow, "Undecided:"), printable(matter, kLongestSentence));
  }
}

void printRuleIds(std::string_view label, const std::vector<std::string_view>& ids) {
  if (ids.size() > kMostRulesNamed) {
    fmt::print("{}: {}\n", label, counted(ids.size(), "rule"));
  } else if (!ids.empty()) {
    fmt::print("{}: {}\n", label, fmt::join(ids, ", "));
  }
}

void printRuleCounts(const Report& report, bool searched) {
  std::vector<std::string_view> unreached;
  std::vector<std::string_view> skipped;
  for (const Clause& clause : clauses()) {
    if (clause.isIn(report.catalog.dialect) && report.skipped.contains(clause.rule)) {
      skipped.push_back(clause.id);
    } else if (report.status(clause.rule) == RuleStatus::Unreached) {
      unreached.push_back(clause.id);
    }
  }
  const auto [held, broken, unsupported, notReached] = ruleCounts(report);
  fmt::print(
      "Rules: {} held, {} broken{}.\n", held, broken,
      searched ? fmt::format(", {} unsupported, {} unreached", unsupported, notReached) : "");
  if (searched && unreached.size() <= kMostRulesNamed) {
    printRuleIds("Not tested", unreached);
  }
  printRuleIds("Skipped on request", skipped);
}

/// The share in all, and the held rules that have the least behind them.
void printGoals(const Report& report) {
  std::vector<std::pair<std::uint64_t, Rule>> thinnest;
  for (const auto& [rule, goals] : report.goals.byRule) {
    if (report.status(rule) == RuleStatus::Held && goals.met < goals.applicable()) {
      thinnest.emplace_back(goals.percent(), rule);
    }
  }
  std::ranges::sort(thinnest);
  std::vector<std::string> named;
  for (const auto& [percent, rule] :
       std::span(thinnest).first(std::min(thinnest.size(), kMostThinRules))) {
    named.push_back(fmt::format("{} ({}%)", describe(rule).id, percent));
  }
  if (report.goals.all.total > 0) {
    fmt::print("Goals: {}.\n", wordsFor(report.goals.all));
  }
  if (!named.empty()) {
    fmt::print("Held on the smallest share of their goals: {}.\n", fmt::join(named, ", "));
  }
}

void printLeniencies(const Report& report) {
  const std::vector<const LeniencyClause*> used = leanedOn(report);
  std::vector<std::string> named;
  for (const auto* clause : std::span(used).first(std::min(used.size(), kMostLeniencies))) {
    named.push_back(fmt::format("{} ({})", clause->id, report.leniencies[clause->leniency]));
  }
  if (!used.empty()) {
    fmt::print(
        "Leaned on: {}{}.\n", fmt::join(named, ", "),
        used.size() > named.size() ? fmt::format(" and {} more", used.size() - named.size()) : "");
  }
}

void printInvariants(const Report& report, Pen pen) {
  std::string lines;
  for (const InvariantResult& invariant : report.invariants()) {
    const Grade grade = gradeOf(report, invariant);
    const std::string head = fmt::format("{:<16}  {:<11}", invariant.id, wordFor(grade));
    lines += fmt::format("  {}  {}\n", grade == Grade::Broken ? pen(Ink::Red, head) : head,
                         groundsOf(report, invariant));
  }
  if (!lines.empty()) {
    fmt::print("Invariants:\n{}", lines);
  }
}

void printLeftovers(const Report& report) {
  const std::size_t count = report.leftovers.size();
  if (count > 0) {
    fmt::print("Left behind, since the catalog would not drop {}:\n", count == 1 ? "it" : "them");
    for (const std::string& name :
         std::span(report.leftovers).first(std::min(count, kMostLeftovers))) {
      fmt::print("  {}\n", printable(name));
    }
  }
  if (count > kMostLeftovers) {
    fmt::print("  … and {} more\n", count - kMostLeftovers);
  }
}

}  // namespace

void printVerdict(const Report& report, const Publication& publication) {
  const Pen pen = Pen::forStandardOutput();
  const std::string headline = headlineOf(report);
  fmt::print("{}{}\n",
             report.deviates()        ? pen(Ink::Red, "✗ " + headline)
             : !report.isConclusive() ? pen(Ink::Yellow, "? " + headline)
             : report.nowFailing > 0  ? pen(Ink::Yellow, "! " + headline)
                                      : pen(Ink::Green, "✓ " + headline),
             circumstancesOf(report, publication));
}

void printFailure(const Report& report) {
  std::fflush(stdout);
  if (report.failure) {
    fmt::print(stderr, "catspec: could not check: {}\n", printableLines(*report.failure));
  }
}

void printReport(const Report& report, const Publication& publication) {
  const Pen pen = Pen::forStandardOutput();
  const bool searched = isSearch(report, publication);
  const bool hasSummary = !report.failure || !report.findings.empty() || report.deviates();
  if (report.migration) {
    printBlockers(*report.migration, pen);
  }
  printCauses(report, publication, pen);
  printRemarks(report, pen);
  if (hasSummary && report.migration) {
    fmt::print("Compared {} that worked when recorded.\n",
               counted(report.migration->compared, "call"));
  }
  if (hasSummary && (searched || !report.migration)) {
    printRuleCounts(report, searched);
    printGoals(report);
    printLeniencies(report);
    printInvariants(report, pen);
  }
  printLeftovers(report);
  if (hasSummary) {
    printVerdict(report, publication);
  }
  if (searched && publication.folder.empty() &&
      std::ranges::any_of(report.findings, [](const Finding& it) { return !it.knownReason; })) {
    fmt::print("With --out DIR, each finding is kept as a trace that can be replayed.\n");
  }
  printFailure(report);
}

}  // namespace catspec::cli
