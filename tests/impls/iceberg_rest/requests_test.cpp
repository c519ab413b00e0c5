// Configuration, paths and paging.
#include "catspec/model/contract/iceberg/commit.h"
#include "impls/iceberg_rest/fixture.h"

namespace catspec::rest_test {
namespace {

using Requests = RestTest;

TEST_F(Requests, DescribesTheServerByItsEndpoints) {
  const CatalogInfo plain = start({{"view-endpoints-supported", "false"}});
  EXPECT_EQ(plain.dialect, Dialect::IcebergRest);
  EXPECT_EQ(plain.interfaces, (Lines{"SupportsNamespaces", "TableCatalog"}));
  EXPECT_EQ(plain.features, (Lines{"concurrent", "transforms", "icebergMetadata"}));
  EXPECT_EQ(ask(onRelation(Op::LoadView)).error, ErrorClass::Unsupported);
  EXPECT_EQ(server.takeLines(), Lines{});

  EXPECT_TRUE(start({}, kViewsConfig).implements(interfaces::kViewCatalog));
  EXPECT_EQ(ask(onRelation(Op::DropView)).error, ErrorClass::Unsupported);
  EXPECT_EQ(server.takeLines(), Lines{});
}

TEST_F(Requests, SendsTheWarehouseAndHeadersAndReopens) {
  start({{"warehouse", "s3://a b"}, {"header.X-Tenant", "7"}, {"catspec.anything", "x"}});
  EXPECT_EQ(ask({.op = Op::Reopen}, {{200, kPlainConfig}}), Reply::ok());
  const Received config = server.take().at(0);
  EXPECT_EQ(config.line(), "GET /v1/config?warehouse=s3%3A%2F%2Fa%20b");
  EXPECT_EQ(config.headers.at("X-Tenant"), "7");
}

TEST_F(Requests, TheUsersPrefixStandsBetweenDefaultAndOverride) {
  const auto pathWith = [&](const Properties& options, const std::string& config) {
    start(options, config);
    ask(onNamespace(Op::DropNamespace), {{204}});
    return server.take().at(0).target;
  };
  EXPECT_EQ(pathWith({}, R"({"defaults":{"prefix":"d"}})"), "/v1/d/namespaces/n");
  EXPECT_EQ(pathWith({{"prefix", "u"}}, R"({"defaults":{"prefix":"d"}})"), "/v1/u/namespaces/n");
  EXPECT_EQ(pathWith({{"prefix", "u"}}, R"({"overrides":{"prefix":"/a/b%7Cc?d/"}})"),
            "/v1/a/b%7Cc%3Fd/namespaces/n");
}

TEST_F(Requests, RefusesWrongOptionsBeforeSendingAnything) {
  for (const auto& [key, value] : Properties{{"warehous", "w"},
                                             {"page-size", "-1"},
                                             {"view-endpoints-supported", "yes"},
                                             {"header.A", "b\r\nC: d"},
                                             {"header.A B", "c"},
                                             {"oauth2-server-uri", "tokens"}}) {
    const Properties options = {{key, value}};
    EXPECT_CONTAINS(targetErrorOf([&] { initialize(options); }), "`" + key + "`");
  }
  EXPECT_EQ(server.takeLines(), Lines{});
}

TEST_F(Requests, LeavesOutOptionalMembersWhenAsked) {
  start();
  const auto membersOf = [&](Op op, bool omitOptional) {
    Call call = onRelation(op);
    call.request = SharedValue<iceberg::Request>::of(
        {.commits = {{.updates = {iceberg::AddSchema{{0, {{1, "x", "int"}}}}}}},
         .omitOptional = omitOptional});
    ask(call, {{400}});
    const auto body = nlohmann::json::parse(server.take().at(0).body);
    Lines members;
    for (const auto& member : body.items()) {
      members.push_back(member.key());
    }
    return members;
  };
  EXPECT_EQ(membersOf(Op::CreateIcebergTable, false),
            (Lines{"name", "properties", "schema", "stage-create"}));
  EXPECT_EQ(membersOf(Op::CreateIcebergTable, true), (Lines{"name", "schema"}));
  EXPECT_EQ(membersOf(Op::StageIcebergTable, true), (Lines{"name", "schema", "stage-create"}));
  EXPECT_EQ(membersOf(Op::UpdateTable, false), (Lines{"identifier", "requirements", "updates"}));
  EXPECT_EQ(membersOf(Op::UpdateTable, true), (Lines{"requirements", "updates"}));
}

TEST_F(Requests, PercentEncodesNames) {
  start();
  EXPECT_EQ(ask(onRelation(Op::PurgeTable, {{"a b+", "c/%20"}, "é{view}?#.~"}), {{204}}),
            Reply::ok());
  EXPECT_EQ(server.takeLines(), Lines{"DELETE /v1/namespaces/a%20b%2B%1Fc%2F%2520/tables/"
                                      "%C3%A9%7Bview%7D%3F%23.~?purgeRequested=true"});
}

TEST_F(Requests, UsesTheServersSeparator) {
  start({}, R"({"overrides":{"namespace-separator":"%2E"}})");
  ask(onRelation(Op::DropTable, {{"a", "b"}, "c.d"}), {{204}});
  EXPECT_EQ(ask(onNamespace(Op::CreateNamespace, {"a.b"})).error, ErrorClass::IllegalArgument);
  EXPECT_EQ(server.takeLines(), Lines{"DELETE /v1/namespaces/a%2Eb/tables/c.d"});
}

TEST_F(Requests, RefusesNamesThatCannotTravel) {
  start();
  for (const std::string name : {"", ".", "..", "a\x1Fz", "\xFF"}) {
    for (const Call& call :
         {onNamespace(Op::CreateNamespace, {"n", name}), onNamespace(Op::ListNamespaces, {name}),
          Call{.op = Op::RenameTable, .ident = {{"n"}, "t"}, .to = {{name}, "t"}}}) {
      EXPECT_EQ(ask(call).error, ErrorClass::IllegalArgument) << name;
    }
  }
  EXPECT_EQ(ask(onRelation(Op::CreateTable, {{"n"}, ".."})).error, ErrorClass::IllegalArgument);
  EXPECT_EQ(ask(onNamespace(Op::ListTables, {})).error, ErrorClass::IllegalArgument);
  EXPECT_EQ(server.takeLines(), Lines{});
}

TEST_F(Requests, WhatTheApiLacksIsUnsupported) {
  start();
  for (const Call& call : {Call{.op = Op::DropNamespace, .ns = {"n"}, .cascade = true},
                           Call{.op = Op::LoadTable, .ident = {{"n"}, "t"}, .version = "1"},
                           Call{.op = Op::LoadTable, .ident = {{"n"}, "t"}, .timestamp = 1},
                           onRelation(Op::InvalidateTable)}) {
    EXPECT_EQ(ask(call).error, ErrorClass::Unsupported);
  }
  EXPECT_EQ(server.takeLines(), Lines{});
}

TEST_F(Requests, ExistsUsesHeadWhereListedAndElseGet) {
  start();
  EXPECT_EQ(ask(onRelation(Op::TableExists), {apiError(404, "NoSuchNamespaceException")}),
            Reply::ok(false));
  EXPECT_EQ(ask(onRelation(Op::TableExists), {{200, "{}"}}), Reply::ok(true));
  EXPECT_EQ(server.takeLines(), Lines(2, "GET /v1/namespaces/n/tables/t"));

  start({}, kViewsConfig);
  EXPECT_EQ(ask(onRelation(Op::ViewExists), {{204}}), Reply::ok(true));
  EXPECT_EQ(ask(onRelation(Op::ViewExists), {{404}}), Reply::ok(false));
  EXPECT_EQ(server.takeLines(), Lines(2, "HEAD /v1/namespaces/n/views/t"));
}

TEST_F(Requests, RenameNamesBothEnds) {
  start();
  ask({.op = Op::RenameTable, .ident = {{"a", "b"}, "t"}, .to = {{"c"}, "u"}}, {{204}});
  EXPECT_EQ(lastBody(), Json::parse(R"({"source":{"namespace":["a","b"],"name":"t"},
                                        "destination":{"namespace":["c"],"name":"u"}})"));
}

TEST_F(Requests, NamespaceChangesAreNetExceptForTheProbeKey) {
  start();
  const std::string probe = "catspec.update-and-remove";
  Call call = onNamespace(Op::AlterNamespace);
  call.changes = {setProperty("a", "1"), removeProperty("a"),     removeProperty("b"),
                  setProperty("b", "2"), setProperty(probe, "3"), removeProperty(probe)};
  EXPECT_EQ(ask(call, {apiError(422, "UnprocessableEntityException")}).error,
            ErrorClass::IllegalArgument);
  EXPECT_EQ(lastBody(), Json::parse(R"({"updates":{"b":"2","catspec.update-and-remove":"3"},
                                        "removals":["a","catspec.update-and-remove"]})"));
}

TEST_F(Requests, FollowsPagesAndKeepsDuplicates) {
  start();
  const Reply reply = ask(onNamespace(Op::ListNamespaces, {"a", "b"}),
                          {{200, R"({"namespaces":[["x"],["y"]],"next-page-token":"p&1="})"},
                           {200, R"({"namespaces":[],"next-page-token":"2"})"},
                           {200, R"({"namespaces":[["y"]],"next-page-token":null})"}});
  EXPECT_EQ(reply, Reply::ok(std::vector<Namespace>{{"x"}, {"y"}, {"y"}}));
  const std::string first = "GET /v1/namespaces?parent=a%1Fb&pageSize=3&pageToken=";
  EXPECT_EQ(server.takeLines(), (Lines{first, first + "p%261%3D", first + "2"}));
}

TEST_F(Requests, StopsAListingThatDoesNotEnd) {
  start();
  server.otherwise([](const Received&) { return Canned{200, R"({"next-page-token":"again"})"}; });
  const Reply loop = ask(onNamespace(Op::ListTables));
  EXPECT_EQ(loop.error, ErrorClass::Other);
  EXPECT_EQ(loop.attribution, Attribution::Recurring);
  EXPECT_CONTAINS(loop.message, "`again` came twice");

  server.otherwise([page = 0](const Received&) mutable {
    return Canned{200, Json{{"next-page-token", std::to_string(++page)}}.dump()};
  });
  EXPECT_CONTAINS(ask(onNamespace(Op::ListTables)).message, "1000 pages in a row were empty");
}

TEST_F(Requests, ListsWholeWhileThereAreOtherClients) {
  start({{"page-size", "1"}});
  server.otherwise([](const Received&) { return Canned{200, "{}"}; });
  auto other = catalog->connect();
  other->answer(onNamespace(Op::ListTables));
  ask(onNamespace(Op::ListTables));
  other.reset();
  ask(onNamespace(Op::ListTables));
  const std::string whole = "GET /v1/namespaces/n/tables";
  EXPECT_EQ(server.takeLines(), (Lines{whole, whole, whole + "?pageSize=1&pageToken="}));
}

}  // namespace
}  // namespace catspec::rest_test
