// A title names what is needed and what is wrong, and nothing that is untrue.
#include <gtest/gtest.h>

#include "catspec/cli/reports/titles/title.h"
#include "catspec/model/contract/roles.h"
#include "properties/harness/written_findings.h"

namespace catspec::cli {
namespace {

using namespace written;

std::string titleOfSteps(std::vector<Step> steps, Dialect dialect = Dialect::Spark) {
  return titleOf(findingOf(std::move(steps), dialect));
}

Step giving(Call call, Columns columns) {
  return {std::move(call), Reply::ok(Table{.info = {.columns = std::move(columns)}})};
}

TEST(Titles, ALibrarysExceptionIsToldFromTheContractsOfThatName) {
  EXPECT_EQ(
      titleOfSteps(
          {thrown(calls::on(Op::ListTables, {"a"}), "org.lake.NoSuchNamespaceException: a")}),
      "listTables of a missing namespace is refused with org.lake.NoSuchNamespaceException, where "
      "the contract's NoSuchNamespace is due");
}

TEST(Titles, ACrashIsNoRefusalAndBothClassesOfARejectionAreNamed) {
  EXPECT_EQ(
      titleOfSteps({makeNamespace(), makeTable(kT),
                    thrown(calls::alter(kT, {calls::addColumn({"x"})}), "scala.MatchError: x")}),
      "adding a column under a name that is taken fails with MatchError, where the contract's "
      "IllegalArgument or Unsupported is due");
}

TEST(Titles, ThePartOfAColumnThatIsWrongIsNamed) {
  Column commented = calls::column("x");
  commented.comment = "c";

  EXPECT_EQ(titleOfSteps({makeNamespace(), giving(calls::create(Op::CreateTable, kT, {commented}),
                                                  {calls::column("x")})}),
            "creating a table, given a column comment, leaves the wrong column comment");
}

TEST(Titles, ATableThatAFailedCreationMayHaveMadeIsNotCalledMissing) {
  const Step inDoubt{calls::create(Op::CreateTable, kT, {calls::column("x`")}),
                     Reply::failure(ErrorClass::Unknown, "", Attribution::Transient)};

  EXPECT_EQ(titleOfSteps({makeNamespace(), inDoubt,
                          thrown(calls::at(Op::LoadTable, kT), "org.lake.ParseException: x")}),
            "loading a table after a failed createTable, given a column name with '`', fails with "
            "ParseException");
}

TEST(Titles, ATableThatAnExcerptDoesNotShowBeingMadeIsNotCalledMissing) {
  Finding finding =
      findingOf({makeNamespace(),
                 makeTable(kT),
                 done(calls::rename(Op::RenameTable, kT, kU)),
                 makeTable(kT),
                 {calls::at(Op::PurgeTable, kT), Reply::ok(true)},
                 {calls::at(Op::LoadTable, kU), Reply::failure(ErrorClass::NoSuchTable)}});
  std::erase_if(finding.trace.steps, [](const Step& it) { return mayCreate(it.call.op); });
  finding.trace.header.empty = false;
  finding.violation.because = {Sequence::kFirstPosition, Sequence::kFirstPosition + 1};
  finding.isShrunk = false;

  EXPECT_EQ(titleOf(finding), "purging a table leaves another table missing under its name");
}

TEST(Titles, WhereOneStatusStandsForAllThatIsMissingTheCallsOwnKindIsDue) {
  EXPECT_EQ(
      titleOfSteps({makeNamespace(),
                    done(calls::create(Op::CreateView, kT)),
                    {calls::at(Op::DropTable, kT), Reply::failure(ErrorClass::IllegalArgument)}},
                   Dialect::IcebergRest),
      "dropping a view as a table is refused with IllegalArgument, where the contract's "
      "NoSuchTable is due");
}

TEST(Titles, APartitionKeyThatIsNoColumnIsNamed) {
  Call create = calls::create(Op::CreateTable, kT);
  create.table.partitioning = {{.name = "identity", .columns = {{"y"}}}};

  EXPECT_EQ(titleOfSteps({makeNamespace(), done(create)}, Dialect::Paimon),
            "creating a table with a key that is no column succeeds");
}

TEST(Titles, ANamespaceOfATablesNameIsNamedAndItsNestingIsNot) {
  EXPECT_EQ(
      titleOfSteps({makeNamespace(),
                    done(calls::on(Op::CreateNamespace, {"a", "t"})),
                    {calls::at(Op::DropTable, kT), Reply::failure(ErrorClass::IllegalArgument)}},
                   Dialect::IcebergRest),
      "dropping a missing table, given a namespace and a table or view of one name, is refused "
      "with "
      "IllegalArgument, where the contract's NoSuchTable is due");
}

}  // namespace
}  // namespace catspec::cli
