#include "catspec/cli/reports/files/junit_report.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/cli/reports/grade.h"
#include "catspec/cli/reports/markup.h"
#include "catspec/cli/reports/terminal/finding_text.h"
#include "catspec/cli/reports/wording.h"

namespace catspec::cli {
namespace {

struct TestCase {
  std::string_view group;
  std::string name;
  /// `failure`, `error`, `skipped`, or empty for a pass.
  std::string_view result;
  std::string message;
  std::string text;
};

TestCase caseOfRule(const Report& report, const Clause& clause, const Publication& publication) {
  TestCase test{.group = clause.group(), .name = std::string(clause.id)};
  std::string knownReason;
  for (const Finding& finding : report.findings) {
    if (finding.signature().rule == clause.rule) {
      test.text += findingAsText(report, finding, publication, Pen{}) + "\n";
      knownReason = finding.knownReason.value_or(knownReason);
    }
  }
  const auto ending = [&test](std::string_view result, std::string message) {
    test.result = result;
    test.message = std::move(message);
    return test;
  };
  switch (gradeOf(report, clause.rule)) {
    case Grade::Broken: return ending("failure", std::string(clause.statement));
    case Grade::Known: return ending("skipped", "known deviation: " + knownReason);
    case Grade::Advice:
    case Grade::Held: return test;
    default: return ending("skipped", whyNotTested(report, clause.rule, publication));
  }
}

TestCase caseOfRun(const Report& report) {
  TestCase test{.group = "run", .name = "run.completes"};
  if (report.failure || report.interrupted) {
    test.result = "error";
    test.message = report.failure ? "could not check" : "the run was interrupted";
    test.text = report.failure.value_or("");
  } else if (!report.undecided.empty()) {
    test.result = "error";
    test.message = "the run was inconclusive";
    test.text = fmt::format("{}", fmt::join(report.undecided, "\n"));
  } else if (report.unanswered > 0) {
    test.text = counted(report.unanswered, "call") + " went unanswered.";
  }
  return test;
}

std::string caseAsXml(const TestCase& test) {
  const bool fails = test.result == "failure" || test.result == "error";
  std::string content;
  if (!test.result.empty()) {
    content = fmt::format(R"(<{0} message="{1}">{2}</{0}>)", test.result, escaped(test.message),
                          fails ? escaped(test.text) : "");
  }
  if (!fails && !test.text.empty()) {
    content += "<system-out>" + escaped(test.text) + "</system-out>";
  }
  return fmt::format("    <testcase classname=\"catspec.{}\" name=\"{}\">{}</testcase>\n",
                     test.group, escaped(test.name), content);
}

}  // namespace

std::string junitSuite(const Report& report, const Publication& publication) {
  std::vector<TestCase> tests{caseOfRun(report)};
  for (const std::string& regression : report.regressions) {
    tests.push_back({"regression", regression, "failure", regression, ""});
  }
  for (const Clause& clause : clauses()) {
    if (gradeOf(report, clause.rule) != Grade::NotInDialect) {
      tests.push_back(caseOfRule(report, clause, publication));
    }
  }
  const auto countOf = [&tests](std::string_view result) {
    return std::ranges::count(tests, result, &TestCase::result);
  };
  std::string xml = fmt::format(
      "  <testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" skipped=\"{}\">\n",
      escaped(subjectOf(report)), tests.size(), countOf("failure"), countOf("error"),
      countOf("skipped"));
  for (const TestCase& test : tests) {
    xml += caseAsXml(test);
  }
  return xml + "  </testsuite>\n";
}

std::string junitDocument(const std::string& suites) {
  return "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"catspec\">\n" + suites +
         "</testsuites>\n";
}

}  // namespace catspec::cli
