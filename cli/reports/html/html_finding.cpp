#include "catspec/cli/reports/html/html_finding.h"

#include <fmt/format.h>

#include <array>

#include "catspec/cli/reports/files/finding_files.h"
#include "catspec/cli/reports/html/shared_parts.h"
#include "catspec/cli/reports/lane_chart.h"
#include "catspec/cli/reports/titles/title.h"
#include "catspec/cli/reports/wording.h"
#include "catspec/model/contract/printable.h"
#include "catspec/traces/codec/codec.h"

namespace catspec::cli {
namespace {

constexpr std::size_t kMostHtmlSteps = 40;
/// A longer trace or program is only linked.
constexpr std::size_t kLongestEmbeddedFile = std::size_t{128} << 10U;

std::string_view wordsForRole(StepLine::Role role) {
  constexpr std::array<std::string_view, 4> kWords{"", "", "at fault", "not allowed"};
  return kWords[static_cast<std::size_t>(role)];
}

TemplateData stepData(const StepLine& step) {
  return {{"omitted", step.omittedBefore > 0 ? std::to_string(step.omittedBefore) : ""},
          {"marked", step.role >= StepLine::Role::Culprit},
          {"number", step.number},
          {"client", step.timing ? std::to_string(step.timing->client) : ""},
          {"op", step.op},
          {"arguments", step.arguments},
          {"reply", step.reply},
          {"role", wordsForRole(step.role)}};
}

/// Null unless the steps are a race. The grid counts from 1, and its first column names the client.
TemplateData chartData(const LaneChart& chart) {
  if (chart.lanes.empty()) {
    return nullptr;
  }
  TemplateData lanes;
  for (const auto& [client, bars] : chart.lanes) {
    TemplateData placed;
    for (const auto& [step, first, last] : bars) {
      TemplateData bar = stepData(*step);
      bar.update({{"firstColumn", first + 2},
                  {"endColumn", last + 3},
                  {"start", step->timing->start},
                  {"end", step->timing->end}});
      placed.push_back(std::move(bar));
    }
    lanes.push_back({{"row", lanes.size() + 1}, {"client", client}, {"bars", placed}});
  }
  return {{"columns", chart.width - 1}, {"lanes", lanes}};
}

std::string traceAsLines(const Trace& trace) {
  std::string text = encodeTraceHeader(trace.header);
  for (const Step& step : trace.steps) {
    if (text.size() > kLongestEmbeddedFile) {
      break;
    }
    text += "\n" + encodeStep(step);
  }
  return text;
}

TemplateData filesData(const Report& report, const Finding& finding, const Finding& inSql) {
  TemplateData files;
  const auto add = [&](std::string_view label, const std::string& path, const std::string& text) {
    files.push_back({{"label", label},
                     {"path", path},
                     {"tooLong", text.size() > kLongestEmbeddedFile},
                     {"content", text}});
  };
  if (!inSql.sql.script.empty()) {
    add("In SQL", sqlPathOf(report, inSql), inSql.sql.script);
  }
  add("The trace", tracePathOf(report, finding), traceAsLines(finding.trace));
  if (finding.reproduction) {
    add("Without catspec", reproductionPathOf(report, finding), finding.reproduction->text);
  }
  return files;
}

/// For finding.mustache, with no other findings.
TemplateData findingData(const Report& report, const Finding& finding, const Finding& inSql,
                         SqlReach reach) {
  const Clause& clause = describe(finding.signature().rule);
  const Violation& violation = finding.violation;
  const std::string harm = wordsFor(finding.harm());
  const std::vector<StepLine> lines = stepLines(finding, kMostHtmlSteps);
  TemplateData steps;
  for (const StepLine& line : lines) {
    steps.push_back(stepData(line));
  }
  TemplateData remarks;
  for (const std::string& remark : remarksOn(finding)) {
    remarks.push_back(sentenceData(remark));
  }
  const Source* const source = clause.sources.find(report.catalog);
  return {
      {"anchor", anchorOf(report, finding)},
      {"title", titleOf(finding)},
      {"reach", wordsFor(reach)},
      {"rule", clause.id},
      {"harm", gradedText(gradeOf(finding), finding.knownReason ? "known " + harm : harm)},
      {"statement", clause.statement},
      {"source", clause.attribution(report.catalog)},
      {"inference", source != nullptr ? source->inference : ""},
      {"known", finding.knownReason.has_value()},
      {"knownReason", finding.knownReason.value_or("")},
      {"place", placeOf(finding)},
      {"steps", steps},
      {"chart", chartData(laneChartOf(lines))},
      // Beside a detail, `allowed` names only the kind of reply.
      {"allowed", violation.detail.empty() ? printable(violation.allowed, kLongestSentence) : ""},
      {"reply", lines.empty() ? "" : lines.back().reply},
      {"detail", printable(violation.detail, kLongestSentence)},
      {"message", printable(lastMessageOf(finding), kLongestSentence)},
      {"remarks", remarks},
      {"messageAtFault", printable(messageAtFault(finding), kLongestSentence)},
      {"hasOthers", false},
      {"files", filesData(report, finding, inSql)}};
}

}  // namespace

std::string anchorOf(const Finding& finding) {
  const Signature& signature = finding.signature();
  return fmt::format("{}.{}.{}", describe(signature.rule).id, nameOf(signature.op),
                     nameOf(signature.mismatch));
}

std::string anchorOf(const Report& report, const Finding& finding) {
  return anchorOf(finding) + ordinalOf(report, finding);
}

std::string causeAsHtml(const Report& report, const Cause& cause) {
  TemplateData data =
      findingData(report, leadOf(report, cause), sqlFindingOf(report, cause), cause.reach);
  for (const std::size_t index : std::span(cause.findings).subspan(1)) {
    const Finding& other = report.findings[index];
    data["hasOthers"] = true;
    data["others"].push_back({{"anchor", anchorOf(report, other)},
                              {"rule", describe(other.signature().rule).id},
                              {"op", nameOf(other.signature().op)},
                              {"path", tracePathOf(report, other)}});
  }
  return renderTemplate("finding.mustache", data);
}

std::string findingAsHtml(const Report& report, const Finding& finding,
                          const Publication& /*publication*/) {
  return renderTemplate("finding.mustache",
                        findingData(report, finding, finding, finding.sql.reach));
}

}  // namespace catspec::cli
