#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "catspec/impls/memory/memory.h"

namespace catspec {
namespace {

using Names = std::vector<std::string>;

Column intColumn(std::string name) {
  return {.name = std::move(name), .type = DataType::atomic("integer")};
}

Names namesOf(const Columns& columns) {
  Names names;
  for (const Column& column : columns) {
    names.push_back(column.name);
  }
  return names;
}

/// A catalog with the table a.t (x, y, s: array<struct<f, g>>), partitioned by x, and the view a.v.
class SparkMemory : public testing::Test {
 protected:
  void SetUp() override {
    ask({.op = Op::Initialize, .name = "cat", .options = {{"Key", "Value"}}});
    ask({.op = Op::CreateNamespace, .ns = {"a"}});
    const Column nested{
        .name = "s",
        .type = DataType::arrayOf(DataType::structOf({intColumn("f"), intColumn("g")}))};
    definition = {.columns = {intColumn("x"), intColumn("y"), nested},
                  .partitioning = {{.name = "identity", .columns = {{"x"}}}}};
    ASSERT_FALSE(ask({.op = Op::CreateTable, .ident = t, .table = definition}).error);
    ASSERT_FALSE(ask({.op = Op::CreateView, .ident = v, .view = {.queryText = "q"}}).error);
  }

  Reply ask(const Call& call) { return catalog->answer(call); }
  Table table(const Call& call) { return std::get<Table>(ask(call).value); }
  Table load() { return table({.op = Op::LoadTable, .ident = t}); }
  Reply alter(std::vector<Change> changes) {
    return ask({.op = Op::AlterTable, .ident = t, .changes = std::move(changes)});
  }

  std::unique_ptr<Catalog> catalog = openMemory();
  Identifier t{{"a"}, "t"};
  Identifier v{{"a"}, "v"};
  Identifier u{{"a"}, "u"};
  TableInfo definition;
};

TEST_F(SparkMemory, KeepsTablesAndViewsApartInOneKeyspace) {
  EXPECT_EQ(ask({.op = Op::CreateTable, .ident = v}).error, ErrorClass::TableAlreadyExists);
  EXPECT_EQ(ask({.op = Op::CreateOrReplaceView, .ident = t}).error, ErrorClass::ViewAlreadyExists);
  EXPECT_EQ(ask({.op = Op::ReplaceView, .ident = t}).error, ErrorClass::NoSuchView);
  EXPECT_EQ(ask({.op = Op::RenameView, .ident = v, .to = t}).error, ErrorClass::ViewAlreadyExists);
  EXPECT_EQ(ask({.op = Op::RenameTable, .ident = v, .to = u}).error, ErrorClass::NoSuchTable);
  EXPECT_EQ(ask({.op = Op::PurgeTable, .ident = v}), Reply::ok(false));
  EXPECT_EQ(ask({.op = Op::DropView, .ident = t}), Reply::ok(false));
  EXPECT_EQ(ask({.op = Op::ListTables, .ns = {"a"}}), Reply::ok(std::vector{t}));
  EXPECT_EQ(ask({.op = Op::ListRelationSummaries, .ns = {"a"}}),
            Reply::ok(std::vector<TableSummary>{{t, "MANAGED"}, {v, "VIEW"}}));
}

TEST_F(SparkMemory, RefusesMissingParentsAndDropsContentOnlyByCascade) {
  EXPECT_EQ(ask({.op = Op::CreateNamespace, .ns = {"b", "c"}}).error, ErrorClass::NoSuchNamespace);
  EXPECT_EQ(ask({.op = Op::DropNamespace, .ns = {"a"}}).error, ErrorClass::NonEmptyNamespace);
  EXPECT_EQ(ask({.op = Op::DropNamespace, .ns = {"a"}, .cascade = true}), Reply::ok(true));
  EXPECT_EQ(ask({.op = Op::TableExists, .ident = t}), Reply::ok(false));
  EXPECT_EQ(ask({.op = Op::DropNamespace, .ns = {"a"}}), Reply::ok(false));
}

TEST_F(SparkMemory, AppliesChangesInOrderAlongNestedPaths) {
  const auto idOfX = load().info.columns[0].id;
  ASSERT_FALSE(alter({{.kind = ChangeKind::RenameColumn, .field = {"x"}, .newName = "z"},
                      {.kind = ChangeKind::UpdateColumnPosition,
                       .field = {"z"},
                       .position = ColumnPosition{"y"}},
                      {.kind = ChangeKind::DeleteColumn, .field = {"s", "element", "f"}},
                      {.kind = ChangeKind::AddColumn, .field = {"s", "element", "f"}}})
                   .error);
  const TableInfo info = load().info;
  EXPECT_EQ(namesOf(info.columns), (Names{"y", "z", "s"}));
  EXPECT_EQ(namesOf(info.columns[2].type.fields[0].type.fields), (Names{"g", "f"}));
  EXPECT_EQ(info.partitioning[0].columns[0], FieldPath{"z"});
  EXPECT_EQ(info.columns[1].id, idOfX);
}

TEST_F(SparkMemory, ARejectedChangeUndoesItsWholeBatch) {
  const Table before = load();
  for (const Change& bad :
       std::vector<Change>{{.kind = ChangeKind::AddColumn, .field = {"y"}},
                           {.kind = ChangeKind::AddColumn, .field = {"y", "n"}},
                           {.kind = ChangeKind::RenameColumn, .field = {"x"}, .newName = "y"},
                           {.kind = ChangeKind::UpdateColumnType, .field = {"absent"}},
                           {.kind = ChangeKind::DeleteColumn, .field = {"x"}},
                           {.kind = ChangeKind::DeleteColumn, .field = {"s", "element"}},
                           {.kind = ChangeKind::DropConstraint, .name = "absent"}}) {
    EXPECT_EQ(alter({{.key = "k", .value = "v"}, bad}).error, ErrorClass::IllegalArgument);
    EXPECT_EQ(load(), before);
  }
}

TEST_F(SparkMemory, AChangeIsCheckedByItsKindWhateverElseItCarries) {
  const Constraint dangling{.name = "c", .kind = Constraint::Kind::Unique, .columns = {{"absent"}}};
  EXPECT_EQ(alter({{.kind = ChangeKind::AddConstraint, .key = "k", .constraint = dangling}}).error,
            ErrorClass::IllegalArgument);
}

TEST_F(SparkMemory, IdsSurviveARenameAndAreNeverReused) {
  const auto id = load().id;
  ask({.op = Op::RenameTable, .ident = t, .to = u});
  EXPECT_EQ(table({.op = Op::LoadTable, .ident = u}).id, id);
  ask({.op = Op::DropTable, .ident = u});
  EXPECT_NE(table({.op = Op::CreateTable, .ident = u, .table = definition}).id, id);
}

TEST_F(SparkMemory, TravelsInTimeAndListsDataCommits) {
  const Table first = table({.op = Op::HoldTable, .ident = t});
  const Table second = table({.op = Op::CommitData, .ident = t});
  alter({{.key = "k", .value = "v"}});
  const Table fourth = table({.op = Op::CommitData, .ident = t});
  EXPECT_EQ(table({.op = Op::HeldTable}), first);
  EXPECT_EQ(table({.op = Op::LoadTable, .ident = t, .version = second.version}), second);
  EXPECT_EQ(table({.op = Op::LoadTable, .ident = t, .timestamp = *second.timestamp - 1}), first);
  EXPECT_TRUE(ask({.op = Op::LoadTable, .ident = t, .timestamp = *first.timestamp - 1}).error);

  const auto commits = [&](const ChangelogRange& range) {
    const Reply reply =
        ask({.op = Op::LoadChangelog, .ident = t, .context = ChangelogContext{.range = range}});
    return std::get<Changelog>(reply.value).versions;
  };
  EXPECT_EQ(commits({}), (Names{*second.version, *fourth.version}));
  EXPECT_EQ(commits({.kind = ChangelogRange::Kind::Versions,
                     .startVersion = *second.version,
                     .startInclusive = false}),
            Names{*fourth.version});
}

TEST_F(SparkMemory, EvolvesByWideningOnly) {
  const auto supports = [&](const char* type) {
    const Change retype{
        .kind = ChangeKind::UpdateColumnType, .field = {"y"}, .type = DataType::atomic(type)};
    return ask({.op = Op::SupportsColumnChange, .ident = t, .changes = {retype}});
  };
  EXPECT_EQ(supports("long"), Reply::ok(true));
  EXPECT_EQ(supports("short"), Reply::ok(false));
}

TEST_F(SparkMemory, ValuesFollowTheirFieldsAndEarlierVersionsKeepTheirs) {
  alter({{.kind = ChangeKind::AddColumn,
          .field = {"p"},
          .type = DataType::structOf({intColumn("f"), intColumn("g")})}});
  const Row written{{{"x"}, "1"}, {{"y"}, "2"}, {{"p", "f"}, "3"}, {{"p", "g"}, "4"}};
  const Table first = table({.op = Op::CommitData, .ident = t, .row = written});
  ASSERT_FALSE(alter({{.kind = ChangeKind::DeleteColumn, .field = {"y"}},
                      {.kind = ChangeKind::AddColumn, .field = {"y"}},
                      {.kind = ChangeKind::RenameColumn, .field = {"p"}, .newName = "q"},
                      {.kind = ChangeKind::DeleteColumn, .field = {"q", "g"}},
                      {.kind = ChangeKind::UpdateColumnType,
                       .field = {"x"},
                       .type = DataType::atomic("long")}})
                   .error);
  ask({.op = Op::CommitData, .ident = t, .row = {{{"y"}, "5"}}});
  EXPECT_EQ(ask({.op = Op::ReadRows, .ident = t}).rows,
            (Rows{{{{"x"}, "1"}, {{"q", "f"}, "3"}}, {{{"y"}, "5"}}}));
  EXPECT_EQ(ask({.op = Op::ReadRows, .ident = t, .version = first.version}).rows, Rows{written});
  EXPECT_EQ(ask({.op = Op::CommitData, .ident = t, .row = written}).attribution,
            Attribution::NotSent);
}

TEST_F(SparkMemory, AProjectionTellsAMetadataColumnFromItsNamesake) {
  alter({{.kind = ChangeKind::RenameColumn, .field = {"y"}, .newName = "_pos"}});
  ask({.op = Op::CommitData, .ident = t, .row = {{{"x"}, "1"}, {{"_pos"}, "2"}}});
  EXPECT_EQ(
      ask({.op = Op::ReadRows, .ident = t, .projection = {{"_pos"}, {{"__pos", "_pos"}}}}).rows,
      (Rows{{{{"_pos"}, "2"}, {{"__pos"}, "0"}}}));
}

TEST_F(SparkMemory, FilesOutliveARenameAndNotAPurge) {
  ask({.op = Op::CommitData, .ident = t, .row = {{{"x"}, "1"}}});
  const auto files = std::get<Properties>(ask({.op = Op::ListFiles, .ident = t}).value);
  ASSERT_EQ(files.size(), 1U);
  EXPECT_NE(files.begin()->second, "");
  ask({.op = Op::RenameTable, .ident = t, .to = u});
  EXPECT_EQ(ask({.op = Op::RemainingFiles}), Reply::ok(Names{files.begin()->first}));
  ask({.op = Op::PurgeTable, .ident = u});
  EXPECT_EQ(ask({.op = Op::RemainingFiles}), Reply::ok(Names()));
}

TEST_F(SparkMemory, AStagedTableShowsOnlyOnceItIsCommitted) {
  const Table before = load();
  const Call replace{.op = Op::StageReplace,
                     .ident = t,
                     .table = {.columns = {intColumn("n")}},
                     .row = {{{"n"}, "1"}}};
  ASSERT_EQ(ask(replace), Reply::ok(true));
  EXPECT_EQ(ask({.op = Op::AbortStagedChanges, .ident = t}), Reply::ok());
  EXPECT_EQ(ask({.op = Op::CommitStagedChanges, .ident = t}).attribution, Attribution::NotSent);
  ask(replace);
  EXPECT_EQ(load(), before);
  EXPECT_EQ(ask({.op = Op::CommitStagedChanges, .ident = t}), Reply::ok());
  EXPECT_EQ(ask({.op = Op::ReadRows, .ident = t}).rows, Rows{replace.row});
}

TEST_F(SparkMemory, ACommitLooksAtTheNameAgain) {
  ask({.op = Op::StageCreate, .ident = u, .table = definition});
  ask({.op = Op::StageReplace, .ident = t, .table = definition});
  ask({.op = Op::StageCreateOrReplace, .ident = v, .table = definition});
  ask({.op = Op::RenameTable, .ident = t, .to = u});
  EXPECT_EQ(ask({.op = Op::CommitStagedChanges, .ident = u}).error, ErrorClass::TableAlreadyExists);
  EXPECT_EQ(ask({.op = Op::CommitStagedChanges, .ident = t}).error, ErrorClass::NoSuchTable);
  EXPECT_EQ(ask({.op = Op::CommitStagedChanges, .ident = v}).error, ErrorClass::TableAlreadyExists);
  EXPECT_EQ(ask({.op = Op::AbortStagedChanges, .ident = u}), Reply::ok());
}

TEST_F(SparkMemory, FunctionsAreContentOfTheirNamespace) {
  const Identifier f{{"b"}, "f"};
  EXPECT_EQ(ask({.op = Op::CreateFunction, .ident = f}).error, ErrorClass::NoSuchNamespace);
  ask({.op = Op::CreateNamespace, .ns = f.ns});
  ask({.op = Op::CreateFunction, .ident = f});
  EXPECT_EQ(ask({.op = Op::ListFunctions, .ns = f.ns}), Reply::ok(std::vector{f}));
  EXPECT_EQ(ask({.op = Op::DropNamespace, .ns = f.ns}).error, ErrorClass::NonEmptyNamespace);
  ask({.op = Op::DropNamespace, .ns = f.ns, .cascade = true});
  EXPECT_EQ(ask({.op = Op::LoadFunction, .ident = f}).error, ErrorClass::NoSuchFunction);
  EXPECT_EQ(ask({.op = Op::FunctionExists, .ident = {{}, "bucket"}}), Reply::ok(true));
}

TEST_F(SparkMemory, OneOfManyClientsWinsACreate) {
  std::atomic<int> winners = 0;
  {
    std::vector<std::jthread> threads;
    for (int count = 0; count < 4; ++count) {
      threads.emplace_back([&, client = catalog->connect()] {
        winners += client->answer({.op = Op::CreateTable, .ident = u}).error ? 0 : 1;
      });
    }
  }
  EXPECT_EQ(winners, 1);
  EXPECT_EQ(catalog->connect()->answer({.op = Op::Option, .name = "kEY"}),
            Reply::ok(std::string("Value")));
}

TEST(Memory, HasNoIcebergRestDialect) {
  EXPECT_THROW(openMemory(Dialect::IcebergRest), TargetError);
}

}  // namespace
}  // namespace catspec
