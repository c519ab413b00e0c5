// The subcommands. Each adds itself to the application, and sets `status` when it has run.
#pragma once

#include <CLI/CLI.hpp>

#include "catspec/cli/targets/target.h"
#include "catspec/properties/causes/harm.h"

namespace catspec::cli {

void addCheckCommand(CLI::App& app, int& status);

void addReplayCommands(CLI::App& app, int& status);
void addRecordCommand(CLI::App& app, int& status);
void addMigrateCommand(CLI::App& app, int& status);
void addServeCommand(CLI::App& app, int& status);

void addCleanCommand(CLI::App& app, int& status);
void addExploreCommand(CLI::App& app, int& status);
void addMergeCommand(CLI::App& app, int& status);

void addRulesCommands(CLI::App& app, int& status);

/// For a flag that guards something, so that `--namespace "$UNSET"` does not read as if it were
/// absent.
CLI::Validator notEmpty();

/// Adds the flags that say how to reach a target. The caller adds the target itself.
void addTargetFlags(CLI::App& command, TargetOptions& options);

/// Adds the flags that say where a run may work.
void addScopeFlags(CLI::App& command, TargetOptions& options);

/// Adds `--profile`.
void addProfileFlag(CLI::App& command, std::string& file);

/// Adds `--fail-on`. `least` stays as it is unless the flag is given.
CLI::Option* addFailOnFlag(CLI::App& command, std::optional<Harm>& least);

}  // namespace catspec::cli
