// Tokens: getting, renewing, and not leaking them.
#include "impls/iceberg_rest/fixture.h"

namespace catspec::rest_test {
namespace {

using Auth = RestTest;

Canned grant(const std::string& token, int seconds = 3600) {
  return {200,
          Json{{"access_token", token}, {"token_type", "bearer"}, {"expires_in", seconds}}.dump()};
}

// The Authorization header of each request, or `-`.
Lines authorizations(MockServer& server) {
  Lines values;
  for (const Received& request : server.take()) {
    const auto found = request.headers.find("Authorization");
    values.push_back(found == request.headers.end() ? "-" : found->second);
  }
  return values;
}

TEST_F(Auth, SendsTheTokenAndKeepsItOutOfMessages) {
  setenv("CATSPEC_REST_TOKEN", "t0ken/1", 1);
  start({{"header.X-Key", "long-api-key"}});
  const Reply reply =
      ask(onRelation(Op::LoadTable), {apiError(403, "Forbidden", "t0ken/1 and long-api-key")});
  EXPECT_EQ(reply.message, "HTTP 403 Forbidden: *** and ***");
  EXPECT_EQ(authorizations(server), Lines{"Bearer t0ken/1"});

  server.willAnswer({{401, "t0ken%2F1 expired"}});
  const std::string message = targetErrorOf([&] { ask(onRelation(Op::LoadTable)); });
  EXPECT_CONTAINS(message, "refuses the token");
  EXPECT_LACKS(message, "t0ken");
}

TEST_F(Auth, MasksAShortHeaderValueWithoutGarblingTheRest) {
  start({{"header.X-Key", " ab "}, {"header.X-Tenant", "4"}});
  EXPECT_EQ(ask(onRelation(Op::LoadTable), {{400, "table: key=ab, key%3Dab, tenant 4"}}).message,
            "HTTP 400: table: key=***, key%3D***, tenant ***");
}

TEST_F(Auth, ARefusedScopeGetsAHint) {
  setenv("CATSPEC_REST_CREDENTIAL", "me:secret", 1);
  server.willAnswer({{400, R"({"error":"invalid_scope"})"}});
  EXPECT_CONTAINS(targetErrorOf([&] { initialize(); }), "PRINCIPAL_ROLE:ALL");
}

TEST_F(Auth, ExchangesClientCredentialsAtTheGivenEndpoint) {
  setenv("CATSPEC_REST_CREDENTIAL", "me:s&c:ret", 1);
  MockServer issuer;
  issuer.willAnswer({grant("first")});
  start({{"oauth2-server-uri", issuer.url() + "/token"}, {"scope", "a b"}, {"header.X-Key", "k"}});
  catalog->connect()->answer(onRelation(Op::DropTable));
  EXPECT_EQ(authorizations(server), Lines{"Bearer first"});

  const std::vector<Received> asked = issuer.take();
  ASSERT_EQ(asked.size(), 1U);
  EXPECT_EQ(asked[0].line(), "POST /token");
  EXPECT_EQ(asked[0].body,
            "grant_type=client_credentials&client_id=me&client_secret=s%26c%3Aret&scope=a%20b");
  EXPECT_FALSE(asked[0].headers.contains("X-Key"));
}

TEST_F(Auth, RenewsATokenThatRanOutOrIsRefused) {
  setenv("CATSPEC_REST_CREDENTIAL", "me:secret", 1);
  server.willAnswer({grant("first", 0)});
  start();
  EXPECT_EQ(ask(onRelation(Op::DropTable), {grant("second"), {419}, grant("third"), {204}}),
            Reply::ok());
  EXPECT_EQ(authorizations(server), (Lines{"-", "Bearer second", "-", "Bearer third"}));

  server.willAnswer({{401}, grant("fourth"), {401, "third, fourth"}});
  EXPECT_CONTAINS(targetErrorOf([&] { ask(onRelation(Op::DropTable)); }),
                  "refuses the token: HTTP 401: ***, ***");
}

TEST_F(Auth, RefusedCredentialsAreNotRepeated) {
  setenv("CATSPEC_REST_CREDENTIAL", "me:hunter2", 1);
  server.willAnswer({{401, R"({"error":"invalid_client","error_description":"not hunter2"})"}});
  const std::string message = targetErrorOf([&] { initialize(); });
  EXPECT_CONTAINS(message, "HTTP 401 invalid_client");
  EXPECT_LACKS(message, "hunter2");
}

TEST_F(Auth, NothingGoesToAnOriginThatTheServerNames) {
  setenv("CATSPEC_REST_CREDENTIAL", "me:secret", 1);
  MockServer elsewhere;
  const Canned redirect{307, "", {{"Location", elsewhere.url() + "/v1/config"}}};
  server.willAnswer({redirect});
  EXPECT_CONTAINS(targetErrorOf([&] { initialize(); }), "gave no token");
  server.willAnswer({grant("first"), redirect});
  EXPECT_CONTAINS(targetErrorOf([&] { initialize(); }), "to " + elsewhere.url());

  server.otherwise([&](const Received& request) {
    return request.target == "/v1/oauth/tokens" ? grant("first", 0) : Canned{200, "{}"};
  });
  server.willAnswer({grant("first", 0)});
  const Json overrides = {{"uri", elsewhere.url()}, {"oauth2-server-uri", elsewhere.url()}};
  start({}, Json{{"overrides", overrides}}.dump());
  EXPECT_EQ(ask(onRelation(Op::DropTable), {grant("second"), redirect}).error, ErrorClass::Unknown);
  EXPECT_EQ(elsewhere.takeLines(), Lines{});
}

TEST_F(Auth, SecretsAreNotOptionsAndHoldNoLineBreaks) {
  for (const char* key : {"token", "credential", "header.authorization"}) {
    const Properties options = {{key, "hunter2"}};
    const std::string message = targetErrorOf([&] { initialize(options); });
    EXPECT_CONTAINS(message, "CATSPEC_REST_TOKEN");
    EXPECT_LACKS(message, "hunter2");
  }
  setenv("CATSPEC_REST_TOKEN", "a\r\nX: y", 1);
  EXPECT_CONTAINS(targetErrorOf([&] { initialize(); }), "control character");
  EXPECT_EQ(server.takeLines(), Lines{});
}

}  // namespace
}  // namespace catspec::rest_test
