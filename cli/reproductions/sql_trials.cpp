#include "catspec/cli/reproductions/sql_trials.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "catspec/cli/reproductions/finding_order.h"
#include "catspec/cli/reproductions/sql_script.h"
#include "catspec/cli/reproductions/sql_trial.h"
#include "catspec/cli/targets/target_secrets.h"
#include "catspec/cli/targets/target_table.h"
#include "catspec/impls/process/process_catalog.h"
#include "catspec/model/contract/printable.h"
#include "catspec/properties/session/leftovers.h"

namespace catspec::cli {
namespace {

using TrialClock = std::chrono::steady_clock;

/// The first statement loads Spark's parser, analyzer and planner, and may start a metastore. It
/// gets this much, and as long again as the target took to start, which says how fast the machine
/// is.
constexpr std::chrono::seconds kTimeForFirstStatement{4};
constexpr std::chrono::milliseconds kTimeForOneTrial{500};
/// So that a --timeout that suits the catalog's calls does not end that statement.
constexpr std::chrono::milliseconds kLeastStatementTimeout = std::chrono::seconds(30);
constexpr std::size_t kLongestTrialReason = 400;

/// Why the finding gets no trial, if it gets none. For a known one, that goes without saying.
std::optional<std::string> obstacleToTrial(const Finding& finding) {
  const std::vector<Step>& steps = finding.trace.steps;
  if (finding.knownReason) {
    return "";
  }
  if (std::ranges::any_of(steps, [](const Step& step) { return step.timing.has_value(); })) {
    return "Statements that run in turn show no race and no crash.";
  }
  if (std::ranges::any_of(steps, [](const Step& step) { return step.call.op == Op::Reopen; })) {
    return "No statement opens the catalog anew.";
  }
  if (describe(steps.back().call.op).role == Role::Describes) {
    return "catspec writes no statement for " + std::string(nameOf(steps.back().call.op)) + ".";
  }
  return std::nullopt;
}

SqlTrial tryInSql(Session& session, SqlCatalog& catalog, const Finding& finding,
                  const Target& target) {
  const std::vector<SqlStep> steps = rerunInSql(session, catalog, finding);
  SqlTrial trial = weighSqlRun(steps, finding);
  if (trial.reach == SqlReach::Sql) {
    trial.script = sqlScript(steps, catalog.settings(), target);
  } else if (trial.reach == SqlReach::ApiOnly && finding.rate) {
    trial = {SqlReach::Untried, "SQL did not show it, but neither do its calls every time."};
  } else if (trial.reach == SqlReach::ApiOnly && !showsThroughApi(session, finding)) {
    trial = {SqlReach::Untried, "SQL did not show it, but neither did its calls in that session."};
  }
  return trial;
}

/// The target with a new store, and a start that ends by the deadline.
std::unique_ptr<Catalog> openForTrials(Target& target, const SessionOptions& options) {
  AdapterCommand command = *target.adapterCommand();
  command.callTimeout = std::max(command.callTimeout, kLeastStatementTimeout);
  if (options.timeLeft) {
    command.startTimeout = std::min(
        command.startTimeout, std::chrono::ceil<std::chrono::milliseconds>(options.timeLeft()));
  }
  return openScrubbed(secretsOf(target), [&] { return std::make_unique<ProcessCatalog>(command); });
}

/// A session stops once its clean-up would take the time that is left, at the mean pace of its
/// calls. The first statement is so slow that it would stop at once, so it is told only of the end
/// itself.
SessionOptions untilTheDeadline(SessionOptions options) {
  if (options.timeLeft) {
    options.timeLeft = [left = std::move(options.timeLeft)] {
      using Time = TrialClock::duration;
      return left() > Time::zero() ? Time::max() : Time::zero();
    };
  }
  return options;
}

/// Takes each finding off `waiting` once it is tried. Throws what ends the trials.
void runTrials(std::span<Finding*>& waiting, Report& report, Target& target,
               const SessionOptions& options) {
  const std::unique_ptr<Catalog> bridge = openForTrials(target, options);
  SqlCatalog catalog(*bridge);
  Session session(catalog, untilTheDeadline(options));
  session.profile = report.profile;
  std::exception_ptr stopped;
  try {
    for (; !waiting.empty(); waiting = waiting.subspan(1)) {
      waiting.front()->sql = tryInSql(session, catalog, *waiting.front(), target);
    }
    sweep(session);
  } catch (const std::exception&) {
    stopped = std::current_exception();
  }
  std::set<std::string> leftovers = session.leftovers;
  leftovers.insert(report.leftovers.begin(), report.leftovers.end());
  report.leftovers.assign(leftovers.begin(), leftovers.end());
  if (stopped) {
    std::rethrow_exception(stopped);
  }
}

/// Why no further finding may be tried, if so, as a clause.
std::optional<std::string> endOfTrials(const SessionOptions& options) {
  if (options.shouldStop && options.shouldStop()) {
    return "the run was interrupted";
  }
  if (options.timeLeft && options.timeLeft() <= TrialClock::duration::zero()) {
    return "the time ran out";
  }
  return std::nullopt;
}

/// Tries the findings in turn, and gives those that it does not get to the reason.
void tryAll(std::span<Finding*> waiting, Report& report, Target& target,
            const SessionOptions& options) {
  std::optional<std::string> end = endOfTrials(options);
  if (!end && report.failure) {
    end = "the run was cut short";
  }
  try {
    if (!end && !waiting.empty()) {
      runTrials(waiting, report, target, options);
    }
  } catch (const OutOfTime&) {
    end = "the time ran out";
  } catch (const std::exception& error) {
    end = endOfTrials(options).value_or(std::string("the SQL session failed with ") + error.what());
  }
  if (!end || waiting.empty()) {
    return;
  }
  for (Finding* const finding : waiting) {
    finding->sql.reason = "It was not tried in SQL, since " + *end + ".";
  }
  report.notes.push_back(
      printable(target.scrubbed(fmt::format("{} of the findings went untried in SQL, since {}.",
                                            waiting.size(), *end)),
                kLongestTrialReason));
}

}  // namespace

std::chrono::milliseconds timeForSqlTrials(const Target& target, std::size_t findings,
                                           std::chrono::milliseconds startUp) {
  if (!target.type().speaksSql || findings == 0) {
    return {};
  }
  return 2 * startUp + kTimeForFirstStatement +
         kTimeForOneTrial * static_cast<std::int64_t>(findings);
}

void addSqlTrials(Report& report, Target& target, SessionOptions options) {
  if (!target.type().speaksSql) {
    return;
  }
  if (report.deadline) {
    options.timeLeft = [end = *report.deadline] { return end - TrialClock::now(); };
  }
  std::vector<Finding*> waiting;
  for (Finding* const finding : oneOfEachCauseFirst(report)) {
    if (std::optional<std::string> obstacle = obstacleToTrial(*finding)) {
      finding->sql.reason = std::move(*obstacle);
    } else {
      waiting.push_back(finding);
    }
  }
  tryAll(waiting, report, target, options);
  for (Finding& finding : report.findings) {
    finding.sql.reason = printable(target.scrubbed(finding.sql.reason), kLongestTrialReason);
  }
}

}  // namespace catspec::cli
