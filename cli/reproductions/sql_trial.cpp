#include "catspec/cli/reproductions/sql_trial.h"

#include <fmt/format.h>

#include <algorithm>

#include "catspec/cli/reports/step_lines.h"
#include "catspec/model/text.h"
#include "catspec/properties/session/took_effect.h"

namespace catspec::cli {
namespace {

using Course = SqlAccount::Course;

constexpr std::string_view kNoSuchBatch = "no statement sends this batch of changes";

SqlTrial settledAt(SqlReach reach, std::size_t index, std::string_view why) {
  return {reach, fmt::format("At step {}, {}{}", index + 1, why, why.ends_with('.') ? "" : ".")};
}

/// What a step before the call at fault settles, if it did not prepare the same state.
std::optional<SqlTrial> weighSetUp(const SqlStep& step, const Finding& finding, std::size_t index) {
  const Reply& recorded = *finding.trace.steps[index].reply;
  const SqlAccount& account = step.account;
  const bool endsAlike =
      recorded.hasUnknownEffect() || tookEffect(step.reply) == tookEffect(recorded);
  if (step.call.op == Op::Initialize || (account.course == Course::Reached && endsAlike)) {
    return std::nullopt;
  }
  if (account.course == Course::Reached) {
    return settledAt(SqlReach::Untried, index, "the statement ends otherwise than the call did");
  }
  // Only shrinking shows that the fault needs the step as it is.
  const bool needed = !finding.sighting && finding.restsOn(index) && tookEffect(recorded);
  if (account.course == Course::Barred && needed && !account.lookUp) {
    return settledAt(SqlReach::ApiOnly, index, account.why);
  }
  if (account.course == Course::Barred && !tookEffect(recorded) && !finding.restsOn(index)) {
    return std::nullopt;
  }
  return settledAt(SqlReach::Untried, index, account.why);
}

/// What the call at fault settles, if it did not come before the catalog as it is.
std::optional<SqlTrial> weighCulprit(const SqlStep& step, const Finding& finding,
                                     std::size_t index) {
  const SqlAccount& account = step.account;
  const Mismatch mismatch = finding.signature().mismatch;
  // Where the call had to work, what the catalog told Spark may be the fault itself.
  if (account.lookUp && mismatch != Mismatch::WronglySucceeded &&
      mismatch != Mismatch::WrongClass) {
    return settledAt(SqlReach::Untried, index, account.why);
  }
  if (account.course == Course::Reached && account.statements.empty()) {
    return settledAt(SqlReach::Untried, index, "no statement only stages a table");
  }
  // One change at a time, a batch that failed may go through, or stop halfway without fault.
  const Reply& recorded = *finding.trace.steps[index].reply;
  const bool endsOtherwise = step.reply.error ? account.leavesDoubt() : recorded.error.has_value();
  if (account.split && (account.course == Course::Barred ||
                        (account.course == Course::Reached && endsOtherwise && !step.violation))) {
    return settledAt(SqlReach::ApiOnly, index, kNoSuchBatch);
  }
  if (account.course != Course::Reached) {
    return settledAt(account.course == Course::Barred ? SqlReach::ApiOnly : SqlReach::Untried,
                     index, account.why);
  }
  // Whatever else is wrong with its success, the statement has no error to get wrong.
  if (mismatch == Mismatch::WrongClass && recorded.error && !step.reply.error && account.exact) {
    return settledAt(SqlReach::ApiOnly, index, "the statement succeeds");
  }
  const bool wasRightToSucceed = tookEffect(recorded) && mismatch != Mismatch::WronglySucceeded;
  if (step.reply.hasUnknownEffect() || step.reply.wasWithheld() ||
      (step.reply.error && wasRightToSucceed)) {
    return settledAt(SqlReach::Untried, index, "the statement fails with " + step.reply.message);
  }
  return std::nullopt;
}

/// For a run whose statements did not show the finding.
SqlTrial weighAbsence(std::span<const SqlStep> steps, const Finding& finding) {
  const std::size_t culprit = stepAtFault(finding);
  const std::size_t last = finding.trace.steps.size() - 1;
  for (std::size_t index = 0; index < steps.size(); ++index) {
    const SqlStep& step = steps[index];
    std::optional<SqlTrial> settled;
    if (index == culprit) {
      settled = weighCulprit(step, finding, index);
    } else if (index < last) {
      settled = weighSetUp(step, finding, index);
    } else if (step.account.course != Course::Reached && step.violation) {
      settled = settledAt(SqlReach::Untried, last, step.account.why);
    }
    if (settled) {
      return *settled;
    }
    if (step.violation && index >= culprit) {
      return settledAt(SqlReach::Untried, std::min(index, last),
                       fmt::format("SQL shows a fault that may be another, against {}",
                                   describe(step.violation->signature.rule).id));
    }
    if (!step.account.exact) {
      return settledAt(SqlReach::Untried, index,
                       "the statement does not say all that the call does");
    }
  }
  if (steps.size() <= last) {
    return settledAt(SqlReach::Untried, steps.size() - 1, "the catalog's state comes into doubt");
  }
  return steps[culprit].account.split
             ? settledAt(SqlReach::ApiOnly, culprit, kNoSuchBatch)
             : SqlTrial{SqlReach::ApiOnly, "As SQL, the sequence ends as the contract asks."};
}

}  // namespace

SqlTrial weighSqlRun(std::span<const SqlStep> steps, const Finding& finding) {
  if (showsFinding(steps.back(), finding) && steps.back().account.course == Course::Reached &&
      !steps.back().account.statements.empty()) {
    // Spark rewords only an IllegalArgumentException that is not one of its own errors.
    return finding.signature().rule == Rule::AlterRejectionClass && steps.back().account.explained
               ? settledAt(SqlReach::ApiOnly, steps.size() - 1,
                           "a user of SQL gets a clear error, whatever its class")
               : SqlTrial{SqlReach::Sql};
  }
  return weighAbsence(steps, finding);
}

}  // namespace catspec::cli
