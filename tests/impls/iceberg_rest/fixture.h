// A client in front of a mock server, and short ways to write calls and answers.
#pragma once

#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

#include "catspec/impls/iceberg_rest/iceberg_rest.h"
#include "impls/iceberg_rest/mock_server.h"

#define EXPECT_CONTAINS(text, part) EXPECT_PRED_FORMAT2(::testing::IsSubstring, part, text)
#define EXPECT_LACKS(text, part) EXPECT_PRED_FORMAT2(::testing::IsNotSubstring, part, text)

namespace catspec::rest_test {

using Json = nlohmann::json;
using Lines = std::vector<std::string>;

inline constexpr const char* kPlainConfig = R"({"defaults":{},"overrides":{}})";
inline constexpr const char* kViewsConfig = R"({"defaults":{},"overrides":{},"endpoints":[
  "HEAD /v1/{prefix}/namespaces/{namespace}/views/{view}",
  "GET /v1/{prefix}/namespaces/{namespace}/views/{view}",
  "POST /v1/{prefix}/namespaces/{namespace}/views/{view}",
  "POST /v1/{prefix}/namespaces/{namespace}/views"]})";

inline Canned apiError(int status, const std::string& type, const std::string& message = "no") {
  return {status, Json{{"error", {{"type", type}, {"message", message}, {"code", status}}}}.dump()};
}

/// What a gateway or a web server sends.
inline Canned page(int status) {
  return {status, "\n<html><h1>Sorry</h1></html>", {{"Content-Type", "text/html"}}};
}

inline Column column(const std::string& name, const std::string& type, bool nullable = true) {
  return {.name = name, .type = DataType::atomic(type), .nullable = nullable};
}

inline Call onNamespace(Op op, Namespace ns = {"n"}) { return {.op = op, .ns = std::move(ns)}; }
inline Call onRelation(Op op, Identifier ident = {{"n"}, "t"}) {
  return {.op = op, .ident = std::move(ident)};
}

inline Change setProperty(const std::string& key, const std::string& value) {
  return {.kind = ChangeKind::SetProperty, .key = key, .value = value};
}
inline Change removeProperty(const std::string& key) {
  return {.kind = ChangeKind::RemoveProperty, .key = key};
}

/// A file that is removed at the end of the scope.
struct TemporaryFile {
  explicit TemporaryFile(const std::string& content)
      : path(::testing::TempDir() + "catspec-rest-XXXXXX") {
    close(mkstemp(path.data()));
    std::ofstream(path) << content;
  }
  ~TemporaryFile() { std::filesystem::remove(path); }

  std::string path;
};

struct ScriptRun {
  int exitStatus = 0;
  std::string output;
};

inline ScriptRun runScript(const std::string& script) {
  const TemporaryFile file(script);
  const TemporaryFile output("");
  const int status = std::system(
      ("no_proxy=127.0.0.1 sh '" + file.path + "' >'" + output.path + "' 2>&1").c_str());
  std::ostringstream text;
  text << std::ifstream(output.path).rdbuf();
  return {WEXITSTATUS(status), text.str()};
}

/// The message of the `TargetError` that `action` must throw.
inline std::string targetErrorOf(const std::function<void()>& action) {
  try {
    action();
  } catch (const TargetError& error) {
    return error.what();
  }
  ADD_FAILURE() << "no TargetError";
  return "";
}

class RestTest : public ::testing::Test {
 protected:
  void SetUp() override { clearEnvironment(); }
  void TearDown() override { clearEnvironment(); }

  static void clearEnvironment() {
    for (const char* name : {"CATSPEC_REST_TOKEN", "CATSPEC_REST_CREDENTIAL", "CATSPEC_REST_URL",
                             "CATSPEC_REST_PREFIX", "CATSPEC_REST_API_URL",
                             "CATSPEC_REST_WAREHOUSE", "CATSPEC_REST_HEADER_X_KEY"}) {
      unsetenv(name);
    }
  }

  /// Initializes a new client with the answers that are queued.
  Reply initialize(const Properties& options = {}) {
    catalog = openIcebergRest({.url = server.url(), .timeout = timeout});
    return catalog->answer({.op = Op::Initialize, .options = options});
  }

  /// Initializes a new client, and forgets the requests so far.
  CatalogInfo start(const Properties& options = {}, const std::string& config = kPlainConfig) {
    server.willAnswer({{200, config}});
    const Reply reply = initialize(options);
    server.take();
    return std::get<CatalogInfo>(reply.value);
  }

  Reply ask(const Call& call, const std::vector<Canned>& answers = {}) {
    server.willAnswer(answers);
    return catalog->answer(call);
  }

  Json lastBody() { return Json::parse(server.take().back().body); }

  MockServer server;
  std::chrono::milliseconds timeout = std::chrono::seconds(60);
  std::unique_ptr<Catalog> catalog;
};

}  // namespace catspec::rest_test
