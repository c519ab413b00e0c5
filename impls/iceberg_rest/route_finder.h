// Finding out, with reads, whether a server has a route, where its configuration does not tell.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "catspec/impls/iceberg_rest/session.h"

namespace catspec::iceberg_rest {

/// Shared by all clients of one server; safe on any thread. Its reads go through the caller's
/// session, and it throws a `Transient` `CatalogError` if one of them is lost.
class RouteFinder {
 public:
  /// Notes that the operation's endpoint has answered with success.
  void noteSuccess(Op op);

  /// Whether a server that lists no endpoints has no views. `ns` is a namespace that may exist.
  bool lacksViews(Session& session, const Routes& routes, const Namespace& ns);

  /// Whether a 404 says that no route takes the request, and not that an object is missing.
  bool lacksRoute(Session& session, const Routes& routes, Op op, const Request& request,
                  const HttpResponse& notFound);

 private:
  /// What a GET of `path` gives, asked once and then kept in `kept` if `lasts` holds of it.
  HttpResponse sample(Session& session, const Routes& routes, const std::string& path,
                      std::optional<HttpResponse>& kept, bool (*lasts)(const HttpResponse&));
  bool hasSucceeded(Op op);

  std::mutex mutex_;
  std::set<Op> succeeded_;
  std::optional<bool> hasViews_;
  std::optional<HttpResponse> ofUnknownRoute_;
  std::optional<HttpResponse> ofMissingNamespace_;
};

}  // namespace catspec::iceberg_rest
