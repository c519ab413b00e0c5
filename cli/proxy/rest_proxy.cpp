#include "catspec/cli/proxy/rest_proxy.h"

#include <fmt/core.h>

#include <memory>
#include <mutex>
#include <set>

#include "catspec/cli/proxy/http_server.h"
#include "catspec/cli/proxy/rest_recorder.h"
#include "catspec/impls/iceberg_rest/http.h"
#include "catspec/impls/iceberg_rest/request_parser.h"
#include "catspec/impls/iceberg_rest/text.h"
#include "catspec/traces/codec/json_document.h"
#include "catspec/traces/codec/json_writer.h"

namespace catspec::proxy {
namespace {

std::string withoutUriOverride(std::string_view config) {
  JsonDocument document;
  JsonWriter out;
  out.beginObject();
  for (const JsonValue section : document.parse(config).members()) {
    if (section.key() != "overrides") {
      out.key(section.key()).raw(section.compact());
      continue;
    }
    out.key(section.key()).beginObject();
    for (const JsonValue setting : section.members()) {
      if (setting.key() != "uri") {
        out.key(setting.key()).raw(setting.compact());
      }
    }
    out.endObject();
  }
  out.endObject();
  return out.take();
}

/// A `uri` among the overrides takes the place of the engine's own, which is the proxy's.
void handleUriOverride(const Request& request, Response& response, bool drops, const Warn& warn) {
  const std::string config = response.content().value_or("");
  const std::optional<iceberg_rest::Routes> routes = iceberg_rest::routesIn(config);
  if (!routes || routes->uri().empty() ||
      iceberg_rest::originOf(routes->uri()) ==
          iceberg_rest::originOf("http://" + request.header("host").value_or(""))) {
    return;
  }
  if (drops) {
    response.body = withoutUriOverride(config);
    response.removeHeader("content-encoding");
    return;
  }
  warn(
      "the server's configuration overrides `uri`, so an engine that heeds it goes around the "
      "proxy and is not recorded; --drop-uri-override keeps it here");
}

class RestProxy {
 public:
  RestProxy(const ProxyOptions& options, const Warn& warn)
      : options_(options), warn_(warn), recorder_(options.trace, warn) {}

  std::optional<Response> answer(const Request& request, Upstream& upstream) {
    if (!staysBelowUrl(request.target)) {
      warn_("a request was refused, since its target is no path below the server's URL");
      return errorResponse(400, "the request's target must be a path below the server's URL");
    }
    Forwarded forwarded = recorder_.record(request, [&] { return upstream.forward(request); });
    if (forwarded.outcome == Forwarded::Outcome::NotSent) {
      const std::string problem =
          "cannot reach the server: " + iceberg_rest::asciiLine(forwarded.problem);
      if (!hasBeenUnreachable_.exchange(true)) {
        warn_(problem);
      }
      return errorResponse(502, problem);
    }
    if (forwarded.outcome == Forwarded::Outcome::Lost) {
      // The engine loses the response, as it would have without the proxy.
      return std::nullopt;
    }
    if (iceberg_rest::splitTarget(request.target, "").isOfConfiguration()) {
      handleUriOverride(request, forwarded.response, options_.dropsUriOverride, warn_);
    }
    return std::move(forwarded.response);
  }

  RecordingSummary finish() { return recorder_.finish(); }

 private:
  const ProxyOptions& options_;
  const Warn& warn_;
  RestRecorder recorder_;
  std::atomic<bool> hasBeenUnreachable_ = false;
};

}  // namespace

RecordingSummary runRestProxy(const ProxyOptions& options, const ProxyEvents& events) {
  std::mutex warning;
  std::set<std::string> warned;
  const Warn warnOnce = [&](const std::string& sentence) {
    const std::scoped_lock lock(warning);
    if (warned.insert(sentence).second) {
      events.warn(sentence);
    }
  };

  HttpServer server(options.host, options.port);
  const std::string origin = iceberg_rest::originOf(options.upstream.url).value_or("");
  if (iceberg_rest::replaceAll(origin, "//localhost:", "//127.0.0.1:") ==
      iceberg_rest::replaceAll(server.url(), "//0.0.0.0:", "//127.0.0.1:")) {
    throw std::runtime_error(fmt::format("the server's URL is the proxy's own, {}", server.url()));
  }
  if (!server.isOnLoopback()) {
    warnOnce("other machines can reach the server through the proxy, and do so without TLS");
  }
  RestProxy proxy(options, warnOnce);
  events.listening(server.url());
  server.run(
      [&]() -> HttpServer::Handler {
        return
            [&proxy, upstream = std::make_shared<Upstream>(options.upstream, server.isOverdue())](
                const Request& request) { return proxy.answer(request, *upstream); };
      },
      events.shouldStop);
  return proxy.finish();
}

}  // namespace catspec::proxy
