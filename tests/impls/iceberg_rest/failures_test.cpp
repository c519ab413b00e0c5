// Whose doing a failure is: denials, gateways, and what is asked again.
#include "impls/iceberg_rest/fixture.h"

namespace catspec::rest_test {
namespace {

using Failures = RestTest;
using Verdict = std::pair<std::optional<ErrorClass>, Attribution>;

Verdict verdictOf(const Reply& reply) { return {reply.error, reply.attribution}; }

constexpr Verdict kBareRead{ErrorClass::Other, Attribution::None};
constexpr Verdict kBareWrite{ErrorClass::Unknown, Attribution::None};
constexpr Verdict kLost{ErrorClass::Unknown, Attribution::Transient};

Canned hangUp() { return {.fault = Canned::Fault::HangUp}; }

TEST_F(Failures, A403IsADenialWhereverItComes) {
  start({}, kViewsConfig);
  for (const Canned& answer : {apiError(403, "ForbiddenException"), Canned{403}, page(403)}) {
    for (const Op op : {Op::ViewExists, Op::LoadView, Op::ReplaceView, Op::CreateView}) {
      const Reply reply = ask(onRelation(op), {answer});
      EXPECT_EQ(verdictOf(reply), Verdict(ErrorClass::Unsupported, Attribution::Denied));
      EXPECT_CONTAINS(reply.message, "HTTP 403");
      EXPECT_EQ(server.take().size(), 1U);
    }
  }
}

TEST_F(Failures, AnErrorWithoutATypeIsToldByItsMessage) {
  start();
  const auto messageFor = [&](const char* body) {
    return ask(onRelation(Op::DropTable), {{400, body}}).message;
  };
  EXPECT_EQ(messageFor(R"({"error":{"message":"no such key","type":"","code":400}})"),
            "HTTP 400: no such key");
  EXPECT_EQ(messageFor(R"({"reason":"no"})"), R"(HTTP 400: {"reason":"no"})");
}

TEST_F(Failures, WhatCannotBeTheApisAnswerIsBareAndSentOnce) {
  start();
  for (const Canned& answer : {Canned{408}, apiError(408, "Timeout"), page(502), page(200),
                               page(409), page(422), Canned{302}, Canned{499}}) {
    EXPECT_EQ(verdictOf(ask(onRelation(Op::DropTable), {answer})), kBareWrite) << answer.status;
    EXPECT_EQ(verdictOf(ask(onRelation(Op::TableExists), {answer})), kBareRead) << answer.status;
    EXPECT_EQ(server.take().size(), 2U);
  }
}

TEST_F(Failures, TheClientSaysWhatItDidNotSendOrDidNotGet) {
  start();
  EXPECT_EQ(verdictOf(ask(onNamespace(Op::CreateNamespace, {".."}))),
            Verdict(ErrorClass::IllegalArgument, Attribution::NotSent));
  EXPECT_EQ(verdictOf(ask(onRelation(Op::DropTable), {hangUp()})), kLost);
}

TEST_F(Failures, APageIsTheServersOwnOnlyIfItComesAgainWhileTheServerIsUp) {
  start();
  const Canned up{200, kPlainConfig};
  const Call drop = onRelation(Op::DropTable, {{"n"}, "a/b"});
  EXPECT_EQ(ask(drop, {page(400), up, page(400)}).error, ErrorClass::IllegalArgument);
  EXPECT_EQ(ask(drop, {page(405), up, page(405)}).error, ErrorClass::Unsupported);
  EXPECT_EQ(ask(drop, {page(404), up, page(404), apiError(404, "Gone")}).error,
            ErrorClass::Unsupported);
  EXPECT_EQ(verdictOf(ask(drop, {page(400), up, apiError(404, "Gone")})), kBareWrite);
  server.take();
  for (const Canned& outage : {page(404), Canned{404, "404 page not found"}}) {
    EXPECT_EQ(verdictOf(ask(drop, {outage, outage})), kBareWrite);
    EXPECT_EQ(server.takeLines(),
              (Lines{"DELETE /v1/namespaces/n/tables/a%2Fb", "GET /v1/config"}));
  }
}

TEST_F(Failures, APageInAnswerToAHeadIsKnownByItsType) {
  start({}, kViewsConfig);
  const Canned up{200, kViewsConfig};
  const Call exists = onRelation(Op::ViewExists);
  EXPECT_EQ(verdictOf(ask(exists, {page(404), up, {204}})), kBareRead);
  EXPECT_EQ(verdictOf(ask(exists, {page(200), page(200)})), kBareRead);
  EXPECT_EQ(ask(exists, {page(404), up, page(404)}), Reply::ok(false));
  EXPECT_EQ(ask(exists, {{404, "", {{"Content-Type", "text/html"}}}}), Reply::ok(false));
}

TEST_F(Failures, OnlyALaterPageIsAskedForAgain) {
  start();
  const Canned first{200, R"({"namespaces":[["a"]],"next-page-token":"1"})"};
  const Call list = onNamespace(Op::ListNamespaces, {});
  EXPECT_EQ(ask(list, {first, {503}, page(200), {200, R"({"namespaces":[["b"]]})"}}),
            Reply::ok(std::vector<Namespace>{{"a"}, {"b"}}));
  server.take();
  server.otherwise([](const Received&) { return Canned{500}; });
  EXPECT_EQ(verdictOf(ask(list)), kBareRead);
  EXPECT_EQ(server.take().size(), 1U);
  EXPECT_EQ(verdictOf(ask(list, {first})), kBareRead);
  EXPECT_EQ(server.take().size(), 6U);
}

TEST_F(Failures, TheConfigurationAndTheTokenOutlastAPassingFailure) {
  setenv("CATSPEC_REST_CREDENTIAL", "me:secret", 1);
  const Canned config{200, kPlainConfig};
  server.willAnswer({{503}, hangUp(), {200, R"({"access_token":"t0ken"})"}, {408}, config});
  EXPECT_NE(initialize().get<CatalogInfo>(), nullptr);
  EXPECT_EQ(ask({.op = Op::Reopen}, {hangUp(), page(504), config}), Reply::ok());
}

TEST_F(Failures, AReopenThatIsUnansweredWaitsOnceAndKeepsTheClientUsable) {
  timeout = std::chrono::seconds(1);
  start({}, R"({"overrides":{"prefix":"p"}})");
  EXPECT_EQ(verdictOf(ask({.op = Op::Reopen}, {{.fault = Canned::Fault::NeverAnswer}})), kLost);
  EXPECT_EQ(ask(onNamespace(Op::DropNamespace), {{204}}), Reply::ok());
  EXPECT_EQ(server.takeLines(), (Lines{"GET /v1/config", "DELETE /v1/p/namespaces/n"}));

  server.willAnswer({{403}});
  EXPECT_CONTAINS(targetErrorOf([&] { ask({.op = Op::Reopen}); }), "denies access");
}

}  // namespace
}  // namespace catspec::rest_test
