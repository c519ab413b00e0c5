// Running a finding's calls again, through SQL or through the API, to see whether its fault shows.
#pragma once

#include <optional>
#include <vector>

#include "catspec/cli/reproductions/sql_catalog.h"
#include "catspec/properties/finding.h"
#include "catspec/properties/session/session.h"

namespace catspec::cli {

/// A call made through SQL, and the judge's word on it.
struct SqlStep {
  Call call;
  Reply reply;
  /// Its texts are without the scope's prefix.
  SqlAccount account;
  std::optional<Violation> violation;
};

/// Runs the finding's calls through SQL, in a scope of their own, and cleans up. `catalog` is the
/// session's. It stops at a step that shows the finding or leaves the state in doubt. If the last
/// call is a write that succeeds, reads of what it named follow. Throws as `Sequence::run` does.
std::vector<SqlStep> rerunInSql(Session& session, SqlCatalog& catalog, const Finding& finding);

/// Whether that step of such a run has the finding's own fault, and not just one of its kind.
bool showsFinding(const SqlStep& step, const Finding& finding);

/// Whether the calls themselves show the finding's signature in this session.
bool showsThroughApi(Session& session, const Finding& finding);

}  // namespace catspec::cli
