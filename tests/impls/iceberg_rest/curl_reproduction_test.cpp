// The scripts are run, against a faulty mock and a mended one.
#include "catspec/impls/iceberg_rest/curl_reproduction.h"

#include "impls/iceberg_rest/fixture.h"

namespace catspec::rest_test {
namespace {

class CurlReproduction : public RestTest {
 protected:
  std::string scriptFor(const std::vector<Step>& steps, const Properties& options = {},
                        const std::string& comment = "a finding") {
    server.willAnswer({{200, kPlainConfig}});
    return curlReproduction({.url = server.url()}, options, steps, comment);
  }

  void answerPostsWith(const Canned& answer) {
    server.otherwise([answer](const Received& request) {
      return request.method == "POST" ? answer : Canned{204};
    });
  }
};

TEST_F(CurlReproduction, ReproducesAnErrorKeepsTextAsTextAndCleansUp) {
  setenv("CATSPEC_REST_TOKEN", "t0ken", 1);
  const std::string awkward = "'; echo $((6 * 7))x `echo` \"\\\n\xC3\xA9";
  const Call create{
      .op = Op::CreateNamespace, .ns = {"n", awkward}, .properties = {{"k", awkward}}};
  answerPostsWith(apiError(400, "Wrong"));
  const std::string script = scriptFor({{create, Reply::failure(ErrorClass::IllegalArgument)}},
                                       {{"header.X-Key", "api-key"}}, "one\necho $((6 * 7))x");
  EXPECT_LACKS(script, "t0ken");
  EXPECT_LACKS(script, "api-key");
  const std::vector<Received> rehearsed = server.take();
  ASSERT_EQ(rehearsed.size(), 4U);
  EXPECT_EQ(rehearsed[3].method, "DELETE");

  EXPECT_EQ(runScript(script).exitStatus, 2);
  setenv("CATSPEC_REST_HEADER_X_KEY", "api-key", 1);
  const ScriptRun run = runScript(script);
  EXPECT_EQ(run.exitStatus, 1) << run.output;
  EXPECT_CONTAINS(run.output, "< 400 {");
  EXPECT_CONTAINS(run.output, "\nreproduced\n");
  EXPECT_LACKS(run.output, "42x");

  const std::vector<Received> sent = server.take();
  ASSERT_EQ(sent.size(), 3U);
  const Json body = Json::parse(sent[0].body);
  EXPECT_EQ(body["namespace"][1], awkward);
  EXPECT_EQ(body["properties"]["k"], awkward);
  EXPECT_NE(body["namespace"], Json::parse(rehearsed[1].body)["namespace"]);
  EXPECT_EQ(sent[0].headers.at("Authorization"), "Bearer t0ken");
  EXPECT_EQ(sent[0].headers.at("X-Key"), "api-key");
  EXPECT_EQ(sent[2].line(), "DELETE /v1/namespaces/" + body["namespace"][0].get<std::string>());

  answerPostsWith(apiError(400, "Another"));
  EXPECT_EQ(runScript(script).exitStatus, 0);
}

TEST_F(CurlReproduction, CommitsUseTheUuidOfTheirOwnRunAndValuesAreCompared) {
  const auto table = [](const std::string& uuid, const Properties& properties) {
    Json reply =
        Json::parse(R"({"config":{"key":"vended"},"metadata":{"schemas":[{"fields":[]}]}})");
    reply["metadata"]["table-uuid"] = uuid;
    reply["metadata"]["properties"] = properties;
    return [body = reply.dump()](const Received&) { return Canned{200, body}; };
  };
  server.otherwise(table("first", {{"made-at", "1"}}));
  const Call alter{.op = Op::AlterTable, .ident = {{"n"}, "t"}, .changes = {setProperty("k", "v")}};
  const std::string script = scriptFor({{alter, Reply::ok(Table{})}});

  server.otherwise(table("second", {{"made-at", "2"}}));
  const ScriptRun run = runScript(script);
  EXPECT_EQ(run.exitStatus, 1) << run.output;
  EXPECT_LACKS(run.output, "vended");
  EXPECT_EQ(lastBody()["requirements"][0]["uuid"], "second");

  server.otherwise(table("third", {{"k", "v"}}));
  EXPECT_EQ(runScript(script).exitStatus, 0);
}

TEST_F(CurlReproduction, ListingsAreComparedOverAllPagesInAnyOrder) {
  const auto pages = [](const std::string& token, const std::string& one, const std::string& two) {
    return [=](const Received& request) {
      const bool first = request.target.ends_with("pageToken=");
      Json body = Json::parse(R"({"identifiers":[{"namespace":["n"]}]})");
      body["identifiers"][0]["name"] = first ? one : two;
      body["next-page-token"] = first ? Json(token) : Json();
      return Canned{200, body.dump()};
    };
  };
  server.otherwise(pages("1", "a", "b"));
  const std::vector<Identifier> listed = {{{"n"}, "a"}, {{"n"}, "b"}};
  const std::string script = scriptFor({{onNamespace(Op::ListTables), Reply::ok(listed)}});

  server.otherwise(pages("x&y", "b", "a"));
  EXPECT_EQ(runScript(script).exitStatus, 1);
  EXPECT_CONTAINS(server.takeLines().back(), "pageToken=x%26y");
  server.otherwise(pages("1", "a", "c"));
  EXPECT_EQ(runScript(script).exitStatus, 0);
}

TEST_F(CurlReproduction, OtherPeoplesNamespacesCountOnlyAsStraysBelowTheRoot) {
  const auto listing = [](const char* body) {
    return [body](const Received&) { return Canned{200, body}; };
  };
  server.otherwise(listing(R"({"namespaces":[["theirs"]]})"));
  const Reply recorded = Reply::ok(std::vector<Namespace>{{"gone"}});
  const std::string below = scriptFor({{onNamespace(Op::ListNamespaces, {"it's"}), recorded}});
  const std::string root = scriptFor({{onNamespace(Op::ListNamespaces, {}), recorded}});

  server.otherwise(listing(R"({"namespaces":[["new"],["newer"]]})"));
  EXPECT_EQ(runScript(below).exitStatus, 1);
  EXPECT_EQ(runScript(root).exitStatus, 1);
  server.otherwise(listing(R"({"namespaces":[]})"));
  EXPECT_EQ(runScript(below).exitStatus, 0);
}

TEST_F(CurlReproduction, StraysDoNotCountIfTheFindingHadNone) {
  server.otherwise([](const Received&) { return Canned{200, R"({"namespaces":[["theirs"]]})"}; });
  const std::string script =
      scriptFor({{onNamespace(Op::ListNamespaces, {"a"}), Reply::ok(std::vector<Namespace>{})}});
  EXPECT_EQ(runScript(script).exitStatus, 1);

  server.otherwise([](const Received&) { return Canned{200, R"({"namespaces":[]})"}; });
  EXPECT_EQ(runScript(script).exitStatus, 1);
  server.otherwise([](const Received&) { return Canned{404, "{}"}; });
  EXPECT_EQ(runScript(script).exitStatus, 0);
}

TEST_F(CurlReproduction, ARecurring500IsReproducedAndAPassingFailureIsNot) {
  const Reply failed =
      Reply::failure(ErrorClass::Unknown, "HTTP 500 Oops: no", Attribution::Recurring);
  const std::vector<Step> steps = {{onNamespace(Op::DropNamespace), Reply::ok()},
                                   {onNamespace(Op::CreateNamespace), failed}};
  answerPostsWith(apiError(500, "Oops"));
  // In the first rehearsal a 503 takes the place of the 500, and meets the clean-up too.
  server.willAnswer({{200, kPlainConfig}, {204}, {503}, {503}, {204}});
  const std::string script = curlReproduction({.url = server.url()}, {}, steps, "a finding");
  EXPECT_CONTAINS(script, "found_status=500");
  EXPECT_EQ(server.take().size(), 8U);
  EXPECT_EQ(runScript(script).exitStatus, 1);

  server.willAnswer({{503}});
  EXPECT_EQ(runScript(script).exitStatus, 2);
  answerPostsWith({200, "{}"});
  EXPECT_EQ(runScript(script).exitStatus, 0);
}

TEST_F(CurlReproduction, CleansUpWithAPurgeWhereADropIsDenied) {
  server.otherwise([](const Received& request) {
    return request.target.ends_with("/tables/t") ? Canned{403} : Canned{400};
  });
  EXPECT_CONTAINS(
      scriptFor({{onRelation(Op::CreateTable), Reply::failure(ErrorClass::IllegalArgument)}}),
      "/tables/t?purgeRequested=true");
}

TEST_F(CurlReproduction, FollowsTheServersUriAndHeaders) {
  const Json overrides = {{"uri", server.url() + "/api"}, {"header.X-Key", "theirs-1"}};
  server.otherwise([config = Json{{"overrides", overrides}}.dump()](const Received& request) {
    return Canned{200, request.target == "/v1/config" ? config : "{}"};
  });
  const std::vector<Step> steps = {{onNamespace(Op::DropNamespace), Reply::ok()}};
  const std::string script =
      curlReproduction({.url = server.url()}, {{"header.X-Key", "ours"}}, steps, "a finding");
  EXPECT_LACKS(script, "theirs-1");
  setenv("CATSPEC_REST_HEADER_X_KEY", "ours", 1);
  const ScriptRun run = runScript(script);
  EXPECT_EQ(run.exitStatus, 1) << run.output;
  const Received last = server.take().back();
  EXPECT_TRUE(last.target.starts_with("/api/v1/namespaces/")) << last.target;
  EXPECT_EQ(last.headers.at("X-Key"), "theirs-1");
}

TEST_F(CurlReproduction, AsksForEachSettingThatHoldsASecret) {
  const Json overrides = {
      {"uri", server.url() + "/api"}, {"prefix", "lake 42"}, {"header.X-Key", "theirs"}};
  server.otherwise([config = Json{{"overrides", overrides}}.dump()](const Received& request) {
    return Canned{200, request.target == "/v1/config?warehouse=lake%2042" ? config : "{}"};
  });
  const std::vector<Step> steps = {{onNamespace(Op::DropNamespace), Reply::ok()}};
  const std::string script = curlReproduction({.url = server.url()}, {{"warehouse", "lake 42"}},
                                              steps, "a finding", {server.url(), "lake 42"});
  EXPECT_LACKS(script, server.url());
  EXPECT_LACKS(script, "lake");
  for (const auto& [variable, value] : std::vector<std::pair<std::string, std::string>>{
           {"CATSPEC_REST_URL", server.url()},
           {"CATSPEC_REST_PREFIX", "/lake%2042"},
           {"CATSPEC_REST_API_URL", server.url() + "/api"},
           {"CATSPEC_REST_WAREHOUSE", "lake 42"}}) {
    const ScriptRun unset = runScript(script);
    EXPECT_EQ(unset.exitStatus, 2);
    EXPECT_CONTAINS(unset.output, "set " + variable);
    setenv(variable.c_str(), value.c_str(), 1);
  }
  const ScriptRun run = runScript(script);
  EXPECT_EQ(run.exitStatus, 1) << run.output;
  EXPECT_TRUE(server.take().back().target.starts_with("/api/v1/lake%2042/namespaces/"));
}

TEST_F(CurlReproduction, TheScriptPassesShellcheck) {
  if (runScript("command -v shellcheck").exitStatus != 0) {
    GTEST_SKIP() << "shellcheck is missing";
  }
  answerPostsWith({200, "{}"});
  const Json overrides = {{"uri", server.url() + "/api"}, {"header.X-Key", "theirs"}};
  server.willAnswer({{200, Json{{"overrides", overrides}}.dump()}});
  const std::vector<Step> steps = {{onNamespace(Op::CreateNamespace), Reply::ok()}};
  const TemporaryFile script(
      curlReproduction({.url = server.url()}, {{"header.X-Key", "k"}}, steps, "a finding"));
  const ScriptRun run = runScript("shellcheck '" + script.path + "'");
  EXPECT_EQ(run.exitStatus, 0) << run.output;
}

TEST_F(CurlReproduction, GivesNoScriptThatWouldShowSomethingElse) {
  answerPostsWith(apiError(409, "AlreadyExistsException"));
  const std::vector<Step> gone = {{onNamespace(Op::CreateNamespace), Reply::ok()}};
  EXPECT_CONTAINS(targetErrorOf([&] { scriptFor(gone); }), "did not recur");
  const std::vector<Step> local = {{onRelation(Op::InvalidateTable), Reply::ok()}};
  EXPECT_CONTAINS(targetErrorOf([&] { scriptFor(local); }), "sends no request");
}

}  // namespace
}  // namespace catspec::rest_test
