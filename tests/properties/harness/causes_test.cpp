// Which findings are one cause, and which a known cause takes in.
#include "catspec/properties/causes/causes.h"

#include <gtest/gtest.h>

#include "catspec/impls/faulty/zoo.h"
#include "catspec/properties/session/calls.h"
#include "catspec/properties/shrink/investigator.h"
#include "properties/harness/built_in.h"
#include "properties/harness/written_findings.h"

namespace catspec {
namespace {

using namespace written;

Call dropNamespace(bool cascade) {
  return {.op = Op::DropNamespace, .ns = {"a"}, .cascade = cascade};
}

Finding raceOf(Rule rule, Op op) {
  Step step = done(calls::at(op, kT));
  step.timing = Timing{1, 0, 1};
  return {.violation = {{rule, op, Mismatch::WrongEffect}}, .trace = {{}, {step}}};
}

std::size_t countCauses(const std::vector<Finding>& findings) { return causesOf(findings).size(); }

Report checkBugs(const std::string& bugs, std::uint64_t calls) {
  return check([&] { return openSpecimen(bugs); }, {.calls = calls});
}

/// What comes of each list of calls, run in turn on a catalog with these bugs.
std::vector<Finding> findingsOfCalls(const std::string& bugs,
                                     const std::vector<std::vector<Call>>& sequences,
                                     const Properties& profile = {}) {
  const std::unique_ptr<Catalog> catalog = openSpecimen(bugs);
  Session session(*catalog, {});
  declareProfile(session, profile);
  Investigator investigator(session);
  for (const std::vector<Call>& all : sequences) {
    Sequence sequence(session);
    sequence.run(makeNamespace().call);
    for (const Call& call : all) {
      sequence.run(call);
    }
    sequence.cleanUp();
    investigator.review(sequence);
  }
  return investigator.findings();
}

TEST(Causes, ABugThatBreaksSeveralRulesIsOne) {
  for (const char* const bug :
       {"self-rename-of-missing-table-succeeds", "view-in-missing-namespace-is-lost",
        "existing-table-ends-in-doubt"}) {
    const Report report = checkBugs(bug, 10'000);

    EXPECT_GT(report.findings.size(), 1U) << bug;
    EXPECT_EQ(report.causes().size(), 1U) << bug << troubleIn(report);
  }
}

TEST(Causes, TheLeadIsThePlainestFindingThoughAnotherCameFirst) {
  const std::vector<Finding> findings = findingsOfCalls(
      "self-rename-of-missing-table-succeeds",
      {{calls::create(Op::CreateView, kT), calls::rename(Op::RenameTable, kT, kT)}});

  const std::vector<Cause> causes = causesOf(findings);

  ASSERT_EQ(causes.size(), 1U);
  ASSERT_EQ(causes[0].findings.size(), 2U);
  EXPECT_EQ(findings[causes[0].findings[0]].signature().rule, Rule::TableRenameMissing);
}

TEST(Causes, TwoBugsWithOneSignatureAreTwo) {
  const Report report = checkBugs("nested-not-null-is-lost+decimal-scale-is-lost", 3000);

  ASSERT_EQ(report.causes().size(), 2U) << troubleIn(report);
  EXPECT_EQ(report.findings[report.causes()[0].findings[0]].signature(),
            report.findings[report.causes()[1].findings[0]].signature());
}

TEST(Causes, AThirdFindingThatNeedsOneFormOfNameIsKept) {
  const Identifier capital{{"a"}, "T"};

  const std::vector<Finding> findings = findingsOfCalls(
      "view-exists-ignores-case+case-only-rename-is-skipped",
      {{calls::create(Op::CreateView, kT), calls::at(Op::ViewExists, capital)},
       {calls::create(Op::CreateTable, capital), calls::create(Op::CreateView, kT),
        calls::at(Op::ViewExists, capital)},
       {calls::create(Op::CreateTable, kT), calls::rename(Op::RenameTable, kT, capital),
        calls::at(Op::LoadTable, capital)}},
      {{"case.relations", "sensitive"}});

  EXPECT_EQ(findings.size(), 3U);
  EXPECT_EQ(countCauses(findings), 2U);
}

TEST(Causes, NestingThatDoesNotMatterIsTakenOut) {
  const auto holding = [](const char* name, DataType type) {
    return DataType::structOf({{.name = name, .type = std::move(type)}});
  };
  const Column deep{
      .name = "x",
      .type =
          holding("y", DataType::arrayOf(holding("z", holding("w", DataType::atomic("integer")))))};

  const std::vector<Finding> findings =
      findingsOfCalls("nested-duplicate-add-is-accepted",
                      {{calls::create(Op::CreateTable, kT, {deep}),
                        calls::alter(kT, {calls::addColumn({"x", "y", "element", "z", "w"})})}});

  ASSERT_EQ(findings.size(), 1U);
  EXPECT_EQ(findings[0].trace.steps.back().call.changes.at(0).field.size(), 2U);
}

TEST(Causes, OneForeignExceptionForOneConditionIsOne) {
  const std::string leaked = "org.lake.NoSuchNamespaceException: ";
  const std::vector findings{
      findingOf({thrown(calls::on(Op::ListTables, {"a"}), leaked + "Cannot list tables in a")}),
      findingOf({thrown(calls::on(Op::ListViews, {"a"}), leaked + "No views without a")})};

  EXPECT_EQ(countCauses(findings), 1U);
}

TEST(Causes, AnExceptionOfTheLanguageJoinsNothing) {
  const std::string crash = "java.lang.NullPointerException: ";
  const std::vector findings{
      findingOf({thrown(calls::on(Op::ListTables, {"a"}), crash + "tables is null")}),
      findingOf({thrown(calls::on(Op::ListViews, {"a"}), crash + "views is null")})};

  EXPECT_EQ(countCauses(findings), 2U);
}

TEST(Causes, AnIgnoredCascadeIsApartFromTheErrorThatItEndsIn) {
  const std::string notEmpty = "org.lake.NamespaceNotEmptyException: a is not empty";
  const std::vector findings{
      findingOf({makeNamespace(), makeTable(kT), thrown(dropNamespace(false), notEmpty)}),
      findingOf({makeNamespace(), makeTable(kT), thrown(dropNamespace(true), notEmpty)})};

  const std::vector<Cause> causes = causesOf(findings);

  ASSERT_EQ(causes.size(), 2U);
  EXPECT_EQ(causes[0].harm, Harm::Unavailable);
  EXPECT_EQ(causes[0].findings, std::vector<std::size_t>{1});
  EXPECT_EQ(causes[1].harm, Harm::WrongError);
}

TEST(Causes, ACallThatAlwaysFailsExplainsItsWrongErrors) {
  const std::string syntax = "org.lake.SqlException: [FAILED.DROP] syntax error";
  const std::vector findings{
      findingOf({makeNamespace(), makeTable(kT), thrown(dropNamespace(false), syntax)}),
      findingOf({makeNamespace(), makeTable(kT), thrown(dropNamespace(true), syntax)}),
      findingOf({makeNamespace(), thrown(dropNamespace(false), syntax)})};

  const std::vector<Cause> causes = causesOf(findings);

  ASSERT_EQ(causes.size(), 1U);
  EXPECT_EQ(causes[0].findings.front(), 2U);
}

TEST(Causes, InternalErrorsForUnusualNamesAreOne) {
  const auto crashing = [](Call call) {
    return Step{std::move(call),
                Reply::failure(ErrorClass::Unknown, "HTTP 500", Attribution::Recurring)};
  };
  const std::vector findings{
      findingOf({crashing(calls::on(Op::CreateNamespace, {"A"}))}),
      findingOf({makeNamespace(), crashing(calls::create(Op::CreateTable, {{"a"}, "t%"}))})};

  EXPECT_EQ(countCauses(findings), 1U);
}

TEST(Causes, ADuplicateColumnIsOneWhetherAddedOrRenamedTo) {
  const Step create =
      done(calls::create(Op::CreateTable, kT, {calls::column("x"), calls::column("y")}));
  const Change rename{.kind = ChangeKind::RenameColumn, .field = {"x"}, .newName = "y"};
  const std::vector findings{
      findingOf({makeNamespace(), create, done(calls::alter(kT, {calls::addColumn({"y"})}))}),
      findingOf({makeNamespace(), create, done(calls::alter(kT, {rename}))})};

  EXPECT_EQ(countCauses(findings), 1U);
}

TEST(Causes, ADetailThatNoCallKeepsIsOne) {
  const auto leavingNullable = [](Call call, Columns columns) {
    return Step{std::move(call), Reply::ok(Table{.info = {.columns = std::move(columns)}})};
  };
  Column required = calls::column("x");
  required.nullable = false;
  const Change require{
      .kind = ChangeKind::UpdateColumnNullability, .field = {"x"}, .nullable = false};
  const std::vector findings{
      findingOf({makeNamespace(), leavingNullable(calls::create(Op::CreateTable, kT, {required}),
                                                  {calls::column("x")})}),
      findingOf({makeNamespace(), makeTable(kT),
                 leavingNullable(calls::alter(kT, {require}), {calls::column("x")})})};

  EXPECT_EQ(countCauses(findings), 1U);
}

TEST(Causes, ListingsThatTakeAMissingNamespaceAreOne) {
  const auto listing = [](Op op) {
    return findingOf({{calls::on(op, {"a"}), Reply::ok(std::vector<Identifier>{})}},
                     Dialect::IcebergRest);
  };

  EXPECT_EQ(countCauses({listing(Op::ListTables), listing(Op::ListViews)}), 1U);
}

TEST(Causes, RefusalsInTheSameWordsAreOneAndInOtherWordsAreNot) {
  const auto drop = [](Op op, const char* message) {
    return findingOf({makeNamespace(),
                      {calls::at(op, kT), Reply::failure(ErrorClass::IllegalArgument, message)}},
                     Dialect::IcebergRest);
  };
  const Finding table = drop(Op::DropTable, "Expecting a table, but got nothing");

  EXPECT_EQ(countCauses({table, drop(Op::DropView, "Expecting a view, but got nothing")}), 1U);
  EXPECT_EQ(countCauses({table, drop(Op::DropView, "The index has no such key")}), 2U);
}

TEST(Causes, ALibrarysOwnWordForAbsenceIsAbsence) {
  const Finding finding =
      findingOf({makeNamespace(),
                 thrown(calls::on(Op::ListTables, {"a"}), "org.lake.NoSuchNamespaceException: a")});

  EXPECT_EQ(damageOf(finding.trace.steps, finding.violation).kind, Damage::Kind::Absence);
}

TEST(Causes, StagingThatTakesEffectAtOnceIsOne) {
  const Report report = checkBugs("stage-replace-replaces-at-once", 10'000);

  EXPECT_EQ(report.causes().size(), 1U) << troubleIn(report);
}

TEST(Causes, AFindingThatNeedsEarlyStagingAndACascadeDoesNotMakeThoseOne) {
  const Step stage{calls::create(Op::StageCreate, kT), Reply::ok(true)};
  const Step cascade{dropNamespace(true), Reply::ok(true)};
  const Step commit = done(calls::at(Op::CommitStagedChanges, kT));
  const Step missing{calls::at(Op::TableExists, kT), Reply::ok(false)};
  const std::vector findings{
      findingOf({makeNamespace(), stage, {calls::at(Op::TableExists, kT), Reply::ok(true)}}),
      findingOf({makeNamespace(), makeTable(kT), cascade, makeNamespace(), stage, commit, missing}),
      findingOf({makeNamespace(), makeTable(kT), cascade, makeNamespace(), makeTable(kU),
                 done(calls::rename(Op::RenameTable, kU, kT)), missing})};

  EXPECT_EQ(countCauses(findings), 2U);
}

TEST(Causes, AdviceThatSqlEarnsDoesNotPutItsDeviationInReach) {
  const Identifier marked{{"a"}, "t%"};
  std::vector findings{
      findingOf({makeNamespace(),
                 makeTable(marked),
                 {calls::at(Op::LoadTable, marked), Reply::failure(ErrorClass::NoSuchTable)}}),
      findingOf({makeNamespace(),
                 {calls::at(Op::LoadTable, marked), Reply::failure(ErrorClass::IllegalArgument)}})};
  findings[1].sql.reach = SqlReach::Sql;

  const std::vector<Cause> causes = causesOf(findings);

  ASSERT_EQ(findings[1].harm(), Harm::Advice);
  ASSERT_EQ(causes.size(), 1U);
  EXPECT_EQ(causes[0].reach, SqlReach::Untried);
}

TEST(Causes, RacesAreOneForEachMissingLock) {
  const std::vector findings{raceOf(Rule::RaceOneName, Op::CreateTable),
                             raceOf(Rule::RaceOneName, Op::DropTable),
                             raceOf(Rule::RaceNamespaceDrop, Op::DropNamespace),
                             raceOf(Rule::RaceLostUpdate, Op::AlterTable),
                             raceOf(Rule::RaceLostUpdate, Op::AlterNamespace)};

  EXPECT_EQ(countCauses(findings), 2U);
}

TEST(Causes, OfTwoCreatesThatBothWinARaceOneIsLost) {
  Finding creates = raceOf(Rule::RaceOneName, Op::CreateTable);
  Finding drops = raceOf(Rule::RaceOneName, Op::DropTable);
  for (Finding* const race : {&creates, &drops}) {
    race->trace.steps.push_back(race->trace.steps.front());
    race->trace.steps.back().timing->client = 2;
  }

  EXPECT_EQ(creates.harm(), Harm::DataLoss);
  EXPECT_EQ(drops.harm(), Harm::WrongState);
}

TEST(Causes, WithinAHarmThoseThatSqlReachesComeFirst) {
  std::vector findings{findingOf({done(calls::rename(Op::RenameTable, kT, kU))}),
                       findingOf({makeNamespace(), makeTable(kT), makeTable(kT)})};
  for (const std::size_t reached : {0U, 1U}) {
    findings[reached].sql.reach = SqlReach::Sql;
    findings[1 - reached].sql.reach = SqlReach::ApiOnly;

    const std::vector<Cause> causes = causesOf(findings);

    ASSERT_EQ(causes.size(), 2U);
    EXPECT_EQ(causes[0].findings, std::vector{reached});
    EXPECT_EQ(causes[0].reach, SqlReach::Sql);
  }
}

TEST(KnownCauses, ALossOfDataIsNotLaidToOneThatLostNone) {
  const Finding accepted = findingOf({makeNamespace(), makeTable(kT), makeTable(kT)});
  std::vector findings{accepted, accepted};
  findings[1].aftermath = Aftermath{Harm::DataLoss, ""};

  const auto origins = tracedTo({&accepted, 1}, findings);

  EXPECT_EQ(origins[0], 0U);
  EXPECT_EQ(origins[1], std::nullopt);
}

}  // namespace
}  // namespace catspec
