#include "catspec/impls/iceberg_rest/route_finder.h"

#include <algorithm>
#include <vector>

#include "catspec/impls/iceberg_rest/errors.h"
#include "catspec/impls/iceberg_rest/reply_parser.h"
#include "catspec/impls/iceberg_rest/retry.h"
#include "catspec/impls/iceberg_rest/text.h"

namespace catspec::iceberg_rest {
namespace {

constexpr const char* kUnknownRoute = "/catspec_no_such_route";
constexpr const char* kMissingNamespace = "/namespaces/catspec_no_such_namespace";
constexpr std::size_t kMostNamespacesTried = 3;

HttpResponse get(Session& session, const Routes& routes, const std::string& path) {
  HttpResponse response = session.read(routes.prefix(), {.method = "GET", .path = path});
  if (response.outcome == HttpResponse::Outcome::Lost) {
    throw lostReply(response);
  }
  return response;
}

// The words of a response, without those that echo the request or differ each time.
std::vector<std::string> wordingOf(const HttpResponse& response) {
  const std::string text = asciiLower(describeError(response.status, response.body));
  std::vector<std::string> words = {std::to_string(response.status)};
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \t\r\n\"<>", at), text.size());
    std::string word = text.substr(at, end - at);
    if (word.find_first_of("/0123456789") == std::string::npos && word != "get" && word != "post" &&
        word != "delete") {
      words.push_back(std::move(word));
    }
    at = end + 1;
  }
  return words;
}

bool areAlike(const HttpResponse& one, const HttpResponse& other) {
  return wordingOf(one) == wordingOf(other);
}

bool isApiSuccess(const HttpResponse& response) {
  return response.succeeded() && !isPage(response);
}

// Whether the server has views, if the namespace at `path` can show it, as one that exists can.
std::optional<bool> hasViewsIn(Session& session, const Routes& routes, const std::string& path) {
  if (!isApiSuccess(get(session, routes, path))) {
    return std::nullopt;
  }
  const HttpResponse listed = get(session, routes, path + "/views");
  if (isApiSuccess(listed)) {
    return true;
  }
  // Some servers answer an unknown route with a 500, or with a page of their own.
  const bool refused = mayPass(listed)
                           ? areAlike(listed, get(session, routes, path + kUnknownRoute))
                           : listed.status != 403;
  // Meanwhile the namespace may have been dropped, or the server lost.
  if (refused && isApiSuccess(get(session, routes, path))) {
    return false;
  }
  return std::nullopt;
}

// Likewise, by `likely` or else by some top-level namespace. An odd name could be refused itself.
std::optional<bool> hasViewsAnywhere(Session& session, const Routes& routes,
                                     const Namespace& likely) {
  const auto isUsable = [](const Namespace& ns) {
    return !ns.empty() && std::ranges::all_of(ns, [](const std::string& level) {
      return !level.empty() && !level.contains('.') && percentEncode(level) == level;
    });
  };
  const auto ask = [&](const Namespace& ns) {
    return hasViewsIn(session, routes, routes.request(Op::LoadNamespaceMetadata, {.ns = ns}).path);
  };
  if (const auto found = isUsable(likely) ? ask(likely) : std::nullopt) {
    return found;
  }
  const HttpResponse root = get(session, routes, "/namespaces");
  const Reply listing = parseRestReply(Op::ListNamespaces, root.status, root.body);
  if (const auto* const namespaces = listing.get<std::vector<Namespace>>()) {
    std::size_t tried = 0;
    for (const Namespace& ns : *namespaces) {
      if (isUsable(ns) && ++tried <= kMostNamespacesTried) {
        if (const auto found = ask(ns)) {
          return found;
        }
      }
    }
  }
  return std::nullopt;
}

}  // namespace

void RouteFinder::noteSuccess(Op op) {
  const std::scoped_lock lock(mutex_);
  succeeded_.insert(op);
  if (describe(op).interface == interfaces::kViewCatalog) {
    hasViews_ = true;
  }
}

bool RouteFinder::lacksViews(Session& session, const Routes& routes, const Namespace& ns) {
  if (const std::scoped_lock lock(mutex_); hasViews_) {
    return !*hasViews_;
  }
  if (const std::optional<bool> found = hasViewsAnywhere(session, routes, ns)) {
    const std::scoped_lock lock(mutex_);
    hasViews_ = found;
    return !*found;
  }
  // Without a namespace there is only the wording to go by, so the next call asks again.
  const std::string missing = kMissingNamespace;
  const HttpResponse listed = get(session, routes, missing + "/views");
  return (listed.status == 400 || listed.status == 404) &&
         areAlike(listed, get(session, routes, missing + kUnknownRoute));
}

bool RouteFinder::lacksRoute(Session& session, const Routes& routes, Op op, const Request& request,
                             const HttpResponse& notFound) {
  if (namesWhatIsMissing(notFound.body)) {
    return false;
  }
  // A route that is there may still not match a path with escapes in it.
  const bool page = isPage(notFound);
  const bool plainPath = !replaceAll(request.path, "%1F", "").contains('%');
  if (plainPath && !page && (routes.listsEndpoints() || hasSucceeded(op))) {
    return false;
  }
  const auto always = [](const HttpResponse&) { return true; };
  if (!page &&
      !areAlike(notFound, sample(session, routes, kUnknownRoute, ofUnknownRoute_, always))) {
    return false;
  }
  // It tells nothing if the server says the same of what is missing.
  const auto isAnswer = [](const HttpResponse& it) { return !isBareStatus(it.status); };
  const HttpResponse missing =
      sample(session, routes, kMissingNamespace, ofMissingNamespace_, isAnswer);
  return page ? missing.status != 404 || !isPage(missing)
              : missing.status == 404 && !areAlike(notFound, missing);
}

HttpResponse RouteFinder::sample(Session& session, const Routes& routes, const std::string& path,
                                 std::optional<HttpResponse>& kept,
                                 bool (*lasts)(const HttpResponse&)) {
  if (const std::scoped_lock lock(mutex_); kept) {
    return *kept;
  }
  HttpResponse response = get(session, routes, path);
  if (lasts(response)) {
    const std::scoped_lock lock(mutex_);
    kept = response;
  }
  return response;
}

bool RouteFinder::hasSucceeded(Op op) {
  const std::scoped_lock lock(mutex_);
  return succeeded_.contains(op);
}

}  // namespace catspec::iceberg_rest
