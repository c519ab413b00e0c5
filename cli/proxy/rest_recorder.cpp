#include "catspec/cli/proxy/rest_recorder.h"

#include <fmt/core.h>

#include <algorithm>

#include "catspec/cli/proxy/exchange_secrets.h"
#include "catspec/cli/proxy/recorded_reply.h"
#include "catspec/impls/iceberg_rest/text.h"

namespace catspec::proxy {
namespace {

constexpr std::size_t kMostIdempotencyKeys = 4096;
constexpr std::size_t kMostKnownNamespaces = 65536;

iceberg_rest::Routes usualRoutes() { return {R"({"defaults":{}})", std::nullopt}; }

/// What the server offers is not known when the header is written.
TraceHeader headerOfRecording() {
  TraceHeader header{.catalog = usualRoutes().catalogInfo()};
  header.catalog.interfaces.clear();
  // Every commit passes through the proxy, so the judge may hold a table to its last one.
  header.catalog.features.emplace_back(features::kCommits);
  return header;
}

bool hasSucceeded(const Forwarded& forwarded) { return forwarded.response.status / 100 == 2; }

}  // namespace

struct RestRecorder::Exchange {
  const Request& request;
  iceberg_rest::RequestTarget target;
  iceberg_rest::ParsedRequest parsed;
  Secrets secrets;
  Micros start = 0;
  /// Whether the server is known to have the request's endpoint.
  bool hasEndpoint = false;
  std::expected<RecordedReply, std::string> recorded;

  [[nodiscard]] bool mayWrite() const { return !parsed.reach.empty(); }
};

RestRecorder::RestRecorder(const std::filesystem::path& trace, const Warn& warn)
    : warn_(warn), log_(trace, headerOfRecording(), warn), server_{usualRoutes()} {}

Forwarded RestRecorder::record(const Request& request, const std::function<Forwarded()>& forward) {
  // False after a fault, which ends the trace.
  const auto guarded = [this](const auto& work) {
    try {
      work();
      return true;
    } catch (const std::exception& error) {
      const std::scoped_lock lock(mutex_);
      log_.stop(error.what());
      return false;
    }
  };
  Exchange exchange{request};
  const bool hasBegun = guarded([&] { begin(exchange); });
  Forwarded forwarded = forward();
  if (hasBegun) {
    guarded([&] { end(exchange, forwarded); });
  }
  return forwarded;
}

RecordingSummary RestRecorder::finish() {
  if (const std::size_t count = listings_.unfinished(); count > 0) {
    const std::string reason = fmt::format("listings that were not read to their end: {}", count);
    writeStep({callFor({.changed = Changed::Nothing, .reason = reason}), Reply::ok()}, log_.now());
  }
  summary_.problem = log_.problem();
  return summary_;
}

void RestRecorder::begin(Exchange& exchange) {
  const Request& request = exchange.request;
  const std::string content = request.content().value_or("");
  findSecrets(request, content, exchange.secrets);

  const std::scoped_lock lock(mutex_);
  exchange.target = iceberg_rest::splitTarget(request.target, catalog_);
  exchange.parsed = parseRestRequest(server_, request.method, exchange.target,
                                     request.header("if-none-match").value_or(""), content);
  if (exchange.mayWrite() && isRetry(request)) {
    exchange.parsed.call.reset();
    exchange.parsed.obstacle = "it repeats an Idempotency-Key, and may get the earlier response";
  }
  if (const std::optional<Call>& call = exchange.parsed.call) {
    exchange.hasEndpoint = served_.contains(call->op) ||
                           (server_.routes.listsEndpoints() && server_.routes.offers(call->op));
  }
  writesUnderWay_ += exchange.mayWrite() ? 1 : 0;
  exchange.start = log_.now();
}

void RestRecorder::end(Exchange& exchange, const Forwarded& forwarded) {
  const std::optional<std::string> content = forwarded.response.content();
  findSecrets(forwarded.response, content.value_or(""), exchange.secrets);
  if (const std::optional<Call>& call = exchange.parsed.call) {
    exchange.recorded =
        recordedReply(*call, exchange.request, forwarded, content, exchange.hasEndpoint);
  }

  const std::scoped_lock lock(mutex_);
  log_.hide(exchange.secrets);
  if (exchange.mayWrite()) {
    --writesUnderWay_;
    lastWriteEnd_ = log_.now();
  }
  if (exchange.target.isOfConfiguration() && hasSucceeded(forwarded) && content) {
    learnRoutes(exchange, *content);
  }
  const std::optional<std::string> obstacle =
      exchange.parsed.call ? writeCall(exchange, forwarded) : exchange.parsed.obstacle;
  if (obstacle) {
    writeMarks(exchange, forwarded, *obstacle);
  }
}

bool RestRecorder::isRetry(const Request& request) {
  const std::optional<std::string> key = request.header("idempotency-key");
  if (!key || std::ranges::count(idempotencyKeys_, asciiLower(*key)) > 0) {
    return key.has_value();
  }
  if (idempotencyKeys_.size() == kMostIdempotencyKeys) {
    idempotencyKeys_.pop_front();
  }
  idempotencyKeys_.push_back(asciiLower(*key));
  return false;
}

void RestRecorder::learnRoutes(const Exchange& exchange, const std::string& config) {
  std::optional<iceberg_rest::Routes> routes = iceberg_rest::routesIn(config);
  if (!routes) {
    return;
  }
  const std::string catalog =
      exchange.target.catalog + iceberg_rest::percentDecode(routes->prefix());
  if (!isCatalogSettled_ || catalog == catalog_) {
    server_.routes = std::move(*routes);
    catalog_ = catalog;
  }
}

void RestRecorder::learnNamespaces(const Call& call, const Reply& reply) {
  if (server_.namespaces.size() >= kMostKnownNamespaces) {
    return;
  }
  if (const auto* const listed = reply.get<std::vector<Namespace>>()) {
    server_.namespaces.insert(listed->begin(), listed->end());
  } else if (call.op == Op::CreateNamespace) {
    server_.namespaces.insert(call.ns);
  }
}

bool RestRecorder::isOfThisCatalog(const Exchange& exchange, const Forwarded& forwarded) {
  if (!isCatalogSettled_ && hasSucceeded(forwarded)) {
    catalog_ = exchange.target.catalog;
    isCatalogSettled_ = true;
  }
  if (exchange.target.catalog != catalog_ && hasSucceeded(forwarded)) {
    warn_("calls come under several prefixes, and only those under the first are recorded");
  }
  return exchange.target.catalog == catalog_;
}

std::optional<std::string> RestRecorder::writeCall(Exchange& exchange, const Forwarded& forwarded) {
  if (!isOfThisCatalog(exchange, forwarded)) {
    return "it has another prefix, and may be for another catalog";
  }
  Call& call = *exchange.parsed.call;
  if (hasSucceeded(forwarded)) {
    served_.insert(call.op);
  }
  auto& recorded = exchange.recorded;
  if (!recorded) {
    return recorded.error();
  }
  const bool lists = describe(call.op).role == Role::Lists;
  // A failure would fit another namespace as well, and these replies repeat it as the server took
  // it.
  if (exchange.parsed.isNamespaceGuessed &&
      (!hasSucceeded(forwarded) || lists || call.op == Op::LoadNamespaceMetadata)) {
    return "servers differ on which name this is";
  }
  learnNamespaces(call, recorded->reply);
  if (lists) {
    return writePage(exchange, {std::move(call), std::move(recorded->reply), exchange.start,
                                std::move(recorded->nextToken)});
  }
  return writeStep({std::move(call), std::move(recorded->reply)}, exchange.start);
}

std::optional<std::string> RestRecorder::writePage(const Exchange& exchange, Listing page) {
  const std::string token = exchange.target.parameter("pageToken");
  if (!token.empty()) {
    // After a failure, the engine may ask for the page again.
    std::optional<Listing> earlier =
        page.reply.error ? std::nullopt : listings_.take(page.call, token);
    if (!earlier) {
      return "it is a later page on its own";
    }
    earlier->addPage(page.reply);
    earlier->nextToken = std::move(page.nextToken);
    page = std::move(*earlier);
  }
  if (!page.reply.error && !page.nextToken.empty()) {
    listings_.keep(std::move(page));
    return std::nullopt;
  }
  // Pages are not promised to come from one moment, so an entry may be missing or come twice.
  if (!token.empty() && (writesUnderWay_ > 0 || lastWriteEnd_ > page.start)) {
    return "something was written between its pages";
  }
  return writeStep({std::move(page.call), std::move(page.reply)}, page.start);
}

std::optional<std::string> RestRecorder::writeStep(Step step, Micros start) {
  std::size_t& count = markIn(step.call) ? summary_.marks : summary_.calls;
  if (!log_.write(std::move(step), start)) {
    return "it does not fit in a line";
  }
  ++count;
  return std::nullopt;
}

void RestRecorder::writeMarks(const Exchange& exchange, const Forwarded& forwarded,
                              const std::string& obstacle) {
  const Request& request = exchange.request;
  const int status = forwarded.response.status;
  if (status / 100 == 3 && status != 304) {
    warn_("the server redirects, and what the engine then sends elsewhere is not recorded");
  }
  const Effect effect = exchange.mayWrite() ? effectOf(forwarded) : Effect::None;
  const Reply reply = effect == Effect::Unfinished ? Reply::failure(ErrorClass::Unknown) : Reply();
  const std::string reason =
      fmt::format("{} {} got {} ({})", request.method,
                  request.target.substr(0, request.target.find_first_of("?;")),
                  status != 0 ? std::to_string(status) : "no response", obstacle);
  for (Mark mark : effect == Effect::None ? std::vector{Mark{.changed = Changed::Nothing}}
                                          : exchange.parsed.reach) {
    mark.reason = reason;
    if (writeStep({callFor(mark), reply}, exchange.start)) {
      writeStep({callFor({.reason = "a name does not fit in a line"}), reply}, exchange.start);
    }
  }
}

}  // namespace catspec::proxy
