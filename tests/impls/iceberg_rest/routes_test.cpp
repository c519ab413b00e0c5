// Telling a missing route from a missing object, and following the server's configuration.
#include "impls/iceberg_rest/fixture.h"

namespace catspec::rest_test {
namespace {

class FindingRoutes : public RestTest {
 protected:
  /// A server that has at most the namespace `n`, with nothing in it, and no route for renames.
  struct Habits {
    Canned missing;
    Canned noRoute;
    bool views = false;
    bool hasNamespace = true;
  };

  void serve(const Habits& habits) {
    start();
    server.otherwise([habits](const Received& request) -> Canned {
      const std::string& path = request.target;
      if (path == "/v1/config") {
        return {200, kPlainConfig};
      }
      if (path.contains("no_such_route") || path.ends_with("/rename") || path.contains("%2F") ||
          (path.contains("/views") && !habits.views)) {
        return habits.noRoute;
      }
      if (path == "/v1/namespaces") {
        return {200, habits.hasNamespace ? R"({"namespaces":[["n"]]})" : "{}"};
      }
      const bool found = path == "/v1/namespaces/n" || path == "/v1/namespaces/n/views";
      return found && habits.hasNamespace ? Canned{200, "{}"} : habits.missing;
    });
  }

  const Canned own = apiError(404, "NotFound", "nothing of that name");
  const Call rename{.op = Op::RenameTable, .ident = {{"n"}, "t"}, .to = {{"n"}, "u"}};
};

TEST_F(FindingRoutes, AServerWithoutViewsNeverSaysThatOneIsMissing) {
  for (const Canned& noRoute :
       {own, apiError(404, "NoSuchNamespaceException"), Canned{404}, apiError(400, "BadRequest"),
        Canned{404, R"({"detail":"Not Found"})"}, Canned{405}}) {
    for (const bool hasNamespace : {true, false}) {
      serve({.missing = own, .noRoute = noRoute, .hasNamespace = hasNamespace});
      for (const Call& call : {onRelation(Op::LoadView, {{"other"}, "v"}),
                               onRelation(Op::CreateView), onNamespace(Op::ListViews)}) {
        EXPECT_EQ(ask(call).error, ErrorClass::Unsupported) << noRoute.body << hasNamespace;
      }
    }
  }
}

TEST_F(FindingRoutes, APageForUnknownRoutesShowsThatThereAreNoViews) {
  serve({.missing = own, .noRoute = page(404)});
  EXPECT_EQ(ask(onRelation(Op::CreateView)).error, ErrorClass::Unsupported);
  server.take();
  EXPECT_EQ(catalog->connect()->answer(onRelation(Op::DropView)).error, ErrorClass::Unsupported);
  EXPECT_EQ(server.takeLines(), Lines{});
}

TEST_F(FindingRoutes, ViewsThatAreThereAreFoundByReads) {
  serve({.missing = own, .noRoute = own, .views = true});
  EXPECT_EQ(ask(onRelation(Op::LoadView), {{503}}).error, ErrorClass::NoSuchView);
  EXPECT_EQ(ask(onRelation(Op::CreateView, {{"other"}, "v"})).error, ErrorClass::NoSuchNamespace);
  for (const Received& request : server.take()) {
    EXPECT_TRUE(request.method == "GET" || request.target == "/v1/namespaces/other/views");
  }

  serve(
      {.missing = own, .noRoute = apiError(404, "NotFound"), .views = true, .hasNamespace = false});
  EXPECT_EQ(ask(onRelation(Op::LoadView)).error, ErrorClass::NoSuchView);
}

TEST_F(FindingRoutes, WhatIsSaidOfViewsIsBelieved) {
  const std::string key = "view-endpoints-supported";
  const auto hasViews = [&](const Properties& options, const char* section, const char* value) {
    return start(options, Json{{section, {{key, value}}}}.dump())
        .implements(interfaces::kViewCatalog);
  };
  EXPECT_FALSE(hasViews({}, "defaults", "false"));
  EXPECT_FALSE(hasViews({{key, "true"}}, "overrides", "false"));
  EXPECT_FALSE(hasViews({{key, "false"}}, "defaults", "true"));
  EXPECT_TRUE(hasViews({{key, "true"}}, "defaults", "false"));
  EXPECT_TRUE(hasViews({}, "overrides", "true"));
  EXPECT_EQ(ask(onRelation(Op::DropView), {{204}}), Reply::ok());
  EXPECT_EQ(server.takeLines(), Lines{"DELETE /v1/namespaces/n/views/t"});
}

TEST_F(FindingRoutes, A404LikeThatOfAnUnknownRouteIsUnsupported) {
  for (const Canned& noRoute : {apiError(404, "NotFound", "no route"), Canned{404}, page(404)}) {
    serve({.missing = own, .noRoute = noRoute});
    EXPECT_EQ(ask(rename).error, ErrorClass::Unsupported);
    EXPECT_EQ(ask(onRelation(Op::LoadTable, {{"n"}, "a/b"})).error, ErrorClass::Unsupported);
    EXPECT_EQ(ask(onRelation(Op::LoadTable)).error, ErrorClass::NoSuchTable);
  }
}

TEST_F(FindingRoutes, WhereAll404sAreAlikeTheEndpointDecides) {
  for (const Canned& answer : {own, Canned{404}}) {
    serve({.missing = answer, .noRoute = answer});
    EXPECT_EQ(ask(rename).error, ErrorClass::NoSuchTable);
    EXPECT_EQ(ask(onRelation(Op::TableExists)), Reply::ok(false));
    EXPECT_EQ(ask(onNamespace(Op::DropNamespace, {"other"})).error, ErrorClass::NoSuchNamespace);
    EXPECT_EQ(ask(onNamespace(Op::CreateNamespace), {answer}).error, ErrorClass::Unsupported);
  }
}

TEST_F(FindingRoutes, FollowsAUriOnTheSameOrigin) {
  const Json config = {{"defaults", {{"prefix", "main"}}},
                       {"overrides", {{"uri", server.url() + "/iceberg/"}}}};
  server.willAnswer({{200, config.dump()}, {204}, {200, config.dump()}, {204}});
  catalog = openIcebergRest({.url = server.url() + "/iceberg/main/"});
  ask({.op = Op::Initialize});
  catalog->connect()->answer(onNamespace(Op::DropNamespace));
  ask({.op = Op::Reopen});
  ask(onNamespace(Op::DropNamespace));
  const std::string read = "GET /iceberg/main/v1/config";
  const std::string drop = "DELETE /iceberg/v1/main/namespaces/n";
  EXPECT_EQ(server.takeLines(), (Lines{read, drop, read, drop}));
}

TEST_F(FindingRoutes, NamesAUriElsewhereIfTheApiIsNotHere) {
  MockServer elsewhere;
  const Json overrides = {{"uri", elsewhere.url() + "/api"}, {"prefix", "main"}};
  server.willAnswer({{200, Json{{"overrides", overrides}}.dump()}, {404}});
  const std::string message = targetErrorOf([&] { initialize(); });
  EXPECT_CONTAINS(message, "puts that at " + elsewhere.url() + "/api");
  EXPECT_CONTAINS(message, "prefix=main");
  EXPECT_EQ(elsewhere.takeLines(), Lines{});
}

TEST_F(FindingRoutes, SendsTheServersHeadersAroundTheUsers) {
  setenv("CATSPEC_REST_TOKEN", "t0ken", 1);
  start({{"header.A", "user-a"}, {"header.B", "user-b"}}, R"({
    "defaults":{"header.a":"default-a","header.C":"realm","header.D":"x\r\nE: y"},
    "overrides":{"header.b":"override-b","header.authorization":"theirs","header.Host":"theirs",
                 "header.F: g":"h"}})");
  server.willAnswer({apiError(400, "Bad", "realm, override-b")});
  EXPECT_EQ(catalog->connect()->answer(onRelation(Op::LoadTable)).message,
            "HTTP 400 Bad: ***, ***");
  std::map<std::string, std::string> sent = server.take().at(0).headers;
  EXPECT_EQ("http://" + sent["Host"], server.url());
  std::erase_if(sent, [](const auto& it) { return it.first.size() > 1 && it.second != "theirs"; });
  EXPECT_EQ(sent, (decltype(sent){{"A", "user-a"}, {"b", "override-b"}, {"C", "realm"}}));
}

}  // namespace
}  // namespace catspec::rest_test
