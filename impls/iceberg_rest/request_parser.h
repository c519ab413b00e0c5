// From an engine's HTTP request to a call, without any I/O.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "catspec/impls/iceberg_rest/routes.h"
#include "catspec/model/contract/mark.h"

namespace catspec::iceberg_rest {

/// A request's path and query, taken apart.
struct RequestTarget {
  /// The path up to the end of `/v1/{prefix}`, decoded. It tells one catalog of a server from
  /// another.
  std::string catalog;
  /// The rest of the path, still encoded.
  std::vector<std::string> segments;
  /// Decoded.
  std::multimap<std::string, std::string> query;

  [[nodiscard]] bool isOfConfiguration() const {
    return segments == std::vector<std::string>{"config"};
  }
  /// The value of a parameter, or empty.
  [[nodiscard]] std::string parameter(const std::string& name) const;
};

/// A prefix may have any segments, so where it ends is a guess unless it is that of `knownCatalog`.
RequestTarget splitTarget(std::string_view target, std::string_view knownCatalog);

/// The fields of a query or of a form's body, decoded.
std::multimap<std::string, std::string> readForm(std::string_view form);

struct ParsedRequest {
  /// None if no call says exactly what the request asks.
  std::optional<Call> call;
  /// Why there is none.
  std::string obstacle;
  /// Whether a server may take the path for another namespace than the call's.
  bool isNamespaceGuessed = false;
  /// What the request may change, as marks without a reason. Empty if it only reads.
  std::vector<Mark> reach;
};

/// What is known of the server that a request goes to.
struct KnownServer {
  Routes routes;
  /// Those that bodies have spelt out. They tell which one an ambiguous path means.
  std::set<Namespace> namespaces;
};

/// What a request asks. A listing's page gives the call of the whole listing. Any bytes give a
/// result.
ParsedRequest parseRestRequest(const KnownServer& server, std::string_view method,
                               const RequestTarget& target, std::string_view ifNoneMatch,
                               std::string_view body);

}  // namespace catspec::iceberg_rest
