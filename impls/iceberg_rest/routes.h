// Which endpoint serves each operation, and how names are written in its path.
#pragma once

#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>

#include "catspec/impls/iceberg_rest/settings.h"
#include "catspec/model/contract/call.h"

namespace catspec::iceberg_rest {

/// A request to the catalog API.
struct Request {
  std::string method;
  /// What follows `/v1/{prefix}`, encoded, with any query.
  std::string path;
  std::string body;
  /// One further header line, or empty.
  std::string header;
};

/// What a server's `/v1/config` says about reaching it.
class Routes {
 public:
  /// `prefix` is the user's, which stands between the server's default and its override. Throws
  /// `MalformedReply`.
  Routes(std::string_view configBody, const std::optional<std::string>& prefix);

  /// Likewise, with the user's `view-endpoints-supported` and headers too.
  Routes(std::string_view configBody, const Settings& settings);

  /// The `uri` that the server puts in the place of the user's, unchecked; or empty.
  [[nodiscard]] const std::string& uri() const { return uri_; }

  /// The headers that the server asks for, by name, unless they would change who is asking or how
  /// a request is framed. A default is left out if the user gave that header.
  [[nodiscard]] const Properties& headers() const { return headers_; }

  /// Whether the configuration has `endpoints`. If not, the usual ones are assumed.
  [[nodiscard]] bool listsEndpoints() const { return listsEndpoints_; }

  /// Whether the endpoints of views are assumed although nobody has said that they are there.
  [[nodiscard]] bool guessesViews() const { return guessesViews_; }

  /// Empty, or encoded and with a slash in front.
  [[nodiscard]] const std::string& prefix() const { return prefix_; }

  /// Whether the server has the operation's own endpoint.
  [[nodiscard]] bool offers(Op op) const;

  /// The self-description of a catalog with these endpoints.
  [[nodiscard]] CatalogInfo catalogInfo() const;

  /// The request for `op` on the names in `call`, without a body or paging. Throws `Unsupported` if
  /// the server lacks the endpoint, and refuses a name that cannot be sent faithfully.
  [[nodiscard]] Request request(Op op, const Call& call) const;

  /// Each namespace that a server may take an encoded segment of a path for. Empty if there is no
  /// telling.
  [[nodiscard]] std::set<Namespace> namespacesInPath(std::string_view segment) const;

  /// The namespace in a decoded parameter. None if servers differ on which it is.
  [[nodiscard]] std::optional<Namespace> namespaceInQuery(std::string_view parameter) const;

 private:
  [[nodiscard]] std::string encodeNamespace(const Namespace& ns, bool asOlderClients = false) const;

  std::string prefix_;
  std::string encodedSeparator_;
  std::set<std::string> endpoints_;
  std::string uri_;
  Properties headers_;
  bool listsEndpoints_ = false;
  bool guessesViews_ = false;
  bool takesIdempotencyKeys_ = false;
};

/// The routes of a configuration, unless it is malformed.
std::optional<Routes> routesIn(std::string_view configBody);

/// The first operation with that endpoint. `segments` is the path after the prefix.
std::optional<Op> operationAt(std::string_view method, std::span<const std::string> segments);

/// The name in an encoded segment of a path. None if servers differ on which it is: to some, `+` is
/// a space and `;` starts a parameter.
std::optional<std::string> nameInPath(std::string_view segment);

}  // namespace catspec::iceberg_rest
