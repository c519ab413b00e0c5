// The client against a real server: the one at CATSPEC_TEST_REST_URL, if that is set.
#include <random>

#include "catspec/impls/iceberg_rest/curl_reproduction.h"
#include "impls/iceberg_rest/fixture.h"

namespace catspec::rest_test {
namespace {

class LiveServer : public ::testing::Test {
 protected:
  void SetUp() override {
    const char* url = std::getenv("CATSPEC_TEST_REST_URL");
    if (url == nullptr) {
      GTEST_SKIP() << "set CATSPEC_TEST_REST_URL to a server from scoreboard/servers";
    }
    target.url = url;
    catalog = openIcebergRest(target);
    must({.op = Op::Initialize});
    must(onNamespace(Op::CreateNamespace, ns));
  }

  void TearDown() override {
    if (catalog) {
      must(onNamespace(Op::DropNamespace, ns));
    }
  }

  Value must(const Call& call) {
    const Reply reply = catalog->answer(call);
    EXPECT_EQ(reply.error, std::nullopt) << nameOf(call.op) << ": " << reply.message;
    return reply.value;
  }

  bool hasViews() { return !catalog->answer(onNamespace(Op::ListViews, ns)).error; }

  RestOptions target;
  std::unique_ptr<Catalog> catalog;
  Namespace ns = {"catspec_test_" + std::to_string(std::random_device()())};
};

TEST_F(LiveServer, TablesComeBackAsMadeAndChanged) {
  Call create = onRelation(Op::CreateTable, {ns, "t"});
  for (const char* type : {"boolean", "integer", "long", "float", "double", "date", "time(6)",
                           "timestamp", "timestamp_ntz", "string", "binary", "decimal(38,0)"}) {
    create.table.columns.push_back(column("c" + std::to_string(create.table.columns.size()), type));
  }
  const DataType point = DataType::structOf({column("x", "long", false)});
  create.table.columns.push_back(
      {.name = "m",
       .type = DataType::mapOf(DataType::atomic("string"), DataType::arrayOf(point, false)),
       .comment = "nested"});
  create.table.partitioning = {{"days", {{"c7"}}}, {"bucket", {{"c2"}}, {4}}};
  const Table made = std::get<Table>(must(create));
  EXPECT_EQ(made.info.columns, create.table.columns);
  EXPECT_EQ(made.info.partitioning, create.table.partitioning);

  Call alter = onRelation(Op::AlterTable, create.ident);
  for (const auto& [from, to] : {std::pair{"c0", "flag"}, {"flag", "c0"}, {"c0", "c0"}}) {
    alter.changes = {{.kind = ChangeKind::RenameColumn, .field = {from}, .newName = to}};
    EXPECT_EQ(std::get<Table>(must(alter)).info.columns.at(0).name, to);
  }
  alter.changes = {{.kind = ChangeKind::AddColumn, .field = {"p"}, .type = point},
                   setProperty("k", "v")};
  must(alter);
  const Table loaded = std::get<Table>(must(onRelation(Op::LoadTable, create.ident)));
  EXPECT_EQ(loaded.id, made.id);
  EXPECT_EQ(loaded.info.columns.back().type, point);
  EXPECT_EQ(loaded.info.properties.at("k"), "v");

  for (const char* stale : {"uuid", "schema"}) {
    alter.changes = {setProperty("catspec.stale-requirement", stale)};
    EXPECT_CONTAINS(catalog->answer(alter).message, "conflict:");
  }
  must(onRelation(Op::PurgeTable, create.ident));
  EXPECT_EQ(catalog->answer(onRelation(Op::TableExists, create.ident)), Reply::ok(false));
  EXPECT_EQ(catalog->answer(onRelation(Op::DropTable, create.ident)).error,
            ErrorClass::NoSuchTable);
}

TEST_F(LiveServer, ListsMoreThanAPage) {
  EXPECT_TRUE(std::holds_alternative<Properties>(must(onNamespace(Op::LoadNamespaceMetadata, ns))));
  std::vector<Identifier> made;
  for (const char* name : {"a", "b", "c", "d", "e", "f", "g"}) {
    made.push_back({ns, name});
    must({.op = Op::CreateTable, .ident = made.back(), .table = {{column("x", "long")}}});
  }
  auto listed = std::get<std::vector<Identifier>>(must(onNamespace(Op::ListTables, ns)));
  std::ranges::sort(listed);
  EXPECT_EQ(listed, made);
  for (const Identifier& ident : made) {
    must(onRelation(Op::DropTable, ident));
  }
}

TEST_F(LiveServer, ViewsComeBackAsReplaced) {
  if (!hasViews()) {
    GTEST_SKIP() << "the server has no views";
  }
  const View one{
      .queryText = "SELECT 1", .columns = {column("a", "long")}, .properties = {{"a", ""}}};
  const View two{.queryText = "SELECT 2",
                 .columns = {column("b", "string", false)},
                 .currentCatalog = "main",
                 .currentNamespace = {"x"},
                 .schemaMode = "BINDING"};
  const View bare{.queryText = "SELECT"};
  const Identifier ident{ns, "v"};
  EXPECT_EQ(must({.op = Op::CreateView, .ident = ident, .view = one}), Value(one));
  for (const View& view : {one, two, one, bare, bare}) {
    must({.op = Op::ReplaceView, .ident = ident, .view = view});
    EXPECT_EQ(must(onRelation(Op::LoadView, ident)), Value(view));
  }
  must({.op = Op::RenameView, .ident = ident, .to = {ns, "w"}});
  must(onRelation(Op::DropView, {ns, "w"}));
}

TEST_F(LiveServer, ScriptsSeeWhatTheClientSawAndLeaveNothing) {
  const Value before = must(onNamespace(Op::ListNamespaces, {}));
  std::vector<Call> calls = {
      onNamespace(Op::CreateNamespace),
      {.op = Op::CreateTable, .ident = {{"n"}, "t"}, .table = {{column("x", "long")}}},
      {.op = Op::AlterTable, .ident = {{"n"}, "t"}, .changes = {setProperty("k", "it's")}},
      onNamespace(Op::LoadNamespaceMetadata),
      onNamespace(Op::ListTables),
      onNamespace(Op::ListNamespaces),
      onNamespace(Op::ListNamespaces, {})};
  if (hasViews()) {
    const View view{.queryText = "SELECT 'a'", .columns = {column("a", "string")}};
    calls.push_back({.op = Op::CreateView, .ident = {{"n"}, "v"}, .view = view});
    calls.push_back({.op = Op::ReplaceView, .ident = {{"n"}, "v"}, .view = view});
  }
  std::vector<Step> steps;
  for (const Call& call : calls) {
    steps.push_back({call});
    const std::string script = curlReproduction(target, {}, steps, "live");
    const ScriptRun run = runScript(script);
    EXPECT_EQ(run.exitStatus, 1) << script << run.output;
  }
  EXPECT_EQ(must(onNamespace(Op::ListNamespaces, {})), before);
}

}  // namespace
}  // namespace catspec::rest_test
