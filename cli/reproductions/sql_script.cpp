#include "catspec/cli/reproductions/sql_script.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/model/text.h"

namespace catspec::cli {
namespace {

constexpr std::size_t kLongestSqlComment = 600;
constexpr std::size_t kLongestSqlSetting = 8192;

/// One line, whatever the text holds.
std::string sqlComment(const Target& target, std::string_view text,
                       std::size_t limit = kLongestSqlComment) {
  return "-- " + printable(target.scrubbed(text), limit) + "\n";
}

/// `-- fails` is how --record-sql is told to expect that.
std::string sqlLines(std::span<const SqlStatement> statements) {
  std::string text;
  for (const SqlStatement& statement : statements) {
    text += (statement.failure ? "-- fails\n" : "") + statement.sql + ";\n";
  }
  return text;
}

/// The namespace that the run worked in, for a store that lacks it.
std::string homeStatements(const Namespace& within) {
  std::string text;
  std::string path;
  for (const std::string& level : within) {
    // --namespace has no way to put a backtick in a level.
    path += (path.empty() ? "`" : ".`") + level + "`";
    text += "CREATE NAMESPACE IF NOT EXISTS " + path + ";\n";
  }
  return text;
}

/// Leaves out what Spark kept from the catalog, and reads that failed.
std::string setUpStatements(std::span<const SqlStep> steps) {
  std::string text;
  for (const SqlStep& step : steps) {
    const std::span<const SqlStatement> statements = step.account.statements;
    if (step.account.course != SqlAccount::Course::Reached || statements.empty()) {
      continue;
    }
    if (describe(step.call.op).writes) {
      text += sqlLines(statements);
    } else if (!statements.front().failure) {
      text += sqlLines(statements.first(1));
    }
  }
  return text;
}

std::string decidingStatements(const SqlStep& step, bool follows, const Target& target) {
  const Violation& violation = *step.violation;
  const std::span<const SqlStatement> statements = step.account.statements;
  const std::span<const SqlStatement> witnesses = step.account.witnesses;
  const bool showsInObject =
      !witnesses.empty() &&
      (witnesses.back().failure ||
       (!violation.detail.empty() && violation.signature.mismatch != Mismatch::WronglySucceeded));
  // The statements from the one at which the fault shows, and those before it.
  const std::span<const SqlStatement> deciding = showsInObject               ? witnesses
                                                 : statements.back().failure ? statements.last(1)
                                                                             : statements;
  const std::span<const SqlStatement> before =
      statements.first(statements.size() - (showsInObject ? 0 : deciding.size()));
  const std::optional<std::string>& failure = deciding.back().failure;
  const Op op = step.call.op;
  const std::string expected =
      !violation.detail.empty() || violation.allowed.empty()
          ? std::string(describe(violation.signature.rule).statement)
          : fmt::format("the catalog's {} gives {}.", nameOf(op), violation.allowed);
  const std::string happens = failure                     ? *failure
                              : !violation.detail.empty() ? violation.detail + "."
                              : describe(op).writes       ? "the statement succeeds."
                                                          : "it gives " + show(step.reply) + ".";
  return sqlLines(before) + (follows || !before.empty() ? "\n" : "") +
         sqlComment(target, "Expected: " + expected) + sqlComment(target, "Happens:  " + happens) +
         sqlLines(deciding);
}

std::string scriptHeader(const Clause& clause, const Properties& settings, const Target& target) {
  const TargetOptions& options = target.options();
  std::string text = sqlComment(target, fmt::format("{}: {}", clause.id, clause.statement));
  text += "--\n";
  if (!options.sparkVersion.empty()) {
    text += sqlComment(target, "Spark: " + options.sparkVersion);
  }
  for (const std::string& jars : options.jars) {
    text += sqlComment(target, "Jars: " + jars, kLongestSqlSetting);
  }
  const auto anyHolds = [&settings](std::string_view part) {
    return std::ranges::any_of(settings,
                               [part](const auto& it) { return it.second.contains(part); });
  };
  text += fmt::format("-- Give spark-sql each of these as a --conf{}:\n",
                      anyHolds("{store}") ? ", with an empty folder for {store}" : "");
  for (const auto& [key, value] : settings) {
    text += sqlComment(target, fmt::format("  {}={}", key, value), kLongestSqlSetting);
  }
  return text;
}

}  // namespace

std::string sqlScript(std::span<const SqlStep> steps, const Properties& settings,
                      const Target& target) {
  const std::string setUp = homeStatements(target.sessionOptions().confinement.within) +
                            setUpStatements(steps.first(steps.size() - 1));
  return scriptHeader(describe(steps.back().violation->signature.rule), settings, target) +
         (setUp.contains("-- fails\n") ? "-- To get past a statement that fails, add --hiveconf "
                                         "hive.cli.errors.ignore=true.\n"
                                       : "") +
         "\n" + setUp + decidingStatements(steps.back(), !setUp.empty(), target);
}

}  // namespace catspec::cli
