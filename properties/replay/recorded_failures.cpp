#include "catspec/properties/replay/recorded_failures.h"

#include <algorithm>
#include <optional>

#include "catspec/model/contract/dialect.h"
#include "catspec/model/contract/mark.h"

namespace catspec {
namespace {

/// So many failed lines at the end of a trace show a lost catalog.
constexpr std::uint64_t kLongestFinalStreak = 10;
/// From so many failed lines on, a quarter of the trace is too much.
constexpr std::uint64_t kFewestForAShare = 20;
/// A trace is taken to begin with one failure in so many lines.
constexpr std::uint64_t kAssumedLines = 100;
/// The risk that a trace's first bare failure repeats by chance. The n-th gets an n-th of it.
constexpr double kRiskOfFalseRepeat = 1e-3;
/// So many calls are watched for repeats at once.
constexpr std::size_t kMostWatchedCalls = 4096;
constexpr int kConflictStatus = 409;

/// What the call has that its dialect has not.
std::optional<std::string> foreignPartOf(const Call& call, Dialect dialect) {
  if (!describe(call.op).isIn(dialect)) {
    return std::string(nameOf(call.op));
  }
  if (!describe(dialect).hasLoadModes && (call.version || call.timestamp)) {
    return std::string("loadTable by ") + (call.version ? "version" : "timestamp");
  }
  return std::nullopt;
}

}  // namespace

RecordedFailures::RecordedFailures(const TraceHeader& header, std::string file)
    : file_(std::move(file)),
      isUnmarkedFinding_(header.describesCatalog && header.empty && !header.profile.empty()) {}

bool RecordedFailures::recurs(const Call& call) {
  if (repeats_.size() == kMostWatchedCalls) {
    repeats_.clear();
  }
  Repeats& repeats = repeats_[{call.op, call.ns, call.ident}];
  // Without an answer in between, it is one outage.
  repeats.count += repeats.count == 0 || repeats.answeredBefore < answered_ ? 1 : 0;
  repeats.answeredBefore = answered_;
  const int again = repeats.count - 1;
  const auto others = static_cast<double>(failed_ - std::min<std::uint64_t>(failed_, again) + 1);
  const double share = others / static_cast<double>(answered_ + failed_ + kAssumedLines);
  return again >= 2 && chanceOfAtLeast(again, again, share) < kRiskOfFalseRepeat / others;
}

bool RecordedFailures::attribute(Step& step, const Judge& judge, Position line,
                                 const races::Company& company) {
  if (const std::optional<Mark> mark = markIn(step.call)) {
    if (mark->changed != Changed::Nothing) {
      markedLines_.add(file_, line);
    }
    return false;
  }
  Reply& reply = *step.reply;
  const Dialect dialect = judge.catalog().dialect;
  if (const auto foreign = foreignPartOf(step.call, dialect);
      foreign && reply.error != ErrorClass::Unsupported) {
    foreignCalls_.add(
        file_, line,
        "not judged, since the " + std::string(nameOf(dialect)) + " dialect has no " + *foreign);
    reply = Reply::failure(ErrorClass::Unknown);
    return true;
  }

  // This is how a recorder says that a table was changed in a way that no call can express.
  if (step.call.op == Op::AlterTable && step.call.changes.empty() && reply.isBareFailure() &&
      reply.hasUnknownEffect()) {
    return false;
  }

  bool failed = isObstructed(reply) || reply.attribution == Attribution::Transient;
  bool changed = false;
  // A conflict beside other calls is the catalog's own word that it has changed nothing.
  const bool lostARace = company.any && reply.http && reply.http->status == kConflictStatus;
  if (reply.isBareFailure() && !lostARace &&
      !(isUnmarkedFinding_ && reply.error == ErrorClass::Other)) {
    const Allowed allowed = judge.allowed(step.call);
    const bool mayBeRefusal = std::ranges::any_of(allowed.outcomes, [&](const Outcome& outcome) {
      return outcome.pattern.errors.contains(*reply.error);
    });
    const bool mustFail =
        company.rivals == 0 &&
        std::ranges::count(allowed.outcomes, Outcome::Nature::Success, &Outcome::nature) == 0;
    changed = !(mayBeRefusal && mustFail);
    if (changed) {
      reply.attribution = recurs(step.call) ? Attribution::Recurring : Attribution::Transient;
      failed = !mayBeRefusal && reply.attribution == Attribution::Transient;
    }
  } else if (!repeats_.empty() && !failed) {
    repeats_.erase({step.call.op, step.call.ns, step.call.ident});
  }

  if (!failed) {
    ++answered_;
    streak_ = 0;
    return changed;
  }
  failures_.note(step.call, reply);
  ++failed_;
  streakFrom_ = streak_++ == 0 ? line : streakFrom_;
  if (!isObstructed(reply)) {
    unansweredLines_.add(file_, line);
  }
  return changed;
}

void RecordedFailures::note(const Verdict& verdict) { judged_ += verdict.bearsOnARule() ? 1 : 0; }

void RecordedFailures::concludeInto(Report& report) const {
  report.addFailures(failures_);
  foreignCalls_.appendTo(report.undecided);
  if (unansweredLines_.count() > 0) {
    report.notes.push_back("No answer to judge at " + unansweredLines_.text() +
                           ". With --against, replay tells whether such a failure comes again.");
  }
  if (markedLines_.count() > 0) {
    report.notes.push_back("The recorder could not express what was changed at " +
                           markedLines_.text() + ". What is marked there was judged afresh.");
  }
  if (streak_ >= kLongestFinalStreak) {
    report.failure =
        report.failure.value_or(file_ + ":" + std::to_string(streakFrom_) +
                                ": the catalog is lost: every call from here on failed");
  } else if (judged_ == 0 && !hasGivenUp_) {
    report.undecided.push_back(file_ + ": nothing was judged, since no reply bears on a rule.");
  } else if (failed_ > judged_ || (failed_ >= kFewestForAShare && 3 * failed_ >= answered_)) {
    report.undecided.push_back(file_ + ": too little was judged, since " + std::to_string(failed_) +
                               " of its " + std::to_string(failed_ + answered_) +
                               " calls got no answer.");
  }
}

}  // namespace catspec
