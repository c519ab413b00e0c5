// Starting, TLS, retries, and replies that are lost or too large.
#include <future>

#include "impls/iceberg_rest/fixture.h"

namespace catspec::rest_test {
namespace {

using Transport = RestTest;

Canned retryAfter(int status, const std::string& wait = "0") {
  return {status, "", {{"Retry-After", wait}}};
}

Reply initializeAt(const std::string& url, const Properties& options = {}) {
  return openIcebergRest({.url = url})->answer({.op = Op::Initialize, .options = options});
}

TEST_F(Transport, SaysWhyAServerCannotBeUsed) {
  const std::vector<std::pair<Canned, std::string>> cases = {
      {{401}, "needs credentials"},
      {{403}, "denies access"},
      {{200, "{}"}, "is not an Iceberg REST catalog"},
      {{404, "nothing here"}, "is not an Iceberg REST catalog"},
      {apiError(404, "NoSuchWarehouseException"), "`warehouse`"},
      {{500}, "is failing"}};
  for (const auto& [answer, reason] : cases) {
    server.otherwise([same = answer](const Received&) { return same; });
    EXPECT_CONTAINS(targetErrorOf([&] { initialize(); }), reason);
  }
}

TEST_F(Transport, AServerThatIsGoneIsATargetError) {
  auto leaving = std::make_unique<MockServer>();
  leaving->willAnswer({{200, kPlainConfig, {{"Connection", "close"}}}});
  const std::string url = leaving->url();
  const auto client = openIcebergRest({.url = url});
  client->answer({.op = Op::Initialize});
  leaving.reset();
  EXPECT_CONTAINS(targetErrorOf([&] { client->answer(onRelation(Op::DropTable)); }),
                  "cannot reach");
  EXPECT_CONTAINS(targetErrorOf([&] { initializeAt(url); }), "cannot reach " + url);
}

TEST_F(Transport, AServerThatRestartsIsWaitedFor) {
  auto restarting = std::make_unique<MockServer>();
  restarting->willAnswer({{200, kPlainConfig, {{"Connection", "close"}}}});
  const int port = restarting->port();
  const auto client = openIcebergRest({.url = restarting->url()});
  client->answer({.op = Op::Initialize});
  restarting.reset();
  auto reply =
      std::async(std::launch::async, [&] { return client->answer(onRelation(Op::DropTable)); });
  reply.wait_for(std::chrono::milliseconds(20));
  MockServer restarted(/*tls=*/false, port);
  EXPECT_CONTAINS(reply.get().message, "HTTP 418");
  EXPECT_EQ(restarted.take().size(), 1U);
}

TEST_F(Transport, RefusesUrlsThatAreNotPlainHttp) {
  const std::string address = server.url().substr(std::string("http://").size());
  for (const std::string& url :
       {address, "ftp://" + address, "http://me:hunter2@" + address, server.url() + "?hunter2"}) {
    const std::string message = targetErrorOf([&] { initializeAt(url); });
    EXPECT_CONTAINS(message, "must look like");
    EXPECT_LACKS(message, "hunter2");
  }
}

TEST_F(Transport, VerifiesTheCertificate) {
  MockServer secure(/*tls=*/true);
  const TemporaryFile right(secure.certificatePem());
  const TemporaryFile wrong(MockServer(/*tls=*/true).certificatePem());
  EXPECT_CONTAINS(targetErrorOf([&] { initializeAt(secure.url()); }), "TLS failed");
  const Properties wrongOptions = {{"ca-file", wrong.path}};
  EXPECT_CONTAINS(targetErrorOf([&] { initializeAt(secure.url(), wrongOptions); }), "TLS failed");
  EXPECT_EQ(secure.takeLines(), Lines{});

  secure.willAnswer({{200, kPlainConfig}});
  EXPECT_NE(initializeAt(secure.url(), {{"ca-file", right.path}}).get<CatalogInfo>(), nullptr);
}

TEST_F(Transport, AWriteWhoseConnectionDiesIsUnknownAndSentOnce) {
  for (const Call& write : {onNamespace(Op::CreateNamespace), onRelation(Op::DropTable)}) {
    // The connection is then a reused one, on which libcurl would try again by itself.
    start();
    const Reply reply = ask(write, {{.fault = Canned::Fault::HangUp}});
    EXPECT_EQ(reply.error, ErrorClass::Unknown);
    EXPECT_EQ(reply.attribution, Attribution::Transient);
    EXPECT_EQ(reply.message, "the reply was lost: the connection closed without a reply");
    EXPECT_EQ(ask(onRelation(Op::DropTable), {{204}}), Reply::ok());
    EXPECT_EQ(server.take().size(), 2U);
  }
}

TEST_F(Transport, AWriteThatTimesOutIsUnknown) {
  timeout = std::chrono::seconds(1);
  start();
  const Reply reply = ask(onRelation(Op::DropTable), {{.fault = Canned::Fault::NeverAnswer}});
  EXPECT_EQ(reply.error, ErrorClass::Unknown);
  EXPECT_CONTAINS(reply.message, "timed out");
  EXPECT_EQ(server.take().size(), 1U);
}

TEST_F(Transport, ServerErrorsAreNotRetried) {
  start();
  for (const Canned& answer :
       {retryAfter(500), retryAfter(502), retryAfter(504), Canned{503}, retryAfter(503, "3600")}) {
    EXPECT_EQ(ask(onRelation(Op::DropTable), {answer}).error, ErrorClass::Unknown);
    EXPECT_EQ(ask(onRelation(Op::LoadTable), {answer}).error, ErrorClass::Other);
    EXPECT_EQ(server.take().size(), 2U);
  }
}

TEST_F(Transport, RetriesWhenToldTo) {
  start();
  EXPECT_EQ(ask(onRelation(Op::DropTable),
                {{429}, retryAfter(503), retryAfter(429, "Sun, 06 Nov 1994 08:49:37 GMT"), {204}}),
            Reply::ok());
  EXPECT_EQ(server.take().size(), 4U);
}

TEST_F(Transport, AFailureAfterA503MayBeTheFirstAttemptsDoing) {
  start();
  const Canned exists = apiError(409, "AlreadyExistsException");
  EXPECT_EQ(ask(onNamespace(Op::CreateNamespace), {retryAfter(503), exists}).error,
            ErrorClass::Unknown);
  EXPECT_EQ(ask(onNamespace(Op::CreateNamespace), {retryAfter(429), exists}).error,
            ErrorClass::NamespaceAlreadyExists);
}

TEST_F(Transport, RetriesAreBounded) {
  start();
  server.otherwise([](const Received&) { return retryAfter(503); });
  EXPECT_EQ(ask(onRelation(Op::LoadTable)).error, ErrorClass::Other);
  EXPECT_EQ(server.take().size(), 5U);
  server.otherwise([](const Received&) { return retryAfter(429); });
  EXPECT_CONTAINS(targetErrorOf([&] { ask(onRelation(Op::LoadTable)); }), "keeps throttling");
  EXPECT_EQ(server.take().size(), 5U);
}

TEST_F(Transport, RefusesAHugeReply) {
  start();
  const Reply reply = ask(onRelation(Op::LoadTable), {{200, std::string((32U << 20U) + 1, ' ')}});
  EXPECT_EQ(reply.error, ErrorClass::Other);
  EXPECT_CONTAINS(reply.message, "larger than 32 MiB");
}

TEST_F(Transport, MessagesAreShortAndPrintable) {
  start();
  const Reply reply =
      ask(onRelation(Op::LoadTable), {{500, "\x1B[2J\xFF\n" + std::string(5000, 'x')}});
  EXPECT_TRUE(reply.message.starts_with(R"(HTTP 500: \x1b[2J\xff x)")) << reply.message;
  EXPECT_LT(reply.message.size(), 700U);
}

}  // namespace
}  // namespace catspec::rest_test
