#include "catspec/cli/reports/html/html_finding.h"

#include <fmt/format.h>

#include "catspec/cli/reports/files/finding_files.h"
#include "catspec/cli/reports/html/html_page.h"
#include "catspec/cli/reports/lane_chart.h"
#include "catspec/cli/reports/markup.h"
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

std::string_view wordsForFooting(Footing footing) {
  constexpr std::array<std::string_view, 3> kWords{
      "the contract states it", "the contract implies it", "the contract recommends it"};
  return kWords[static_cast<std::size_t>(footing)];
}

std::string stepsAsHtml(std::span<const StepLine> steps, const Finding& finding, bool race) {
  std::string html =
      fmt::format(R"(<div class="scroll"><table class="steps"><tr><th class="number">{}</th>{})"
                  "<th>Call</th><th>Arguments</th><th>Reply</th><th></th></tr>\n",
                  finding.sighting ? "Line" : "Step", race ? "<th>Client</th>" : "");
  for (const StepLine& step : steps) {
    if (step.omittedBefore > 0) {
      html += fmt::format(R"(<tr><td></td><td class="quiet" colspan="4">… {} more</td></tr>)",
                          step.omittedBefore);
    }
    const std::string client = step.timing ? std::to_string(step.timing->client) : "";
    html += fmt::format(
        R"(<tr{}><td class="tight number">{}</td>{}<td class="tight">{}</td><td>{}</td>)"
        R"(<td class="reply">{}</td><td class="tight role">{}</td></tr>)"
        "\n",
        step.role >= StepLine::Role::Culprit ? R"( class="marked")" : "", step.number,
        race ? R"(<td class="tight by">)" + client + "</td>" : "", step.op, escaped(step.arguments),
        escaped(step.reply), wordsForRole(step.role));
  }
  return html + "</table></div>\n";
}

std::string timelineAsHtml(const LaneChart& chart) {
  if (chart.lanes.empty()) {
    return "";
  }
  std::string html = fmt::format(R"(<div class="scroll"><div class="chart" )"
                                 R"css(style="grid-template-columns: max-content repeat({}, )css"
                                 R"css(minmax(var(--column, 5px), 1fr))">)css",
                                 chart.width - 1);
  int row = 0;
  for (const auto& [client, bars] : chart.lanes) {
    html += fmt::format("\n<span class=\"client\" style=\"grid-row: {}\">client {}</span>", ++row,
                        client);
    for (const auto& [step, first, last] : bars) {
      html += fmt::format(
          R"(<span class="bar{}" style="grid-row: {}; grid-column: {} / {}" title="{}">{} {}</span>)",
          step->role >= StepLine::Role::Culprit ? " marked" : "", row, first + 2, last + 3,
          escaped(fmt::format("{} {}: {} (from {} to {} µs)", step->op, step->arguments,
                              step->reply, step->timing->start, step->timing->end)),
          step->number, step->op);
    }
  }
  return html +
         "</div></div>\n<p class=\"quiet\">Time runs to the right, in order but not to "
         "scale.</p>\n";
}

std::string contrastAsHtml(const Finding& finding, const std::string& reply) {
  const Violation& violation = finding.violation;
  // Beside a detail, `allowed` names only the kind of reply.
  const bool saysWhat = !violation.allowed.empty() && violation.detail.empty();
  std::string actual = htmlCode(reply);
  if (!violation.detail.empty()) {
    actual += ", but " + htmlCode(printable(violation.detail, kLongestSentence));
  }
  if (const std::string message = lastMessageOf(finding); !message.empty()) {
    actual +=
        R"(<p class="quiet">It said: )" + htmlCode(printable(message, kLongestSentence)) + "</p>";
  }
  return fmt::format(R"(<div class="contrast"><div class="held"><b>Expected</b>{}</div>)"
                     "<div><b>Actual</b>{}</div></div>\n",
                     !saysWhat ? escaped(describe(finding.signature().rule).statement)
                               : htmlCode(printable(violation.allowed, kLongestSentence)),
                     actual);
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

std::string fileAsHtml(std::string_view label, const std::string& path, const std::string& text) {
  return fmt::format(
      "<details><summary>{0}: <a href=\"{1}\"><code>{1}</code></a></summary>{2}</details>\n", label,
      escaped(path),
      text.size() > kLongestEmbeddedFile ? "<p>It is too long to be shown here.</p>"
                                         : "<pre>" + escaped(text) + "</pre>");
}

}  // namespace

std::string anchorOf(const Finding& finding) {
  const Signature& signature = finding.signature();
  return fmt::format("{}.{}.{}", describe(signature.rule).id, nameOf(signature.op),
                     nameOf(signature.mismatch));
}

std::string findingAsHtml(const Report& report, const Finding& finding,
                          const Publication& publication) {
  const Clause& clause = describe(finding.signature().rule);
  const Grade grade = gradeOf(finding);
  const std::string severity(wordsFor(finding.signature().severity()));
  std::string html = fmt::format(
      "<article class=\"finding {0}\" id=\"{1}\">\n<h3><a href=\"#{1}\">{2} <small>in "
      "{7}</small></a> {3}</h3>\n"
      "<p>{4} <span class=\"quiet\">({5}; {6})</span></p>\n",
      classFor(grade), anchorOf(finding), htmlCode(clause.id),
      htmlBadge(grade, finding.knownReason ? "known " + severity : severity),
      escaped(clause.statement), escaped(clause.source(report.catalog.dialect)),
      wordsForFooting(clause.standing), nameOf(finding.signature().op));
  if (finding.knownReason) {
    html += "<p><b>Known, and fails no run.</b> " + escaped(*finding.knownReason) + "</p>\n";
  }
  if (finding.sighting) {
    html += "<p>At " + htmlCode(placeOf(finding)) + "</p>\n";
  }
  const std::vector<StepLine> steps = stepLines(finding, kMostHtmlSteps);
  const LaneChart chart = laneChartOf(steps);
  html += stepsAsHtml(steps, finding, !chart.lanes.empty()) + timelineAsHtml(chart) +
          contrastAsHtml(finding, steps.empty() ? "" : steps.back().reply);
  for (const std::string& remark : remarksOn(finding)) {
    html += "<p>" + htmlSentence(remark) + "</p>\n";
  }
  html += "<pre>" + escaped(replayLine(report, finding, {.against = publication.against})) +
          "</pre>\n" +
          fileAsHtml("The trace", tracePathOf(report, finding), traceAsLines(finding.trace));
  if (finding.reproduction) {
    html += fileAsHtml("Without catspec", reproductionPathOf(report, finding),
                       finding.reproduction->text);
  }
  return html + "</article>\n";
}

}  // namespace catspec::cli
