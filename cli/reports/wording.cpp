#include "catspec/cli/reports/wording.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "catspec/cli/reports/files/finding_files.h"
#include "catspec/cli/reports/merge/shards.h"
#include "catspec/cli/shell.h"
#include "catspec/model/contract/printable.h"

namespace catspec::cli {
namespace {

std::string seedsOf(const Report& report, const Publication& publication) {
  if (publication.runs.size() > 1) {
    return ", over " + counted(publication.runs.size(), "run");
  }
  if (!isSearch(report, publication)) {
    return "";
  }
  return fmt::format(", seed {}{}", report.seed,
                     publication.shard ? ", shard " + labelOf(*publication.shard) : "");
}

/// The sentence on why the report is not a whole one; otherwise empty.
std::string shortfallOf(const Report& report, const Publication& publication) {
  const std::string run = publication.runs.size() > 1 ? " A run" : " The run";
  if (report.interrupted) {
    return run + " was interrupted.";
  }
  if (!report.failure) {
    return report.undecided.empty() ? "" : run + " was inconclusive.";
  }
  return report.failure == missingShardsOf(publication.runs) ? " The campaign is incomplete."
                                                             : run + " was cut short.";
}

}  // namespace

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string printableLines(std::string_view text) {
  std::string lines;
  for (std::size_t end = text.find('\n'); end != std::string_view::npos; end = text.find('\n')) {
    lines += printable(text.substr(0, end), end) + "\n";
    text.remove_prefix(end + 1);
  }
  return lines + printable(text, text.size());
}

std::string_view wordsFor(Severity severity) {
  constexpr std::array<std::string_view, 3> kWords{"wrong state", "wrong error", "advice"};
  return kWords[static_cast<std::size_t>(severity)];
}

std::string wordsFor(Harm harm) {
  std::string words(nameOf(harm));
  std::ranges::replace(words, '-', ' ');
  return words;
}

std::string_view wordsFor(SqlReach reach) {
  return reach == SqlReach::Sql ? "reachable in SQL" : reach == SqlReach::ApiOnly ? "API only" : "";
}

bool failsTheRun(const Finding& finding) { return finding.failsTheRun(); }

const Finding& leadOf(const Report& report, const Cause& cause) {
  return report.findings[cause.findings.front()];
}

const Finding& sqlFindingOf(const Report& report, const Cause& cause) {
  const auto found = std::ranges::find(cause.findings, SqlReach::Sql, [&report](std::size_t index) {
    return report.findings[index].sql.reach;
  });
  return cause.reach == SqlReach::Sql ? report.findings[*found] : leadOf(report, cause);
}

std::vector<std::string_view> otherRulesOf(const Report& report, const Cause& cause) {
  std::set<Rule> rules;
  for (const std::size_t index : cause.findings) {
    rules.insert(report.findings[index].signature().rule);
  }
  rules.erase(leadOf(report, cause).signature().rule);
  std::vector<std::string_view> ids;
  std::ranges::transform(rules, std::back_inserter(ids),
                         [](Rule rule) { return describe(rule).id; });
  return ids;
}

std::array<std::size_t, 4> ruleCounts(const Report& report) {
  std::array<std::size_t, 4> counts{};
  for (const Clause& clause : clauses()) {
    if (clause.isIn(report.catalog.dialect)) {
      ++counts[static_cast<std::size_t>(report.status(clause.rule))];
    }
  }
  return counts;
}

std::string wordsFor(const GoalCount& goals) {
  if (goals.total == 0) {
    return "";
  }
  return fmt::format(
      "{} of {} met ({}%){}", goals.met, goals.applicable(), goals.percent(),
      goals.refused > 0 ? fmt::format(", and {} refused by the catalog", goals.refused) : "");
}

std::string goalsOf(const Report& report, Rule rule) {
  const auto goals = report.goals.byRule.find(rule);
  return goals == report.goals.byRule.end() ? "" : wordsFor(goals->second);
}

std::vector<const LeniencyClause*> leanedOn(const Report& report) {
  std::vector<const LeniencyClause*> used;
  for (const LeniencyClause& clause : leniencies()) {
    if (report.leniencies[clause.leniency] > 0) {
      used.push_back(&clause);
    }
  }
  std::ranges::stable_sort(used, std::greater(), [&report](const LeniencyClause* clause) {
    return report.leniencies[clause->leniency];
  });
  return used;
}

bool isSearch(const Report& report, const Publication& publication) {
  return !publication.replayed && !report.run.empty();
}

bool neverAnswered(const Report& report) {
  return (report.failure || report.interrupted) && report.catalog == CatalogInfo{} &&
         report.findings.empty();
}

std::string whyNotTested(const Report& report, Rule rule, const Publication& publication) {
  if (const std::optional<std::string> reason = report.exemption(rule)) {
    return printable(*reason, kLongestSentence);
  }
  if (report.failure || report.interrupted) {
    return "the run ended before a call bore on it";
  }
  return isSearch(report, publication) ? "no call of this run bore on it"
                                       : "no call of the trace bore on it";
}

std::string groundsOf(const Report& report, const InvariantResult& invariant) {
  if (invariant.status == RuleStatus::Held) {
    return counted(invariant.cases, "case");
  }
  std::set<std::string_view> ids;
  for (const std::size_t index : invariant.findings) {
    ids.insert(describe(report.findings[index].signature().rule).id);
  }
  return ids.empty() ? printable(invariant.reason, kLongestSentence)
                     : fmt::format("{}", fmt::join(ids, ", "));
}

bool hasOwnProduct(const Report& report) {
  return !report.catalog.product.empty() && !report.target.starts_with("faulty:");
}

std::string subjectOf(const Report& report) {
  const std::string& product = report.catalog.product;
  // The product of a Spark plugin starts with its class.
  const std::string argument = report.target.substr(report.target.find(':') + 1);
  if (product.starts_with(argument + " ")) {
    return printable(report.target) + printable(product.substr(argument.size()));
  }
  return printable(report.target) + (product.empty() ? "" : " (" + printable(product) + ")");
}

std::string headlineOf(const Report& report) {
  if (report.failure && neverAnswered(report)) {
    return "Could not check";
  }
  const auto deviations = std::ranges::count_if(
      report.causes(), [&report](const Cause& it) { return leadOf(report, it).failsTheRun(); });
  std::vector<std::string> failures;
  for (const auto& [count, noun] :
       {std::pair{report.migration ? report.migration->blockers.size() : 0, "blocker"},
        {deviations, "deviation"},
        {report.regressions.size(), "regression"}}) {
    if (count > 0) {
      failures.push_back(counted(count, noun));
    }
  }
  if (!failures.empty()) {
    return fmt::format("{}", fmt::join(failures, " and "));
  }
  if (report.migration) {
    return report.isConclusive() ? "No blocker found" : "No blocker so far";
  }
  const bool anyKnown = std::ranges::any_of(
      report.findings, [](const Finding& it) { return it.knownReason.has_value(); });
  const bool anyLesser = std::ranges::any_of(report.findings, [](const Finding& it) {
    return !it.knownReason && it.harm() != Harm::Advice;
  });
  return fmt::format("No {}deviation {}",
                     anyLesser  ? "failing "
                     : anyKnown ? "new "
                                : "",
                     report.isConclusive() ? "found" : "so far");
}

std::string circumstancesOf(const Report& report, const Publication& publication) {
  if (report.failure && neverAnswered(report)) {
    return " " + subjectOf(report) + ".";
  }
  std::size_t known = 0;
  std::size_t advice = 0;
  std::size_t lesser = 0;
  for (const Cause& cause : report.causes()) {
    if (const Finding& lead = leadOf(report, cause); !lead.failsTheRun()) {
      ++(lead.knownReason ? known : cause.harm == Harm::Advice ? advice : lesser);
    }
  }
  std::vector<std::string> others;
  if (known > 0) {
    others.push_back(counted(known, report.migration ? "deviation" : "known deviation"));
  }
  if (lesser > 0) {
    others.push_back(counted(lesser, "deviation") + " below --fail-on");
  }
  if (advice > 0) {
    others.push_back(counted(advice, "piece") + " of advice");
  }
  return fmt::format(
      "{} in {} {} {}{}.{}{}{}",
      others.empty() ? "" : fmt::format(", with {},", fmt::join(others, " and ")),
      counted(report.calls, "call"),
      report.run.empty() && publication.against.empty() ? "of" : "to", subjectOf(report),
      seedsOf(report, publication),
      report.unanswered == 0 ? "" : " " + counted(report.unanswered, "call") + " went unanswered.",
      report.nowFailing == 0 ? "" : " " + nowFailingNote(report), shortfallOf(report, publication));
}

std::string nowFailingNote(const Report& report) {
  return fmt::format(
      "{} that worked when recorded {} or cannot be sent; catspec migrate tells why.",
      counted(report.nowFailing, "call"), report.nowFailing == 1 ? "now fails" : "now fail");
}

std::string knownHeadingOf(const Report& report) {
  return report.migration ? "Deviations from the contract" : "Known deviations";
}

std::string inconclusiveNote(const Report& report) {
  return fmt::format("{} {} could be neither accused nor cleared.", report.inconclusive,
                     report.inconclusive == 1 ? "reply or history" : "replies or histories");
}

std::string replayFlags(const Publication& publication) {
  if (publication.configured.starts_with("--config ")) {
    return " " + publication.configured;
  }
  const std::string& words =
      publication.configured.empty() ? publication.against : publication.configured;
  return words.empty() ? "" : " --against " + words;
}

std::string replayLine(const Report& report, const Finding& finding,
                       const Publication& publication) {
  const std::string line = "catspec replay " +
                           shellWord((publication.folder / tracePathOf(report, finding)).string()) +
                           replayFlags(publication);
  return printable(line, line.size());
}

}  // namespace catspec::cli
