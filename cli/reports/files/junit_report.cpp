#include "catspec/cli/reports/files/junit_report.h"

#include <fmt/format.h>

#include <algorithm>
#include <pugixml.hpp>
#include <sstream>
#include <stdexcept>

#include "catspec/cli/reports/blocker_text.h"
#include "catspec/cli/reports/grade.h"
#include "catspec/cli/reports/markup.h"
#include "catspec/cli/reports/terminal/finding_text.h"
#include "catspec/cli/reports/titles/title.h"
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

TestCase caseOfCause(const Report& report, const Cause& cause, const Publication& publication) {
  const Finding& lead = leadOf(report, cause);
  const Clause& clause = describe(lead.signature().rule);
  TestCase test{.group = clause.group(),
                .name = std::string(clause.id),
                .text = causeAsText(report, cause, publication, Pen{})};
  if (lead.failsTheRun()) {
    test.result = "failure";
    test.message = titleOf(lead);
  } else if (lead.knownReason) {
    test.result = "skipped";
    test.message = report.migration && lead.knownReason->empty()
                       ? "no blocker by itself: " + titleOf(lead)
                       : "known deviation: " + *lead.knownReason;
  }
  return test;
}

/// One for each cause whose lead breaks the rule, or else one that says where the rule stands.
std::vector<TestCase> casesOfRule(const Report& report, std::span<const Cause> causes,
                                  const Clause& clause, const Publication& publication) {
  std::vector<TestCase> tests;
  TestCase plain{.group = clause.group(), .name = std::string(clause.id)};
  const auto breaksIt = [&](std::size_t index) {
    return report.findings[index].signature().rule == clause.rule;
  };
  for (const Cause& cause : causes) {
    if (breaksIt(cause.findings.front())) {
      tests.push_back(caseOfCause(report, cause, publication));
      tests.back().name += tests.size() > 1 ? fmt::format(" ({})", tests.size()) : "";
    } else if (std::ranges::any_of(cause.findings, breaksIt)) {
      const Finding& lead = leadOf(report, cause);
      plain.result = "skipped";
      plain.message = fmt::format("broken by the cause under {}: {}",
                                  describe(lead.signature().rule).id, titleOf(lead));
    }
  }
  if (gradeOf(report, clause.rule) > Grade::Held) {
    plain.result = "skipped";
    plain.message = whyNotTested(report, clause.rule, publication);
  } else if (const std::string goals = goalsOf(report, clause.rule); !goals.empty()) {
    plain.text = "Goals: " + goals + ".";
  }
  return tests.empty() ? std::vector{plain} : tests;
}

/// It points to its findings, which their rules' cases show.
TestCase caseOfInvariant(const Report& report, const InvariantResult& invariant) {
  TestCase test{.group = "invariant", .name = std::string(invariant.id)};
  const std::string grounds = groundsOf(report, invariant);
  const Grade grade = gradeOf(report, invariant);
  if (grade == Grade::Broken) {
    test.result = "failure";
    test.message = invariant.statement;
    test.text = "See " + grounds + ".";
  } else if (grade != Grade::Held) {
    test.result = "skipped";
    test.message = (grade == Grade::Known ? "known deviation: " : "") + grounds;
  }
  return test;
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
  if (report.nowFailing > 0) {
    test.text += (test.text.empty() ? "" : "\n") + nowFailingNote(report);
  }
  return test;
}

std::vector<TestCase> casesOf(const Report& report, const Publication& publication) {
  const std::vector<Cause> causes = report.causes();
  std::vector<TestCase> tests{caseOfRun(report)};
  if (report.migration) {
    for (const Blocker& blocker : report.migration->blockers) {
      tests.push_back(
          {"blocker", titleOf(blocker), "failure", extentOf(blocker), detailsOf(blocker)});
    }
  }
  for (const std::string& regression : report.regressions) {
    tests.push_back({"regression", regression, "failure", regression, ""});
  }
  for (const InvariantResult& invariant : report.invariants()) {
    tests.push_back(caseOfInvariant(report, invariant));
  }
  for (const Clause& clause : clauses()) {
    if (gradeOf(report, clause.rule) != Grade::NotInDialect) {
      std::ranges::move(casesOfRule(report, causes, clause, publication),
                        std::back_inserter(tests));
    }
  }
  return tests;
}

// pugixml escapes markup, but lets through the characters that XML forbids.

void setAttribute(pugi::xml_node element, const char* name, std::string_view text) {
  element.append_attribute(name) = fitForMarkup(text).c_str();
}

void setText(pugi::xml_node element, std::string_view text) {
  element.text() = fitForMarkup(text).c_str();
}

void appendCase(pugi::xml_node suite, const TestCase& test) {
  pugi::xml_node element = suite.append_child("testcase");
  setAttribute(element, "classname", fmt::format("catspec.{}", test.group));
  setAttribute(element, "name", test.name);
  pugi::xml_node result;
  if (!test.result.empty()) {
    result = element.append_child(std::string(test.result).c_str());
    setAttribute(result, "message", test.message);
  }
  if (!test.text.empty()) {
    const bool fails = test.result == "failure" || test.result == "error";
    setText(fails ? result : element.append_child("system-out"), test.text);
  }
}

std::string xmlOf(const pugi::xml_document& document) {
  std::ostringstream xml;
  document.print(xml, "  ");
  return std::move(xml).str();
}

}  // namespace

std::string junitSuite(const Report& report, const Publication& publication) {
  const std::vector<TestCase> tests = casesOf(report, publication);
  const auto countOf = [&tests](std::string_view result) {
    return std::ranges::count(tests, result, &TestCase::result);
  };
  pugi::xml_document document;
  pugi::xml_node suite = document.append_child("testsuite");
  setAttribute(suite, "name", subjectOf(report));
  suite.append_attribute("tests") = tests.size();
  suite.append_attribute("failures") = countOf("failure");
  suite.append_attribute("errors") = countOf("error");
  suite.append_attribute("skipped") = countOf("skipped");
  for (const TestCase& test : tests) {
    appendCase(suite, test);
  }
  return xmlOf(document);
}

std::string junitDocument(const std::string& suites) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  declaration.append_attribute("version") = "1.0";
  declaration.append_attribute("encoding") = "UTF-8";
  pugi::xml_node root = document.append_child("testsuites");
  root.append_attribute("name") = "catspec";
  const pugi::xml_parse_result parsed =
      root.append_buffer(suites.data(), suites.size(), pugi::parse_default | pugi::parse_fragment,
                         pugi::encoding_utf8);
  if (!parsed) {
    throw std::invalid_argument(fmt::format("the test suites are not XML: {} at byte {}",
                                            parsed.description(), parsed.offset));
  }
  return xmlOf(document);
}

}  // namespace catspec::cli
