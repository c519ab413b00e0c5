// Which findings are tried first, and what a run of their steps through SQL says of their reach.
#include <gtest/gtest.h>

#include "catspec/cli/reports/step_lines.h"
#include "catspec/cli/reproductions/finding_order.h"
#include "catspec/cli/reproductions/sql_trial.h"
#include "properties/harness/written_findings.h"

namespace catspec::cli {
namespace {

using namespace written;

/// A run in which each statement ends as its call did, and the last shows the finding.
std::vector<SqlStep> sameInSql(const Finding& finding) {
  std::vector<SqlStep> steps;
  for (const Step& step : finding.trace.steps) {
    steps.push_back(
        {step.call, *step.reply, {.course = SqlAccount::Course::Reached, .statements = {{"S"}}}});
  }
  steps.back().violation = finding.violation;
  return steps;
}

Finding wronglyRejected() {
  return findingOf({makeNamespace(), makeTable(kT),
                    thrown(calls::alter(kT, {calls::addColumn({"x"})}), "org.lake.Refused: x")});
}

TEST(SqlReach, TheClassOfARejectionDoesNotShowInAnErrorThatSaysWhatIsWrong) {
  const Finding finding = wronglyRejected();
  std::vector<SqlStep> steps = sameInSql(finding);
  EXPECT_EQ(weighSqlRun(steps, finding).reach, SqlReach::Sql);

  steps.back().account.explained = true;
  EXPECT_EQ(weighSqlRun(steps, finding).reach, SqlReach::ApiOnly);
}

TEST(SqlReach, AStatementThatSucceedsHasNoWrongError) {
  const Finding finding = wronglyRejected();
  std::vector<SqlStep> steps = sameInSql(finding);
  steps.back().reply = Reply::ok();
  steps.back().violation->signature.mismatch = Mismatch::WronglySucceeded;
  EXPECT_EQ(weighSqlRun(steps, finding).reach, SqlReach::ApiOnly);

  steps.back().account.exact = false;
  EXPECT_EQ(weighSqlRun(steps, finding).reach, SqlReach::Untried);
}

TEST(SqlReach, ALocationDiffersFromRunToRunAndOtherQuotesDoNot) {
  Finding finding = wronglyRejected();
  SqlStep step = sameInSql(finding).back();
  finding.violation.detail = R"("k" is at "/one/t")";
  step.violation->detail = R"("k" is at "/two/t")";
  EXPECT_TRUE(showsFinding(step, finding));

  step.violation->detail = R"("l" is at "/two/t")";
  EXPECT_FALSE(showsFinding(step, finding));
}

TEST(FindingOrder, EachCauseHasItsFirstFindingBeforeAnyHasItsSecond) {
  const Finding lost = findingOf(
      {makeNamespace(), makeTable(kT), {calls::at(Op::TableExists, kT), Reply::ok(false)}});
  Report report;
  report.findings = {lost, lost, wronglyRejected()};
  ASSERT_EQ(report.causes().size(), 2);

  const std::vector<Finding*> order = oneOfEachCauseFirst(report);
  ASSERT_EQ(order.size(), 3);
  EXPECT_EQ(order[1], &report.findings[2]);
}

TEST(StepLines, ARefusedBatchIsAtFaultThoughItsLastChangeShowsIt) {
  const Change addY = calls::addColumn({"y"});
  const Change addZ = calls::addColumn({"z"});
  Finding finding{
      .violation = {.signature = {.rule = Rule::AlterBatchRefused, .op = Op::AlterTable}}};
  finding.trace.steps = {makeTable(kT), thrown(calls::alter(kT, {addY, addZ}), "no batches"),
                         done(calls::alter(kT, {addY})), done(calls::alter(kT, {addZ}))};

  EXPECT_EQ(stepAtFault(finding), 1);
  EXPECT_EQ(messageAtFault(finding), "no batches");
}

TEST(StepLines, AFindingThatNeverCameAgainIsNotSaidToShowInNoRun) {
  Finding finding = wronglyRejected();
  finding.rate = Rate{.shown = 0, .runs = 20};

  EXPECT_EQ(remarksOn(finding),
            std::vector<std::string>{"This was seen as shown here, but not in 20 further runs."});
}

}  // namespace
}  // namespace catspec::cli
