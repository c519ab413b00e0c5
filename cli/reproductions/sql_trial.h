// What a run through SQL says of a finding.
#pragma once

#include <span>

#include "catspec/cli/reproductions/sql_rerun.h"

namespace catspec::cli {

/// The reach and its reason, without a script. `steps` are those of `rerunInSql`. It is `Untried`
/// wherever the run went otherwise than the finding for a reason that may have no bearing on it.
SqlTrial weighSqlRun(std::span<const SqlStep> steps, const Finding& finding);

}  // namespace catspec::cli
