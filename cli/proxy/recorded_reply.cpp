#include "catspec/cli/proxy/recorded_reply.h"

#include "catspec/impls/iceberg_rest/errors.h"
#include "catspec/impls/iceberg_rest/reply_parser.h"
#include "catspec/impls/iceberg_rest/response_facts.h"
#include "catspec/impls/iceberg_rest/text.h"

namespace catspec::proxy {
namespace {

using iceberg_rest::HttpResponse;

HttpResponse asTheClientSeesIt(const Request& request, const Response& response,
                               std::string content) {
  HttpResponse seen{.status = response.status, .body = std::move(content)};
  if (const std::string etag = response.header("etag").value_or("");
      etag == iceberg_rest::asciiLine(etag)) {
    seen.etag = etag;
  }
  if (request.method == "HEAD" && !seen.succeeded() && response.header("content-length") != "0") {
    seen.omittedType = asciiLower(response.header("content-type").value_or(""));
  }
  return seen;
}

/// Whether a read has a part that its call lacks, and for which a server may refuse it.
bool asksForMore(const Call& call, const Request& request) {
  return !describe(call.op).writes &&
         (request.header("x-iceberg-access-delegation") || request.target.contains("pageSize=") ||
          request.target.contains("referenced-by="));
}

/// To Iceberg's client, this 404 is about a file of the table, which a purge may have dropped by
/// then.
bool mayMissAFile(int status, std::string_view body) {
  const std::string type = iceberg_rest::errorTypeOf(body);
  return status == 404 && type.substr(type.rfind('.') + 1) == "NotFoundException";
}

/// Why a status is not the catalog's answer to the call; null if it is.
const char* obstacleIn(const HttpResponse& seen, const Call& call, const Request& request,
                       bool hasEndpoint) {
  const int status = seen.status;
  if (status == 206 || (status / 100 == 3 && (status != 304 || call.op != Op::ReloadTable))) {
    return "no reply has this status";
  }
  if (status / 100 != 4 || status == 403) {
    return nullptr;
  }
  if (iceberg_rest::isPage(seen) || status == 411 || status == 415 || status == 431) {
    return "the web server turned it away";
  }
  if (describe(call.op).takes(args::kIdent) && mayMissAFile(status, seen.body)) {
    return "what is missing may be a file";
  }
  if ((status == 400 || status == 404) && !hasEndpoint &&
      !iceberg_rest::namesWhatIsMissing(seen.body)) {
    return "the server may lack the endpoint";
  }
  return status == 400 && asksForMore(call, request)
             ? "it may be refused for what a call leaves out"
             : nullptr;
}

}  // namespace

std::expected<RecordedReply, std::string> recordedReply(const Call& call, const Request& request,
                                                        const Forwarded& forwarded,
                                                        const std::optional<std::string>& content,
                                                        bool hasEndpoint) {
  if (forwarded.outcome == Forwarded::Outcome::NotSent) {
    return RecordedReply{
        Reply::failure(ErrorClass::Other, "not sent: " + forwarded.problem, Attribution::NotSent)};
  }
  if (forwarded.outcome == Forwarded::Outcome::Lost) {
    return RecordedReply{Reply::failure(iceberg_rest::lostReply({.problem = forwarded.problem}))};
  }
  if (!content) {
    return std::unexpected("the response is too long, or is packed other than by gzip");
  }
  const HttpResponse seen = asTheClientSeesIt(request, forwarded.response, *content);
  if (seen.status == 401 || seen.status == 419 || seen.status == 429) {
    return RecordedReply{Reply::failure(ErrorClass::Unsupported,
                                        iceberg_rest::describeError(seen.status, seen.body),
                                        Attribution::Denied)};
  }
  if (const char* const obstacle = obstacleIn(seen, call, request, hasEndpoint)) {
    return std::unexpected(obstacle);
  }
  RecordedReply recorded;
  recorded.reply = parseRestReply(call.op, seen.status, seen.body, &recorded.nextToken);
  iceberg_rest::addResponseFacts(call.op, {.method = request.method}, seen, recorded.reply);
  return recorded;
}

Effect effectOf(const Forwarded& forwarded) {
  const int status = forwarded.response.status;
  if (mayMissAFile(status, forwarded.response.content().value_or(""))) {
    return Effect::Done;
  }
  if (forwarded.outcome == Forwarded::Outcome::NotSent || (status / 100 == 4 && status != 408)) {
    return Effect::None;
  }
  // After a redirect, the engine sends the request elsewhere. 202 is "accepted, and not yet done".
  return status / 100 == 2 && status != 202 ? Effect::Done : Effect::Unfinished;
}

}  // namespace catspec::proxy
