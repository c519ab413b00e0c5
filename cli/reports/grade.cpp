#include "catspec/cli/reports/grade.h"

#include <algorithm>
#include <array>

namespace catspec::cli {

Grade gradeOf(const Finding& finding) {
  if (finding.knownReason) {
    return Grade::Known;
  }
  return finding.failsTheRun() ? Grade::Broken : Grade::Advice;
}

Grade gradeOf(const Report& report, Rule rule) {
  switch (report.status(rule)) {
    case RuleStatus::Held: return Grade::Held;
    case RuleStatus::Unreached: return Grade::Unreached;
    case RuleStatus::Unsupported:
      return describe(rule).isIn(report.catalog.dialect) ? Grade::Unsupported : Grade::NotInDialect;
    case RuleStatus::Broken: break;
  }
  Grade gravest = Grade::Advice;
  for (const Finding& finding : report.findings) {
    if (finding.signature().rule == rule) {
      gravest = std::min(gravest, gradeOf(finding));
    }
  }
  return gravest;
}

Grade gradeOf(const Report& report, const InvariantResult& invariant) {
  switch (invariant.status) {
    case RuleStatus::Held: return Grade::Held;
    case RuleStatus::Unreached: return Grade::Unreached;
    case RuleStatus::Unsupported: return Grade::Unsupported;
    case RuleStatus::Broken: break;
  }
  Grade gravest = Grade::Advice;
  for (const std::size_t index : invariant.findings) {
    gravest = std::min(gravest, gradeOf(report.findings[index]));
  }
  return gravest;
}

std::string_view wordFor(Grade grade) {
  constexpr std::array<std::string_view, 7> kWords{"broken",    "known",       "advice", "held",
                                                   "unreached", "unsupported", "n/a"};
  return kWords[static_cast<std::size_t>(grade)];
}

std::string_view signFor(Grade grade) {
  constexpr std::array<std::string_view, 7> kSigns{"✗", "≈", "!", "✓", "?", "–", " "};
  return kSigns[static_cast<std::size_t>(grade)];
}

}  // namespace catspec::cli
