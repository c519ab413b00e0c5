// The user's choices, checked.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "catspec/impls/iceberg_rest/iceberg_rest.h"
#include "catspec/model/contract/names.h"

namespace catspec::iceberg_rest {

struct Settings {
  /// Without a slash at the end.
  std::string url;
  std::chrono::milliseconds timeout{};
  std::optional<std::string> warehouse;
  std::optional<std::string> prefix;
  /// Small, so that a few objects fill several pages. 0 asks for no paging.
  int pageSize = 3;
  /// By name.
  Properties headers;
  std::string caFile;
  std::string tokenUrl;
  std::string scope = "catalog";
  /// Whether a server that lists no endpoints has those of views.
  std::optional<bool> viewEndpoints;
  /// Whether requests are signed by SigV4, and for which service and region.
  bool signs = false;
  std::string signingName;
  std::string signingRegion;

  /// The headers that go with every request to the catalog's origin.
  [[nodiscard]] std::vector<std::string> headerLines() const;
};

/// Reads the `options` of `initialize`. Throws `TargetError` for a wrong URL, key or value.
Settings readSettings(const RestOptions& target, const Properties& options);

}  // namespace catspec::iceberg_rest
