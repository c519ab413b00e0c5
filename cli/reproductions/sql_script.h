// The statements that show a finding, as a file.
#pragma once

#include <span>
#include <string>

#include "catspec/cli/reproductions/sql_rerun.h"
#include "catspec/cli/targets/target.h"

namespace catspec::cli {

/// A script for spark-sql and `catspec-jvm --record-sql`, from a run whose last step shows a
/// violation. Its comments give the target's jars and the `settings`, and say at the deciding
/// statement what is expected and what happens. They hold no secrets.
std::string sqlScript(std::span<const SqlStep> steps, const Properties& settings,
                      const Target& target);

}  // namespace catspec::cli
