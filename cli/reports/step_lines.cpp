#include "catspec/cli/reports/step_lines.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "catspec/cli/reports/wording.h"
#include "catspec/model/text.h"

namespace catspec::cli {
namespace {

/// The header is line 1.
constexpr Position kLineOfFirstStep = 2;

bool hasRecordedLines(const Finding& finding) {
  return finding.sighting && !finding.sighting->lines.empty() &&
         finding.sighting->lines.size() == finding.trace.steps.size();
}

std::uint64_t numberOfStep(const Finding& finding, std::size_t index) {
  return hasRecordedLines(finding) ? finding.sighting->lines[index] : index + 1;
}

bool isCause(const Finding& finding, std::size_t index) {
  return std::ranges::count(finding.violation.because, index + kLineOfFirstStep) > 0;
}

}  // namespace

std::size_t stepAtFault(const Finding& finding) {
  const std::vector<Step>& steps = finding.trace.steps;
  const std::size_t last = steps.empty() ? 0 : steps.size() - 1;
  std::size_t latest = last;
  for (std::size_t index = steps.size(); index-- > 0;) {
    if (steps[index].call.op == finding.signature().op) {
      if (index == last || isCause(finding, index)) {
        return index;
      }
      latest = latest == last ? index : latest;
    }
  }
  return latest;
}

std::vector<StepLine> stepLines(const Finding& finding, std::size_t most) {
  using Part = StepLine::Role;
  const std::vector<Step>& steps = finding.trace.steps;
  const std::size_t culprit = stepAtFault(finding);
  std::vector<StepLine> lines;
  std::size_t omitted = 0;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const Part role = index + 1 == steps.size() ? Part::Witness
                      : index == culprit        ? Part::Culprit
                      : isCause(finding, index) ? Part::Cause
                                                : Part::Plain;
    if (steps.size() > most && role == Part::Plain && index >= most / 4 &&
        index + most / 2 < steps.size()) {
      ++omitted;
      continue;
    }
    const Step& step = steps[index];
    lines.push_back({.number = numberOfStep(finding, index),
                     .role = role,
                     .op = std::string(nameOf(step.call.op)),
                     .arguments = showArguments(step.call),
                     .reply = step.reply ? show(*step.reply) : "",
                     .timing = step.timing,
                     .omittedBefore = std::exchange(omitted, 0)});
  }
  return lines;
}

std::string placeOf(const Finding& finding) {
  if (!finding.sighting) {
    return "";
  }
  const Sighting& sighting = *finding.sighting;
  return printable(sighting.file, kLongestSentence) +
         (sighting.lines.empty() ? "" : ":" + std::to_string(sighting.lines.back())) +
         (sighting.count > 1 ? ", and " + counted(sighting.count - 1, "more line") + " like it"
                             : "");
}

std::string lastMessageOf(const Finding& finding) {
  const std::vector<Step>& steps = finding.trace.steps;
  return !steps.empty() && steps.back().reply ? steps.back().reply->message : "";
}

std::vector<std::string> remarksOn(const Finding& finding) {
  std::vector<std::string> remarks;
  const std::size_t count = finding.trace.steps.size();
  const std::string_view unit = hasRecordedLines(finding) ? "line" : "step";
  if (const std::size_t culprit = stepAtFault(finding); culprit + 1 < count) {
    remarks.push_back(
        fmt::format("The {} of {} {} is at fault; {} {} shows it.", nameOf(finding.signature().op),
                    unit, numberOfStep(finding, culprit), unit, numberOfStep(finding, count - 1)));
  } else if (hasRecordedLines(finding)) {
    std::vector<std::uint64_t> causes;
    for (std::size_t index = 0; index + 1 < count; ++index) {
      if (isCause(finding, index)) {
        causes.push_back(numberOfStep(finding, index));
      }
    }
    if (!causes.empty()) {
      remarks.push_back(fmt::format("What was allowed follows from line{} {}.",
                                    causes.size() == 1 ? "" : "s", fmt::join(causes, ", ")));
    }
  }
  if (finding.rate) {
    remarks.push_back(fmt::format("This showed in {} of {} further runs.", finding.rate->shown,
                                  finding.rate->runs));
  }
  if (!finding.hint.empty()) {
    remarks.push_back(printable(finding.hint, kLongestSentence));
  }
  return remarks;
}

}  // namespace catspec::cli
