#include "catspec/cli/reports/terminal/finding_text.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/cli/reports/files/finding_files.h"
#include "catspec/cli/reports/lane_chart.h"
#include "catspec/cli/reports/titles/title.h"
#include "catspec/cli/reports/wording.h"
#include "catspec/cli/shell.h"
#include "catspec/model/contract/printable.h"

namespace catspec::cli {
namespace {

constexpr std::size_t kWidestArguments = 44;
constexpr std::size_t kMostTextSteps = 16;
constexpr std::size_t kLongestMessage = 400;
constexpr const char* kUnderSteps = "       ";

std::size_t widthOf(std::string_view text) {
  return std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
}

std::string clientOf(const StepLine& step) {
  return step.timing ? fmt::format("client {}  ", step.timing->client) : "";
}

std::string outcomeOf(const StepLine& step, const Violation& violation, Pen pen) {
  if (step.role == StepLine::Role::Culprit) {
    return step.reply + "          " + pen(Ink::Red, "← at fault");
  }
  if (step.role != StepLine::Role::Witness) {
    return step.reply;
  }
  const bool saysWhat = !violation.allowed.empty() && violation.detail.empty();
  return pen(Ink::Red, step.reply) +
         (saysWhat ? "          allowed: " + printable(violation.allowed, kLongestSentence) : "");
}

std::string stepsAsText(std::span<const StepLine> steps, const Violation& violation, bool race,
                        Pen pen) {
  std::size_t numberWidth = 3;
  std::size_t clientWidth = 0;
  std::size_t opWidth = 0;
  std::size_t argumentWidth = 0;
  for (const StepLine& step : steps) {
    numberWidth = std::max(numberWidth, std::to_string(step.number).size());
    clientWidth = std::max(clientWidth, race ? clientOf(step).size() : 0);
    opWidth = std::max(opWidth, step.op.size());
    const std::size_t width = widthOf(step.arguments);
    argumentWidth = width <= kWidestArguments ? std::max(argumentWidth, width) : argumentWidth;
  }
  std::string text;
  for (const StepLine& step : steps) {
    if (step.omittedBefore > 0) {
      text += fmt::format("{}… {} more\n", kUnderSteps, step.omittedBefore);
    }
    text += fmt::format("  {:>{}}  {:<{}}{:<{}}  {:<{}}   {}\n", step.number, numberWidth,
                        race ? clientOf(step) : "", clientWidth, step.op, opWidth, step.arguments,
                        argumentWidth, outcomeOf(step, violation, pen));
  }
  return text;
}

/// `├──2──┤`.
std::string barAsText(const LaneChart::Bar& bar, Pen pen) {
  const std::string number = std::to_string(bar.step->number);
  const std::size_t strokes = bar.last - bar.first - 1 - number.size();
  const std::string text =
      fmt::format("├{:─<{}}{}{:─<{}}┤", "", strokes / 2, number, "", strokes - strokes / 2);
  return bar.step->role >= StepLine::Role::Culprit ? pen(Ink::Red, text) : text;
}

std::string timelineAsText(const LaneChart& chart, Pen pen) {
  std::string text;
  for (const auto& [client, bars] : chart.lanes) {
    text += fmt::format("{}client {:<3} ", kUnderSteps, client);
    std::size_t column = 0;
    for (const LaneChart::Bar& bar : bars) {
      text += std::string(bar.first - column, ' ') + barAsText(bar, pen);
      column = bar.last + 1;
    }
    text += "\n";
  }
  return text;
}

std::string waysToSeeAgain(const Report& report, const Finding& finding, const Finding& inSql,
                           const Publication& publication) {
  if (publication.folder.empty()) {
    return "";
  }
  std::string text = "\n  " + replayLine(report, finding, publication) + "\n";
  const auto add = [&](std::string_view label, const std::string& path) {
    text +=
        fmt::format("  {}: {}\n", label,
                    printable(shellWord((publication.folder / path).string()), kLongestSentence));
  };
  if (!inSql.sql.script.empty()) {
    add("in SQL", sqlPathOf(report, inSql));
  }
  if (finding.reproduction) {
    add("without catspec", reproductionPathOf(report, finding));
  }
  return text;
}

/// The title, the harm and the rule.
std::string headingAsText(const Report& report, const Finding& finding, SqlReach reach, Pen pen) {
  const Clause& clause = describe(finding.signature().rule);
  return fmt::format("{} {}  {}{}{}\n  {}: {}  {}\n",
                     finding.failsTheRun() ? pen(Ink::Red, "✗") : pen(Ink::Yellow, "!"),
                     pen(Ink::Bold, fmt::format("{:<70}", titleOf(finding))),
                     wordsFor(finding.harm()), reach == SqlReach::Untried ? "" : ", ",
                     wordsFor(reach), clause.id, clause.statement,
                     pen(Ink::Faint, "(" + clause.attribution(report.catalog) + ")"));
}

/// The steps, and what there is to say of them.
std::string evidenceAsText(const Finding& finding, Pen pen) {
  std::string text;
  if (finding.knownReason) {
    text += "  known: " + printable(*finding.knownReason, kLongestSentence) + "\n";
  }
  if (finding.sighting) {
    text += "  at " + placeOf(finding) + "\n";
  }
  const std::vector<StepLine> steps = stepLines(finding, kMostTextSteps);
  const LaneChart chart = laneChartOf(steps);
  text += "\n" + stepsAsText(steps, finding.violation, !chart.lanes.empty(), pen);

  const auto addLine = [&text](const std::string& line) { text += kUnderSteps + line + "\n"; };
  if (!finding.violation.detail.empty()) {
    addLine("but " + printable(finding.violation.detail, kLongestSentence));
  }
  for (const auto& [who, message] :
       {std::pair{"the step at fault", messageAtFault(finding)}, {"it", lastMessageOf(finding)}}) {
    if (!message.empty()) {
      addLine(
          pen(Ink::Faint, fmt::format("{} said: {}", who, printable(message, kLongestMessage))));
    }
  }
  std::ranges::for_each(remarksOn(finding), addLine);
  if (!chart.lanes.empty()) {
    text += "\n" + timelineAsText(chart, pen);
  }
  return text;
}

}  // namespace

std::string causeAsText(const Report& report, const Cause& cause, const Publication& publication,
                        Pen pen) {
  const Finding& lead = leadOf(report, cause);
  std::string text = headingAsText(report, lead, cause.reach, pen) + evidenceAsText(lead, pen);
  if (const std::vector<std::string_view> rules = otherRulesOf(report, cause); !rules.empty()) {
    text += fmt::format("\n  It also breaks {}.\n", fmt::join(rules, ", "));
  }
  return text + waysToSeeAgain(report, lead, sqlFindingOf(report, cause), publication);
}

std::string findingAsText(const Report& report, const Finding& finding,
                          const Publication& publication, Pen pen) {
  return headingAsText(report, finding, finding.sql.reach, pen) + evidenceAsText(finding, pen) +
         waysToSeeAgain(report, finding, finding, publication);
}

}  // namespace catspec::cli
